import gtp from "@sabaki/gtp";
import { expect, onTestFinished, test } from "vitest";
import { Clock } from "../../src/go/gtp/clock.ts";
import { BIN, cgtlab, scratch } from "../support/cli.ts";

const talk = (...lines) =>
  cgtlab(["gtp"], { input: `${lines.join("\n")}\n` })
    .stdout.split("\n\n")
    .slice(0, -1);

/** Sabaki's own controller, running us. */
function sabaki() {
  const controller = new gtp.Controller(process.execPath, [BIN, "gtp", "--timeout", "0.2"]);
  controller.start();
  onTestFinished(() => controller.kill());
  return (text, onLine) => controller.sendCommand(gtp.Command.fromString(text), onLine);
}

test.each([
  ["7 protocol_version\r", "=7 2"],
  ["\n# a comment\n\tna\u0001me # and another", "= cgtlab"],
  ["known_command undo", "= true"],
  ["known_command toString", "= false"],
  ["3 constructor", "?3 unknown command"],
  ["boardsize 26", "? unacceptable size"],
  ["komi six", "? syntax error"],
  ["play b I3", "? syntax error"],
  ["play b Z25", "? illegal move"],
  ["undo", "? cannot undo"],
  ["loadsgf no-such.sgf", "? cannot load file"],
  ["final_score", "? cannot score"],
  ["fixed_handicap 7", "= D4 Q16 D16 Q4 D10 Q10 K10"],
  ["fixed_handicap 10", "? invalid number of stones"],
  ["set_free_handicap A1 A1", "? bad vertex list"],
])("%j is answered as the specification says", (command, response) => {
  expect(talk(command)).toEqual([response]);
});

test("a ko, a suicide and an occupied point are illegal, and undo takes back a capture", () => {
  const setup = ["boardsize 5", ..."b A2,b B1,w B2,w C1,w A1".split(",").map((move) => `play ${move}`)];
  expect(talk(...setup).at(-1)).toBe("= ");
  const answers = talk(...setup, "play b B1", "play b C1", "undo", "showboard", "play b A3", "play w B1").slice(6);
  expect(answers.slice(0, 3)).toEqual(["? illegal move", "? illegal move", "= "]);
  expect(answers[3]).toMatch(/ 1 \. X O \. \.$/);
  expect(talk("boardsize 3", "play b A2", "play b B1", "play w A1").at(-1)).toBe("? illegal move");
});

test("a loaded record is scored, and can be taken back move by move", () => {
  const file = scratch("game.sgf", "(;SZ[7]KM[0.5]AB[ca:cg][ab:bb][af:bf]AW[da:dg][fb:gb][ff:gf];B[ge];W[fe])");
  const [, score, dead, , , before] = talk(
    `loadsgf ${file}`,
    "final_score",
    "final_status_list dead",
    "undo",
    "undo",
    "final_status_list dead",
  );
  expect([score, dead, before]).toEqual(["= W+7.5", "= G3", "= "]);
  expect(talk(`loadsgf ${file} 2`, "undo", "undo").slice(1)).toEqual(["= ", "? cannot undo"]);
});

test("Sabaki's controller plays a whole game with us, and stops an analysis", async () => {
  const send = sabaki();
  // From an empty board, White may pass at once and leave too much open to score.
  const opening = [2, 3, 4].flatMap((row) => [`play b B${row}`, `play w D${row}`]);
  for (const command of ["boardsize 5", "komi 0.5", "time_settings 10 0 0", ...opening])
    expect((await send(command)).error).toBe(false);
  let passes = 0;
  for (let move = 0; passes < 2; move++) {
    const { error, content } = await send(`genmove ${"bw"[move % 2]}`);
    expect([error, move < 200]).toEqual([false, true]);
    passes = content === "pass" ? passes + 1 : 0;
  }
  expect((await send("final_score")).content).toMatch(/^[BW]\+\d+\.5$/);

  await send("loadsgf examples/go/endgame.sgf");
  let stopped;
  const { content } = await send("lz-analyze b 10", ({ line }) => {
    if (line.startsWith("info")) stopped ??= send("name");
  });
  expect(content.trim()).toMatch(/^info move (E1|A6) visits \d+ winrate \d+ prior \d+ lcb \d+ order 0 pv \1/);
  expect((await stopped).content).toBe("cgtlab");
});

test("the clock keeps within the main time and then within each period", () => {
  const clock = new Clock();
  expect(clock.secondsFor("black")).toBe(Infinity);
  clock.set(100, 0, 0);
  let used = 0;
  for (let move = 0; move < 300; move++) {
    used += clock.secondsFor("black");
    clock.spend("black", clock.secondsFor("black"));
  }
  expect(used).toBeLessThan(100);
  clock.set(0, 30, 10);
  clock.tell("white", 4, 4);
  expect([clock.secondsFor("black") <= 3, clock.secondsFor("white") <= 1]).toEqual([true, true]);
});
