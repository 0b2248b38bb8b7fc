import { expect, onTestFinished, test } from "vitest";
import { Budget, Engine, Position } from "../../src/api/index.ts";
import { movesInSum } from "../../src/short/theory.ts";
import { solveInPool } from "../../src/solve/pool.ts";
import { Responder } from "../../src/solve/remote.ts";
import { solveProblem } from "../../src/solve/solve.ts";
import { THEORIES } from "../../src/solve/theories.ts";

/** A row of coins. A move takes one from either end, and whoever takes a 1 moves again. */
const coins = {
  name: "coins",
  moves: ({ row, lead }, player) =>
    [0, row.length - 1].slice(0, row.length).map((at) => ({
      row: row.toSpliced(at, 1),
      lead: lead + (player === "left" ? row[at] : -row[at]),
      again: row[at] === 1,
    })),
};

function leftsScore(position, player) {
  const scores = position
    .moves(player)
    .map((to) => leftsScore(to, to.state.again === (player === "left") ? "left" : "right"));
  return scores.length === 0 ? position.state.lead : player === "left" ? Math.max(...scores) : Math.min(...scores);
}

const scoring = {
  name: "coins",
  convention: "normal",
  readsTrees: false,
  results: "score",
  hasCycles: false,
  takes: ([term]) => term.ruleset === coins,
  search(parts, _, engine) {
    const moves = (now, player) => movesInSum(now, player, engine);
    const result = ([position], player) => (player === "left" ? 1 : -1) * leftsScore(position, player) + 0;
    return { parts, result, moves, likeliest: moves, movesAgain: ({ to }) => to.state.again, key: String };
  },
};

test("a new theory needs only its entry in the list to be solved alone, on workers and from a journal", async () => {
  THEORIES.unshift(scoring);
  onTestFinished(() => void THEORIES.shift());
  const problem = () => ({
    engine: new Engine(),
    convention: "normal",
    terms: () => [new Position(coins, { row: [1, 2, 9, 3, 2, 1], lead: 0 })],
  });
  const options = { moves: "all", line: true };
  const { solutions } = solveProblem(problem(), ["left"], options);
  const [{ score, line, moves }] = solutions;
  expect([score, line.at(-1).to.state.lead]).toEqual(Array(2).fill(leftsScore(problem().terms()[0], "left")));
  expect([line.slice(0, 2).map(({ player }) => player), moves.length > 0]).toEqual([["left", "left"], true]);

  const kept = [];
  const worker = new Responder(problem());
  const inPool = async (ask) => {
    const pool = {
      hands: 2,
      kept: JSON.parse(JSON.stringify(kept)),
      keep: (record) => kept.push(record),
      ask,
      async close() {},
    };
    return (await solveInPool(problem(), ["left"], options, async () => pool, new Budget())).solutions;
  };
  expect(await inPool(async (request) => worker.reply(request, new Budget()))).toEqual(solutions);
  expect(await inPool(() => expect.fail("the journal has every answer"))).toEqual(solutions);
});
