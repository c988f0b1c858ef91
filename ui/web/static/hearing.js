// Takes in what the table sends, and tells it where this phone is and what it has open.

import { WATCH, app, closePages, refuse, say, showGame, tell } from "./app.js";
import { noteControls, noteOwnDoing } from "./fingers.js";
import { address } from "./link.js";
import { followPlayer, goTo, recall, recallSeat } from "./seating.js";
import { playSound } from "./sound.js";
import { coveringPrompt, isMine } from "./table.js";

const FLASH = 340;
export const SLOW = 400; // milliseconds after which a touch is said to be on its way

const told = {}; // what the table has been told on this connection
let taken; // the frame that `app.game` is from

const askedNow = () => app.game && typeof app.seat === "number" && coveringPrompt();

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

/** After a new frame, or a move to another table. */
export function followFrame() {
  const frame = app.frames[app.table];
  if (frame === taken) return;
  taken = frame;
  const [game, last, wasAsked] = [frame?.game ?? null, app.game, askedNow()];
  showGame(game);
  app.isOnline ||= Boolean(frame && app.link.isOpen);
  if (game && (game.id !== last?.id || `${game.players}` !== `${last.players}`)) app.seat = recallSeat(game);
  const [asked, isOwnDoing] = [askedNow(), app.link.unanswered.size > 0];
  const isNewQuestion = asked && asked.id !== wasAsked?.id;
  // The table closes the shared menus by the same rule.
  if (game?.scene !== last?.scene) app.pages = [];
  else if (isNewQuestion && (isOwnDoing || (asked.seat !== undefined && isMine(asked)))) closePages();
  if (!game || game.id !== last?.id || isOwnDoing) return;
  const isMyTurn = game.view.turn === app.seat && last.view.turn !== app.seat;
  if (isMyTurn || (isNewQuestion && asked.seat === app.seat)) buzz();
}

function takeTable(frame) {
  const [game, last] = [frame.game, app.frames[frame.table]?.game];
  const isShown = frame.table === app.table || (app.seat === WATCH && app.watchesAll);
  if (isShown && app.isOnline && game?.flash && game.id === last?.id && game.flash[0] !== last.flash?.[0]) {
    app.flash = { sound: game.flash[1], until: performance.now() + FLASH };
    playSound(game.flash[2]);
  }
  app.frames[frame.table] = frame;
}

function speak({ language, words }) {
  Object.assign(app, { language, words });
  document.documentElement.lang = language;
}

function played({ answer, request, then, sentAt, table }) {
  const { refusal, is_done: isDone, note, own_change: change } = answer;
  if (table) goTo((told.table = table));
  app.ownChange = change && { ...change, game: request?.game };
  if (isDone) {
    if (request?.menu) closePages();
    tell(refusal, { lasting: 5000 });
  } else if (refusal) refuse(refusal);
  else {
    noteOwnDoing();
    if (note) tell(note, { lasting: 5000 });
    if (performance.now() - sentAt > SLOW) app.arrivedUntil = performance.now() + 1500;
    then?.();
  }
}

function download({ name, key }) {
  if (app.file?.key === key) return;
  app.file = { name, key, href: address("/download", { key }), page: app.shared.page?.id };
  Object.assign(document.createElement("a"), { href: app.file.href, download: name }).click();
}

const hearers = {
  hello(message) {
    speak(message);
    Object.assign(app, { languages: message.languages, isFull: false });
    told.path = "";
  },
  words: speak,
  room({ tables }) {
    const earlier = app.room;
    app.room = tables;
    followPlayer(earlier);
  },
  table: takeTable,
  page: (message) => (app.shared = message),
  file: download,
  menu(message) {
    app.menu = message;
    if (!message.prompt) app.pages = app.pages.filter((page) => page.path !== message.path);
  },
  played,
  unsure: () => tell(say("unsure"), { isBad: true, lasting: Infinity }), // the phone may be in a pocket
  full: ({ words }) => Object.assign(app, { words, isFull: true }),
  lost: () => (app.isOnline = false),
};

export function hear(message) {
  if (["table", "page", "menu", "room"].includes(message.type)) noteControls();
  hearers[message.type]?.(message);
  if (message.type !== "pong" || app.game?.clock.zero !== undefined) app.draw();
}

function place() {
  const watches = app.seat === WATCH;
  return { table: app.table, seat: app.game && !watches ? app.seat : null, watches };
}

/** The query of a new connection. */
export function greeting() {
  const languages = [recall("language"), ...navigator.languages].filter(Boolean).join(",");
  Object.assign(told, place());
  return { languages, sit: JSON.stringify({ type: "sit", ...place() }) };
}

export function tellTable() {
  if (!app.link.isOpen) return;
  const [now, path] = [place(), app.pages.findLast((page) => page.path)?.path ?? ""];
  if (Object.keys(now).some((key) => now[key] !== told[key])) app.link.send({ type: "sit", ...now });
  if (path !== told.path) app.link.send({ type: "open", path });
  if (!path) app.menu = null;
  Object.assign(told, now, { path });
}
