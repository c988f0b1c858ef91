// A four-player life game on boardgame.io. Prints the median microseconds that its Client takes for a move.
const { Client } = require("boardgame.io/client");
const { ActivePlayers } = require("boardgame.io/core");

const life = {
  setup: () => ({ life: [30, 30, 30, 30] }),
  moves: { life: ({ G }, seat, change) => void (G.life[seat] += change) },
  turn: { activePlayers: ActivePlayers.ALL },
  endIf: ({ G }) => (G.life.filter((left) => left > 0).length < 2 ? { over: true } : undefined),
};
const [games, actions] = process.argv.slice(2).map(Number);
const means = [];
for (let game = 0; game < games; game++) {
  const client = Client({ game: life, numPlayers: 4, debug: false });
  client.start();
  const start = process.hrtime.bigint();
  for (let n = 0; n < actions; n++) client.moves.life(n % 4, n % 8 < 4 ? -1 : 1);
  means.push(Number(process.hrtime.bigint() - start) / 1000 / actions);
  if (client.getState()._stateID !== actions) throw new Error("a move was refused");
  client.stop();
}
console.log(means.sort((a, b) => a - b)[games >> 1]);
