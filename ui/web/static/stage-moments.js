// Moments over the game in play: pieces that fly to their sockets, and a card that tells the rest.

import { app, before } from "./app.js";
import { h } from "./dom.js";
import { numeral } from "./forms.js";
import { icon } from "./parts.js";
import { from, hasArt, picture } from "./stage-art.js";

const PIECES = ["gain", "keep", "fill"];
const CONFETTI = 28;

export const emblem = (name) => (hasArt(name) ? picture(name) : icon(name));

function onStage() {
  document.documentElement.classList.toggle("calm", Boolean(app.game.calm));
  return (app.game.staged ?? []).filter(({ until }) => before(until));
}

export const pieces = () => onStage().filter(({ moment }) => PIECES.includes(moment.kind));
export const told = () => onStage().find(({ moment }) => !PIECES.includes(moment.kind));

/** A mask or a stone in its place, or the place alone. */
export function piece(seat, art, socket, isThere) {
  const arrives = ({ moment }) => moment.kind !== "keep" && moment.seat === seat && moment.art === art && moment.socket === socket;
  const staged = isThere && pieces().findLast(arrives);
  const timing = staged ? { ...from(staged.at), vars: { flight: `${staged.until - staged.at - 500}ms` } } : {};
  return h("span.piece", { ...timing, is: { [art.startsWith("mask") ? "owned" : "filled"]: isThere, flying: staged } }, (staged || !isThere) && picture(`no ${art}`, ".place"), isThere && picture(art));
}

function side({ name, art, roll, bonus, won }) {
  const hasRolled = roll !== undefined;
  const sum = hasRolled && h("span", `${roll} ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`);
  return h(".side", { is: { won } }, emblem(art), h(".lines", h("b", name), sum), h("b.rolled", hasRolled ? numeral(roll + bonus) : icon(won ? "crown" : "close")));
}

/** It lies over words alone, and never over a control. */
export function card() {
  const { moment, at } = told() ?? {};
  const isWarned = app.game.news.some((item) => item.alert) && !moment?.sides && moment?.kind !== "out";
  if (!moment || isWarned || ["reveal", "minute"].includes(moment.kind)) return null;
  const { kind, title, detail, art, sides } = moment;
  const inside = sides
    ? [h(".sides", sides.map(side)), h("p", [title, detail].filter(Boolean).join(" · "), art && emblem(art))]
    : [emblem(art), h(".lines", h("b", title), detail && h("span", detail))];
  return h(".moment", { ...from(at), role: "status", is: { duel: sides, glum: ["miss", "out"].includes(kind) } }, inside);
}

export function hint() {
  const { hint: text, news } = app.game;
  return text && !news.some((item) => item.alert) && h("p.news.tip", icon("bulb"), h("span", text));
}

export function confetti() {
  const { moment, at } = told() ?? {};
  const scrap = (_, n) => h("i", { vars: { across: ((n * 0.618) % 1) * 0.94, wait: `${(n * 370) % 2800}ms`, spin: `${((n % 5) - 2) * 260 + 90}deg` } });
  return moment?.kind === "win" && h(".confetti", from(at), Array.from({ length: CONFETTI }, scrap));
}
