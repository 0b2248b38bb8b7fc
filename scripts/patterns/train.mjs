// Fits the playouts' patterns to the endgames of strong players, and writes src/go/ownership/weights.ts.
// Usage, from the project's root: node scripts/patterns/train.mjs FILE.sgf...
// The files hold even games on 19×19 that were counted, with no variations.
import { readFileSync, writeFileSync } from "node:fs";
import sgf from "@sabaki/sgf";
import { assemble } from "../assemble.mjs";

const SIZE = 19;
/** Of each game, this many moves in a row are learnt from, somewhere in the last ENDGAME. */
const SPAN = 55;
const ENDGAME = 100;
/** The recorded moves that one step of the descent learns from. */
const BATCH = 160;
const PASS = 0;

const { exports: kernel } = (await WebAssembly.instantiate(await assemble("scripts/patterns/assembly/index.ts")))
  .instance;
// An array's length in bytes stands just before it.
const weights = () =>
  new Float32Array(
    kernel.memory.buffer,
    kernel.weights.value,
    new Int32Array(kernel.memory.buffer)[kernel.weights.value / 4 - 1] / 4,
  );

function movesOf(root) {
  const moves = [];
  for (let node = root; node; node = node.children[0]) {
    const [x, y] = sgf.parseVertex((node.data.B ?? node.data.W)?.[0] ?? "");
    if (x >= 0 && x < SIZE) moves.push([x, y, node.data.B ? 1 : 2]);
  }
  return Uint8Array.from(moves.flat());
}

/** Each game is turned its own way, so that the weights come out nearly symmetric. */
function replay(game, index, mapping) {
  kernel.clear(SIZE, SIZE);
  kernel.forgetOwners();
  const count = game.length / 3;
  const spots = Array.from({ length: count }, (_, i) => {
    const [x, y] = [0, 1].map((axis) => ((index >> axis) & 1 ? SIZE - 1 - game[3 * i + axis] : game[3 * i + axis]));
    return new Int32Array(kernel.memory.buffer, kernel.points.value)[index & 4 ? x * SIZE + y : y * SIZE + x];
  });
  const from = Math.max(0, count - 10 - (index % (ENDGAME - 9)));
  for (let i = 0; i < from + SPAN && (i < count || (i === count && kernel.isComplete())); i++) {
    const stone = i < count ? game[3 * i + 2] : 3 - game[3 * i - 1];
    const history = [spots[i - 1] ?? PASS, spots[i - 2] ?? PASS];
    if (i === from && mapping) kernel.makeMap(stone, ...history);
    if (i >= from) kernel.record(spots[i] ?? PASS, stone, ...history);
    kernel.play(spots[i] ?? PASS, stone);
  }
}

function fit(steps) {
  let loss = 0;
  for (let step = 1; step <= steps; step++) {
    for (let i = 0; i < BATCH; i++) loss += kernel.imitate();
    kernel.step(0.012 * Math.min(step / 100, 1 - step / steps));
    if (step % 1000 > 0) continue;
    console.log(`step ${step} of ${steps}: loss ${(loss / 1000 / BATCH).toFixed(3)}`);
    loss = 0;
  }
  kernel.prepare();
}

const games = process.argv.slice(2).flatMap((file) => sgf.parse(readFileSync(file, "latin1")).map(movesOf));
kernel.randomise();
// The patterns read an ownership map that is made with their help, so they first learn from some games to do without.
const first = games.length >> 2;
for (const [index, game] of games.slice(0, first).entries()) replay(game, index, false);
fit(first);
for (const [index, game] of games.slice(first).entries()) replay(game, index, true);
fit(games.length);
const numbers = Array.from(weights(), (weight) => Math.round(weight * 32)).join(" ");
const lines = numbers.match(/.{1,119}(?: |$)/g).map((line) => line.trim());
const header = "// Written by scripts/patterns/train.mjs: the weights of assembly/patterns.ts, in 32nds.";
writeFileSync("src/go/ownership/weights.ts", `${header}\nexport const WEIGHTS: string = \`\n${lines.join("\n")}\`;\n`);
