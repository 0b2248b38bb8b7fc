import { AS_GRID, type Grid, leastImage, swapped } from "../rules/grid.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";

export const topplingDominoes: Ruleset<Grid> = proved({
  name: "topplingDominoes",
  summary: "topple a domino (l is Left's, r Right's, e either's) to one side, with all beyond it up to a gap",
  board: {
    ...AS_GRID,
    cells: ".lre",
    aliases: { b: "l", g: "e" },
    strip: true,
    wall: ".",
    symmetries: ["mirror"],
    pieces: { l: "left", r: "right", e: "either" },
    shape: "domino",
  },

  moves(row, player) {
    const own = player === "left" ? "l" : "r";
    const fallen = (from: number, to: number): Grid => row.slice(0, from) + ".".repeat(to - from) + row.slice(to);
    const options = new Set<Grid>();
    for (let i = 0; i < row.length; i++) {
      if (row[i] !== own && row[i] !== "e") continue;
      const gap = row.indexOf(".", i);
      options.add(fallen(row.lastIndexOf(".", i) + 1, i + 1)).add(fallen(i, gap < 0 ? row.length : gap));
    }
    return options;
  },

  split: (row) => row.split(".").filter((run) => run !== ""),
  keepsTree: ["key", "split"],
  key: leastImage,
  small: (row) => row.length <= 30,
  negate: (row) => swapped(row, "lr"),
});
