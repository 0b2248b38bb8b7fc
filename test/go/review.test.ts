import { readFileSync } from "node:fs";
import sabaki from "@sabaki/sgf";
import { expect, test } from "vitest";
import { reviewHtml } from "../../src/api/draw.ts";
import { analyseGo, goProblem, parseGoPosition, reviewGo, reviewSgf, reviewText } from "../../src/api/go.ts";
import { Budget } from "../../src/base/budget.ts";
import { GoBoard } from "../../src/go/board/board.ts";
import { sgfPoint } from "../../src/go/read/record.ts";
import { cgtlab, scratch } from "../support/cli.ts";

const problem = goProblem({ size: 9 });
const board = GoBoard.ofRows(problem.rows);
const node = (colour, name) => `;${colour}[${sgfPoint(board, board.point(name))}]`;
const extended = (sgf, moves) => sgf.replace(/\)\s*$/, `${moves})`);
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

test("a problem is won by half a point, and by its first move only, in a search of the whole board", () => {
  const komi = parseGoPosition(problem.sgf).komi.toNumber();
  expect(minimax(board, 1) - komi).toBe(0.5);
  const winning = board.points.filter((point) => {
    const sides = board.neighbours(point).map((next) => board.at(next));
    if (board.at(point) !== 0 || !sides.includes(1) || !sides.includes(-1)) return false;
    const played = board.play(point, 1);
    return played.captured.length + minimax(played.board, -1) > komi;
  });
  expect(winning.map((point) => board.name(point))).toEqual([problem.line[0].move]);
  const { verdict } = analyseGo(parseGoPosition(problem.sgf));
  expect([verdict.exact, `${verdict.score}`, board.name(verdict.move)]).toEqual([true, "1/2", problem.line[0].move]);
  expect(verdict.reason).not.toBe("dame");
});

test("best play loses nothing, and each other first move loses what a search of the whole board says", async () => {
  const line = problem.line.map(({ player, move }) => node(player[0].toUpperCase(), move)).join("");
  const perfect = await reviewGo(extended(problem.sgf, line));
  expect(new Set(perfect.moves.map(({ loss, exact }) => `${loss} ${exact}`))).toEqual(new Set(["0 true"]));
  const reasons = new Set();
  for (const { move } of problem.line.slice(1, 5)) {
    const point = board.point(move);
    if (!board.neighbours(point).some((next) => board.at(next) === -1)) continue;
    const [judged] = (await reviewGo(extended(problem.sgf, node("B", move)))).moves;
    const played = board.play(point, 1);
    const loss = minimax(board, 1) - played.captured.length - minimax(played.board, -1);
    expect(judged).toMatchObject({ exact: true, loss: `${loss}`, better: problem.line[0].move });
    reasons.add(judged.reason);
  }
  expect(reasons.size).toBeGreaterThan(0);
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
  expect(reviewText(review)).toMatch(/3\. Black A11 .* ≈ \d/);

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
    "1 move could not be judged: too much of the board is open",
  );
  const stopped = await reviewGo(ENDGAME, { budget: new Budget({ seconds: 0 }) });
  expect(reviewText(stopped)).toMatch("moves 1 to 2 were not reviewed");
});
