import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { BIN, scratch } from "../support/cli.ts";

function start(program, args) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  onTestFinished(() => child.kill());
  return child;
}

async function textOf(stream) {
  return Buffer.concat(await stream.toArray()).toString();
}

const ENDLESS = "n := 0; while true do n := n + 1; print(n) end";
const chatty = (method) =>
  scratch("chatty.mjs", `export const chatty = { name: "chatty", moves() { for (;;) console.${method}("here"); } };`);

test.each([
  ["a script", () => ["run", scratch("endless.cgt", ENDLESS)]],
  ["an expression", () => ["eval", ENDLESS, "--json"]],
  ["a user's module", () => ["eval", "chatty(1)", "--ruleset", chatty("log")]],
])("%s stops in mid-work when its reader goes", async (_, args) => {
  const child = start(process.execPath, [BIN, ...args(), "--timeout", "60"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await Promise.all([textOf(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test.skipIf(process.platform === "win32")("messages that share the results' pipe stop the work too", async () => {
  const args = [process.execPath, BIN, "eval", "chatty(1)", "--ruleset", chatty("error")];
  const child = start("sh", ["-c", '"$@" 2>&1 | head -1', "sh", ...args]);
  expect(await textOf(child.stdout)).toBe("here\n");
});

test("results still come when only the messages have lost their reader", async () => {
  const child = start(process.execPath, [BIN, "eval", "{", "1 + 1"]);
  child.stderr.destroy();
  expect(await Promise.all([textOf(child.stdout), once(child, "exit")])).toEqual(["2\n", [1, null]]);
});

test("the work waits for a slow reader, which then gets every line", async () => {
  const [line, count] = ["é".repeat(1000), 2000];
  const figure = scratch("last.svg");
  const script = scratch("long.cgt", `for n in 1..${count} do print("${line}") end\n{1|0}`);
  const child = start(process.execPath, [BIN, "run", script, "--svg", figure]);
  const closed = once(child, "close");
  await once(child.stdout, "readable");
  await sleep(1000);
  expect(existsSync(figure)).toBe(false);
  expect((await textOf(child.stdout)) === `${`${line}\n`.repeat(count)}{1|0}\n`).toBe(true);
  await closed;
  expect(existsSync(figure)).toBe(true);
});

test.skipIf(!existsSync("/dev/full"))("a full disk ends the work, with or without room for the message", () => {
  const full = openSync("/dev/full", "w");
  onTestFinished(() => closeSync(full));
  const run = (messages) => spawnSync(process.execPath, [BIN, "eval", ENDLESS], { stdio: ["ignore", full, messages] });
  expect(`${run("pipe").stderr}`).toBe("error: cannot write standard output: the disk is full\n");
  expect(run(full).status).toBe(1);
});
