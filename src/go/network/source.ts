// A first map of a board. Playouts now and then kill a living group or save a dead one, which the network seldom does.
import type { Point } from "../board/board.ts";
import { meanOver, SURE } from "../ownership/groups.ts";
import { BY_PLAYOUTS, meanOf, type OwnershipSource } from "../ownership/source.ts";
import { answered } from "./network.ts";
import { turnedGlance } from "./turned.ts";

/** About smaller groups the playouts are the better judge. */
const STONES = 8;
const SYMMETRIES = [0, 3, 5, 6];

/** The playouts' map, but the network's where it is sure that they have a large group the wrong way round. */
export const BY_BOTH: OwnershipSource = {
  ownership(situation, budget, effort) {
    const map = BY_PLAYOUTS.ownership(situation, budget, effort);
    const board = situation.board.with(situation.declared.dead, 0);
    const seen = { ...situation, board };
    const second = meanOf(SYMMETRIES.map((symmetry) => answered(turnedGlance({ seen }, symmetry)).ownership));
    const differs = (point: Point): boolean => map[point] * Math.sign(second[point]) < SURE / 2;
    for (const area of board.components(differs)) {
      const stones = area.filter((point) => board.at(point) !== 0);
      if (stones.length < STONES || meanOver(second.map(Math.abs), stones) < SURE) continue;
      for (const point of area) map[point] = second[point];
    }
    return map;
  },
};
