import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { asLimit } from "../../src/base/errors.ts";
import { rationAddresses } from "../../src/base/webassembly.ts";
import { Prover } from "../../src/go/search/prover.ts";
import { nimSequence } from "../../src/rulesets/heaps/report.ts";
import { BoardKernel } from "../../src/rulesets/kernel/kernel.ts";
import { Engine } from "../../src/short/engine.ts";
import { BIN, cgtlab, ROOT } from "../support/cli.ts";

const under = (kilobytes, args) => ["-c", `ulimit -v ${kilobytes}; exec "$@"`, "sh", process.execPath, BIN, ...args];

describe.skipIf(process.platform !== "linux")("under ulimit -v", () => {
  test.each([
    "solve nogo(3,3)",
    "solve nogo(4,4) --jobs 2",
    "solve nogo(3,4) --jobs 16",
    "census cram 3x4 --jobs 2 --no-journal",
    "heaps 0.007",
    "go examples/go/endgame.sgf",
    "eval {",
  ])("%s gives what it does without", (line) => {
    const { status, stdout, stderr } = cgtlab(line.split(" "));
    expect(status).toBe(line === "eval {" ? 1 : 0);
    const limited = spawnSync("sh", under(8_000_000, line.split(" ")), { cwd: ROOT, encoding: "utf8" });
    expect(limited).toMatchObject({ status, stdout, stderr });
  });

  test("more threads than there are addresses for are refused at once", () => {
    const { status, stdout } = spawnSync("sh", under(1_500_000, ["solve", "nogo(4,4)", "--jobs", "64", "--json"]));
    expect(status).toBe(3);
    expect(JSON.parse(stdout).error.message).toMatch(/room for \d+ threads, not 64/);
  });

  test("input reaches the work, and so does a signal", async () => {
    const child = spawn("sh", under(8_000_000, ["eval"]));
    onTestFinished(() => child.stdin.destroy());
    child.stdin.write("1 + 1\nwhile true do 1 end\n");
    expect(`${await once(child.stdout, "data")}`).toBe("2\n");
    child.kill("SIGTERM");
    // The pipes close only when both processes have ended.
    expect(await once(child, "close")).toEqual([null, "SIGTERM"]);
  });
});

afterEach(() => rationAddresses(() => Infinity));

test.each([
  ["boards", () => BoardKernel.of(new Engine())],
  ["Go", () => new Prover()],
  ["heaps", () => nimSequence("0.007")],
])("a kernel for %s whose memory cannot grow has met a limit", (_, work) => {
  rationAddresses(() => 0);
  let thrown;
  try {
    work();
  } catch (error) {
    thrown = error;
  }
  expect(asLimit(thrown)).toMatchObject({ limit: "memory" });
});
