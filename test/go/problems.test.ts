import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { analyseGo, goProblem, parseGoPosition, tryGoProblem } from "../../src/api/go.ts";
import { Budget } from "../../src/base/budget.ts";
import { Random } from "../../src/base/random.ts";
import { Rational } from "../../src/base/rational.ts";
import { GoBoard, signOf } from "../../src/go/board/board.ts";
import { unconditionallyAlive } from "../../src/go/board/safety.ts";
import { gridOf, Quarry } from "../../src/go/problems/board.ts";
import { regionsOf } from "../../src/go/problems/corridors.ts";
import { mistakeOf } from "../../src/go/problems/mistake.ts";
import { CorridorSolver } from "../../src/go/problems/solver.ts";
import { points } from "../../src/ko/wording.ts";
import { cgtlab } from "../support/cli.ts";
import { Naive } from "./naive-problems.ts";

const first = goProblem({ size: 9 });
const legal = ({ board }, sign) => board.points.filter((point) => board.canPlay(point, sign));
const pointOf = (board, move) => (move === "pass" ? undefined : board.point(move));

test.each([1, 2, 3])(
  "problem %i is won by half a point, by its first move only, in a search of the whole board",
  (seed) => {
    const { rows, sgf, line } = goProblem({ size: 9, seed });
    const start = new Naive(GoBoard.ofRows(rows));
    const position = parseGoPosition(sgf);
    const komi = position.komi.toNumber();
    const known = new Map();
    expect(position.board.rows).toEqual(rows);
    expect(start.minimax(1, known) - komi).toBe(0.5);
    const open = start.areas.filter((area) => start.isOpen(area)).flat();
    const winning = [undefined, ...open.filter((point) => start.board.canPlay(point, 1))].filter(
      (point) => start.play(point, 1).minimax(-1, known) > komi,
    );
    expect(winning).toEqual([start.board.point(line[0].move)]);
    const { verdict } = analyseGo(position);
    expect([verdict.exact, `${verdict.score}`, verdict.move]).toEqual([true, "1/2", winning[0]]);
    expect(verdict.reason).not.toBe("dame");
  },
);

test.each([10, 13, 16, 19])("on a board of %i the line keeps the win, and a ! marks the only moves that do", (size) => {
  const { rows, komi, line } = goProblem({ size, seed: 7 });
  const target = Rational.parse(komi).toNumber() + 0.5;
  let position = new Naive(GoBoard.ofRows(rows));
  for (const { player, move, only } of line) {
    const point = position.board.point(move);
    expect(position.score(signOf(player))).toBe(target);
    if (player === "black") {
      const open = position.areas.filter((area) => position.isOpen(area)).flat();
      const others = [undefined, ...open.filter((each) => each !== point && position.board.canPlay(each, 1))];
      expect(others.every((each) => position.play(each, 1).score(-1) < target)).toBe(only);
    }
    position = position.play(point, signOf(player));
  }
  expect(position.areas.filter((area) => position.isOpen(area))).toEqual([]);
  expect(position.total(1) - position.total(-1)).toBe(target);
});

// Users know a problem by its size and seed.
test.each([
  [9, 1, "ed357cf51412"],
  [9, 3, "6ebbaeed5750"],
  [9, 20, "2963db695bf5"],
  [11, 2, "bb5ce5fd3000"],
  [13, 1, "1946d9af4016"],
  [13, 3, "23bf57fd7db1"],
  [15, 1, "76bc80db62c9"],
  [19, 7, "b538b8f2e2a1"],
  [19, 20, "48cd23613e52"],
])("size %i and seed %i go on giving the same problem", (size, seed, digest) => {
  expect(
    createHash("sha256")
      .update(JSON.stringify(goProblem({ size, seed })))
      .digest("hex")
      .slice(0, 12),
  ).toBe(digest);
});

test("the walls of every board pass Benson's test, and its corridors and lead are those that are read from it", () => {
  const solver = new CorridorSolver(new Budget());
  for (let seed = 0; seed < 110; seed++) {
    const quarry = new Quarry(gridOf(9 + (seed % 11)), new Random(seed));
    const lead = quarry.balance(solver.score(quarry.corridors, 1));
    const regions = regionsOf(quarry.board);
    const shapes = (list) => list.map(({ owner, open, contents }) => `${open} ${owner} ${contents}`).sort();
    expect(shapes(regions.filter(({ open }) => open.length > 1))).toEqual(shapes(quarry.corridors));
    expect(solver.score(regions, 1)).toBe(lead);
  }
});

/** Replays a line, checks that all but its first move are best and that its figures are true, and gives its steps. */
function replayed(start, line, komi) {
  let position = start;
  const steps = line.moves.map(({ player, move, gain }, i) => {
    const [before, sign, point] = [position, signOf(player), pointOf(start.board, move)];
    expect(sign).toBe(signOf(line.moves[0].player) * (-1) ** i);
    expect(`${before.gain(point, sign)}`).toBe(gain);
    position = before.play(point, sign);
    return { before, after: position, sign, point, move, gain: Rational.parse(gain) };
  });
  expect(position.areas.filter((area) => position.isOpen(area))).toEqual([]);
  expect([line.black, line.white]).toEqual([position.total(1), position.total(-1)]);
  expect(line.score).toBe(`${Rational.of(line.black - line.white).subtract(komi)}`);
  for (const { after, sign } of steps) expect(after.score(-sign)).toBe(line.black - line.white);
  return steps;
}

const says = (why, text) => expect(why.toLowerCase()).toContain(text.toLowerCase());
const gains = ({ move, gain }) =>
  `${move === "pass" ? "a pass" : move} ${gain.sign < 0 ? `costs ${points(gain.abs())}` : `gains ${gain.sign === 0 ? "nothing" : points(gain)}`}`;
const nameOf = (sign) => (sign === 1 ? "Black" : "White");
const atLeast = (steps, size) => steps.filter(({ gain }) => gain.compare(Rational.parse(size)) >= 0);

/** Checks that a push leaves a larger play than there was, at the point and with the gain that `why` names. */
function threatIn(why, { before, after, point, sign }) {
  const [, name, size] = /threatens (\w+), which gains ([\d /]+),/.exec(why);
  const threat = after.board.point(name);
  expect(before.areaAt(point)).toContain(threat);
  expect(after.miai(threat).compare(before.miai(point))).toBe(1);
  expect(points(after.gain(threat, sign))).toBe(size);
  return threat;
}

/** What each reason claims. `right` and `wrong` are the steps of the two lines. */
const CLAIMS = {
  "wrong point"({ why, start, right: [good], wrong: [bad] }) {
    const mouth = start.areaAt(bad.point).find((point) => start.wallsAt(point) === 2);
    const gain = start.gain(mouth, bad.sign);
    expect(gain.compare(bad.gain)).toBe(1);
    expect(why.includes(`elsewhere, at ${good.move}`)).toBe(
      start.play(mouth, bad.sign).score(-bad.sign) !== start.score(bad.sign),
    );
    says(why, `${gains({ move: start.board.name(mouth), gain })}, and ${gains(bad)}.`);
  },
  "ignored threat"({ why, start, lastMove, right: [good], wrong: [bad, reply] }) {
    expect(start.board.neighbours(lastMove)).toContain(good.point);
    expect([reply.point, reply.gain.compare(bad.gain)]).toEqual([good.point, 1]);
    says(
      why,
      `threatened ${good.move}, and ${nameOf(reply.sign)} now plays there: ${gains(reply)}, and ${gains(bad)}.`,
    );
  },
  "no gain"({ why, start, right: [good], wrong: [bad] }) {
    expect(bad.gain.sign).toBeLessThan(1);
    says(why, gains(bad));
    says(why, good.point === undefined ? "only dame were left" : gains(good));
    if (bad.point === undefined) return;
    const walls = start.wallsOf(start.areaAt(bad.point));
    says(why, walls.length === 2 ? "a dame" : walls[0] === bad.sign ? "own territory" : "a dead stone");
  },
  "missed sente"({ why, right: [good, answer], wrong }) {
    expect(answer.point).toBe(threatIn(why, good));
    const block = wrong.find(({ point }) => point === good.point);
    expect(block.sign).toBe(-good.sign);
    says(why, `blocks at ${good.move}, which gains ${points(block.gain)}.`);
  },
  "missed reverse sente"({ why, right: [good], wrong }) {
    const [push, answer] = wrong.slice(wrong.findIndex(({ point }) => point === good.point));
    expect([push.sign, answer.point]).toEqual([-good.sign, threatIn(why, push)]);
    says(why, `it gains ${points(good.gain)} by`);
  },
  "smaller play"({ why, right: [good], wrong: [bad] }) {
    expect(good.gain.compare(bad.gain)).toBe(1);
    says(why, `${gains(good)}, and ${gains(bad)}.`);
  },
  "lost tedomari"({ why, right, wrong }) {
    const [, size] = /last play that gains ([\d /]+) or more/.exec(why);
    const [kept, lost] = [right, wrong].map((steps) => atLeast(steps, size).at(-1));
    expect([kept.sign, lost.sign]).toEqual([right[0].sign, -right[0].sign]);
    says(why, `${gains(right[0])} and ${gains(wrong[0])}.`);
    says(
      why,
      `${nameOf(kept.sign)} gets it, at ${kept.move}; after ${wrong[0].move} ${nameOf(lost.sign)} does, at ${lost.move}.`,
    );
  },
  "fewer plays"({ why, right, wrong }) {
    const [, size] = /plays that gain ([\d /]+) or more/.exec(why);
    const { sign } = right[0];
    const leads = [right, wrong].map((steps) => {
      const [own, theirs] = [sign, -sign].map((by) => atLeast(steps, size).filter((step) => step.sign === by).length);
      says(why, `after ${steps[0].move} ${nameOf(sign)} gets ${own} and ${nameOf(-sign)} ${theirs}`);
      return own - theirs;
    });
    expect(leads[0]).toBeGreaterThan(leads[1]);
    says(why, `${gains(right[0])} and ${gains(wrong[0])}.`);
  },
};

function checkMistake(start, { player, lastMove, komi }, mistake) {
  const { why, reason, loss, changes } = mistake;
  const sign = signOf(player);
  const [right, wrong] = [mistake.right, mistake.wrong].map((line) => replayed(start, line, komi));
  expect([right[0].move, wrong[0].move, right[0].sign]).toEqual([mistake.better, mistake.move, sign]);
  expect(mistake.right.black - mistake.right.white).toBe(start.score(sign));
  CLAIMS[reason]({ why, start, lastMove, right, wrong });
  if (why.includes("must come first")) {
    const mouths = legal(start, sign).filter(
      (point) => start.wallsAt(point) === 2 && start.isOpen(start.areaAt(point)),
    );
    expect(mouths.filter((point) => start.play(point, sign).score(-sign) === start.score(sign))).toEqual([
      right[0].point,
    ]);
  }
  const miai = /(\w+) can wait: it and (\w+) are miai, each gaining ([\d /]+),/.exec(why);
  if (miai) {
    const pair = miai.slice(1, 3).map((name) => right.find(({ move }) => move === name));
    expect(pair[0].sign).toBe(-pair[1].sign);
    for (const { point } of pair)
      expect([1, -1].map((by) => points(start.gain(point, by)))).toEqual([miai[3], miai[3]]);
  }
  for (const change of changes) {
    const [area, owner] = [start.areaAt(start.board.point(change.at)), signOf(change.owner)];
    const made = (steps) => {
      const end = steps.at(-1).after;
      const inside = steps.filter(({ point }) => area.includes(point));
      const taken = inside.reduce(
        (sum, { before, after }) => sum + after.prisoners[owner] - before.prisoners[owner],
        0,
      );
      return (
        taken +
        end.enclosed(
          end.areas.filter(([point]) => area.includes(point)),
          owner,
        )
      );
    };
    expect([change.right, change.wrong]).toEqual([made(right), made(wrong)]);
  }
  expect(changes.reduce((sum, change) => sum + sign * signOf(change.owner) * (change.right - change.wrong), 0)).toBe(
    loss,
  );
}

/** A game begins with `opening`, and goes on at random. */
function* games(random) {
  for (let game = 0; game < 4; game++) {
    const quarry = new Quarry(gridOf(random.between(9, 14)), random);
    quarry.balance(0);
    yield { board: quarry.board, opening: [] };
    const { rows, line } = goProblem({ size: random.between(9, 12), seed: random.below(1000) });
    yield { board: GoBoard.ofRows(rows), opening: line.slice(0, random.below(6)).map(({ move }) => move) };
  }
  // These have the reasons that random games may miss: both kinds of sente, and fewer plays.
  for (const size of [9, 11]) yield { board: GoBoard.ofRows(goProblem({ size }).rows), opening: [] };
  yield { board: new Quarry(gridOf(13), new Random(466)).board, opening: ["F8"] };
}

test("in random games, every loss, reason, figure and line agrees with the rules of Go", () => {
  const solver = new CorridorSolver(new Budget());
  const random = new Random(Number(process.env.SEED ?? 1));
  const seen = new Set();
  for (const game of games(random)) {
    const komi = Rational.of(random.between(-5, 5), 2);
    let [position, sign, lastMove] = [new Naive(game.board), 1, undefined];
    for (let over = false; !over; sign = -sign) {
      const { board, prisoners } = position;
      const player = sign === 1 ? "black" : "white";
      const turn = { board, player, lastMove, komi, prisoners: { black: prisoners[1], white: prisoners[-1] } };
      const moves = legal(position, sign);
      const mouths = moves.filter((point) => position.wallsAt(point) === 2 && position.isOpen(position.areaAt(point)));
      const isSafe = (point) => {
        const safe = unconditionallyAlive(board.play(point, sign).board);
        return [...position.walls].every((stone) => safe.has(stone));
      };
      const strays = [random.pick([undefined, ...moves])].filter((point) => point === undefined || isSafe(point));
      for (const point of [...mouths, ...strays]) {
        const mistake = mistakeOf(turn, point, solver);
        expect(mistake?.loss ?? 0).toBe(Math.abs(position.score(sign) - position.play(point, sign).score(-sign)));
        if (!mistake) continue;
        seen.add(mistake.reason);
        checkMistake(position, turn, mistake);
      }
      over = mouths.length === 0;
      const opened = game.opening.shift();
      lastMove = opened ? board.point(opened) : random.pick([...mouths, ...strays]);
      position = position.play(lastMove, sign);
    }
  }
  expect([...seen].sort()).toEqual(Object.keys(CLAIMS).sort());
});

test("in the first problem a play that gains 1 must come before two that gain 2, since it is White's sente", () => {
  const { moves, score, next } = tryGoProblem(first, ["F8"]);
  expect(moves[0].mistake).toMatchObject({ better: "E6", loss: 1, reason: "missed reverse sente" });
  expect(moves[0].mistake.why).toMatch(
    /^E6 is reverse sente, and must come first: it gains 1 .*F8 can wait: it and E2/,
  );
  expect([score, next]).toEqual(["-1/2", "E6"]);
});

test("the answer's own line has no mistake, and filling an eye is given no count", () => {
  const best = tryGoProblem(
    first,
    first.line.map(({ move }) => move),
  );
  expect([best.moves.filter(({ mistake }) => mistake), best.score, best.next]).toEqual([[], "1/2", undefined]);
  const eyes = ["A8", "pass", "A2"];
  const { moves, score } = tryGoProblem(first, eyes);
  expect([moves.at(-1).mistake.reason, moves.at(-1).mistake.wrong, score]).toEqual([
    "unsafe wall",
    undefined,
    undefined,
  ]);
  expect(() => tryGoProblem(first, [...eyes, "F8"])).toThrow(/has left a wall unsafe/);
});

test.each([
  ["E6,E6", 'move 2, "E6": the point is occupied'],
  ["E6 B:E2", "it is White's turn"],
  ["J8", 'move 1, "J8": it is suicide'],
  ["T19", "off the 9×9 board"],
  [",", "--try needs a move"],
])("the command refuses --try %s", (moves, message) => {
  const { status, stdout, stderr } = cgtlab(["problem", "--size", "9", "--try", moves]);
  expect([status === 0, stdout]).toEqual([false, ""]);
  expect(stderr).toContain(message);
});

test("the command counts both lines of a move that is tried, and lists the tempting ones in its answer", () => {
  const { stdout } = cgtlab(["problem", "--size", "9", "--try", "b:f8"]);
  expect(stdout).toMatch(/^After F8\. Black \d+, White \d+, komi 1\/2: W\+1\/2\.$/m);
  expect(stdout).toMatch(/^Best, after E6\. .*: B\+1\/2\.$/m);
  const [{ tempting, line }] = cgtlab(["problem", "--size", "9", "--answer", "--json"]).json;
  expect([line[0].move, ...tempting.map(({ move }) => move).sort()]).toEqual(["E6", "D3", "D9", "E2", "F8"]);
});
