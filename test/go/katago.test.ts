import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { recall } from "../../src/cli/remembered-katago.ts";
import { KataGoProcess, KataGoRefusal } from "../../src/run/katago.ts";
import { BIN, cgtlab, ROOT, scratch } from "../support/cli.ts";
import { KATAGO_FLAGS, withKataGo } from "../support/katago.ts";

const GAME = "examples/go/endgame.sgf";

/** A stand-in for KataGo: a shell script. Any file will do for its network. */
function standIn(script) {
  const program = scratch("katago", `#!/bin/sh\n${script}\n`);
  chmodSync(program, 0o755);
  return ["--katago", program, "--model", GAME];
}

/** A stand-in that answers, with no opinion. It refuses a board that is 7 wide, and runs `first` before it reads. */
function answering(first = "") {
  const script = scratch(
    "katago.cjs",
    `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, boardXSize, boardYSize } = JSON.parse(line);
      const zeros = Array(boardXSize * boardYSize).fill(0);
      const moveInfos = [{ move: "pass", scoreLead: 0, visits: 1, order: 0 }];
      const reply = { rootInfo: { scoreLead: 0 }, moveInfos, ownership: zeros, policy: [...zeros, 1] };
      console.log(JSON.stringify({ id, ...(boardXSize === 7 ? { error: "unlucky", field: "boardXSize" } : reply) }));
    });`,
  );
  return standIn(`${first}\nexec "${process.execPath}" ${script}`);
}

/** Gives the command a home folder of its own, and returns where it would remember a KataGo. */
function freshHome() {
  const file = scratch(".cgtlab_katago.json");
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, dirname(file));
  vi.stubEnv("CGTLAB_KATAGO_FILE", undefined);
  return file;
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const move = (...flags) => cgtlab(["gtp", "--timeout", "0.1", ...flags], { input: "boardsize 5\ngenmove b\n" });

/** A script that never answers, from a child of its own, and a way to ask whether that child still runs. */
function hanging() {
  const file = scratch("pid");
  const runs = () => {
    const stat = `/proc/${Number(readFileSync(file, "utf8"))}/stat`;
    return existsSync(stat) && !/\) Z/.test(readFileSync(stat, "utf8"));
  };
  return { flags: standIn(`sleep 300 & echo $! > ${file}; wait`), file, runs };
}

withKataGo("KataGo's score is on our scale, whatever the rules, the prisoners and the ko", () => {
  const stones = "AB[ea:eb][ed:ei][dc][ba][ab][bb][ah][bh][bi]AW[fa:fb][fd:fi][gc][ec][ha][hb][ib][hh][ih][hi]";
  const file = scratch("ko.sgf", `(;SZ[9]KM[20.5]${stones};B[fc])`);
  for (const rules of ["japanese", "chinese"]) {
    const { verdict } = cgtlab(["go", file, "--rules", rules, "--visits", "40", "--json", ...KATAGO_FLAGS]).json[0];
    const [ours, its] = [verdict.score, verdict.katago.score].map((text) => text.split("/").reduce((a, b) => a / b));
    expect(Math.abs(ours - its), rules).toBeLessThan(3);
    expect(verdict.katago.move).not.toBe("E7");
    expect(verdict.summary.join(" ")).toMatch("From KataGo: the ownership");
  }
});

withKataGo("a review and a GTP move say what came from KataGo", () => {
  const text = readFileSync(GAME, "utf8").replace(/\)\s*$/, ";B[aa])");
  const { moves } = cgtlab(["review", "-", "--from", "3", "--json", ...KATAGO_FLAGS], { input: text }).json[0];
  expect(moves).toMatchObject([{ number: 3, basis: "katago", exact: false }]);
  const played = cgtlab(["gtp", "--visits", "10", ...KATAGO_FLAGS], { input: "boardsize 9\ngenmove b\nquit\n" });
  expect(played.stdout).toMatch(/^= \n\n= [C-G][3-7]\n\n= \n\n$/);
});

withKataGo("a file that is no network is named by KataGo's own words", () => {
  const { status, stderr } = cgtlab(["go", GAME, "--katago", KATAGO_FLAGS[1], "--model", GAME]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: KataGo (ended|was killed).*after saying/)]);
});

test.each([
  [() => ["--katago", "/no/such/katago", "--model", GAME], 1, "cannot run KataGo as /no/such/katago: no such file"],
  [() => ["--katago", "katago", "--model", "none.bin"], 1, "cannot read the network none.bin: no such file"],
  [() => ["--katago", "katago"], 2, "--katago and --model go together"],
  [() => ["--config", GAME], 2, "--config needs --katago and --model"],
  [() => ["--no-katago", "--visits", "9"], 2, "--visits has no use with --no-katago"],
  [() => [...standIn(""), "--config", "none.cfg"], 1, "cannot read KataGo's config none.cfg: no such file"],
  [() => standIn("echo no memory >&2; exit 7"), 1, 'KataGo ended with exit code 7, after saying "no memory"'],
  [() => standIn("echo hello; sleep 60"), 1, `does not answer as KataGo's analysis engine does: it said "hello"`],
  [() => standIn(`echo '{"error":"too big"}'; sleep 60`), 1, "KataGo refused the position: too big"],
])("a KataGo that fails is an error that says how (%#)", (flags, status, message) => {
  expect(cgtlab(["go", GAME, ...flags()])).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test("one that hangs is stopped, with its children", () => {
  const { flags, runs } = hanging();
  const { status, stderr } = cgtlab(["go", GAME, "--timeout", "0.1", ...flags]);
  expect([status, stderr, runs()]).toEqual([1, expect.stringContaining("KataGo gave no answer"), false]);
});

test("an interrupt leaves no KataGo behind", async () => {
  const { flags, file, runs } = hanging();
  const child = spawn(process.execPath, [BIN, "go", GAME, ...flags]);
  await vi.waitFor(() => expect(readFileSync(file, "utf8")).toMatch(/\d\n/), 60_000);
  expect(runs()).toBe(true);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  await vi.waitFor(() => expect(runs()).toBe(false), 60_000);
});

test("a KataGo is remembered by absolute paths, used, turned off and forgotten", () => {
  const file = freshHome();
  const starts = scratch("starts");
  const [, program] = answering(`echo started >> ${starts}`);
  vi.stubEnv("PATH", `${dirname(program)}:${process.env.PATH}`);
  expect(cgtlab(["katago", "--json"]).json).toEqual([{ remembered: false }]);
  expect(cgtlab(["katago", "katago", GAME]).stdout).toContain(`Program: ${program}\n`);
  const stored = { format: "cgtlab katago", version: 1, program, model: join(ROOT, GAME) };
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(stored);

  expect(move("--visits", "5").stderr).toContain("KataGo helped.");
  expect(move("--no-katago").stderr).not.toContain("KataGo");
  cgtlab(["go", join(ROOT, GAME), "--timeout", "0.5"], { cwd: dirname(file) });
  expect(cgtlab(["go", GAME, "--region", "F11:G11"]).stderr).toBe("");
  // The trial, one game and one whole board.
  expect(readFileSync(starts, "utf8")).toBe("started\n".repeat(3));

  expect(cgtlab(["katago", standIn("exit 1")[1], GAME]).status).toBe(1);
  expect(cgtlab(["katago", program]).status).toBe(2);
  expect(cgtlab(["katago", "--json"]).json).toMatchObject([{ remembered: true, program }]);
  expect(cgtlab(["katago", "--forget"]).stdout).toMatch(/^No KataGo/);
  expect(readdirSync(dirname(file))).toEqual([]);
});

test("a remembered KataGo that has gone or broken says how to mend that, and one that refuses is done without", () => {
  freshHome();
  const broken = scratch("broken");
  const [, program] = answering(`test -e ${broken} && exit 3`);
  cgtlab(["katago", program, GAME]);
  const refused = cgtlab(["go", "-", "--timeout", "0.5"], { input: ". X O . . . .\n".repeat(3) });
  expect(refused.stderr).toContain("note: KataGo refused the position: unlucky (boardXSize); going on without");
  expect(refused.stdout).toContain("Black to play");

  writeFileSync(broken, "");
  expect(cgtlab(["go", GAME]).stderr).toMatch(/exit code 3; "cgtlab katago PROGRAM NETWORK" remembers another/);
  rmSync(program);
  for (const args of [["go", GAME], ["review", GAME], ["gtp"], ["katago"]]) {
    const stderr = expect.stringMatching(/cannot run KataGo as .*no such file.*cgtlab katago --forget/);
    expect(cgtlab(args)).toMatchObject({ status: 1, stderr });
  }
  expect(move(...answering()).stderr).toContain("KataGo helped.");
});

test("version 1 of the file is read, also as Windows saves it, and any other content is named", () => {
  const text = readFileSync("test/fixtures/katago-1.json", "utf8");
  const file = scratch("katago.json");
  vi.stubEnv("CGTLAB_KATAGO_FILE", file);
  for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`]) {
    writeFileSync(file, saved);
    const folder = "/opt/katago";
    expect(recall()).toEqual({
      program: `${folder}/katago`,
      model: `${folder}/network.bin.gz`,
      config: `${folder}/gtp.cfg`,
    });
  }
  for (const [saved, message] of [
    [text.replace(": 1", ": 2"), "from a newer cgtlab"],
    [text.slice(0, 40), "not JSON"],
    ["null", "not a file of cgtlab katago"],
    [text.replace('"model"', '"network"'), "must each be a path"],
  ]) {
    writeFileSync(file, saved);
    expect(recall).toThrow(message);
  }
  expect([move().status, move("--no-katago").status, cgtlab(["katago", "--forget"]).status]).toEqual([1, 0, 0]);
});

withKataGo("a config for GTP or for analysis changes neither the meaning of the replies nor the working folder", () => {
  const lopsided =
    "reportAnalysisWinratesAs = WHITE\nplayoutDoublingAdvantage = 3\nmaxPlayouts = 1\nlogToStdout = true";
  const cwd = dirname(scratch("unused"));
  const opinion = (...flags) => {
    const args = ["go", join(ROOT, GAME), "--visits", "10", "--jobs", "1", "--json", ...KATAGO_FLAGS, ...flags];
    return cgtlab(args, { cwd })
      .json[0].verdict.katago.score.split("/")
      .reduce((a, b) => a / b);
  };
  const usual = opinion();
  for (const text of [
    `logDir = gtp_logs\nrules = tromp-taylor\nponderingEnabled = true\nnumSearchThreads = 2\n${lopsided}`,
    "numAnalysisThreads = 64\r\nnumSearchThreadsPerAnalysisThread = 2\r\nreportAnalysisWinratesAs = WHITE\r\n",
  ]) {
    expect(Math.abs(opinion("--config", scratch("my.cfg", text)) - usual)).toBeLessThan(1.5);
  }
  expect(readdirSync(cwd)).toEqual([]);
  const { stderr } = cgtlab(["go", GAME, ...KATAGO_FLAGS, "--config", scratch("my.cfg", "numSearchThreads = many")]);
  expect(stderr).toContain("numSearchThreads");
});

test("in GTP a refusal costs one move its help, and a crash does not end the game", () => {
  const input = "boardsize 7\ngenmove b\nboardsize 5\ngenmove b\n";
  const logOf = (flags) => {
    const { stdout, stderr } = cgtlab(["gtp", "--timeout", "0.1", ...flags], { input });
    expect(stdout).toMatch(/^(= \n\n= \w+\n\n){2}$/);
    return stderr;
  };
  expect(logOf(answering())).toMatch(/^KataGo refused .*cgtlab's own\.\n(?!.*KataGo).*\n.*KataGo helped\.\n$/);
  expect(logOf(standIn("exit 3")).match(/exit code 3; this answer is cgtlab's own/g)).toHaveLength(2);
});

test("the user is told once that KataGo is tuning", () => {
  const { stderr } = move(...answering("echo Performing autotuning >&2; echo Tuning 1/9 >&2; sleep 0.2"));
  expect(stderr).toMatch(/^Tuning KataGo for this graphics card.*\n.*KataGo helped\.\n$/);
});

test("progress is a sign of life however long it goes on, and silence is not", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  // It reports progress on each query, and answers none but the last.
  const [, program] = standIn(`while read query; do
    case $query in *last*) echo '{"id":"0","error":"no"}';; *) echo Tuning xGemm >&2;; esac; done`);
  const katago = new KataGoProcess({ program, model: GAME, threads: 1, patience: 1, onTuning() {} });
  onTestFinished(katago.close);
  const outcomes = [];
  for (let step = 0; step < 5; step++) {
    outcomes.push(katago.ask({}).catch((error) => error));
    await once(katago.child.stderr, "data");
    vi.advanceTimersByTime(20 * 60_000);
  }
  outcomes.push(katago.ask({ last: true }).catch((error) => error));
  expect(await outcomes[0]).toBeInstanceOf(KataGoRefusal);
  vi.advanceTimersByTime(1000);
  expect((await outcomes[1]).message).toContain("no answer in 1 s");
});
