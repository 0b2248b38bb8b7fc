import { expect, test } from "vitest";
import { Budget } from "../../src/base/budget.ts";
import { Random } from "../../src/base/random.ts";
import { instanceOf, moduleOf, newMemory } from "../../src/base/webassembly.ts";
import { GoBoard } from "../../src/go/board/board.ts";
import { Arbiter } from "../../src/go/network/arbiter.ts";
import { Critic } from "../../src/go/network/critical.ts";
import { answered, glanceAt } from "../../src/go/network/network.ts";
import { CHOOSING, ranked, Tree } from "../../src/go/network/tree.ts";
import { turnedGlance } from "../../src/go/network/turned.ts";
import { PAGES, WASM } from "../../src/go/network/wasm.ts";
import { WEIGHTS } from "../../src/go/network/weights.ts";
import { Reader } from "../../src/go/reader/reader.ts";
import { HANGING } from "./reviews.ts";
import { SEED } from "./support.ts";

function randomBoard(random) {
  let board = GoBoard.empty(2 + random.below(8), 2 + random.below(8));
  for (let left = random.below(2 * board.points.length); left > 0; left--) {
    const [point, sign] = [random.below(board.points.length), left % 2 ? 1 : -1];
    if (board.canPlay(point, sign)) ({ board } = board.play(point, sign));
  }
  return board;
}

const libertiesAt = (board, point) => board.chain(point).liberties;

function isCaught(board, prey, depth = 0) {
  const { sign, stones, liberties } = board.chain(prey);
  const enemies = board.border(stones).filter((point) => board.at(point) === -sign);
  const captures = enemies.map((point) => libertiesAt(board, point)).filter(({ length }) => length === 1);
  return [...liberties, ...captures.flat()].every((move) => {
    const { board: after, lost, ko } = board.play(move, sign);
    if (lost.length > 0) return true;
    const left = libertiesAt(after, prey);
    if (ko !== undefined || left.length > 2 || depth > 30) return false;
    return left.length < 2 || left.some((atari) => chases(after, prey, atari, depth + 1));
  });
}

function chases(board, prey, atari, depth) {
  const { board: after, lost } = board.play(atari, -board.at(prey));
  return lost.length === 0 && libertiesAt(after, prey).length === 1 && isCaught(after, prey, depth);
}

/** With Black to move. */
function naivePlanes(board) {
  const planes = board.points.map(() => 1);
  for (const { sign, stones, liberties } of board.chains()) {
    const ataris = liberties.length === 2 ? liberties.filter((atari) => chases(board, stones[0], atari, 0)) : [];
    const isLaddered = ataris.length > 0 || (liberties.length === 1 && isCaught(board, stones[0]));
    for (const stone of stones)
      planes[stone] |= (1 << ((sign > 0 ? 0 : 5) + Math.min(5, liberties.length))) | (isLaddered << 14);
    if (sign < 0) for (const atari of ataris) planes[atari] |= 1 << 15;
  }
  for (const point of board.points.filter((each) => board.at(each) === 0)) {
    for (const sign of [1, -1]) {
      const { board: after, lost } = board.play(point, sign);
      const free = lost.length > 0 ? 0 : libertiesAt(after, point).length;
      if (free < 4) planes[point] |= 1 << ((sign > 0 ? 16 : 20) + free);
    }
  }
  return planes;
}

/** The layers of scripts/network/fit.py, in plain floats. */
function naiveOutputs(board) {
  const bytes = Uint8Array.from(Buffer.from(WEIGHTS, "base64")).buffer;
  let at = 0;
  const take = (Type, count) => {
    at += count * Type.BYTES_PER_ELEMENT;
    return new Type(bytes, at - count * Type.BYTES_PER_ELEMENT, count);
  };
  const dense = (inputs, outputs) => {
    const [bias, weights] = [take(Float32Array, outputs), take(Float32Array, inputs * outputs)];
    return (x) =>
      [...bias].map((b, o) => x.reduce((sum, value, i) => sum + Math.max(0, value) * weights[i * outputs + o], b));
  };
  const convolved = (x) => {
    const inputs = x[0].length;
    const [scales, bias, weights] = [take(Float32Array, 48), take(Float32Array, 48), take(Int8Array, 9 * inputs * 48)];
    return board.points.map((point) => {
      const sums = [...bias];
      for (const near of board.points) {
        const [dx, dy] = [board.x(near) - board.x(point), board.y(near) - board.y(point)];
        if (Math.abs(dx) > 1 || Math.abs(dy) > 1) continue;
        const tap = (3 * dy + dx + 4) * inputs;
        for (let i = 0; i < inputs; i++)
          for (let o = 0; o < 48; o++) sums[o] += Math.max(0, x[near][i]) * weights[(tap + i) * 48 + o] * scales[o];
      }
      return sums;
    });
  };
  const [whole, head, outputs] = [dense(48, 48), dense(48, 32), dense(32, 5)];
  const partOf = (point) => board.flood([point], (next) => board.at(next) === board.at(point));
  let trunk = convolved(
    naivePlanes(board).map((bits) => Array.from({ length: 24 }, (_, plane) => (bits >> plane) & 1)),
  );
  for (let block = 0; block < 6; block++) {
    const middle = convolved(trunk);
    const mean = (part, i) => part.reduce((sum, point) => sum + Math.max(0, middle[point][i]) / part.length, 0);
    const shared = middle.map((row, point) =>
      row.map((value, i) => (block % 2 && i < 16 ? mean(partOf(point), i) : value)),
    );
    const most = block === 4 ? whole(trunk[0].map((_, i) => Math.max(...trunk.map((row) => row[i])))) : [];
    const change = convolved(shared);
    trunk = trunk.map((row, point) => row.map((value, i) => value + change[point][i] + (most[i] ?? 0)));
  }
  expect(at).toBe(bytes.byteLength);
  return trunk.map((row) => outputs(head(row)));
}

test("the network is told the liberties and the ladders that the rules give", () => {
  const kernel = instanceOf(moduleOf(WASM), { env: { memory: newMemory(PAGES) } });
  const random = new Random(SEED);
  let ladders = 0;
  for (let i = 0; i < 300; i++) {
    const board = randomBoard(random);
    new Int8Array(kernel.memory.buffer, kernel.given.value).set(board.points.map((point) => board.at(point)));
    kernel.describe(board.width, board.height, -1, -1, -1);
    const planes = [...new Int32Array(kernel.memory.buffer, kernel.planes.value, board.points.length)];
    expect(planes, `${board}`).toEqual(naivePlanes(board));
    ladders += planes.filter((bits) => bits & (1 << 15)).length;
  }
  expect(ladders).toBeGreaterThan(50);
});

test("its integer arithmetic gives what plain floats give, and only legal moves", () => {
  const random = new Random(SEED);
  for (let i = 0; i < 8; i++) {
    const board = randomBoard(random);
    const outputs = naiveOutputs(board);
    const { ownership, score, priors } = glanceAt({ board, player: "black" });
    for (const point of board.points) expect(ownership[point]).toBeCloseTo(Math.tanh(outputs[point][1]), 1.5);
    expect(score).toBeCloseTo(
      outputs.reduce((sum, row) => sum + Math.tanh(row[1]) + row[2] / 4, 0),
      0.5,
    );
    const [a, b = a] = priors.filter(({ point }) => point !== undefined);
    if (a) expect(Math.log(a.chance / b.chance)).toBeCloseTo(outputs[a.point][0] - outputs[b.point][0], 1);
    expect(priors.filter(({ point }) => point !== undefined && !board.canPlay(point, 1))).toEqual([]);
  }
});

test("it sees the same board whichever way up it is shown it", () => {
  const board = GoBoard.ofRows([".X.XO.O.", "XXXXOOOO", "..XOOX..", "..XOOXO.", "..XX.XO.", "...XOOO."]);
  for (let symmetry = 0; symmetry < 8; symmetry++) {
    const { priors, ownership } = answered(turnedGlance({ seen: { board, player: "white" } }, symmetry));
    expect(["A6", "H6"].map((name) => Math.sign(ownership[board.point(name)]))).toEqual([1, -1]);
    expect(priors.filter(({ point }) => point !== undefined && !board.canPlay(point, -1))).toEqual([]);
  }
});

test("the reader points the search at a vital point, and the search counts the group by who takes it", () => {
  const board = GoBoard.ofRows(HANGING);
  const [black, white] = ["black", "white"].map((player) => {
    const reader = new Reader(new Budget());
    const tree = new Tree(new Budget(), new Arbiter(reader), CHOOSING);
    const node = answered(tree.nodeAt({ board, player }));
    const { child: passed } = answered(tree.edgeOf(node, undefined));
    new Critic(reader).suggest(tree, [node, passed]);
    answered(tree.search(node, 100));
    expect(board.name(ranked(node)[0].point)).toBe("B9");
    return node.score;
  });
  // The corner is 13 points to Black, or 2 to White.
  expect(Math.abs(black - white - 15)).toBeLessThan(3);
});

test("the largest board fits, and so does the smallest", () => {
  for (const size of [1, 52]) {
    const { score, priors } = glanceAt({ board: GoBoard.empty(size), player: "black" });
    expect([Number.isFinite(score), priors.length > 0]).toEqual([true, true]);
  }
});
