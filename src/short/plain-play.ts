// The values and trees of small positions, from their moves alone. They owe nothing to a ruleset's short cuts, which can
// therefore be checked against them.

import { Budget } from "../base/budget.ts";
import { InputError, LimitError } from "../base/errors.ts";
import type { Player } from "../base/player.ts";
import { Engine } from "./engine.ts";
import type { Game } from "./game.ts";
import { type Part, Position } from "./position.ts";
import { exactKey, isImpartial, partOptions, serialOf } from "./trees.ts";

export interface Plain {
  readonly value: Game;
  /** Equal only for the same tree, but for options that repeat. It is 0 unless trees are wanted. */
  readonly tree: number;
}

/** A part that is waiting for its followers: each player's options, or the terms of the sum that it stands for. */
interface Step {
  readonly part: Part;
  readonly key: string;
  readonly lists: readonly (readonly Part[])[];
  readonly found: Plain[][];
}

/** How many moves one poll of the budget is counted as. */
const POLL_MOVES = 100;

/** A position that is not plain data equals only itself. */
export function identityOf(part: Part): string {
  try {
    return exactKey(part);
  } catch (error) {
    if (error instanceof InputError) return `#${serialOf(part)}`;
    throw error;
  }
}

export class PlainPlay {
  /** How many more moves it may list. When they run out, its work ends with a LimitError. */
  allowance = 0;
  readonly engine = new Engine();
  /** Null for a part that is being worked on, or from which play can reach a cycle. */
  private readonly known = new Map<string, Plain | null>();
  private readonly trees = new Map<string, number>([["|", 0]]);
  private readonly options: (readonly (readonly number[])[])[] = [[[], []]];
  private readonly sums = new Map<string, number>();

  /** `onPosition` is told of each position when its followers are done, so of the smallest first. */
  constructor(
    private readonly withTrees: boolean,
    private readonly onPosition: (position: Position, plain: Plain) => void,
  ) {
    const cancelled = (): boolean => {
      this.spend(POLL_MOVES);
      return false;
    };
    this.engine.kernel.meter.budget = new Budget({ cancelled });
  }

  get size(): number {
    return this.known.size + this.sums.size;
  }

  /** Undefined if play can return to a position. */
  of(root: Part): Plain | undefined {
    const path: Step[] = [];
    try {
      let last = this.enter(root, path);
      for (let top = path.at(-1); top; top = path.at(-1)) {
        if (last === null) {
          path.length = 0;
          break;
        }
        const { lists, found } = top;
        const side = (): number => lists.findIndex((list, i) => found[i].length < list.length);
        if (last) found[side()].push(last);
        const next = side();
        last = next < 0 ? this.finish(top, path) : this.enter(lists[next][found[next].length], path);
      }
      return last ?? undefined;
    } finally {
      for (const { key } of path) this.known.delete(key);
    }
  }

  sum(terms: readonly Plain[]): Plain {
    const value = this.engine.sum(terms.map((term) => term.value));
    return { value, tree: this.engine.run(() => terms.reduce((sum, { tree }) => this.treeSum(sum, tree), 0)) };
  }

  private spend(moves: number): void {
    this.allowance -= moves;
    if (this.allowance < 0) throw new LimitError("size", "this position is too large for plain play");
  }

  /** What is known of a part; or undefined, and it has been put on the path. */
  private enter(part: Part, path: Step[]): Plain | null | undefined {
    if (!(part instanceof Position) && !this.withTrees) return { value: this.engine.adopt(part), tree: 0 };
    const key = identityOf(part);
    if (this.known.has(key)) return this.known.get(key);
    const summands = part instanceof Position && part.ruleset.compound?.summands(part.state);
    const lists = summands ? [part.negated ? summands.map((each) => each.negate()) : summands] : this.optionsOf(part);
    this.spend(1);
    this.known.set(key, null);
    path.push({ part, key, lists, found: lists.map(() => []) });
    return undefined;
  }

  private optionsOf(part: Part): Part[][] {
    const listed = (player: Player): Part[] =>
      Array.from(partOptions(part, player), (move) => {
        this.spend(1);
        return move;
      });
    const left = listed("left");
    return [left, isImpartial(part) ? left : listed("right")];
  }

  private finish({ part, key, found }: Step, path: Step[]): Plain {
    const [left, right] = found.map((side) => side.map(({ value }) => value));
    const trees = found.map((side) => side.map(({ tree }) => tree));
    const plain = right
      ? { value: this.engine.form(left, right), tree: this.withTrees ? this.treeOf(trees) : 0 }
      : this.sum(found[0]);
    this.known.set(key, plain);
    path.pop();
    if (right && part instanceof Position) this.onPosition(part, plain);
    return plain;
  }

  private treeOf(options: readonly (readonly number[])[]): number {
    const sides = options.map((side) => [...new Set(side)].sort((a, b) => a - b));
    const key = sides.join("|");
    if (!this.trees.has(key)) this.trees.set(key, this.options.push(sides) - 1);
    return this.trees.get(key) as number;
  }

  private treeSum(g: number, h: number): number {
    if (g === 0 || h === 0) return g + h;
    const key = g < h ? `${g} ${h}` : `${h} ${g}`;
    if (!this.sums.has(key)) {
      const sides = [0, 1].map((side) => [
        ...this.options[g][side].map((option) => this.treeSum(option, h)),
        ...this.options[h][side].map((option) => this.treeSum(g, option)),
      ]);
      this.spend(1 + (sides[0].length >> 2));
      this.sums.set(key, this.treeOf(sides));
    }
    return this.sums.get(key) as number;
  }
}
