// A sheet that is being filled in. It moves to the next cell by itself, without waiting for the table.

import { app, play, say } from "./app.js";
import { h } from "./dom.js";
import { fill, numeral, scoreSet, typedAfter, typedText, typedValue, within } from "./forms.js";
import { grid, isCell, textOf, titleOf } from "./grid.js";
import { keys } from "./keypad.js";
import { button } from "./parts.js";

const isBefore = (one, other) => one[0] < other[0] || (one[0] === other[0] && one[1] < other[1]);

function cellsOf({ rows }) {
  const all = rows.flatMap((row, down) => (row.cells ?? []).map((cell, across) => ({ cell, row, place: [down, across] })));
  return all.filter(({ cell }) => isCell(cell) && (cell.exact || cell.pick));
}

/** `kept` lasts between drawings. `finish` plays the entry that completes a sheet which then has an end. */
export function filling(sheet, kept, finish) {
  const cells = cellsOf(sheet);
  const keyOf = (cell) => cell.pick ?? cell.exact;
  if (!app.link.waiting().length) kept.sent = {}; // what is on its way shows in its cell
  kept.sent ??= {};
  kept.typed ??= "";
  kept.place ??= sheet.cursor; // another's entry must not move it, or the keys would mean another cell
  const isWanted = (cell) => cell.blank && !cell.optional && !(keyOf(cell) in kept.sent);
  const lit = cells.findLast(({ place }) => !isBefore(kept.place, place)) ?? cells[0];
  const { cell, row, place } = lit;
  const [value, options] = [typedValue(kept.typed), cell.pick && row.options];
  const fits = /\d/.test(kept.typed) && within(cell, value) === value;

  function move(to) {
    Object.assign(kept, { place: to.place, typed: "", wantsKeys: false });
    const show = () => document.querySelector(".cell.lit")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    requestAnimationFrame(() => requestAnimationFrame(show));
  }
  const after = (from, among) => among.find((other) => isBefore(from.place, other.place)) ?? among[0];
  const skip = () => move(after(lit, cells));

  function enter(at, action, text) {
    const isLastChance = isWanted(at.cell);
    kept.sent[keyOf(at.cell)] = text;
    const wanted = cells.filter((other) => isWanted(other.cell));
    move((at.cell.blank && after(at, wanted)) || at);
    if (isLastChance && !wanted.length && sheet.then) finish([action, ...sheet.then]);
    else play(action);
  }

  /** The action for what has been typed and not yet entered, which is then forgotten. */
  function takeTyped() {
    kept.typed = "";
    return fits ? [scoreSet(cell, value)] : [];
  }

  function type(key) {
    if (key !== "Enter") {
      if (cell.exact) Object.assign(kept, { typed: typedAfter(kept.typed, key, cell.decimals), wantsKeys: true });
    } else if (!kept.typed) skip();
    else if (fits) enter(lit, scoreSet(cell, value), numeral(value));
  }

  function looks(own) {
    const at = cells.find((other) => other.cell === own);
    if (!at) return {};
    const tap = () => {
      play(...takeTyped());
      own.offer ? enter(at, own.offer, own.shown) : move(at);
    };
    return { tap, isLit: at === lit, text: at === lit && /\d/.test(kept.typed) ? numeral(value) : kept.sent[keyOf(own)] };
  }

  const repeats = !sheet.then || cells.filter((other) => isWanted(other.cell)).length > 1;
  const hasKeys = !options || kept.wantsKeys;
  const option = ({ label, words }) => {
    const spec = { label, name: label, repeats, primary: !cell.blank && label === textOf(cell) };
    return button(spec, () => enter(lit, fill(cell.pick, words), label));
  };
  const switchKeys = () => Object.assign(kept, { wantsKeys: !hasKeys, typed: "" });
  const limits = /\d/.test(kept.typed) && !fits && say("limits", { low: numeral(cell.low), high: numeral(cell.high) });
  const bar = h(
    ".about",
    h(".lines", h("small", { is: { red: limits } }, limits || titleOf(sheet, row, place[1])), h("b", typedText(kept.typed))),
    cell.clear && button({ icon: "close", name: say("blank") }, () => play(cell.clear)),
    options && cell.exact && button({ label: hasKeys ? `${options[0].label}…` : "123", name: say("otherKeys") }, switchKeys),
    button({ label: say("skip"), repeats: true }, skip),
  );
  const entering = hasKeys
    ? keys(type, cell.decimals, { label: say("enter"), primary: true, repeats }, fits && (() => type("Enter")))
    : h(".quick", { is: { few: options.length <= 6 || options.some(({ label }) => label.length > 3) } }, options.map(option));
  return { body: grid(sheet, looks), keys: h(".entering.filling", bar, entering), type, takeTyped };
}
