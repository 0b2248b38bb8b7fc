// KataGo as the referee of go-accuracy.mjs. Its answers are kept in a file, so that it is asked only once.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";

const VERSION = 1;
/** KataGo takes no komi beyond 150. */
const MOST_SHIFT = 130;
const SETTINGS = {
  reportAnalysisWinratesAs: "BLACK",
  numAnalysisThreads: 1,
  numSearchThreads: 1,
  numEigenThreadsPerModel: 1,
  nnMaxBatchSize: 1,
  nnRandomize: false,
};

export class Referee {
  #engine;

  constructor(program, network, file) {
    Object.assign(this, { program, network, file });
    const kept = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { version: VERSION, answers: {} };
    if (kept.version !== VERSION) throw new Error(`${file} has version ${kept.version}, not ${VERSION}`);
    this.answers = kept.answers;
  }

  /** Its move after `moves`, and Black's final margin. It counts best in a close game, so the komi is moved to make one. */
  async judge(game, moves, visits) {
    let guess = game.result;
    for (let tries = 0; tries < 3; tries++) guess = Math.round((await this.#judged(game, moves, 1, guess)).score);
    return this.#judged(game, moves, visits, guess);
  }

  async #judged({ stones, size, rules, komi }, moves, visits, guess) {
    const shift = Math.max(-MOST_SHIFT, Math.min(MOST_SHIFT, guess));
    const query = {
      ...{ initialStones: stones, moves, rules, komi: komi + shift },
      ...{ boardXSize: size, boardYSize: size, maxVisits: visits },
    };
    const key = createHash("sha1")
      .update(JSON.stringify([basename(this.network), query]))
      .digest("base64");
    if (!this.answers[key]) {
      const { rootInfo, moveInfos } = await this.#ask(query);
      this.answers[key] = { move: moveInfos.find(({ order }) => order === 0)?.move, score: rootInfo.scoreLead + shift };
      writeFileSync(this.file, JSON.stringify({ version: VERSION, answers: this.answers }));
    }
    return this.answers[key];
  }

  close() {
    this.#engine?.child.stdin.end();
  }

  async #ask(query) {
    this.#engine ??= this.#start();
    this.#engine.child.stdin.write(`${JSON.stringify({ ...query, id: "0" })}\n`);
    for (;;) {
      const { value } = await this.#engine.lines.next();
      const reply = JSON.parse(value ?? '{"error": "it has ended"}');
      if (reply.error) throw new Error(`the referee gave no answer: ${reply.error}`);
      if (reply.rootInfo) return reply;
    }
  }

  #start() {
    const folder = mkdtempSync(join(tmpdir(), "cgtlab-referee-"));
    const config = join(folder, "referee.cfg");
    writeFileSync(
      config,
      Object.entries(SETTINGS)
        .map(([name, value]) => `${name} = ${value}\n`)
        .join(""),
    );
    const child = spawn(this.program, ["analysis", "-config", config, "-model", resolve(this.network)], {
      stdio: ["pipe", "pipe", "ignore"],
    });
    child.on("close", () => rmSync(folder, { recursive: true }));
    return { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
  }
}
