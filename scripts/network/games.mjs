// Plays out endgames for the network to learn from, and has teacher.py label and store each position.
// Usage, from the project's root: node scripts/network/games.mjs PYTHON KATAGO_NETWORK.txt.gz FOLDER SEED FILE.sgf...
// The files hold games on 19×19 with no variations. It runs until it is stopped.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { assemble } from "../assemble.mjs";

const [python, network, folder, seed, ...files] = process.argv.slice(2);
const { exports: kernel } = (await WebAssembly.instantiate(await assemble("src/go/network/assembly/planes.ts")))
  .instance;
const teacher = spawn(python, ["scripts/network/teacher.py", network, folder, seed], {
  stdio: ["pipe", "pipe", "inherit"],
});

/** Small boards hold more fights for the same work, so they get half of it. */
const SIZES = [19, 9, 19, 13, 19, 11, 19, 12, 19, 8, 19, 14, 19, 10];
const BATCH_POINTS = 9000;
const STEPS = 200;
/** The teacher counts well only in a close game. It is given the komi that makes one, up to MOST_KOMI. */
const CLOSE = 10;
const MOST_KOMI = 50;

let state = Number(seed) + 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const below = (count) => Math.floor(random() * count);

const records = files.flatMap((file) => readFileSync(file, "latin1").split(/\(\s*;/));

/** The stones of a long game in the order of play, each as its sign and its point. */
function someMoves() {
  const moves = [...records[below(records.length)].matchAll(/(?<![A-Z])A?([BW])((?:\s*\[[a-s]{2}\])+)/g)].flatMap(
    ([, colour, points]) =>
      points
        .match(/[a-s]{2}/g)
        .map((at) => [colour === "B" ? 1 : -1, 19 * (at.charCodeAt(1) - 97) + at.charCodeAt(0) - 97]),
  );
  return moves.length >= 180 ? moves : someMoves();
}

function neighbours(point, size) {
  const x = point % size;
  return [point - size, point + size, x > 0 ? point - 1 : -1, x < size - 1 ? point + 1 : -1].filter(
    (near) => near >= 0 && near < size * size,
  );
}

/** Lifts the chain at `point` if it has no liberty, and returns its stones. */
function lift(stones, size, point) {
  const chain = new Set([point]);
  for (const stone of chain) {
    for (const near of neighbours(stone, size)) {
      if (stones[near] === 0) return [];
      if (stones[near] === stones[point]) chain.add(near);
    }
  }
  for (const stone of chain) stones[stone] = 0;
  return [...chain];
}

/** A pass is −1. */
function play(game, point) {
  const { stones, size, sign } = game;
  Object.assign(game, { sign: -sign, ko: -1, last: point, previous: game.last });
  if (point < 0) return;
  const around = neighbours(point, size);
  const isEye = around.every((near) => stones[near] === -sign);
  stones[point] = sign;
  const taken = around.flatMap((near) => (stones[near] === -sign ? lift(stones, size, near) : []));
  if (isEye && taken.length === 1) game.ko = taken[0];
}

function emptyGame(size, left) {
  return {
    size,
    left,
    stones: new Int8Array(size * size),
    sign: 1,
    ko: -1,
    last: -1,
    previous: -1,
    komi: 0,
    passes: 0,
  };
}

function recordedGame(back) {
  const moves = someMoves();
  const game = emptyGame(19, 14);
  for (const [sign, point] of moves.slice(0, moves.length - below(back))) {
    game.sign = sign;
    play(game, point);
  }
  return game;
}

/** A record with some middle rows and columns cut out, which leaves real corners and unsettled groups between them. */
function splicedGame(size) {
  const { stones } = recordedGame(60);
  const [across, down] = [0, 1].map(() => below(size + 1));
  const game = emptyGame(size, 2 * size + below(2 * size));
  const from = (at, cut) => (at < cut ? at : at + 19 - size);
  game.stones = game.stones.map(
    (_, point) => stones[19 * from(Math.floor(point / size), down) + from(point % size, across)],
  );
  for (let point = 0; point < size * size; point++) if (game.stones[point] !== 0) lift(game.stones, size, point);
  return game;
}

function newGame(size) {
  if (size === 19) return recordedGame(80);
  return size <= 10 && random() < 0.35 ? emptyGame(size, size * size) : splicedGame(size);
}

/** Like an amateur: mostly a good move, often a doubtful one, and now and then none where one was needed. */
function choose(logits) {
  const luck = random();
  if (luck < 0.04) return -1;
  const temperature = luck < 0.1 ? 3.5 : luck < 0.4 ? 2 : 1;
  const noisy = logits.map((logit) => logit / temperature - Math.log(-Math.log(random())));
  const best = noisy.indexOf(Math.max(...noisy));
  return best === logits.length - 1 ? -1 : best;
}

/** For each game: a logit for each point and for a pass, and the lead of the player to move. */
async function ask(games, size) {
  const area = size * size;
  const view = (Type, pointer) => new Type(kernel.memory.buffer, pointer.value, area);
  const message = new Int32Array(2 + games.length * (2 * area + 1));
  message.set([size, games.length]);
  for (const [i, { stones, sign, ko, last, previous, komi }] of games.entries()) {
    view(Int8Array, kernel.given).set(stones.map((stone) => sign * stone));
    kernel.describe(size, size, ko, last, previous);
    message.set([...view(Int32Array, kernel.planes), ...view(Int32Array, kernel.parts), komi], 2 + i * (2 * area + 1));
  }
  teacher.stdin.write(new Uint8Array(message.buffer));
  const length = 4 * games.length * (area + 2);
  let bytes = teacher.stdout.read(length);
  for (; !bytes; bytes = teacher.stdout.read(length)) await once(teacher.stdout, "readable");
  const floats = new Float32Array(Uint8Array.from(bytes).buffer);
  return games.map((_, i) => floats.subarray(i * (area + 2), (i + 1) * (area + 2)));
}

const running = new Map();
for (let round = Number(seed); ; round++) {
  const size = SIZES[round % SIZES.length];
  const games = running.get(size) ?? Array.from({ length: Math.round(BATCH_POINTS / size ** 2) }, () => newGame(size));
  running.set(size, games);
  for (let step = 0; step < STEPS; step++) {
    for (const [i, answer] of (await ask(games, size)).entries()) {
      const game = games[i];
      const lead = answer.at(-1);
      game.komi = Math.round(game.komi - lead);
      game.left--;
      if (Math.abs(lead) < CLOSE) {
        const move = choose(answer.subarray(0, -1));
        game.passes = move < 0 ? game.passes + 1 : 0;
        // Each stone that is played costs a point, which makes a count by area one by territory.
        game.komi = (move < 0 ? 0 : 1) - game.komi;
        play(game, move);
      }
      if (game.left === 0 || game.passes === 2 || Math.abs(game.komi) > MOST_KOMI) games[i] = newGame(size);
    }
  }
}
