// Where the network cannot tell whether a large chain lives, the reader is asked, and its proof overrules the network.
import type { Chain, GoBoard, Point } from "../board/board.ts";
import { livingStones, SURE, vitality } from "../ownership/groups.ts";
import type { Reader } from "../reader/reader.ts";
import { groupOf } from "../reader/space.ts";
import { type Glance, withOwners } from "./network.ts";

const CHAIN = { stones: 4, liberties: 6 };
/** A chain with more liberties than this may be slow to prove, so its shape must have been met so often. */
const SLOW = { liberties: 3, met: 3 };
/** Each glance pays for so many ticks of proofs, which keeps them to a small part of the time. A proof costs `least` at least. */
const TICKS = { glance: 200, start: 40_000, least: 2000 };

export class Arbiter {
  /** By a chain and the stones around it: how often it has been met, or the owners that were proved there. */
  private readonly shapes = new Map<string, number | ReadonlyMap<Point, number>>();
  private credit = TICKS.start;

  constructor(private readonly reader: Reader) {}

  correct(board: GoBoard, glance: Glance): Glance {
    this.credit += TICKS.glance;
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
    if (this.credit <= 0 || (chain.liberties.length > SLOW.liberties && known + 1 < SLOW.met)) return undefined;

    const before = this.reader.spent;
    const walls = new Set([...livingStones(board, ownership)].filter((stone) => Math.abs(ownership[stone]) > SURE));
    const { fate, space } = this.reader.life(board, chain, walls);
    this.credit -= Math.max(TICKS.least, this.reader.spent - before);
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
