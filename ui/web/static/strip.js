// What belongs to the whole table: what to do next, the clocks, the phases, the track and the pool.

import { app, before, choose, colourOf, play, say, timeLeft } from "./app.js";
import { clockText } from "./clock.js";
import { h } from "./dom.js";
import { timerLeft } from "./panels.js";
import { icon, tally, target } from "./parts.js";

const COUNTDOWN_URGENT = 30000;
const TIMER_URGENT = 10000;

export const togglePause = () => play(app.game.paused ? "resume" : "pause");

export function news() {
  const all = app.game.news;
  // A change of turn shows on the panels, so it is told only when there is nothing else.
  const told = all.some((item) => item.icon !== "turn") ? all.filter((item) => item.icon !== "turn") : all;
  const texts = told.map((item) => item.text).filter((text) => text !== app.game.view.headline);
  return h("p.news", { role: "status", is: { gold: all.some((item) => item.alert) } }, h("span", texts.slice(-3).join(" · ")));
}

/** The game's own countdown. */
export function countdown({ isSmall } = {}) {
  const { deadline, length } = app.game.view.countdown ?? {};
  if (deadline === undefined) return null;
  const left = timeLeft(deadline);
  return h(
    ".countdown",
    { role: "timer", is: { small: isSmall, muted: app.game.paused, red: !app.game.paused && left <= COUNTDOWN_URGENT } },
    !isSmall && h(".bar", { vars: { part: Math.min(1, left / length) } }),
    h("b", clockText(left)),
  );
}

export function leadIn() {
  const left = app.game.leadInEnd - app.now;
  const number = Math.max(1, Math.ceil(left / 1000));
  before(app.now + (left % 1000 || 1000));
  return h("b.lead-in", { key: number }, number);
}

/** Where all play at once, a tap hands the chess clock on. Any other tap pauses. */
function timer(shown) {
  const { view, paused } = app.game;
  const passes = shown.kind === "chess" && view.turn === undefined && !paused;
  const left = timerLeft(shown);
  return target(
    ".card.timer",
    { key: shown.kind, name: passes && say("passClock"), is: { spent: !left } },
    passes ? () => play("clock pass") : togglePause,
    h("small", shown.label),
    h("b", { is: { muted: paused, red: !paused && left <= TIMER_URGENT } }, clockText(left)),
  );
}

export function timers() {
  const running = (app.game.view.timers ?? []).filter(({ deadline }) => deadline !== undefined);
  return running.length > 0 && h(".row.timers", running.map(timer));
}

export function phases() {
  const { phases: names, phase } = app.game.view;
  const named = (name, index) => h("span", { is: { current: index === phase } }, name);
  return names && target(".phases", { name: say("step") }, () => play("step"), names.map(named));
}

export function headline() {
  const { prompt, headline: text, countdown: isFinale } = app.game.view;
  const asks = prompt?.quiet && !prompt.optional;
  return h("h2.headline", { is: { gold: asks, minor: isFinale } }, asks ? prompt.title : text);
}

export function track() {
  const { track: line, panels } = app.game.view;
  if (!line) return null;
  const scored = panels.filter((panel) => panel.scores);
  const values = [...new Set(scored.map((panel) => panel.scores[0].value))].sort((a, b) => a - b);
  const lead = Math.max(...values);
  const at = (value) => ({ part: Math.max(0, Math.min(1, value / line.end)) });
  const pawn = (value) => {
    const sharing = scored.filter((panel) => panel.scores[0].value === value);
    const initial = sharing.length > 1 ? `×${sharing.length}` : [...sharing[0].name][0];
    const colour = (sharing.length === 1 && colourOf(sharing[0].seat)) || "var(--text)";
    return h("b.pawn", { vars: { ...at(value), colour } }, initial);
  };
  const mark = ({ icon: emblem, count, label }) =>
    h("span.mark", { vars: at(count), title: label, is: { gold: lead >= count } }, icon(emblem), count);
  return h(".track", h(".bar", { vars: at(lead) }), line.marks?.map(mark), values.map(pawn));
}

export function pool() {
  const { pool: held, pool_label: label } = app.game.view;
  if (!held) return label && h(".pool", say("emptyPool", { pool: label }));
  const item = (each) =>
    target(".pooled", { name: each.label }, each.choice && (() => choose(each.choice)), tally(each), !label && each.label);
  return h(".pool", label, held.map(item));
}
