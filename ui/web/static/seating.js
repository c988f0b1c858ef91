// Which table this phone is at, and in which seat. It follows its player from game to game.

import { WATCH, app } from "./app.js";

const remembered = {};

// Two tabs can have a seat each; a new tab starts from the last choice. A browser may refuse to store anything.
export function remember(key, value) {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(key, JSON.stringify(value));
  } catch {}
  remembered[key] = value;
}

export function recall(key) {
  try {
    remembered[key] ??= JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key));
  } catch {}
  return remembered[key];
}

export function goTo(table) {
  if (app.seat !== WATCH) for (const number in app.frames) if (Number(number) !== table) delete app.frames[number];
  app.table = table;
  remember("seat", { ...recall("seat"), table });
}

export function sit(table, seat) {
  const { id, players } = app.room[table - 1];
  remember("seat", { game: id, seat, name: players[seat] });
  app.seat = seat;
  goTo(table);
}

/** With no table, all of them. */
export function watch(table) {
  remember("seat", { watches: true, all: !table });
  Object.assign(app, { seat: WATCH, watchesAll: !table });
  goTo(table ?? app.table);
}

export function leaveSeat() {
  remember("seat", {});
  app.seat = null;
  goTo(app.table);
}

export function recallPlace() {
  const { watches, all = true, table } = recall("seat") ?? {};
  Object.assign(app, { table: Number.isInteger(table) ? table : 1, seat: watches ? WATCH : null, watchesAll: all });
}

/** In another game, a phone goes to the player of the same name. */
export function recallSeat({ id, players }) {
  const { watches, game, seat, name } = recall("seat") ?? {};
  if (watches) return WATCH;
  const found = game === id ? seat : players.indexOf(name);
  if (!(found in players)) return null;
  remember("seat", { ...recall("seat"), game: id, seat: found, name: players[found] });
  return found;
}

export const inPlay = () => app.room.filter((table) => table.id && !table.over);

/** Its player has been seated in a new game at another table, and is not playing at this one. */
export function followPlayer(roomBefore) {
  if (!app.room[app.table - 1]) goTo(1);
  const { name } = recall("seat") ?? {};
  const own = inPlay().filter(({ players }) => players.includes(name));
  const begun = own.find(({ id }) => !roomBefore.some((table) => table.id === id));
  if (begun && !own.some(({ table }) => table === app.table)) goTo(begun.table);
}
