// A countdown as an event: its briefing, the race, and the tale of how it ended.

import { app, panelOf, say, timeLeft } from "./app.js";
import { h } from "./dom.js";
import { icon } from "./parts.js";
import { from, picture } from "./stage-art.js";
import { confetti, emblem, pieces, told } from "./stage-moments.js";
import { countdown, leadIn } from "./strip.js";

const LAST_SECONDS = 10000;
const COUNTABLE = 8;

const land = () => picture("land", ".land");
const sinceTold = (...kinds) => (kinds.includes(told()?.moment.kind) ? from(told().at) : {});

function foes({ foes: names }) {
  const knock = pieces().at(-1);
  return names.map((name, side) => h(".foe", { key: side, vars: { side: side * 2 - 1 } }, h(".knocked", knock ? from(knock.at) : {}, picture(name))));
}

function glance({ needs, count, piece, done, total, on_pace_until: onPaceUntil }, gone) {
  const { turn } = app.game.view;
  const isLate = gone > onPaceUntil;
  const pace = onPaceUntil && h("b.verdict-of-pace", say(isLate ? "hurry" : "onPace"));
  const whose = turn !== undefined && h(".name", icon("play"), h("b", panelOf(turn).name));
  return h(
    ".glance",
    h(".plate.wanted", picture(piece), h("b", count), h("span", needs)),
    h(".plate.pace", { is: { late: isLate, early: onPaceUntil && !isLate } }, h(".words", whose, pace), h(".bar", { vars: { part: done / total } })),
  );
}

/** The clock, in its scene if it has one. */
export function race() {
  const { deadline, length, race: standing } = app.game.view.countdown ?? {};
  if (!standing) return countdown();
  const left = timeLeft(deadline);
  const [gone, held, second] = [Math.max(0, 1 - left / length), standing.held_back ?? 0, Math.ceil(left / 1000)];
  const isEnding = left <= LAST_SECONDS && !app.game.paused;
  const vars = { gone: gone.toFixed(3), near: Math.max(0, (gone - held) / (1 - held)).toFixed(3), light: standing.done / standing.total };
  return h(
    ".race.sky",
    { vars, is: { ending: isEnding, running: !app.game.paused } },
    land(),
    foes(standing),
    picture(standing.ward, ".ward"),
    h(".throb", sinceTold("minute"), countdown({ isSmall: true })),
    isEnding && h("b.last-seconds", { key: second, "aria-hidden": "true" }, second),
    glance(standing, gone),
  );
}

function needsOf({ name, needs, status }, prize) {
  const isFew = needs?.reduce((sum, { count }) => sum + count, 0) <= COUNTABLE;
  const shown = ({ icon: art, count, label }) =>
    h("span.wish", { role: "img", "aria-label": `${label}: ${count}` }, isFew ? Array.from({ length: count }, () => picture(art)) : [picture(art), count > 1 && h("b", `×${count}`)]);
  return h(".plate.plan", h(".name", h("b", name)), h(".wishes", needs?.map(shown) ?? status ?? say("unknownNeeds")), icon("next"), emblem(prize));
}

export function briefing({ briefing: { title, lines = [], art = "clock" } }) {
  if (app.game.leadInEnd) return h("section.briefing.sky", land(), leadIn());
  const seekers = app.game.view.panels.filter((panel) => !panel.banner);
  return h(
    "section.briefing.sky",
    sinceTold("reveal"),
    land(),
    h("h2", title),
    h(".revealed", h(".rayed", emblem(art)), countdown({ isSmall: true })),
    h(".plans", seekers.map((panel) => needsOf(panel, art)), h(".plate", lines.map((line) => h("p", line)))),
  );
}

/** An ending that has a picture. */
export function tale({ title, lines = [], won, art, story = [] }) {
  const figure = ({ label, value, detail, active, icon: name }) => h(".plate.figured", { is: { active } }, emblem(name), h("span", label), h("b", value), h("small", detail));
  return h(
    "section.verdict.tale.sky",
    { ...sinceTold("win", "loss"), is: { won } },
    land(),
    h("h2", title),
    h(".rayed", picture(art)),
    h(".plans", h(".plate", lines.map((line) => h("p", line))), h(".row", story.map(figure))),
    confetti(),
  );
}
