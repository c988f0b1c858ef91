// An entry: numbers that are filled in and then played together.

import { app, say } from "./app.js";
import { h } from "./dom.js";
import { entryActions, entryWith, numeral, signed, typedAfter, typedText, typedValue } from "./forms.js";
import { keys } from "./keypad.js";
import { button, stepper, target } from "./parts.js";

const KEYS_FROM = 30; // a field that cannot go past this is quicker with its two buttons alone

/** `kept` lasts between drawings. It holds only what was touched, so the rest follows the table. */
export function numbers(entry, kept, submit) {
  const { fields = [], columns } = entry;
  kept.edits ??= {};
  kept.selected ??= 0;
  kept.typed ??= "";
  const values = fields.map((field, index) => kept.edits[index] ?? field.value);
  const hasKeys = !columns && fields.some((field) => field.high > KEYS_FROM);
  const actions = entryActions(entry, values);
  // Two people may each be entering the same round. The second is told so, once.
  if (!Object.keys(kept.edits).length) kept.round = app.game?.view.round;
  const finish = actions.length > 0 && (() => {
    submit(actions, kept.round);
    kept.round = app.game?.view.round;
  });

  const select = (index) => Object.assign(kept, { selected: index, typed: "" });
  const set = (index, value) =>
    entryWith(entry, values, index, value).forEach((now, place) => {
      if (place === index || now !== values[place]) kept.edits[place] = now;
    });
  const step = (index) => (by) => {
    select(index);
    set(index, values[index] + by);
  };

  function type(key) {
    if (key === "Enter") return kept.selected + 1 < fields.length ? select(kept.selected + 1) : finish && finish();
    if (!/^([\d.,+±-]|Backspace)$/.test(key)) return;
    kept.typed = typedAfter(kept.typed, key, fields[kept.selected].decimals);
    set(kept.selected, typedValue(kept.typed));
    if (Number(kept.typed) > fields[kept.selected].high) kept.typed = String(fields[kept.selected].high);
  }

  function control(index, name, caption) {
    const [field, value] = [fields[index], values[index]];
    if (field.sole) {
      const spec = { label: caption, name, icon: value ? "check" : "", primary: value > 0, pressed: value > 0 };
      return button(spec, () => step(index)(value ? -1 : 1));
    }
    const isSelected = hasKeys && index === kept.selected;
    const shown = isSelected && /[+-]|\.$/.test(kept.typed) ? typedText(kept.typed) : field.signed && value ? signed(value) : numeral(value);
    const is = { gold: value !== field.value, muted: value === field.value && value === field.left_out };
    return h(
      ".card.field",
      { key: index, is: { lit: isSelected } },
      h("small.caption", { onclick: hasKeys && (() => select(index)) }, caption),
      stepper(name, -1, value > field.low && step(index)),
      target(".value", { name }, hasKeys && (() => select(index)), h("b", { is }, shown)),
      stepper(name, 1, value < field.high && step(index)),
    );
  }

  // A phone is too narrow for a grid, so each of its rows is a group.
  const group = (first) =>
    h(
      ".group",
      h("h3", fields[first].label),
      h(".fields", columns.map((column, place) => control(first + place, `${fields[first].label}: ${column}`, column))),
    );
  const body = columns
    ? fields.map((_, index) => index % columns.length === 0 && group(index))
    : h(".fields", { is: { few: fields.length <= 3 } }, fields.map(({ label }, index) => control(index, label, label)));
  const onward = fields.length > 1 && { icon: "down", name: say("nextNumber"), repeats: true };
  const foot = h(
    ".entering",
    hasKeys && keys(type, fields[kept.selected].decimals, onward, () => select((kept.selected + 1) % fields.length)),
    button({ label: entry.submit, primary: true }, finish),
  );
  return { body: [body, foot], type };
}
