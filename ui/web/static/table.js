// The game itself, as one seat sees it.

import { WATCH, answersQuietly, app, before, choose, ownPanel, panelOf, play, say } from "./app.js";
import { h } from "./dom.js";
import { grid } from "./grid.js";
import { menuButton, openPanel } from "./pages.js";
import { fullPanel, helpedPanel, standing } from "./panels.js";
import { button, choiceButton, icon } from "./parts.js";
import { sheet } from "./sheet.js";
import { briefing, race, tale } from "./stage.js";
import { card, confetti, hint, told } from "./stage-moments.js";
import { countdown, headline, news, phases, pool, timers, togglePause, track } from "./strip.js";

const SETTLING = 1500;
const asking = {}; // keeps what has been picked for the game's question

/** The question that stands where this seat's panel was. Another player's optional offer does not. */
export function coveringPrompt() {
  const prompt = ownPanel()?.prompt ?? app.game.view.prompt;
  if (!prompt || prompt.quiet || app.game.view.ending || app.game.awaitsStart) return null;
  return prompt.optional && !isMine(prompt) ? null : prompt;
}

export const isMine = ({ seat }) => seat === undefined || panelOf(seat) === panelOf(app.seat);

export function titled(prompt, ...body) {
  const whose = app.seat !== WATCH && !isMine(prompt) && h("span.pill", say("for", { player: panelOf(prompt.seat)?.name }));
  const title = h(".titled", whose, h("h2", prompt.title), prompt.detail && h("p", prompt.detail));
  return h("section.question", { key: prompt.id }, title, body);
}

function question(prompt) {
  const { body, type } = sheet(prompt, asking, (choice) => choose(choice, prompt.id));
  return { body: titled(prompt, body), type };
}

export function verdict(ending) {
  if (ending.art) return tale(ending);
  const { title, lines = [], won, icon: emblem, grid: scores } = ending;
  return h(
    "section.verdict",
    { is: { won, brief: scores } },
    icon(won ? emblem : "flag"),
    h("h2", title),
    lines.map((line) => h("p", line)),
    scores && grid(scores),
    confetti(),
  );
}

function undoButton() {
  const { undo } = app.game;
  const what = undo?.what.join(" · ");
  const spec = { label: say("undo"), detail: what, key: what, icon: "undo", is: { undo: true } };
  return button(spec, undo && (() => play(undo.action)));
}

function playing() {
  const { view, paused } = app.game;
  const [mine, covering] = [panelOf(app.seat), coveringPrompt()];
  const offer = !covering && view.prompt && !view.prompt.quiet && view.prompt;
  const asked = (covering || offer) && question(covering || offer);
  const canPlay = !covering || covering.optional;
  // Whoever has only a banner left is helping, and needs the others' panels to hand. So does a question that they answer.
  // One with no board keeps its place when it is done, or the next one's button that wins would move up into it.
  const isHelped = (panel) => (mine?.banner ? panel.buttons || !panel.masks : panel.buttons?.some(answersQuietly));
  const helped = view.panels.filter((panel) => canPlay && panel !== mine && isHelped(panel));
  const own = canPlay && !(mine?.banner && helped.length) && mine;
  const others = view.panels.filter((panel) => panel !== own && !helped.includes(panel));
  const controls = (canPlay && (mine?.controls ?? view.controls)) || [];
  const pause = button({ label: say(paused ? "resume" : "pause"), primary: paused }, togglePause);
  const control = (choice) => choiceButton({ ...choice, icon: "", detail: "", primary: choice.primary && !view.countdown });
  return {
    type: asked?.type,
    body: h(
      ".seated",
      { is: { asked: covering } },
      h(".strip", covering ? countdown() : race(), timers(), !covering && [phases(), h(".told-over", headline(), hint() || news(), card())]),
      h(
        ".near",
        covering && [asked.body, hint() || news()],
        own && fullPanel(own),
        helped.map((panel) => helpedPanel(panel, () => openPanel(panel.seat))),
        offer && asked.body,
      ),
      h(".far", track(), others.map((panel) => standing(panel, canPlay && (() => openPanel(panel.seat)))), pool()),
    ),
    foot: [undoButton(), view.countdown ? [pause, controls.slice(-1).map(control)] : controls.map(control), !canPlay && !view.countdown && h(".spacer")],
  };
}

function seated() {
  const { view, awaitsStart, leadInEnd } = app.game;
  const choices = (offered = []) => offered.map((choice) => choiceButton(choice));
  if (view.ending) {
    // After a race they stand where the finds just were, so they wait until the last hurried taps are over.
    const isEarly = view.ending.art && told() && before(told().at + SETTLING);
    const offered = view.ending.choices?.map((choice) => (isEarly ? { ...choice, actions: undefined } : choice));
    return { body: [verdict(view.ending), h(view.ending.art ? ".row.afterwards" : ".near.afterwards", choices(offered))], foot: [undoButton(), h(".spacer")] };
  }
  if (leadInEnd) {
    return { body: briefing(view.countdown), foot: button({ label: say("wait"), icon: "pause" }, () => play("pause")) };
  }
  if (awaitsStart) {
    const start = button({ label: say("start"), icon: "play", primary: true }, () => play("start"));
    return { body: [briefing(view.countdown), choices(view.countdown.briefing.choices)], foot: [undoButton(), start] };
  }
  return playing();
}

export function table() {
  const { view } = app.game;
  // Nothing else is ever in the header, so no tap that was meant for the game can start another.
  const rematch = view.ending && button({ label: say("rematch"), primary: true }, () => play("rematch"));
  const detail = [app.room.length > 1 && say("table", { n: app.table }), say("round", { n: view.round })].filter(Boolean).join(" · ");
  return { ...seated(), title: view.title, detail, tools: [rematch, menuButton()], isWide: true };
}
