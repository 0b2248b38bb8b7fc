// Where the network cannot tell whether a large chain lives, the reader is asked, and its proof overrules the network.
import type { Chain, GoBoard, Point } from "../board/board.ts";
import { livingStones, SURE, vitality } from "../ownership/groups.ts";
import type { Reader } from "../reader/reader.ts";
import { groupOf } from "../reader/space.ts";
import { type Glance, withOwners } from "./network.ts";

const CHAIN = { stones: 4, liberties: 6 };
/** A proof takes as long as dozens of glances. So a shape must have been met so often, and so many glances pay for one. */
const MET = 3;
const GLANCES = 100;

export class Arbiter {
  /** By a chain and the stones around it: how often it has been met, or the owners that were proved there. */
  private readonly shapes = new Map<string, number | ReadonlyMap<Point, number>>();
  private credit = 2 * GLANCES;

  constructor(private readonly reader: Reader) {}

  correct(board: GoBoard, glance: Glance): Glance {
    this.credit++;
    const { ownership } = glance;
    const seen = new Set<Point>();
    let corrected = glance;
    for (let point = 0; point < ownership.length; point++) {
      if (board.at(point) === 0 || Math.abs(ownership[point]) > SURE || seen.has(point)) continue;
      const chain = board.chain(point);
      for (const stone of chain.stones) seen.add(stone);
      if (chain.stones.length < CHAIN.stones || chain.liberties.length > CHAIN.liberties) continue;
      if (Math.abs(vitality(ownership, chain)) > SURE) continue;
      const owners = this.ownersOf(board, chain, glance);
      if (owners) corrected = withOwners(corrected, owners);
    }
    return corrected;
  }

  private ownersOf(board: GoBoard, chain: Chain, { ownership }: Glance): ReadonlyMap<Point, number> | undefined {
    const around = [...board.within(3, chain.stones)].sort((a, b) => a - b);
    const key = `${chain.stones[0]} ${around.map((point) => board.at(point)).join("")}`;
    const known = this.shapes.get(key) ?? 0;
    if (typeof known !== "number") return known;
    this.shapes.set(key, known + 1);
    if (known + 1 < MET || this.credit < GLANCES) return undefined;

    this.credit -= GLANCES;
    const walls = new Set([...livingStones(board, ownership)].filter((stone) => Math.abs(ownership[stone]) > SURE));
    const { fate, space } = this.reader.life(board, chain, walls);
    const { points } = groupOf(board, chain, (stone) => walls.has(stone));
    // A chain that lives may be in seki, so nothing is said of the stones beside it.
    const settled = points.filter(
      (point) => space.includes(point) && (fate === "dead" || board.at(point) !== -chain.sign),
    );
    const owners = new Map(fate ? settled.map((point) => [point, fate === "alive" ? chain.sign : -chain.sign]) : []);
    this.shapes.set(key, owners);
    return owners;
  }
}
