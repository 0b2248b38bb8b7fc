import { InputError } from "../../../base/errors.ts";
import { isBlankOrComment, splitLines } from "../../../base/text.ts";
import { Session } from "../../../language/session.ts";
import type { Engine } from "../../../short/engine.ts";
import type { Game } from "../../../short/game.ts";

/** `trap` is built to mislead the rules; `ordinary` has the switches, sente and gote shapes of a quiet endgame. */
export const POOLS: Readonly<Record<string, readonly string[]>> = {
  trap: ["{4|{0|-12}}", "{6|{1|-16}}", "{8|{2|-20}}", "{{12|0}|-4}", "{{16|-1}|-6}", "+-5", "+-3", "+-1"],
  ordinary: ["+-4", "+-2", "{1|0}", "{{7|1}|0}", "{0|{-2|-8}}", "{{5|3}|-2}", "{3|{-1|-4}}", "{{6|4}|{0|-2}}"],
};

const LARGEST_POOL = 1000;

/** The distinct games of a pool file, one to a line, and the numbers of the lines that repeat an earlier game. */
export function parsePool(text: string, engine: Engine): { games: Game[]; repeats: number[] } {
  const session = new Session({ engine });
  const games = new Set<Game>();
  const repeats: number[] = [];
  for (const [i, source] of splitLines(text).entries()) {
    if (isBlankOrComment(source)) continue;
    try {
      const game = session.game(source);
      if (games.has(game)) repeats.push(i + 1);
      games.add(game);
      if (games.size > LARGEST_POOL) throw new InputError(`a pool holds at most ${LARGEST_POOL} games`);
    } catch (error) {
      throw error instanceof InputError ? error.at({ line: i + 1 }) : error;
    }
  }
  if (games.size === 0) throw new InputError("the pool has no games; write one on each line", { line: 1 });
  return { games: [...games], repeats };
}

/** Text that reads back as one part. The usual text of a number plus an infinitesimal may read as two. */
export function partText(game: Game): string {
  if (!game.isNumberish() || game.closedForm()) return game.format();
  const [left, right] = (["left", "right"] as const).map((player) => game.options(player).map(partText));
  return `{${left}|${right}}`;
}

/** The number of multisets of `size` from `count` things. It is exact below 2^53 / (count + size). */
export function multisetCount(count: number, size: number): number {
  let total = 1;
  for (let i = 1; i <= size; i++) total = (total * (count - 1 + i)) / i;
  return total;
}

/** The multiset of a rank, as ascending indices, in lexicographic order. */
export function multisetAt(count: number, size: number, rank: number): number[] {
  const members: number[] = [];
  let rest = rank;
  let least = 0;
  while (members.length < size) {
    const starting = multisetCount(count - least, size - members.length - 1);
    if (rest < starting) members.push(least);
    else [rest, least] = [rest - starting, least + 1];
  }
  return members;
}
