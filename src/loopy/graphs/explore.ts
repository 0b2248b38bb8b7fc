import { Budget } from "../../base/budget.ts";
import { InputError, LimitError } from "../../base/errors.ts";
import { plainKey } from "../../base/plain.ts";
import { PLAYERS, type Player } from "../../base/player.ts";
import { grouped } from "../../base/text.ts";
import type { Moves } from "../../rules/rules.ts";
import { GameGraph, PairBuilder } from "./game-graph.ts";

const MAX_POSITIONS = 8_000_000;
/** A guess at what a position, its key and its entry in the table take. */
const BYTES_PER_POSITION = 150;

export interface ExploreOptions<P> {
  readonly budget?: Budget;
  /** Tags for `recur` to name as `@tag`, each with its test. */
  readonly positionTags?: Readonly<Record<string, (position: P) => boolean>>;
  /** Of several moves to the same position only the first is kept, so such a test should agree on them. */
  readonly moveTags?: Readonly<Record<string, (from: P, to: P, player: Player) => boolean>>;
}

/**
 * The graph of all that can be reached from `start` by either player's moves, and its positions in their order.
 * Without a `key`, positions are told apart by `format`'s text.
 */
export function exploreGraph<P>(
  ruleset: Moves<P>,
  start: P,
  { budget = new Budget(), positionTags = {}, moveTags = {} }: ExploreOptions<P> = {},
): { graph: GameGraph; positions: readonly P[] } {
  const format = (position: P): string => ruleset.format?.(position) ?? plainKey(position);
  const nameOf = (position: P): string => {
    try {
      return format(position);
    } catch (error) {
      if (ruleset.format || !(error instanceof InputError)) throw error;
      return `${ruleset.key?.(position)}`;
    }
  };
  const positions: P[] = [];
  const numbers = new Map<string | number | bigint, number>();
  const numberOf = (position: P): number => {
    const key = ruleset.key?.(position) ?? format(position);
    const known = numbers.get(key);
    if (known !== undefined) return known;
    if (positions.length === MAX_POSITIONS) {
      throw new LimitError("size", `the game has more than ${grouped(MAX_POSITIONS)} positions`);
    }
    if (positions.length % 4096 === 0) budget.reserve(1, BYTES_PER_POSITION * positions.length);
    numbers.set(key, positions.length);
    return positions.push(position) - 1;
  };
  const tags = new Map<string, { positions: number[]; edges: number[] }>();
  for (const tag of Object.keys({ ...positionTags, ...moveTags })) tags.set(tag, { positions: [], edges: [] });
  const [positionTests, moveTests] = [Object.entries(positionTags), Object.entries(moveTags)];
  const builder = new PairBuilder(budget);
  numberOf(start);
  for (const [p, position] of positions.entries()) {
    budget.report("positions", p);
    for (const [tag, test] of positionTests) if (test(position)) tags.get(tag)?.positions.push(p);
    for (const player of PLAYERS) {
      const made = new Set<number>();
      for (const option of ruleset.moves(position, player)) {
        budget.tick();
        const target = numberOf(option);
        if (made.has(target)) continue;
        const edge = builder.move(target);
        made.add(target);
        for (const [tag, test] of moveTests) if (test(position, option, player)) tags.get(tag)?.edges.push(edge);
      }
      builder.endPair();
    }
  }
  let names: string[] | undefined;
  const name = (p: number): string => {
    names ??= distinct(positions.map(nameOf));
    return names[p];
  };
  return { graph: new GameGraph({ pairs: builder.build(), name, tags }), positions };
}

/** Positions that print alike get their number added. */
function distinct(names: readonly string[]): string[] {
  const used = new Set<string>();
  return names.map((given, p) => {
    let name = given;
    while (used.has(name)) name += ` (${p})`;
    used.add(name);
    return name;
  });
}
