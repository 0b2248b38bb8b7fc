// The network cannot be told that stones are alive or dead, so its answers are corrected where they have been declared so.
import { type Point, signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import { livingStones } from "../ownership/groups.ts";
import { groupOf } from "../reader/space.ts";
import { type Glance, glanceAt, type Seen, withOwners } from "./network.ts";

/** A declared group's eyes lie within this many steps of its stones. What is further off can still be played for. */
const REACH = 2;

/** For the positions that follow from a situation whose dead stones have been lifted. */
export class Corrections {
  /** The points that are settled by what was declared, with the owner of each. */
  private readonly owners = new Map<Point, number>();
  private readonly alive: readonly Point[] = [];

  constructor(situation?: Situation) {
    if (!situation) return;
    const { board, declared } = situation;
    this.alive = declared.alive;
    for (const point of declared.dead) this.owners.set(point, -board.at(point));
    if (declared.alive.length === 0) return;
    const lifted = board.with(declared.dead, 0);
    const { ownership } = glanceAt({ ...situation, board: lifted });
    const living = new Set([...livingStones(lifted, ownership), ...declared.alive]);
    for (const chain of lifted.chains().filter(({ stones }) => declared.alive.includes(stones[0]))) {
      const near = lifted.within(REACH, chain.stones);
      const { points } = groupOf(lifted, chain, (stone) => living.has(stone));
      for (const point of points) if (near.has(point)) this.owners.set(point, chain.sign);
    }
  }

  allows({ board, player }: Seen, point: Point | undefined): boolean {
    if (point === undefined || this.owners.size === 0) return true;
    const takes = (stone: Point): boolean => this.alive.includes(stone);
    return !this.owners.has(point) && !board.play(point, signOf(player)).captured.some(takes);
  }

  correct(seen: Seen, glance: Glance): Glance {
    if (this.owners.size === 0) return glance;
    const priors = glance.priors.filter(({ point }) => this.allows(seen, point));
    return {
      ...withOwners(glance, this.owners),
      priors: priors.length > 0 ? priors : [{ point: undefined, chance: 1 }],
    };
  }
}
