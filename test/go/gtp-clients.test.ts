// What each client sends, in its order, and what it needs of the answers.
import gtp from "@sabaki/gtp";
import { expect, test } from "vitest";
import { VERSION } from "../../src/base/version.ts";
import { cgtlab } from "../support/cli.ts";
import { connect, stones, talk } from "../support/gtp.ts";

const failures = (answers) => answers.filter((answer) => !answer.startsWith("="));
const moveNames = (info) => [...info.matchAll(/info move (\S+)/g)].map((found) => found[1]);

test("Sabaki sets up a board that is not square, analyses it and asks for a move", async () => {
  const { send, analyse, tracker } = connect("--rules", "chinese");
  const [, , , commands] = await Promise.all(
    ["name", "version", "protocol_version", "list_commands"].map((text) => send(text)),
  );
  expect(commands.content.split("\n")).toEqual(expect.arrayContaining(["kata-analyze", "kata-genmove_analyze"]));
  const history = ["set_free_handicap C1 C2 C3 C4 A2 B3", ...stones("W", "D1 D2 D3 D4 E2 E4")].map(
    gtp.Command.fromString,
  );
  await tracker.sync({ komi: 0.5, boardsize: [5, 4], history });
  expect((await send("final_score")).content).toBe("B+3.5");
  // It reads pairs of a name and a value, and then the line.
  expect(await analyse("kata-analyze W 50", "protocol_version")).toMatch(
    /^info move \w+ visits \d+ winrate 0\.\d+ (\w+ \S+ )*?scoreLead -3\.50 (\w+ \S+ )*?pv \w+/,
  );
  for (const command of ["kata-genmove_analyze B 50", "lz-genmove_analyze W 50"]) {
    const [, move] = /^\s*info move (\w+) .*\nplay \1$/.exec((await send(command)).content);
    expect(tracker.state.history.at(-1).args).toEqual([command.split(" ")[1], move.toUpperCase()]);
  }
  await tracker.sync({ history });
  expect((await send("final_score")).content).toBe("B+3.5");
});

test("Lizzie finds a version that it accepts, and the board that it asked for", () => {
  const answers = talk("1 name", "2 version", "3 boardsize 5 7", "4 komi 7.5", "5 play B E7", "6 play W G5");
  const minor = answers[1].split(" ")[1].split(".")[1];
  expect([/^\d+$/.test(minor), Number(minor) >= 15, answers[1].includes(VERSION)]).toEqual([true, true, true]);
  expect(answers.slice(2)).toEqual(["=3 ", "=4 ", "=5 ", "?6 illegal move"]);
});

test("Lizzie ponders, avoids and allows moves, and plays against us", async () => {
  const { send, analyse } = connect();
  for (const text of ["boardsize 5", "komi 0", ...stones("B", "B2 B3 B4"), ...stones("W", "D2 D3 D4")])
    await send(text);
  const [best, second] = moveNames(await analyse("9 lz-analyze 10"));
  const avoided = await analyse(`10 lz-analyze 10 avoid b ${best},${second} 30 avoid w ${best},${second} 30`);
  expect(avoided).toMatch(/^info move \w+ visits \d+ winrate \d+ prior \d+ lcb \d+ order 0 pv/);
  expect(avoided).not.toMatch(new RegExp(`${best}|${second}`));
  expect(moveNames(await analyse("11 lz-analyze 10 allow b A1,E5 1")).sort()).toEqual(["A1", "E5"]);
  expect((await send("12 time_settings 0 2 1")).error).toBe(false);
  expect((await send("13 genmove B")).content).toMatch(/^[A-E][1-5]$/);
});

test("Lizzie, which reads standard error too, takes none of it for an answer", () => {
  const input = "play b\nplay b Z25\nloadsgf info.sgf\nboardsize 3\ngenmove b\n";
  const lines = cgtlab(["gtp", "--timeout", "0.1"], { input }).stderr.trimEnd().split("\n");
  expect(lines).toHaveLength(4);
  expect(lines.filter((line) => /^([=?]|info|play|komi=)| -> /.test(line))).toEqual([]);
});

test("GoGui starts a handicap game with a clock that runs out", () => {
  const start = [
    "protocol_version",
    "name",
    "version",
    "list_commands",
    "gogui-analyze_commands",
    "boardsize 5",
    "clear_board",
  ];
  const game = [
    "set_free_handicap B2 D4",
    "komi 0.5",
    "time_settings 0 1 0",
    "time_settings 60 30 5",
    "time_left w -1 0",
  ];
  const answers = talk(...start, ...game, "genmove w", "# interrupt", "undo");
  expect([answers.length, failures(answers)]).toEqual([14, []]);
});

const wall = (column) => [1, 2, 3, 4, 5, 6, 7].map((row) => column + row).join(" ");

test.each([
  ["a lone stone", "F4", ""],
  ["stones with an eye of two points", "F7 F6 F5 G5", "F4 G4 F2"],
  ["two chains", "G7 G6 F1", "F4 G4"],
])("KGS's clean-up captures %s before it passes, and changes no score", async (_, dead, living) => {
  const clocks = ["none", "absolute 600", "canadian 600 30 5", "byoyomi 600 30 5"].map(
    (text) => `kgs-time_settings ${text}`,
  );
  const start = ["boardsize 7", "clear_board", "komi 7.5", "kgs-rules chinese", ...clocks, "time_left w 30 3"];
  const board = [...stones("b", `${wall("D")} B2 B6 ${dead}`), ...stones("w", `${wall("E")} ${living}`.trim())];
  const { send } = connect();
  for (const text of [...start, ...board]) expect((await send(text)).error, text).toBe(false);
  for (let moves = 0; (await send("kgs-genmove_cleanup w")).content !== "pass"; moves++) {
    expect(moves).toBeLessThan(14);
    await send("play b pass");
  }
  expect((await send("showboard")).content).not.toMatch(/O.*X/);
  expect((await send("final_score")).content).toBe("W+0.5");
});
