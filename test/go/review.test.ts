import { readFileSync } from "node:fs";
import sabaki from "@sabaki/sgf";
import { expect, test } from "vitest";
import { reviewHtml } from "../../src/api/draw.ts";
import { goProblem, reviewGo, reviewSgf, reviewText } from "../../src/api/go.ts";
import { Budget } from "../../src/base/budget.ts";
import { Random } from "../../src/base/random.ts";
import { GoBoard } from "../../src/go/board/board.ts";
import { glanceAt } from "../../src/go/network/network.ts";
import { sgfPoint } from "../../src/go/read/record.ts";
import { cgtlab, scratch } from "../support/cli.ts";
import { expectSound, gameOf, HANGING, LEFT_HANGING, nodes, number } from "./reviews.ts";
import { SEED } from "./support.ts";

const problem = goProblem({ size: 9 });
const board = GoBoard.ofRows(problem.rows);
const node = (colour, name) => `;${colour}[${sgfPoint(board, board.point(name))}]`;
const extended = (sgf, moves) => sgf.replace(/\)\s*$/, `${moves})`);
const BRIEF = { work: 100 };
const ENDGAME = readFileSync("examples/go/endgame.sgf", "utf8");

/** Black's margin by plain minimax over the empty points that a stone of each colour can reach. */
function minimax(start, sign) {
  const rooms = start.components((point) => start.at(point) === 0);
  const live = rooms.filter((room) => new Set(start.border(room).map((point) => start.at(point))).size === 2).flat();
  const known = new Map();
  const count = (stones) => {
    const dead = stones.chains().filter((chain) => chain.stones.length < 8);
    const lifted = stones.with(
      dead.flatMap((chain) => chain.stones),
      0,
    );
    const owner = (room) => [...new Set(lifted.border(room).map((point) => lifted.at(point)))].reduce((a, b) => a + b);
    const territory = lifted
      .components((point) => lifted.at(point) === 0)
      .reduce((sum, room) => sum + owner(room) * room.length, 0);
    return dead.reduce((sum, chain) => sum - chain.sign * chain.stones.length, territory);
  };
  const best = (stones, mover) => {
    const key = `${stones}${mover}`;
    if (known.has(key)) return known.get(key);
    const safe = (point) =>
      stones.neighbours(point).some((next) => stones.at(next) === -mover && stones.chain(next).stones.length >= 8);
    const joins = (point) =>
      stones.neighbours(point).some((next) => stones.at(next) === mover && stones.chain(next).stones.length >= 8);
    const results = live
      .filter((point) => stones.at(point) === 0 && safe(point) && joins(point))
      .map((point) => stones.play(point, mover))
      .map((played) => played.captured.length + mover * best(played.board, -mover));
    known.set(key, results.length > 0 ? mover * Math.max(...results) : count(stones));
    return known.get(key);
  };
  return best(start, sign);
}

test("best play loses nothing, and each other first move loses what a search of the whole board says", async () => {
  const line = problem.line.map(({ player, move }) => node(player[0].toUpperCase(), move)).join("");
  const perfect = await reviewGo(extended(problem.sgf, line));
  expect(new Set(perfect.moves.map(({ loss, exact }) => `${loss} ${exact}`))).toEqual(new Set(["0 true"]));
  const reasons = new Set();
  for (const { move } of problem.line.slice(1, 5)) {
    const point = board.point(move);
    if (!board.neighbours(point).some((next) => board.at(next) === -1)) continue;
    const sgf = extended(problem.sgf, node("B", move));
    const review = await reviewGo(sgf);
    expectSound(review, sgf);
    const [judged] = review.moves;
    const played = board.play(point, 1);
    const loss = minimax(board, 1) - played.captured.length - minimax(played.board, -1);
    expect(judged).toMatchObject({ exact: true, loss: `${loss}`, better: problem.line[0].move });
    reasons.add(judged.reason);
  }
  expect(reasons).toContain("missed reverse sente");
  expect(reasons).not.toContain("smaller gote");
});

test("a group that both players leave hanging is one finding, with its span and its size", async () => {
  const review = await reviewGo(LEFT_HANGING, BRIEF);
  expectSound(review, LEFT_HANGING);
  expect(review.findings).toMatchObject([{ from: 1, to: 5, moves: [1, 2, 3, 4, 5], at: "B9" }]);
  for (const { player, loss, better, reason } of review.moves.slice(0, 5)) {
    expect([better, reason]).toEqual(["B9", player === "black" ? "missed capture" : "lost stones"]);
    // The corner is 13 points to Black, or 2 to White.
    expect(Math.abs(number(loss) - 15)).toBeLessThanOrEqual(3);
  }
  expect(review.players).toMatchObject({ black: { mistakes: 1 }, white: { mistakes: 1 } });
  expect(reviewText(review)).toMatch("Both players left the play at B9 from move 1 to move 5");
  expect(reviewText(review)).toMatch(/cgtlab\s+katago\s+PROGRAM\s+NETWORK/);
});

test("the verdict has that play, and so do the regions", () => {
  const [{ verdict, regions }] = cgtlab(["go", "-", "--move", "1", "--json"], { input: LEFT_HANGING }).json;
  expect(verdict).toMatchObject({
    move: "B9",
    large: [{ black: "B9", white: "B9", stones: expect.arrayContaining(["A8"]) }],
  });
  expect(Math.abs(verdict.large[0].swing - 15)).toBeLessThanOrEqual(3);
  expect(Math.abs(number(regions[0].estimate?.miai ?? regions[0].miai) - 7.5)).toBeLessThanOrEqual(1.5);
});

test("stones that are declared alive or dead are no longer fought over", async () => {
  const [alive, dead] = await Promise.all(
    ["alive", "dead"].map((fate) => reviewGo(LEFT_HANGING, { ...BRIEF, to: 4, [fate]: "A8" })),
  );
  expect([alive.findings, dead.findings]).toEqual([[], []]);
  // Alive, the corner is 3 points to White.
  expect(Math.abs(number(dead.end.score) - number(alive.end.score) - 16)).toBeLessThanOrEqual(2);
  await expect(reviewGo(LEFT_HANGING, { dead: "A1" })).rejects.toThrow("there is no stone at A1 to declare dead");
  await expect(reviewGo(LEFT_HANGING, { alive: "A8", dead: "B8" })).rejects.toThrow("both alive and dead");
});

test("a sente that is answered loses nothing while a larger gote waits", async () => {
  // B1 threatens to kill a larger group, and C1 saves it.
  const corner = ["XXXXXXX", "OOOOOXX", "OOOOOXX", "....OXX"];
  const rows = HANGING.map((row, y) => (y < 5 ? row : corner[y - 5] + row.slice(7)));
  const sgf = gameOf(rows, ["B1", "C1", "B9"]);
  const review = await reviewGo(sgf, BRIEF);
  expect(review.moves.map(({ loss }) => loss !== null && number(loss) < 2)).toEqual([true, true, true]);
});

test("the reasons in a careless game agree with their lines and figures", async () => {
  const random = new Random(SEED);
  const reasons = [];
  for (let game = 0; game < 2; game++) {
    // Too wide for proofs to be tried, and so quick.
    let seen = { board: GoBoard.empty(19, 9), player: "black" };
    const moves = [];
    while (moves.length < 120) {
      const { priors } = glanceAt(seen);
      const { point } = priors[random.below(5) === 0 ? random.below(Math.min(8, priors.length)) : 0];
      const played = point === undefined ? { board: seen.board } : seen.board.play(point, moves.length % 2 ? -1 : 1);
      seen = { board: played.board, ko: played.ko, player: moves.length % 2 ? "black" : "white", lastMove: point };
      moves.push(point === undefined ? "pass" : seen.board.name(point));
    }
    const sgf = `(;SZ[19:9]KM[6.5]${nodes(seen.board, moves)})`;
    const review = await reviewGo(sgf, { ...BRIEF, from: 101, to: 114 });
    expectSound(review, sgf);
    reasons.push(...review.moves.flatMap(({ reason }) => reason ?? []));
  }
  expect(reasons.length).toBeGreaterThan(0);
});

test("by area, a stone in one's own territory loses nothing once the dame are filled", async () => {
  const filled = HANGING.map((row, y) => (y === 0 ? ".O.OX.X" : row.slice(0, 7)) + row.slice(7).replace(".", "X"));
  const sgf = gameOf(filled, ["A1"], "RU[Chinese]").replace(/\)$/, ";B[ah];W[])");
  expect((await reviewGo(sgf, BRIEF)).moves.map(({ loss }) => number(loss) < 1)).toEqual([true, true, true]);
});

test("a review of a collection says which game it took", async () => {
  expect(reviewText(await reviewGo(ENDGAME + ENDGAME, { game: 2, from: 2 }))).toMatch(/^This is game 2 of the 2 games/);
});

test("a stone in one's own territory is an estimated mistake, in the text, the record and the page", async () => {
  const name = "<b>Ann\\]</b>";
  const sgf = extended(ENDGAME, ";B[aa]C[mine]").replace("SZ[", `PB[${name}]SZ[`);
  const review = await reviewGo(sgf, { from: 3 });
  expect(review.moves).toMatchObject([{ number: 3, move: "A11", exact: false, reason: "no gain" }]);
  expect(review.players).toMatchObject({
    black: { name: "<b>Ann]</b>", mistakes: 1, exact: false },
    white: { mistakes: 0 },
  });
  expect(reviewText(review)).toMatch(/3\. Black A11\n +Loses ≈ \d/);

  let [at] = sabaki.parse(reviewSgf(review, sgf));
  while (at.children.length === 1) [at] = at.children;
  const [played, better] = at.children.map(({ data }) => data);
  expect(played).toMatchObject({ B: ["aa"], C: [expect.stringMatching(/^mine\n\nLoses ≈ .*an estimate/)] });
  expect(played.LB).toEqual([`${better.B[0]}:!`]);
  expect(reviewHtml(review, sgf)).toContain("&lt;b&gt;Ann]&lt;/b&gt;");
});

test("threads give the same review, and the command writes its files", () => {
  const line = problem.line.map(({ player, move }) => node(player[0].toUpperCase(), move));
  const [file, html] = [scratch("game.sgf", extended(problem.sgf, line.join(""))), scratch("review.html")];
  const [one, two] = ["1", "2"].map(
    (jobs) => cgtlab(["review", file, "--json", "--jobs", jobs, "--html", html]).json[0],
  );
  expect([one.moves.length, two]).toEqual([line.length, one]);
  expect(readFileSync(html, "utf8")).toMatch("Final score with best play (exact)");
});

test("what cannot be reviewed is said", async () => {
  await expect(reviewGo("XO.\n...")).rejects.toThrow("not a game record");
  await expect(reviewGo("(;SZ[9])")).rejects.toThrow("no moves to review");
  await expect(reviewGo(ENDGAME, { from: 9 })).rejects.toThrow("the line has 2 moves, so there is no move 9");
  expect(reviewText(await reviewGo("(;SZ[19];B[dd])"))).toMatch(
    "Move 1 could not be judged: too much of the board is open",
  );
  const stopped = await reviewGo(ENDGAME, { budget: new Budget({ seconds: 0 }) });
  expect(reviewText(stopped)).not.toMatch("no mistake");
  expect(reviewText(stopped)).toMatch("moves 1 to 2 were not reviewed");
});
