// A table of numbers, such as a score sheet. Its heads and its total stay in sight as it scrolls.

import { app, choose, colourOf, say } from "./app.js";
import { h } from "./dom.js";
import { numeral } from "./forms.js";
import { openKeypad } from "./keypad.js";
import { icon, target } from "./parts.js";

const CHART = { width: 320, height: 150, margin: 8, names: 84, line: 13 };

export const isCell = (shown) => typeof shown !== "string";
export const hasScores = (shown) => shown?.rows?.some((row) => row.cells?.some(isCell));
export const textOf = (cell) => cell.shown ?? numeral(cell.value);

const spans = (columns, row) => row.cells?.length === 1 && columns.length > 1;
export const titleOf = ({ columns = [] }, row, across) =>
  columns[across] && !spans(columns, row) ? `${columns[across]}: ${row.label}` : row.label;

function usualTap(cell, title) {
  if (cell.opens) return () => choose({ opens: cell.opens, isCell: true });
  return (cell.exact || cell.change) && (() => openKeypad(cell, title));
}

/** Each column's total, round by round. Its name stands at the end of its line, so colour is not the only cue. */
function chart({ columns, lines }) {
  const { width, height, margin, names, line } = CHART;
  const [low, high] = [Math.min(...lines.flat()), Math.max(...lines.flat())];
  const y = (value) => height - margin - ((value - low) / (high - low || 1)) * (height - 2 * margin);
  const x = (round) => margin + (round / (lines[0].length - 1)) * (width - names - margin);
  const ranked = lines.map((totals, index) => ({ totals, name: columns[index] })).sort((a, b) => b.totals.at(-1) - a.totals.at(-1));
  let free = 0;
  const drawn = ranked.map(({ totals, name }, place) => {
    const seat = app.game.view.panels.find((panel) => (panel.name ?? app.game.players[panel.seat]) === name)?.seat;
    const level = Math.min(Math.max(y(totals.at(-1)), free + line / 2), height - (ranked.length - place - 0.5) * line);
    free = level + line / 2;
    const vars = { colour: colourOf(seat) || "var(--muted)", level: `${(100 * level) / height}%` };
    const d = totals.map((total, round) => `${round ? "L" : "M"}${x(round).toFixed(1)} ${y(total).toFixed(1)}`).join("");
    return [h("path", { d, vars }), h("span", { vars }, name)];
  });
  return h(
    "figure.chart",
    { role: "img", "aria-label": say("byRound") },
    h("svg", { viewBox: `0 0 ${width} ${height}` }, drawn.map(([path]) => path)),
    drawn.map(([, label]) => label),
  );
}

/** A sheet that is being filled in says for each cell, by `looks`, what a tap does and what stands in it for now. */
export function grid(shown, looks = () => ({})) {
  const { columns = [], rows = [], focus } = shown;
  const cell = (row, down) => (own, across) => {
    const colspan = spans(columns, row) && columns.length;
    if (!isCell(own)) return h("td", { colspan }, own);
    const name = titleOf(shown, row, across);
    const { tap = usualTap(own, name), isLit, text } = looks(own, down, across);
    const content = text ?? (own.blank && !own.shown ? icon("edit") : textOf(own));
    const is = { lit: isLit, gold: text !== undefined, offered: own.blank && own.shown && !text };
    return h("td", { colspan }, target(".cell", { name, is, key: own.offer, "aria-current": isLit && "true" }, tap, content));
  };
  const line = (row, down) =>
    h(
      "tr",
      { is: { strong: row.strong, focus: focus > 0 && down === focus } },
      h("th", { scope: "row", colspan: !row.cells && columns.length + 1 }, row.label, row.detail && h("small", row.detail)),
      row.cells?.map(cell(row, down)),
    );
  const head = columns.length > 0 && h("thead", h("tr", h("td"), columns.map((column) => h("th", h("span", column)))));
  const is = { wide: columns.length > 5 };
  return [h(".grid", { tabindex: "0", is }, h("table", head, h("tbody", rows.map(line)))), shown.lines && chart(shown)];
}
