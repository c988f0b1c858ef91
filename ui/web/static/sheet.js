// Lays out a prompt: a question from the game, or one of its menus.

import { play, say } from "./app.js";
import { h } from "./dom.js";
import { formAction, typedAction } from "./forms.js";
import { filling } from "./filling.js";
import { grid } from "./grid.js";
import { numbers } from "./numbers.js";
import { button, choiceButton, icon, target } from "./parts.js";

/** What has been filled in so far. It outlasts other people's play, for as long as the same is being asked. */
function keptIn(holder, { id, form, entry, typed }) {
  const words = (form?.options ?? entry?.fields)?.map((part) => part.words);
  const asked = JSON.stringify([id, (form ?? entry ?? typed)?.template, words]);
  if (holder.kept?.asked !== asked) holder.kept = { asked, picked: [], ticked: new Set() };
  return holder.kept;
}

function shapeFor(tiles) {
  const narrow = tiles.filter(({ label = "" }) => label.length <= 3).length > Math.max(4, tiles.length - 3);
  const listed = !narrow && tiles.filter(({ label = "", detail = "" }) => label.length + detail.length > 48).length > tiles.length / 3;
  return { narrow, listed, many: !narrow && !listed && tiles.length > 10, plain: !narrow && !tiles.some((tile) => tile.icon) };
}

export function facts(shown) {
  const card = (fact) =>
    h(
      ".card.fact",
      { is: { lit: fact.active } },
      icon(fact.icon),
      h(".lines", h("span", fact.label), h("b", { is: { long: fact.value?.length > 14 } }, fact.value), fact.detail && h("small.gold", fact.detail)),
    );
  return shown && h(".facts", shown.map(card));
}

function form(shown, kept, submit) {
  const { options, least, most } = shown;
  const finish = () => submit([formAction(shown, kept.picked.splice(0))]);
  function toggle(index) {
    if (kept.picked.includes(index)) kept.picked.splice(kept.picked.indexOf(index), 1);
    else if (kept.picked.length < most) kept.picked.push(index);
    if (kept.picked.length === most && !shown.submit) finish();
  }
  const option = ({ label, icon: emblem }, index) => {
    const place = kept.picked.indexOf(index) + 1;
    const detail = shown.ordered && place > 0 && say("place", { n: place });
    const spec = { label, name: label, key: index, icon: emblem, detail, primary: place > 0, pressed: place > 0 };
    return button(spec, () => toggle(index));
  };
  return [
    h(".tiles.options", { is: shapeFor(options) }, options.map(option)),
    shown.die && button({ label: say("roll"), icon: "die" }, () => toggle(Math.floor(Math.random() * options.length))),
    shown.submit && button({ label: shown.submit, primary: true }, kept.picked.length >= least && finish),
  ];
}

function counter({ label, value, down, up, icon: emblem }, index) {
  const step = (word, sign, action) =>
    button({ icon: sign, name: say(word, { name: label }), repeats: true }, action && (() => play(action)));
  return h(
    ".card.counter",
    { key: index },
    h("small.caption", label),
    step("less", "minus", down),
    h(".value", h("b", { is: { long: value?.length > 3 } }, icon(emblem), value)),
    step("more", "plus", up),
  );
}

function typedText(typed, title, submit) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit([typedAction(typed, event.target.elements.text.value)]);
  };
  const field = { name: "text", "aria-label": title, value: typed.value, maxlength: typed.longest, required: true };
  return h(
    "form.typing",
    { key: typed.template, onsubmit },
    h("input", { ...field, autocomplete: "off", enterkeyhint: "done", autocapitalize: typed.digits && "none" }),
    h("button.button.primary", h("span.words", h("b", say("enter")))),
  );
}

function note({ title, text, ruling }) {
  return h("article.card.note", h("h2", h("span", title), ruling && h("span.pill.warns", say("ruling"))), h("p", text));
}

function check(text, index, { ticked }) {
  const isTicked = ticked.has(index);
  const props = { role: "checkbox", "aria-checked": String(isTicked), is: { ticked: isTicked } };
  const tap = () => ticked.delete(index) || ticked.add(index);
  return target(".card.check", props, tap, icon(isTicked ? "check" : "ring"), h("span", text));
}

/** `pick` gets each choice that is made. `holder` keeps what is half done, and `more` are buttons to follow the choices. */
export function sheet(prompt, holder, pick, more = []) {
  const kept = keptIn(holder, prompt);
  const submit = (actions, round) => pick({ actions, round });
  const entry = prompt.entry && numbers(prompt.entry, kept, submit);
  // What completes one's own sheet closes it. A sheet of turns stays, for the next player.
  const finish = (actions) => (typeof prompt.seat === "number" ? submit(actions) : play(...actions));
  const filled = prompt.grid?.cursor && filling(prompt.grid, kept, finish);
  function withTyped(choice) {
    const typed = filled?.takeTyped() ?? [];
    if (!choice.actions) play(...typed);
    pick(choice.actions && typed.length ? { ...choice, actions: [...typed, ...choice.actions] } : choice);
  }
  const pickable = (choice) => choiceButton(choice, withTyped);
  const choices = prompt.choices && h(".tiles", { is: shapeFor(prompt.choices) }, prompt.choices.map(pickable), more);
  return {
    type: (entry ?? filled)?.type,
    takeTyped: filled?.takeTyped,
    body: [
      prompt.tabs && h(".tabs", prompt.tabs.map(pickable)),
      facts(prompt.facts),
      prompt.form && form(prompt.form, kept, submit),
      prompt.typed && typedText(prompt.typed, prompt.title, submit),
      filled ? [filled.body, filled.keys] : prompt.grid && grid(prompt.grid),
      prompt.counters && h(".counters", prompt.counters.map(counter)),
      entry?.body,
      choices,
      prompt.notes?.map(note),
      prompt.checks?.map((text, index) => check(text, index, kept)),
      prompt.dismiss && pickable(prompt.dismiss),
    ],
  };
}
