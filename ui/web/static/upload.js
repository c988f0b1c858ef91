// Sends files from the host's phone to the page that asks for them.

import { app, play, refuse, say } from "./app.js";
import { h } from "./dom.js";
import { address } from "./link.js";
import { icon } from "./parts.js";

const megabytes = (bytes) => Math.floor(bytes / 1e6);
let sendingName = "";

/** The table checks all this too, but only a refusal from here comes before the file has crossed the Wi-Fi. */
function objection(files, { largest, most }) {
  const large = files.find(({ size }) => size > largest);
  if (large) return say("tooLarge", { name: large.name, size: megabytes(largest) });
  return files.length > most && say("tooMany", { n: most });
}

async function sendOne(file, place) {
  sendingName = file.name;
  app.draw();
  const query = { place, name: file.name, language: app.language };
  const answer = await fetch(address("/upload", query), { method: "POST", body: file }).catch(() => null);
  if (!answer?.ok) throw new Error(answer ? await answer.text() : say("uploadLost", { name: file.name }));
}

async function sendAll(input, upload) {
  const files = [...input.files];
  try {
    if (objection(files, upload)) throw new Error(objection(files, upload));
    for (const [place, file] of files.entries()) await sendOne(file, place);
    if (files.length) play(upload.template.replace("{}", [...files.keys()].join(" ")));
  } catch ({ message }) {
    refuse(message);
  }
  sendingName = input.value = "";
  app.draw();
}

export function uploader({ upload, is_busy: isBusy }) {
  const limit = say("uploadLimit", { kinds: upload.endings.join(" "), size: megabytes(upload.largest) });
  // With `accept`, an iPhone greys out the kinds of file that it does not know.
  const field = { type: "file", multiple: upload.most > 1, disabled: Boolean(isBusy || sendingName), onchange: ({ target }) => sendAll(target, upload) };
  const words = h("span.words", h("b", sendingName ? say("uploading", { name: sendingName }) : upload.label), h("small", limit));
  return h("label.button.upload", h("input", field), icon("phone"), words);
}
