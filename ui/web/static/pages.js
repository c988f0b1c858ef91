// The pages that are this phone's own. Each gives a title and a body.

import { WATCH, app, back, choose, closePages, open, panelOf, play, say, walk } from "./app.js";
import { h } from "./dom.js";
import { hasScores } from "./grid.js";
import { fullPanel } from "./panels.js";
import { button, icon } from "./parts.js";
import { leaveSeat, remember, sit, watch } from "./seating.js";
import { sheet } from "./sheet.js";
import { news } from "./strip.js";

export const thenClose = (tap) => () => {
  closePages();
  tap();
};

/** One of the game's menus. It is blank for the moment that the table takes to send it. */
export function gameMenu(page) {
  if (app.menu?.path === page.path) page.prompt = app.menu.prompt;
  const { prompt } = page;
  if (!prompt) return { isLoading: true };
  const staysOpen = prompt.counters || hasScores(prompt.grid);
  function pick(choice) {
    if (prompt.tabs?.includes(choice)) Object.assign(page, { path: choice.opens, prompt: null });
    else choose(choice, null, () => app.pages.includes(page) && (page.isCell || page.amends ? back() : closePages()));
  }
  const drawn = sheet(prompt, page, pick);
  function leave() {
    play(...(drawn.takeTyped?.() ?? []));
    closePages();
  }
  // A sheet needs the room if it has a deed of its own, or the phone is small. Back leaves it.
  const needsRoom = drawn.takeTyped && (prompt.choices || innerHeight < 640);
  const done = staysOpen && !needsRoom && button({ label: say("done"), primary: true }, leave);
  return { ...drawn, title: prompt.title, detail: prompt.detail, foot: done };
}

/** Anyone can reach any panel, as on the table's own screen: not everybody has a phone. */
export function openPanel(seat) {
  const draw = () => {
    const panel = panelOf(seat);
    return { title: app.game.view.title, body: [news(), panel && fullPanel(panel)] };
  };
  open({ draw });
}

export function languages() {
  const speak = (language) => () => {
    remember("language", language);
    app.link.send({ type: "speak", language });
  };
  const one = ([code, label]) => button({ label, pressed: code === app.language }, speak(code));
  return h(".tabs.languages", { role: "group", "aria-label": say("language") }, icon("globe"), Object.entries(app.languages).map(one));
}

export const menuButton = () => button({ label: say("menu") }, () => walk({ to: "game" }));

export function watchButton() {
  const spec = { label: say("watch"), detail: say("watchDetail"), icon: "screen", primary: app.seat === WATCH && app.watchesAll };
  return button(spec, thenClose(() => watch()));
}

function seatsAt({ table, title, players, taken }, isOneOfSeveral) {
  const player = (label, seat) => {
    const isOwn = table === app.table && seat === app.seat;
    const others = taken.filter((each) => each === seat).length - isOwn;
    const spec = { label, key: seat, name: label, icon: "turn", detail: others > 0 && say("hasPhone"), primary: isOwn };
    return button(spec, thenClose(() => sit(table, seat)));
  };
  const name = `${say("table", { n: table })} · ${title}`;
  const watching = button({ icon: "screen", name: `${say("watch")}: ${name}` }, thenClose(() => watch(table)));
  return h(
    "section.places",
    { key: table, is: { several: isOneOfSeveral } },
    isOneOfSeveral && h(".heading", h("h2", name), watching),
    h(".tiles.seats", players.map(player)),
  );
}

export function seats() {
  const tables = app.room.filter(({ id }) => id);
  const leaving = app.seat === WATCH && button({ label: say("stopWatching"), icon: "phone" }, thenClose(leaveSeat));
  return {
    title: say("whoAreYou"),
    detail: tables.length === 1 && tables[0].title,
    body: [tables.map((table) => seatsAt(table, tables.length > 1)), watchButton(), leaving, languages()],
    tools: app.game && app.seat === null && !app.pages.length ? menuButton() : undefined,
  };
}

export function noGame() {
  const notice = h(".notice", icon("ether"), h("h2", say("noGame")), h("p", say("noGameYet")));
  return { title: "Tableside", body: [notice, watchButton(), languages()] };
}

export const backButton = () => button({ icon: "back", name: say("back") }, () => back());
