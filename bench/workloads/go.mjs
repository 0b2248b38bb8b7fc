import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The top of a 19×19 board, from its left corner. `_`, `x` and `o` are the region. */
const corner =
  (rows, ...flags) =>
  (folder) => {
    const marked = rows.map((row) => `$$ |${row.replace(/[_xo]/g, (symbol) => ({ _: "C", x: "B", o: "W" })[symbol])}`);
    writeFileSync(join(folder, "position.txt"), ["$$ +---", ...marked].join("\n"));
    return ["go", join(folder, "position.txt"), "--timeout", "120", ...flags];
  };

const noThreats = ["--komaster", "none"];
const valued = (count, miai) => ({ regions: [{ exact: true, count, miai }] });

export default [
  {
    name: "a whole board: four regions, three environments",
    args: [
      "go",
      fileURLToPath(new URL("../../examples/go/endgame.sgf", import.meta.url)),
      "--move",
      "0",
      "--no-katago",
    ],
    expect: { total: { count: "-1/3" } },
  },
  {
    name: "a second-line hane",
    args: corner(["...._____.....", "...._____.....", ".XXXXXOOOOOO..", ".....XO......."], ...noThreats),
    expect: valued("-2", "3"),
  },
  {
    name: "a monkey jump",
    args: corner(["..._______....", ".OOO______....", "...OXXXXXXXX..", "...OX........."], ...noThreats),
    expect: valued("77/12", "43/12"),
  },
  {
    name: "an open corner with kos, three environments",
    args: corner(["_____....", "__xoO.O..", "__XXO....", "..X.XO...", "....XO..."]),
    expect: valued("19/6", "17/6"),
  },
  {
    name: "a 19×19 practice problem, with its tempting moves",
    args: ["problem", "--size", "19", "--answer"],
    expect: { komi: "1/2" },
  },
  { name: "study scoring", args: ["study", "scoring"], expect: { games: 1976, differentWinners: 206 } },
];
