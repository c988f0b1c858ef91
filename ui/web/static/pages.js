// The pages that open on top of the game. Each gives a title and a body.

import { WATCH, app, back, choose, closePages, open, panelOf, play, remember, say, sit } from "./app.js";
import { h } from "./dom.js";
import { fullPanel } from "./panels.js";
import { button, choiceButton, icon } from "./parts.js";
import { hasScores, sheet } from "./sheet.js";
import { news, togglePause } from "./strip.js";

const thenClose = (tap) => () => {
  tap();
  closePages();
};

/** One of the game's menus. It is blank for the moment that the table takes to send it. */
export function gameMenu(page) {
  const prompt = app.menu?.path === page.path && app.menu.prompt;
  if (!prompt) return { isLoading: true };
  const staysOpen = prompt.counters || hasScores(prompt.grid);
  function pick(choice) {
    if (prompt.tabs?.includes(choice)) page.path = choice.opens;
    else choose(choice, null, () => app.pages.includes(page) && (page.isCell ? back() : closePages()));
  }
  const done = staysOpen && button({ label: say("done"), primary: true }, closePages);
  return { ...sheet(prompt, page, pick), title: prompt.title, detail: prompt.detail, foot: done };
}

/** Anyone can reach any panel, as on the table's own screen: not everybody has a phone. */
export function openPanel(seat) {
  const draw = () => {
    const panel = panelOf(seat);
    return { title: app.game.view.title, body: [news(), panel && fullPanel(panel)] };
  };
  open({ draw });
}

function languages() {
  const speak = (language) => () => {
    remember("language", language);
    app.link.send({ type: "speak", language });
  };
  const one = ([code, label]) => button({ label, pressed: code === app.language }, speak(code));
  return h(".tabs", { role: "group", "aria-label": say("language") }, icon("globe"), Object.entries(app.languages).map(one));
}

export function seats() {
  const player = (label, seat) => {
    const others = app.taken.filter((taken) => taken === seat).length - (seat === app.seat);
    const spec = { label, key: seat, name: label, icon: "turn", detail: others > 0 && say("hasPhone") };
    return button({ ...spec, primary: seat === app.seat }, thenClose(() => sit(seat)));
  };
  const watch = { label: say("watch"), detail: say("watchDetail"), icon: "screen", primary: app.seat === WATCH };
  return {
    title: say("whoAreYou"),
    detail: app.game.view.title,
    body: [h(".tiles.seats", app.game.players.map(player)), button(watch, thenClose(() => sit(WATCH))), languages()],
  };
}

export function noGame() {
  return h(".notice", icon("ether"), h("h1", say("noGame")), h("p", say("noGameYet")), languages());
}

function log() {
  const line = ({ at, text, icon: emblem, struck, times }) =>
    h(
      "li",
      { is: { struck, muted: struck || emblem === "turn" } },
      h("small", at),
      h("span.emblem", icon(emblem)),
      h("span", text, times > 1 && ` (×${times})`),
    );
  const body = app.log?.length ? h("ol.log", app.log.map(line)) : app.log && h("p.news", say("nothingYet"));
  return { title: say("log"), body };
}

export function menu() {
  const { view, paused, redo } = app.game;
  const extras = (view.controls ?? []).filter((control) => view.countdown && !control.primary);
  const pick = (choice) => choose(choice, null, closePages);
  const pause = { label: say(paused ? "resume" : "pause"), icon: paused ? "play" : "pause" };
  const tiles = [
    [...extras, ...(view.menus ?? [])].map((choice) => choiceButton(choice, pick)),
    !view.ending && !app.game.awaitsStart && button(pause, thenClose(togglePause)),
    button({ label: say("redo"), icon: "redo", detail: redo?.what.join(" · ") }, redo && thenClose(() => play(redo.action))),
    button({ label: say("log"), icon: "log" }, () => open({ draw: log, showsLog: true })),
    button({ label: say("changeSeat"), icon: "people" }, () => open({ draw: seats })),
  ];
  return { title: view.title, detail: say("round", { n: view.round }), body: [h(".tiles", tiles), languages()] };
}

export const backButton = () => button({ icon: "back", name: say("back") }, back);
