import { type Grid, leastImage, orthogonal, put, STONES, strideOf, swapped } from "../rules/grid.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";

export const konane: Ruleset<Grid> = proved({
  name: "konane",
  summary: "a stone jumps one or more enemy stones in a straight line, and removes them; x is Left, o is Right",
  board: STONES,

  *moves(grid, player) {
    const [own, enemy] = player === "left" ? "xo" : "ox";
    const steps = orthogonal(strideOf(grid));
    for (let from = grid.indexOf(own); from >= 0; from = grid.indexOf(own, from + 1)) {
      for (const step of steps) {
        let next = grid;
        for (let at = from; next[at + step] === enemy && next[at + 2 * step] === "."; at += 2 * step) {
          next = put(put(put(next, at, "."), at + step, "."), at + 2 * step, own);
          yield next;
        }
      }
    }
  },

  keepsTree: ["key"],
  key: leastImage,
  negate: (grid) => swapped(grid, "xo"),
});
