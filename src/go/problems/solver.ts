// Exact play in a sum of corridors, under territory scoring.
//
// Only a mouth is ever the best point. If the owner plays further in, he gets at least a point less than by blocking at
// the mouth. If the opponent does, the owner blocks, which is the most that he could get there, and has a prisoner more.
// So a corridor is the game {what a block shuts in | the corridor after a push}.
import type { Budget } from "../../base/budget.ts";
import { Rational } from "../../base/rational.ts";
import { Engine } from "../../short/engine.ts";
import type { Game } from "../../short/game.ts";
import { ScoreSolver } from "../../short/sums/exact/solver.ts";
import type { Point, Sign } from "../board/board.ts";
import { isHot, LONGEST_CORRIDOR, played, playedIn, pushed, type Region, worth } from "./corridors.ts";

export function opposite(sign: Sign): Sign {
  return -sign as Sign;
}

export class CorridorSolver {
  /** By contents: the game if Black is the owner, and if White is. */
  private readonly games = new Map<string, readonly [Game, Game]>();
  private readonly sums: ScoreSolver;

  constructor(private readonly budget: Budget) {
    const engine = new Engine();
    const zero = engine.number(0);
    this.games.set("", [zero, zero]).set(".", [zero, zero]);
    for (let length = 2, layer = ["."]; length <= LONGEST_CORRIDOR; length++) {
      layer = layer.flatMap((contents) => [`${contents}.`, `${contents}o`]);
      for (const contents of layer) {
        const game = engine.form([engine.number(worth(contents.slice(1)))], [this.gameOf(pushed(contents), 1)]);
        this.games.set(contents, [game, game.negate()]);
      }
    }
    this.sums = new ScoreSolver(engine, [...this.games.values()].flat(), false);
  }

  /** Black's points less White's at the end, with best play. */
  score(regions: readonly Region[], mover: Sign): number {
    this.budget.tick(regions.length);
    const secured = regions.reduce((sum, region) => sum + region.owner * region.secured, 0);
    return this.sums.score(this.partsOf(regions), mover === 1 ? "left" : "right").toNumber() + secured;
  }

  /** The same after a move or a pass. */
  scoreAfter(regions: readonly Region[], point: Point | undefined, mover: Sign): number {
    return this.score(played(regions, point, mover), opposite(mover));
  }

  /** The mouths that keep the score, in reading order. There is none once only dame are left. */
  best(regions: readonly Region[], mover: Sign): Point[] {
    this.budget.check();
    const hot = regions.filter(isHot);
    const moves = hot.map((region, part) => {
      const after = playedIn(region, region.open[0], mover);
      const gained = this.sums.engine.number(region.owner * (after.secured - region.secured));
      return { part, to: this.gameOf(after.contents, after.owner).add(gained) };
    });
    const kept = this.sums.bestMoves(this.partsOf(hot), mover === 1 ? "left" : "right", moves);
    return Array.from(kept, ({ part }) => hot[part].open[0]).sort((a, b) => a - b);
  }

  miai({ contents, owner }: Region): Rational {
    return this.gameOf(contents, owner).temperature();
  }

  /** How far a move shifts the region's count in the mover's favour. */
  gain(region: Region, point: Point, mover: Sign): Rational {
    const shift = this.count(playedIn(region, point, mover)).subtract(this.count(region));
    return shift.multiply(Rational.of(mover));
  }

  private count({ contents, owner, secured }: Region): Rational {
    return this.gameOf(contents, owner)
      .mean()
      .add(Rational.of(owner * secured));
  }

  private gameOf(contents: string, owner: Sign): Game {
    return (this.games.get(contents) as readonly Game[])[owner === 1 ? 0 : 1];
  }

  private partsOf(regions: readonly Region[]): Game[] {
    return regions.filter(isHot).map(({ contents, owner }) => this.gameOf(contents, owner));
  }
}
