// Plays generated problems out between cgtlab and KataGo, each from the winning side.
// Usage: node bench/katago-match.mjs KATAGO NETWORK [problems] [visits] [size]
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { goProblem } from "../dist/go.js";

const [katago, network, problems = 20, visits = 100, size = 13] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "cgtlab-match-"));
const settings = {
  rules: "japanese",
  maxVisits: visits,
  numSearchThreads: 1,
  allowResignation: false,
  resignThreshold: -1,
  resignConsecTurns: 3,
  ponderingEnabled: false,
};
const quiet = { logDir: folder, logAllGTPCommunication: false, logSearchInfo: false, logToStderr: false };
const config = Object.entries({ ...settings, ...quiet }).map(([name, value]) => `${name} = ${value}\n`);
writeFileSync(join(folder, "gtp.cfg"), config.join(""));

function engine(program, args) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return async (command) => {
    child.stdin.write(`${command}\n`);
    let response = "";
    for (let line = await lines.next(); line.value; line = await lines.next()) response += line.value;
    if (!response.startsWith("=")) throw new Error(`${program} answered ${command} with "${response}"`);
    return response.slice(1).trim();
  };
}

const ours = engine(process.execPath, [
  fileURLToPath(new URL("../dist/cgtlab.cjs", import.meta.url)),
  "gtp",
  "--no-katago",
]);
const theirs = engine(katago, ["gtp", "-config", join(folder, "gtp.cfg"), "-model", network]);

/** The result as each of them counts it. */
async function play(file, players) {
  for (const player of players) await player(`loadsgf ${file}`);
  for (let turn = 0, passes = 0; passes < 2; turn = 1 - turn) {
    const move = await players[turn](`genmove ${"bw"[turn]}`);
    await players[1 - turn](`play ${"bw"[turn]} ${move}`);
    passes = move.toLowerCase() === "pass" ? passes + 1 : 0;
  }
  return [await ours("final_score"), await theirs("final_score")];
}

const wins = { cgtlab: 0, KataGo: 0 };
for (let seed = 1; seed <= Number(problems); seed++) {
  const file = join(folder, "problem.sgf");
  writeFileSync(file, goProblem({ size: Number(size), seed }).sgf);
  const results = { cgtlab: await play(file, [ours, theirs]), KataGo: await play(file, [theirs, ours]) };
  for (const [name, [count]] of Object.entries(results)) wins[name] += Number(count.startsWith("B"));
  console.log(
    `problem ${seed}: cgtlab as Black ${results.cgtlab.join(" / ")}; KataGo as Black ${results.KataGo.join(" / ")}`,
  );
}
console.log(`Of ${problems} problems, cgtlab won ${wins.cgtlab} as Black, and KataGo ${wins.KataGo}.`);
await Promise.all([ours("quit"), theirs("quit")]);
rmSync(folder, { recursive: true });
process.exitCode = wins.cgtlab === Number(problems) ? 0 : 1;
