// Measures `go` and `review` on a folder of counted games, and prints the table of docs/go-verdict.md.
// Usage: node bench/go-accuracy.mjs FOLDER KATAGO NETWORK [--finals N] [--moves N] [--review N] [-- FLAGS FOR CGTLAB]
// Each option says how many games that measure takes, in the order of their names; by default it takes them all.
// The referee's answers are kept in FOLDER/referee.json.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sgf from "@sabaki/sgf";
import { parseGoPosition } from "../dist/go.js";
import { Referee } from "./go-referee.mjs";

const COMMAND = fileURLToPath(new URL("../dist/cgtlab.cjs", import.meta.url));
/** Moves before the end: where a move is asked for, and where a review of so many moves starts. */
const BACK = [15, 30, 60];
const REVIEW = { back: 57, length: 30 };
const VISITS = { move: 40, review: 120 };
/** In points. The referee counts badly in a game that is further than `result` from even. */
const POINTS = { result: 40, near: 2, worstLoss: 5, large: 3, alarm: 2, noLoss: 0.7 };

const count = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { finals: count, moves: count, review: count },
});
const [folder, program, network, ...given] = positionals;
if (!network) throw new Error("give a folder of SGF files, the program KataGo and its network");
const flags = given.length > 0 ? given : ["--no-katago"];
const referee = new Referee(program, network, join(folder, "referee.json"));

function gameIn(name) {
  const file = join(folder, name);
  const text = readFileSync(file, "utf8");
  const { board, komi, result, rules = "japanese" } = parseGoPosition(text);
  if (!result || board.width !== board.height) throw new Error("it is no counted game on a square board");
  const nameOf = (at) => {
    const [x, y] = sgf.parseVertex(at);
    return x >= 0 && x < board.width ? board.name(y * board.width + x) : "pass";
  };
  const [stones, moves] = [[], []];
  for (let [node] = sgf.parse(text); node; [node] = node.children) {
    for (const colour of ["B", "W"]) {
      stones.push(...(node.data[`A${colour}`] ?? []).map((at) => [colour, nameOf(at)]));
      moves.push(...(node.data[colour] ?? []).map((at) => [colour, nameOf(at)]));
    }
  }
  const length = moves.findLastIndex(([, move]) => move !== "pass") + 1;
  return { file, stones, moves, length, rules, size: board.width, komi: komi.toNumber(), result: result.toNumber() };
}

function cgtlab(...words) {
  const { stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...words.map(String), "--json", ...flags], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  const answer = JSON.parse(stdout || "{}");
  if (!answer.verdict && !answer.moves)
    throw new Error(`cgtlab ${words.join(" ")} failed: ${stderr || answer.error?.message}`);
  return answer;
}

/** Of the whole board, whatever marks the record has. */
const verdictAfter = (file, move, ...more) => cgtlab("go", file, "--move", move, "--region", "auto", ...more).verdict;

const number = (fraction) =>
  fraction
    ? fraction
        .split("/")
        .map(Number)
        .reduce((a, b) => a / b)
    : Number.NaN;
const signOf = ([colour]) => (colour === "B" ? 1 : -1);
const share = (rows, holds) => `${rows.filter(holds).length} of ${rows.length}`;

function finals(games) {
  const rows = games.map(({ file, result, moves }) => {
    const { score, standing, doubtful } = verdictAfter(file, moves.length);
    const errors = [score, standing?.score ?? score].map((each) => Math.abs(number(each) - result));
    return { best: errors[0], either: Math.min(...errors), doubted: doubtful.length > 0 };
  });
  return [
    ["Finished games whose score with best play is the result", share(rows, ({ best }) => best === 0)],
    ["Either that or the count as it stands is the result", share(rows, ({ either }) => either === 0)],
    [
      "Neither is within 2 points, and no group is flagged",
      share(rows, ({ either, doubted }) => either > POINTS.near && !doubted),
    ],
  ];
}

async function moves(games) {
  const table = [];
  for (const back of BACK) {
    const rows = [];
    for (const game of games.filter(({ length }) => length > back)) {
      const [before, next] = [game.moves.slice(0, game.length - back), game.moves[game.length - back]];
      const { move, score } = verdictAfter(game.file, before.length, "--timeout", 5);
      const after = async (point) => (await referee.judge(game, [...before, [next[0], point]], VISITS.move)).score;
      const best = await after((await referee.judge(game, before, VISITS.move)).move);
      const loss = Math.max(0, Math.min(POINTS.worstLoss, signOf(next) * (best - (await after(move)))));
      rows.push({ loss, error: Math.abs(number(score) - best) });
    }
    const mean = rows.reduce((sum, { loss }) => sum + loss / rows.length, 0);
    table.push(
      [`Points that the move loses on average, ${back} moves before the end`, mean.toFixed(2)],
      ["Scores there within 2 points of the referee's", share(rows, ({ error }) => error <= POINTS.near)],
    );
  }
  return table;
}

async function review(games) {
  const rows = [];
  for (const game of games.filter(({ length }) => length > REVIEW.back)) {
    const from = game.length - REVIEW.back + 1;
    for (const move of cgtlab("review", game.file, "--from", from, "--to", from + REVIEW.length - 1).moves) {
      const played = game.moves[move.number - 1];
      const before = await referee.judge(game, game.moves.slice(0, move.number - 1), VISITS.review);
      const after = await referee.judge(game, game.moves.slice(0, move.number), VISITS.review);
      const truth = before.move === played[1] ? 0 : signOf(played) * (before.score - after.score);
      rows.push({
        truth,
        loss: number(move.loss ?? "0"),
        judged: move.loss !== null,
        error: Math.abs(number(move.score) - before.score),
      });
    }
  }
  const [large, alarms] = [
    rows.filter(({ truth }) => truth >= POINTS.large),
    rows.filter(({ loss }) => loss >= POINTS.alarm),
  ];
  return [
    [
      "Mistakes of 3 points or more that a review gives at least half their size",
      share(large, ({ loss, truth }) => loss >= truth / 2),
    ],
    ["Its losses of 2 or more where the referee sees under 0.7", share(alarms, ({ truth }) => truth < POINTS.noLoss)],
    ["Its scores within 2 points of the referee's", share(rows, ({ error }) => error <= POINTS.near)],
    ["Moves that it does not judge", share(rows, ({ judged }) => !judged)],
  ];
}

const games = readdirSync(folder)
  .filter((name) => /\.sgf$/i.test(name))
  .sort()
  .flatMap((name) => {
    try {
      return gameIn(name);
    } catch (error) {
      console.error(`${name} is left out: ${error.message}`);
      return [];
    }
  });
const close = games.filter(({ result }) => Math.abs(result) <= POINTS.result);
console.log("| Measure | Figure |\n|---|--:|");
try {
  for (const [measure, among] of [
    [finals, games],
    [moves, close],
    [review, close],
  ]) {
    const taken = among.slice(0, Number(values[measure.name] ?? Infinity));
    for (const row of taken.length > 0 ? await measure(taken) : []) console.log(`| ${row.join(" | ")} |`);
  }
} finally {
  referee.close();
}
