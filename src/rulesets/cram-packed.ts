// Cram on a board that fits in a word. A position is the set of empty cells.

import { Plane, popcount } from "../base/bits.ts";
import { type Grid, packedCells, packedWidth } from "../rules/grid.ts";
import { Position } from "../short/position.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";

const byWidth = new Map<number, Ruleset<number>>();

function packedRules(width: number): Ruleset<number> {
  const plane = new Plane(width);
  const least = (cells: number): number => {
    let best = cells >> plane.offset(cells);
    for (let image = 1; image < 4; image++) {
      const reflected = plane.reflect(cells, image);
      best = Math.min(best, reflected >> plane.offset(reflected));
    }
    return best;
  };
  return proved({
    name: "cram",
    impartial: true,
    keepsTree: ["key", "split"],
    small: (cells) => popcount(cells) <= 14,
    moves(cells) {
      const moves: number[] = [];
      for (let rest = cells & (cells >> 1) & plane.notLast; rest !== 0; rest &= rest - 1)
        moves.push(cells ^ (3 * (rest & -rest)));
      for (let rest = cells & (cells >> width); rest !== 0; rest &= rest - 1)
        moves.push(cells ^ (rest & -rest) ^ ((rest & -rest) << width));
      return moves;
    },
    split(cells) {
      const regions: number[] = [];
      for (let rest = cells & plane.beside(cells); rest !== 0; ) {
        const region = plane.flood(rest & -rest, rest);
        regions.push(least(region));
        rest ^= region;
      }
      return regions;
    },
  });
}

/** A position with the same tree as this board, if the board fits in a word. */
export function packedCram(grid: Grid): Position | undefined {
  const width = packedWidth(grid);
  if (width === 0) return undefined;
  if (!byWidth.has(width)) byWidth.set(width, packedRules(width));
  return new Position(byWidth.get(width) as Ruleset<number>, packedCells(grid, "."));
}
