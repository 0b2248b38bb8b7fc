// Asks the reader of every chain and every cramped group whether its fate changes with who moves first, and points a search
// at the moves that it proves. A tesuji is just what a network overlooks.
import { type Chain, type GoBoard, type Point, type Sign, signOf } from "../board/board.ts";
import { livingStones, vitality } from "../ownership/groups.ts";
import type { Reader } from "../reader/reader.ts";
import { CRAMPED, groupOf } from "../reader/space.ts";
import type { Node, Tree } from "./tree.ts";

/** The prior that is lent to a proved move: for each stone that it decides, and at most. */
const LENT = { stone: 0.05, most: 0.3 };
/** Smaller groups are a matter of captures. */
const GROUP = 4;

/** A move that is proved to decide the fate of so many stones. */
interface Critical {
  readonly point: Point;
  readonly sign: number;
  readonly stones: number;
}

export class Critic {
  /** By a group's points and stones. An answer is only a hint, so it is kept although the group's surroundings change. */
  private readonly known = new Map<string, Critical[]>();

  constructor(private readonly reader: Reader) {}

  /** `turns` are one board with each player to move. */
  suggest(tree: Tree, turns: readonly Node[]): void {
    const { board } = turns[0].seen;
    const living = livingStones(board, turns[0].glance.ownership);
    const chains = board.chains();
    // Chains in atari are plain to see, and dead ones need no capture.
    const isHunted = (chain: Chain): boolean =>
      chain.liberties.length > 1 && turns.some(({ glance }) => vitality(glance.ownership, chain) > -0.5);
    const captures = chains.filter(isHunted).flatMap(({ sign, stones }): Critical[] => {
      const point = this.reader.capture(board, stones[0], "attacker")?.move;
      return point === undefined ? [] : [{ point, sign: -sign, stones: stones.length }];
    });
    const large = chains.filter(({ stones }) => stones.length >= GROUP);
    for (const { point, sign, stones } of [
      ...captures,
      ...large.flatMap((chain) => this.vital(board, chain, living)),
    ]) {
      const node = turns.find(({ seen }) => signOf(seen.player) === sign) as Node;
      tree.suggest(node, point, Math.min(LENT.most, LENT.stone * stones));
    }
  }

  private vital(board: GoBoard, chain: Chain, living: ReadonlySet<Point>): Critical[] {
    const { points, room, main } = groupOf(board, chain, (stone) => living.has(stone));
    if (room.length < 2 || room.length > CRAMPED || main.stones[0] !== chain.stones[0]) return [];
    const key = `${points.toSorted((a, b) => a - b)} ${room.map((point) => board.at(point))} ${main.liberties.length}`;
    let found = this.known.get(key);
    if (found) return found;
    const walls = new Set([...living].filter((stone) => !points.includes(stone)));
    const signs = [-chain.sign as Sign, chain.sign];
    const settles = (point: Point, sign: Sign): boolean => {
      if (!board.canPlay(point, sign)) return false;
      const after = board.play(point, sign).board;
      const [stone] = main.stones;
      return (
        after.at(stone) === 0 ||
        this.reader.life(after, after.chain(stone), walls).fate === (sign === chain.sign ? "alive" : "dead")
      );
    };
    const isCritical = signs.every((sign) => this.reader.decides(board, main, sign, walls));
    found = (isCritical ? signs : []).flatMap((sign) => {
      const point = [...room, ...main.liberties].find((each) => settles(each, sign));
      return point === undefined ? [] : [{ point, sign, stones: points.length }];
    });
    this.known.set(key, found);
    return found;
  }
}
