// A table of numbers, such as a score sheet. Its heads stay in sight as it scrolls.

import { choose } from "./app.js";
import { h } from "./dom.js";
import { numeral } from "./forms.js";
import { openKeypad } from "./keypad.js";
import { icon, target } from "./parts.js";

export const hasScores = (shown) => shown?.rows?.some((row) => row.cells?.some((cell) => typeof cell !== "string"));

export function grid({ columns = [], rows = [], focus }) {
  const cell = (row) => (shown, index) => {
    if (typeof shown === "string") return h("td", shown);
    const title = columns[index] ? `${columns[index]}: ${row.label}` : row.label;
    const edit = (shown.exact || shown.change) && (() => openKeypad(shown, title));
    const tap = shown.opens ? () => choose({ opens: shown.opens, isCell: true }) : edit;
    return h("td", target(".cell", { name: title }, tap, shown.blank ? icon("edit") : numeral(shown.value)));
  };
  const line = (row, index) =>
    h("tr", { is: { strong: row.strong, focus: focus > 0 && index === focus } }, h("th", row.label), row.cells?.map(cell(row)));
  const head = columns.length > 0 && h("thead", h("tr", h("td"), columns.map((column) => h("th", h("span", column)))));
  return h(".grid", { tabindex: "0", is: { wide: columns.length > 5 } }, h("table", head, h("tbody", rows.map(line))));
}
