import { AS_GRID, put } from "../rules/grid.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";

/** Toads and Frogs in which an animal may also step back. */
export const backslidingToadsAndFrogs: Ruleset<string> = proved({
  name: "backslidingToadsAndFrogs",
  summary: "Toads and Frogs in which an animal may also step back",
  loopy: true,
  board: { ...AS_GRID, cells: ".tf", strip: true, pieces: { t: "left", f: "right" } },
  moves(strip, player) {
    const [own, enemy, step] = player === "left" ? ["t", "f", 1] : ["f", "t", -1];
    const moves: string[] = [];
    for (let at = strip.indexOf(own); at >= 0; at = strip.indexOf(own, at + 1)) {
      for (const to of [at + (strip[at + step] === enemy ? 2 : 1) * step, at - step]) {
        if (strip[to] === ".") moves.push(put(put(strip, at, "."), to, own));
      }
    }
    return moves;
  },
});
