// What a television shows: one table large, or every table, and the standings between games.

import { app, open, say } from "./app.js";
import { h } from "./dom.js";
import { ranking } from "./menus.js";
import { seats } from "./pages.js";
import { fullPanel, standing } from "./panels.js";
import { button, icon } from "./parts.js";
import { facts } from "./sheet.js";
import { followMusic, hasSound, stopMusic, toggleSound } from "./sound.js";
import { briefing, race } from "./stage.js";
import { card, hint } from "./stage-moments.js";
import { countdown, headline, news, phases, pool, timers, track } from "./strip.js";
import { titled, verdict } from "./table.js";

/** All that draws a game reads `app.game`. */
function drawing(game, draw) {
  const own = app.game;
  app.game = game;
  const drawn = draw(game);
  app.game = own;
  return drawn;
}

function whole({ view, awaitsStart }) {
  if (!view.countdown || awaitsStart) stopMusic();
  if (view.ending) return verdict(view.ending);
  if (awaitsStart) return briefing(view.countdown);
  const count = view.panels.length;
  const vars = { across: count <= 3 ? count : Math.ceil(count / 2) };
  const asked = view.prompt && !view.prompt.quiet && titled(view.prompt, facts(view.prompt.facts));
  const telling = h(".telling.told-over", asked || [phases(), headline()], hint() || news(), !asked && card());
  if (view.countdown) {
    followMusic();
    return [race(), telling, h(".panels.racing", { vars: { across: count } }, view.panels.map(fullPanel)), pool()];
  }
  return [
    h(".overview", timers(), telling),
    track(),
    h(".panels", { vars, is: { single: count <= 3 } }, view.panels.map(fullPanel)),
    pool(),
  ];
}

function brief(number, { view, paused }) {
  const state = view.ending ? view.ending.title : [paused && say("paused"), view.countdown?.race?.needs ?? view.headline].filter(Boolean).join(" · ");
  return h(
    "section.card.brief-table",
    { key: number },
    h(".heading", h("b.number", number), h(".lines", h("h2", view.title), h("p", { is: { gold: view.ending } }, state)), !view.ending && [countdown({ isSmall: true }), timers()]),
    h(".standings", { is: { many: view.panels.length > 5 } }, view.panels.map((panel) => standing(panel))),
  );
}

function standings() {
  const { page } = app.shared;
  return page?.facts && h("section.card.brief-table.between", h(".heading", icon("trophy"), h(".lines", h("h2", page.title), page.detail && h("p.gold", page.detail))), ranking(page));
}

export function television() {
  const all = Object.values(app.frames).filter(({ game, table }) => game && (app.watchesAll || table === app.table));
  const [{ game, table } = {}] = all;
  let [title, detail, body] = ["Tableside", "", standings() || h(".notice", icon("ether"), h("h2", say("noGame")))];
  if (all.length !== 1) stopMusic();
  if (all.length > 1) {
    const cards = [...all.map((frame) => drawing(frame.game, () => brief(frame.table, frame.game))), standings()].filter(Boolean);
    body = h(".tables", { is: { crowded: cards.length > 4 }, vars: { across: cards.length === 3 ? 3 : Math.ceil(Math.sqrt(cards.length)) } }, cards);
  } else if (game) {
    [title, detail] = [game.view.title, [app.room.length > 1 && say("table", { n: table }), say("round", { n: game.view.round })].filter(Boolean).join(" · ")];
    body = game.view.ending && standings() ? h(".beside", drawing(game, whole), standings()) : drawing(game, whole);
  }
  const sound = button({ label: say(hasSound() ? "soundOn" : "soundOff"), icon: "sound", primary: !hasSound(), key: "sound" }, toggleSound);
  const tools = [sound, button({ label: say("menu") }, () => open({ draw: seats }))];
  return { title, detail, body: h(".watched", { inert: true }, body), tools, isWatching: true, isWide: true, showsAll: all.length > 1 };
}

let fitted;

/** Nobody can scroll a television, so its picture shrinks until all of it shows. */
export function fitToScreen(root) {
  const [page, main] = [root.querySelector(".screen"), root.querySelector("main")];
  const games = Object.values(app.frames).map(({ game }) => game && [game.id, game.view.revision]);
  const picture = [games, app.shared.page?.facts?.length, app.watchesAll, app.language, innerWidth, innerHeight].join();
  const overflows = () => main.scrollHeight > main.clientHeight;
  if (picture === fitted && !overflows()) return;
  fitted = picture;
  for (let percent = 100; percent >= 40; percent -= 5) {
    page.style.setProperty("--fit", percent / 100);
    if (!overflows()) return;
  }
}
