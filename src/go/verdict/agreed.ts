// What a record's territory marks, TB and TW, say of the game.
import { COLOURS, type GoBoard, type Point, signOf } from "../board/board.ts";
import type { Declared, GoPosition } from "../board/position.ts";
import type { Scoring } from "../board/rules.ts";
import { unconditionallyAlive } from "../board/safety.ts";

/**
 * An enclosed space up to this size may be left unmarked in a full count: it is an eye in a seki, or a false eye. Dame
 * may run to twice that.
 */
const UNMARKED = 6;

function signsOf({ board, territory }: GoPosition): Int8Array {
  const signs = new Int8Array(board.width * board.height);
  for (const colour of COLOURS) for (const point of territory?.[colour] ?? []) signs[point] = signOf(colour);
  return signs;
}

/** The sign of the only colour around an area, or 0. */
function encloser(board: GoBoard, area: readonly Point[]): number {
  return [...new Set(board.border(area).map((point) => board.at(point)))].reduce((sum, sign) => sum + sign, 0);
}

/** A chain under the other player's mark is dead, unless it has two eyes, and one beside its own player's mark is alive. */
export function markedFates(position: GoPosition): Declared {
  const { board } = position;
  const signs = signsOf(position);
  const chains = position.territory ? board.chains() : [];
  const safe = position.territory ? unconditionallyAlive(board) : undefined;
  const dead = chains.filter(
    ({ sign, stones }) => !safe?.has(stones[0]) && stones.some((point) => signs[point] === -sign),
  );
  const alive = chains.filter(
    (chain) =>
      !dead.includes(chain) && [...chain.stones, ...board.border(chain.stones)].some((p) => signs[p] === chain.sign),
  );
  return { alive: alive.flatMap((chain) => chain.stones), dead: dead.flatMap((chain) => chain.stones) };
}

/**
 * If the game is over and the marks are a count of the whole board: who has each point once the `dead` stones are
 * lifted. Under territory scoring, what the players left unmarked is nobody's.
 */
export function agreedOwners(position: GoPosition, dead: readonly Point[], scoring: Scoring): Int8Array | undefined {
  if (!position.territory || !position.ended) return undefined;
  const signs = signsOf(position);
  const board = position.board.with(dead, 0);
  const owners = Int8Array.from(board.points, (point) => board.at(point));
  for (const area of board.components((point) => board.at(point) === 0)) {
    const sign = encloser(board, area);
    const marked = area.filter((point) => signs[point] !== 0);
    if (marked.some((point) => signs[point] !== sign)) return undefined;
    if (area.length - marked.length > (sign === 0 ? 2 : 1) * UNMARKED) return undefined;
    for (const point of scoring === "area" ? area : marked) owners[point] = sign;
  }
  return owners;
}
