// Draws a page of the shared menus. It knows no seating and no setting: a page is a prompt, like any other.

import { app, choose, open, ownChange, refuse, say, send, walking } from "./app.js";
import { h } from "./dom.js";
import { signed } from "./forms.js";
import { address } from "./link.js";
import { languages, seats, thenClose, watchButton } from "./pages.js";
import { button, choiceButton, icon, target } from "./parts.js";
import { sheet } from "./sheet.js";
import { uploader } from "./upload.js";

const holders = []; // what is half done on the page at each depth
const queued = [];
const nameOf = (page) => page?.id.split(" ")[0];

/** A choice holds the page's whole draft, so one that is made before the last is answered is looked up again then. */
function pick(choice) {
  if (choice.own) return choose(choice);
  queued.push({ choice, on: nameOf(app.shared.page) });
  if (!walking().some((step) => step.on)) {
    queued.splice(0, queued.length - 1); // those that waited behind a refusal
    pickNext();
  }
}

function pickNext() {
  const [{ choice, on } = {}, { page }] = [queued.shift(), app.shared];
  if (!choice) return;
  const offered = [page?.action, page?.undo, ...(page?.choices ?? []), ...(page?.tabs ?? [])];
  const isSame = (other) => other && ["label", "key", "selected"].every((part) => other[part] === choice[part]);
  const now = !choice.label || offered.includes(choice) ? choice : offered.find(isSame);
  if (nameOf(page) === on && (now?.actions || now?.opens)) return choose(now, null, pickNext);
  queued.length = 0;
  refuse(say("gone"));
}

/** What only a phone has to offer beside the game's menu. */
function ownChoices() {
  const change = ownChange();
  const takingBack = thenClose(() => send({ take_back_own: true }));
  return [
    button({ label: say("changeSeat"), icon: "turn" }, () => open({ draw: seats })),
    change && button({ label: say("takeBack", { change: signed(change.amount) }), detail: change.whose, icon: "undo" }, takingBack),
  ];
}

function log(page) {
  const corrections = (page.choices ?? []).filter((choice) => choice.own);
  const line = ({ label, value, detail, active, icon: emblem }) => {
    const correction = !detail && corrections[0]?.label === value && corrections.shift();
    const parts = [h("small", label), h("span.emblem", icon(emblem)), h("span.said", value), correction && icon("edit")];
    const props = { key: correction?.opens, name: correction && `${value}: ${say("correct")}` };
    return h("li", { is: { struck: detail, gold: active, muted: detail || emblem === "turn" } }, target(".line", props, correction && (() => pick(correction)), parts));
  };
  return h("ol.log", page.facts?.map(line));
}

export function ranking({ facts = [] }) {
  const line = ({ label, value, detail, active }) =>
    h("li.card.standing", { is: { lit: active } }, h(".lines", h(".name", h("b", label)), detail && h(".status", detail)), h("b.total", value));
  return h("ol.ranking", facts.map(line));
}

/** These draw a page's facts in a better way than as cards. */
const DRAWINGS = { log, play_log: log, saving: files, tonight: (page) => page.facts?.[0].icon ? null : ranking(page) };

const ROWS = ["play", "row", "tick"];
const SECTIONS = [ROWS, ["seated", "waiting", "add", "guest", "more"], ["colour"], ["face"], ["name"]];

/** A list, with each row's switch at its side. */
function rows(choices) {
  const lines = [];
  for (const choice of choices) {
    if (choice.key === "tick") lines.at(-1)?.push(choiceButton({ ...choice, label: "", name: choice.label }, () => pick(choice)));
    else lines.push([choiceButton(choice, pick)]);
  }
  return h(".rows", lines.map((line) => h(".row", line)));
}

/** Choices that stand together and are of one kind, by their keys, get a block of their own. */
function sections(choices = [], more) {
  const runs = [];
  for (const choice of choices) {
    const section = SECTIONS.find((keys) => keys.includes(choice.key));
    if (runs.length && runs.at(-1).section === section) runs.at(-1).choices.push(choice);
    else runs.push({ section, choices: [choice] });
  }
  const block = ({ section, choices: run }, place) =>
    h(".section", section === ROWS ? rows(run) : sheet({ choices: run }, {}, pick, place === runs.length - 1 ? more : []).body);
  return runs.map(block);
}

/** Each fact is a file, and has two choices, whose labels repeat its name. */
function files({ facts, choices }) {
  const way = (choice) => choiceButton({ ...choice, name: choice.label, label: choice.label.split(/:\s/).at(-1) }, () => pick(choice));
  const file = ({ label, value }, place) =>
    h("section.card.file-ways", h(".lines", h("h2", label), h("p.muted", value)), h(".row", choices.slice(2 * place, 2 * place + 2).map(way)));
  return facts.map(file);
}

function picture(page) {
  const { picture: version } = app.shared;
  return version !== undefined && h(`img.picture.${page.kind}`, { src: address("/picture", { version }), alt: page.title });
}

function fileLink(page) {
  const { file } = app;
  const words = h("span.words", h("b", say("download", file ?? {})));
  return file?.page === page.id && h("a.button.file", { href: file.href, download: file.name }, icon("save"), words);
}

export function sharedPage(page) {
  const { depth } = app.shared;
  holders.length = depth + 1;
  const facts = DRAWINGS[page.kind]?.(page);
  const choices = { log: page.choices?.filter(({ own }) => !own), saving: [] }[page.kind] ?? page.choices;
  const isFirst = { game: nameOf(page) === "game", home: !depth };
  const { body, type } = sheet({ ...page, facts: facts ? null : page.facts, choices: null }, (holders[depth] ??= {}), pick);
  const note = page.note && h("p.said", { role: "status", is: { red: page.note_is_bad, gold: !page.note_is_bad } }, page.note);
  const seating = app.room.some(({ id }) => id) && button({ label: say("takeSeat"), icon: "turn" }, () => open({ draw: seats }));
  const deeds = [page.undo, page.action].filter(Boolean).map((choice) => choiceButton(choice, pick));
  return {
    title: page.title,
    detail: page.detail,
    type,
    body: [picture(page), facts, body, sections(choices, isFirst.game ? ownChoices() : []), page.upload && uploader(page), isFirst.home && [seating, watchButton()], (isFirst.game || isFirst.home) && languages()],
    foot: (note || deeds.length > 0 || fileLink(page)) && h(".deeds", note, fileLink(page), deeds.length > 0 && h(".row", deeds)),
  };
}
