// A four-seat boardgame.io game whose state is one of our views. It stores nothing.

const { readFileSync } = require("node:fs");
const { Server } = require("boardgame.io/server");

const [port, viewFile] = process.argv.slice(2);
const view = JSON.parse(readFileSync(viewFile, "utf8"));

const game = {
  name: "bench",
  disableUndo: true,
  setup: () => view,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play({ G }) {
      G.version += 1;
    },
  },
  playerView: ({ G, playerID }) => ({ ...G, seat: playerID }),
};

const server = Server({ games: [game], origins: false });
server.app.server.listen(Number(port), "127.0.0.1");
