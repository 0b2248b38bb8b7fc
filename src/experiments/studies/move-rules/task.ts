import type { ShardTask } from "../../../base/shards.ts";
import { Session } from "../../../language/session.ts";
import { Engine } from "../../../short/engine.ts";
import { ScoreSolver } from "../../../short/sums/exact/solver.ts";
import { figuresOf } from "../../../short/sums/guarantee.ts";
import { SumInPlay } from "../../../short/sums/in-play.ts";
import { Match, type Opponent, perfectAt, type Ties } from "../../../short/sums/match.ts";
import { RULES } from "../../../short/sums/rules.ts";
import { multisetAt, multisetCount } from "./pools.ts";
import { LossTally, type RuleRecord } from "./tally.ts";

export interface PoolSpec {
  readonly pool: readonly string[];
  readonly size: number;
  readonly ties: Ties;
  readonly opponent: Opponent;
}

export const SUMS_PER_SHARD = 1000;

/** Plays every rule over a run of a pool's multisets. */
export const task: ShardTask<PoolSpec, RuleRecord[]> = {
  name: "move-rules",
  run({ pool, size, ties, opponent }, index, budget) {
    const engine = new Engine();
    return engine.withBudget(budget, () => {
      const session = new Session({ engine });
      const games = pool.map((source) => session.game(source));
      const solver = new ScoreSolver(engine, games);
      const matches = RULES.map((rule) => new Match(solver, { rule, ties, opponent, side: "left" }));
      const tallies = RULES.map((rule) => new LossTally(rule));
      const end = Math.min((index + 1) * SUMS_PER_SHARD, multisetCount(pool.length, size));
      for (let rank = index * SUMS_PER_SHARD; rank < end; rank++) {
        budget.tick(64);
        const members = multisetAt(pool.length, size, rank);
        const parts = members.map((i) => [games[i]]);
        const table = SumInPlay.start(parts, "left");
        const perfect = perfectAt(solver, table);
        const figures = figuresOf(parts.flat(), perfect, perfect);
        const text = members.map((i) => pool[i]).join(" + ");
        for (const [i, match] of matches.entries()) {
          tallies[i].count(members, text, { ...figures, score: match.score(table) });
        }
      }
      return tallies.map((tally) => tally.record);
    });
  },
};
