// A player's panel, large enough to play on, and the same as one line of the standings.

import { app, before, choose, colourOf, ownChange, ownPanel, play, say, send, timeLeft } from "./app.js";
import { clockText } from "./clock.js";
import { h } from "./dom.js";
import { numeral, scoreStep, signed } from "./forms.js";
import { openKeypad } from "./keypad.js";
import { choiceButton, figure, icon, stepper, tally, target } from "./parts.js";
import { picture } from "./stage-art.js";
import { piece } from "./stage-moments.js";

export function timerLeft({ deadline, length }) {
  return deadline === undefined ? length : Math.min(length, timeLeft(deadline));
}

const shown = (score) => score.shown ?? numeral(score.value);
const seatsOf = (panel) => [panel.seat, ...(panel.teammates ?? [])];

function status(panel, scores = []) {
  const clocks = (app.game.view.timers ?? []).filter((timer) => seatsOf(panel).includes(timer.seat));
  const words = [
    ...clocks.map((timer) => clockText(timerLeft(timer))),
    panel.status !== panel.scores?.[0].label && panel.status,
    ...scores.filter((score) => score.value).map((score) => `${score.label} ${shown(score)}`),
  ];
  return h(".status", words.some(Boolean) && h("span", words.filter(Boolean).join(" · ")), panel.held?.map(tally));
}

/** The colour of each player whose panel it is, as on the touchscreen. A guest has none. */
function stripes(panel) {
  const colours = seatsOf(panel).map(colourOf).filter(Boolean);
  return h("span.stripes", colours.map((colour) => h("i", { vars: { colour } })));
}

function name(panel) {
  return h(".name", stripes(panel), panel.out ? icon("skull") : panel.active && icon("play"), h("b", panel.name));
}

/** The newest of the panel's running changes. */
function runningChange(panel) {
  const running = (panel.scores ?? []).map(({ change }) => [change, ...(app.game.changes[change] ?? [])]);
  const [score, amount] = running.filter(([, by, until]) => by && before(until)).sort((a, b) => b[2] - a[2])[0] ?? [];
  return score && { score, shown: signed(amount) };
}

/** The sum of this phone's steps on the panel that the table has yet to answer. */
function onItsWay(panel) {
  const starts = (panel.scores ?? []).filter(({ change }) => change).map(({ change }) => change.replace("{}", ""));
  const steps = app.link.waiting().flatMap(({ actions = [] }) => actions);
  return steps.reduce((sum, step) => sum + (Number(step.slice(starts.find((start) => step.startsWith(start))?.length ?? Infinity)) || 0), 0);
}

/** A touch takes it back: anybody's while it is running, and this phone's own for as long as it stands. */
function changeChip(panel) {
  const [running, own, waiting] = [runningChange(panel), ownChange(), onItsWay(panel)];
  const chip = (classes, shown, touch) => target(classes, { name: say("takeBack", { change: shown }) }, () => send(touch), h("b", shown), icon("undo"));
  if (waiting) return h(".change.waiting", h("b", signed(waiting)), icon("clock"));
  if (running) return chip(".change", running.shown, { take_back: running.score });
  return own && panel.scores?.some(({ change }) => change === own.score) && chip(".change.own", signed(own.amount), { take_back_own: true });
}

function steppers(score, title) {
  const step = (by) => play(scoreStep(score, by));
  return [-1, 1].map((sign) => score.change && stepper(title, sign, scoreStep(score, sign) && step));
}

function scoreControl(panel, score, isMain) {
  const title = `${panel.name}: ${score.label}`;
  const [down, up] = steppers(score, title);
  const edit = (score.change || score.exact) && (() => openKeypad(score, title));
  const tap = score.opens ? () => choose({ opens: score.opens }) : edit;
  const value = target(".value", { name: title }, tap, figure(shown(score)), h("small", score.label, score.opens && icon("edit")));
  return h(isMain ? ".score.main" : ".score.small", { key: title }, down, value, up);
}

function pips({ seat }, { sockets, inserted, find_stone: stone }) {
  return h("span.pips", Array.from({ length: sockets }, (_, socket) => piece(seat, stone.key, socket, socket < inserted)));
}

/** In a race, what is done is dimmed so that what is needed stands out. */
function element(panel, mask, ...inside) {
  const [full, isRacing] = [mask.inserted === mask.sockets, panel.needs || panel.banner];
  return h(`span.element.${mask.element}`, { is: { full, done: isRacing && (full || panel.banner) } }, inside);
}

const worn = ({ seat }, mask) => piece(seat, mask.find_mask.key, 0, mask.owned);

function board(panel) {
  const find = (classes, choice, ...inside) =>
    target(classes, { name: `${panel.name}: ${choice.label}` }, choice.actions && (() => choose(choice)), inside);
  const loose = (mask) => mask.loose > 0 && h("b", say("loose", { n: mask.loose }));
  const column = (mask) => element(panel, mask, find(".mask", mask.find_mask, worn(panel, mask)), find(".tray", mask.find_stone, pips(panel, mask), loose(mask)));
  return h(".board", panel.masks.map(column));
}

const buttons = (choices) => h(".row.large", choices.map((choice) => choiceButton(choice)));

export function fullPanel(panel) {
  const [main, ...others] = panel.scores ?? [];
  const [change, prize] = [changeChip(panel), app.game.view.countdown?.briefing.art];
  // A tap on one's own name is too easily made to take the turn with.
  const select = panel === ownPanel() && panel.select?.actions ? null : panel.select;
  return h(
    "section.card.panel",
    { key: panel.seat, "aria-label": panel.name, is: { lit: panel.active, out: panel.out } },
    h(
      ".heading",
      target(
        ".who",
        { key: `${select?.actions}`, name: panel.name },
        select && (() => choose(select)),
        h(".lines", name(panel), status(panel)),
        select && !change && h("span.hint", icon(select.opens ? "more" : "turn")),
      ),
      change,
    ),
    main && scoreControl(panel, main, true),
    others.length > 0 && h(".others", others.map((score) => scoreControl(panel, score, false))),
    panel.masks && board(panel),
    panel.banner && h(".banner", prize && picture(prize), panel.banner),
    panel.buttons && buttons(panel.buttons),
  );
}

/** Another player's panel, cut down to what a helper has to touch. Beside a board, that is its first button alone. */
export function helpedPanel(panel, showAll) {
  const who = target(".who", { name: panel.name }, showAll, h(".lines", name(panel), status(panel)), icon("more"));
  const below = panel.masks ? board(panel) : panel.buttons ? buttons(panel.buttons) : h(".banner", panel.banner);
  const beside = panel.masks && panel.buttons && choiceButton({ ...panel.buttons[0], icon: "" });
  return h("section.card.panel.small", { key: panel.seat, "aria-label": panel.name, is: { lit: panel.active } }, h(".heading", who, beside), below);
}

export function standing(panel, tap) {
  const [main, ...others] = panel.scores ?? [];
  const change = runningChange(panel);
  const loose = (mask) => mask.loose > 0 && h("b.loose", { title: say("loose", { n: mask.loose }) }, mask.loose);
  const small = (mask) => element(panel, mask, worn(panel, mask), pips(panel, mask), loose(mask));
  return target(
    ".card.standing",
    { key: panel.seat, is: { lit: panel.active, out: panel.out } },
    tap,
    h(".lines", name(panel), status(panel, others)),
    change && h("span.change", h("b", change.shown)),
    panel.masks ? h("span.boards", panel.masks.map(small)) : h("b.total", main ? shown(main) : panel.score),
  );
}
