// Partizan games under misère play, within the universe of dicots: games in which, wherever one player can move, so can
// the other. The order and the simplest forms are those of Dorbec, Renault, Siegel and Sopena.

import { InputError, LimitError } from "../base/errors.ts";
import { Opaque } from "../base/opaque.ts";
import { PLAYERS, type Player } from "../base/player.ts";
import { shortened } from "../base/text.ts";
import { mapOptions, type OptionLists, other, SIDES, type Side } from "../loopy/values/node.ts";
import { defaultEngine, type Engine } from "../short/engine.ts";
import type { Comparison, FormatOptions } from "../short/game.ts";
import { describePart, type Part, Position } from "../short/position.ts";
import { MAX_NESTING } from "../short/print.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";
import { partOptions, serialOf, treeKey } from "../short/trees.ts";
import type { Outcome } from "../short/values/properties.ts";
import { winsMisere } from "./theory.ts";

/** A dicot in its simplest form. Equal dicots of one engine are one object. */
export class Dicot extends Opaque {
  /** Whether Left, and Right, wins moving first. */
  private readonly wins: readonly boolean[];
  private readonly above = new Map<Dicot, boolean>();
  private readonly below = new Map<Dicot, boolean>();
  private readonly sums = new Map<Dicot, Dicot>();
  private conjugated: Dicot | undefined;
  readonly birthday: number;

  private constructor(
    readonly engine: Engine,
    /** Left's options, and Right's. */
    readonly options: OptionLists<Dicot>,
  ) {
    super();
    this.wins = SIDES.map(
      (side) => options[side].length === 0 || options[side].some((option) => !option.wins[1 - side]),
    );
    this.birthday = options.flat().reduce((most, option) => Math.max(most, option.birthday + 1), 0);
  }

  /** The simplest form of the dicot with these options. */
  static form(given: OptionLists<Dicot>, engine: Engine): Dicot {
    if ((given[0].length === 0) !== (given[1].length === 0))
      throw new InputError("in a dicot, either both players can move or neither can");
    const whole = new Dicot(engine, given);
    const [left, right] = SIDES.map((side) => whole.simplestOptions(side));
    const isStar = (options: readonly Dicot[]): boolean => options.length === 1 && options[0].birthday === 1;
    return Dicot.interned(isStar(left) && isStar(right) ? [[], []] : [left, right], engine);
  }

  private static interned(options: OptionLists<Dicot>, engine: Engine): Dicot {
    const known = engine.kernel.attached(Dicot, () => new Map<string, Dicot>());
    const key = options.map((side) => side.map(serialOf).sort()).join("|");
    if (!known.has(key)) {
      engine.kernel.meter.charge(1000);
      known.set(key, new Dicot(engine, options));
    }
    return known.get(key) as Dicot;
  }

  /** The form of a position or of a canonical form, or a copy of another engine's dicot. */
  static of(game: Part | Dicot, engine: Engine = game instanceof Position ? defaultEngine() : game.engine): Dicot {
    if (game instanceof Dicot) return game.engine === engine ? game : Dicot.of(game.position(), engine);
    const known = engine.kernel.attached(Dicot.of, () => new Map<string, Dicot>());
    const formOf = (part: Part): Dicot => {
      const key = treeKey(part);
      if (!known.has(key)) {
        engine.kernel.meter.charge(100 + key.length);
        const [left, right] = PLAYERS.map((player) => [...partOptions(part, player)]);
        if ((left.length === 0) !== (right.length === 0)) {
          throw new InputError(
            `this is no dicot: only ${left.length > 0 ? "Left" : "Right"} can move in ${shortened(describePart(part), 80)}`,
          );
        }
        known.set(key, Dicot.form(mapOptions([left, right], formOf), engine));
      }
      return known.get(key) as Dicot;
    };
    return engine.run(() => formOf(game));
  }

  /** An option that reverses through 0 cannot be bypassed. It is dropped if another move wins, and otherwise becomes ∗. */
  private simplestOptions(side: Side): Dicot[] {
    const prefers = (a: Dicot, b: Dicot): boolean => (side === 0 ? a.geq(b) : b.geq(a));
    const found = new Set(this.options[side]);
    const kept: Dicot[] = [];
    let throughZero: Dicot | undefined;
    for (const option of found) {
      const replies = option.options[other(side)].filter((reply) => prefers(this, reply));
      const through = replies.find((reply) => reply.birthday > 0) ?? replies[0];
      if (!through) kept.push(option);
      else if (through.birthday === 0) throughZero = through;
      else for (const next of through.options[side]) found.add(next);
    }
    if (throughZero && kept.every((option) => option.wins[other(side)]))
      kept.push(Dicot.interned([[throughZero], [throughZero]], this.engine));
    return kept.filter((option) => !kept.some((rival) => rival !== option && prefers(rival, option)));
  }

  outcome(): Outcome {
    return this.wins[0] ? (this.wins[1] ? "N" : "L") : this.wins[1] ? "R" : "P";
  }

  /** Whether Left does at least as well with this game as with the other, beside any dicot. */
  geq(that: Dicot): boolean {
    if (this === that) return true;
    if ((that.wins[0] && !this.wins[0]) || (this.wins[1] && !that.wins[1])) return false;
    // The younger keeps the answer, so that a form that is only being simplified takes its own with it.
    const keeper = that.birthday > this.birthday ? that.below : this.above;
    const partner = keeper === this.above ? that : this;
    let holds = keeper.get(partner);
    if (holds === undefined) {
      this.engine.budget.tick(4);
      holds =
        this.options[1].every(
          (r) => that.options[1].some((each) => r.geq(each)) || r.options[0].some((each) => each.geq(that)),
        ) &&
        that.options[0].every(
          (l) => this.options[0].some((each) => each.geq(l)) || l.options[1].some((each) => this.geq(each)),
        );
      keeper.set(partner, holds);
    }
    return holds;
  }

  compare(that: Dicot): Comparison {
    const [less, greater] = this.engine.run(() => [that.geq(this), this.geq(that)]);
    return less ? (greater ? "equal" : "less") : greater ? "greater" : "confused";
  }

  add(that: Dicot): Dicot {
    if (this.birthday === 0 || that.birthday === 0) return this.birthday === 0 ? that : this;
    let sum = this.sums.get(that) ?? that.sums.get(this);
    if (!sum) {
      const options = (side: Side): Dicot[] => [
        ...this.options[side].map((each) => each.add(that)),
        ...that.options[side].map((each) => this.add(each)),
      ];
      sum = Dicot.form([options(0), options(1)], this.engine);
      this.sums.set(that, sum);
    }
    return sum;
  }

  /** The game with the players' roles swapped. It need not cancel this one. */
  conjugate(): Dicot {
    this.conjugated ??= Dicot.interned(
      mapOptions([this.options[1], this.options[0]], (each) => each.conjugate()),
      this.engine,
    );
    return this.conjugated;
  }

  /** Its tree in braces, or undefined if that is longer than `room`. */
  private written(room: number): string | undefined {
    if (this.birthday < 2) return this.birthday === 0 ? "0" : "*";
    if (room < 5 || this.birthday > MAX_NESTING - 4) return undefined;
    let left = room - 3;
    const texts = mapOptions(this.options, (option) => {
      const text = left > 0 ? option.written(left) : undefined;
      left -= (text?.length ?? Infinity) + 1;
      return text ?? "";
    });
    const sides = texts.map((side) => side.sort((a, b) => a.length - b.length || (a > b ? -1 : 1)));
    return left < 0 ? undefined : `{${sides.join("|")}}`;
  }

  /** Text that reads back equal; or a summary in angle brackets, where that is longer than `maxLength`. */
  describe({ maxLength = 1e6 }: FormatOptions = {}): string {
    const text = this.written(maxLength);
    return text ? `dicotForm(${text})` : `<a dicot of misère outcome ${this.outcome()}, born on day ${this.birthday}>`;
  }

  override toString(): string {
    return this.describe({ maxLength: 1e5 });
  }

  /** @internal The dicot as a position, so that it can stand in a sum with others. */
  position(): Position {
    return new Position(DICOT_RULES, this);
  }
}

const DICOT_RULES: Ruleset<Dicot> = proved<Dicot>({
  name: "dicot",
  keepsTree: ["key"],
  moves: (game, player) => game.options[PLAYERS.indexOf(player)],
  key: serialOf,
  exactKey: serialOf,
  format: (game) => game.describe({ maxLength: 2000 }),
});

/** Every dicot that is born by a day, the earliest first. There are too many after day 3. */
export function dicotsBornBy(day: number, engine: Engine): Dicot[] {
  if (day > 3) throw new LimitError("size", "there are too many dicots after day 3 to list");
  if (day === 0) return [Dicot.form([[], []], engine)];
  const earlier = dicotsBornBy(day - 1, engine);
  const antichains: Dicot[][] = [[]];
  for (const game of earlier) {
    antichains.push(
      ...antichains
        .filter((set) => set.every((each) => each.compare(game) === "confused"))
        .map((set) => [...set, game]),
    );
  }
  const sides = antichains.slice(1);
  return [
    ...new Set([...earlier, ...sides.flatMap((left) => sides.map((right) => Dicot.form([left, right], engine)))]),
  ];
}

/** A dicot beside which two games have different outcomes. It tries those born by day 3, and the two games' followers. */
export function dicotDistinguisher(g: Dicot, h: Dicot): Dicot | undefined {
  const { engine } = g;
  const followers = new Set([g, h]);
  for (const each of followers) for (const option of each.options.flat()) followers.add(option);
  const star = dicotsBornBy(1, engine)[1];
  const conjugates = [...followers].map((each) => each.conjugate());
  const wins = (a: Dicot, b: Dicot, player: Player): boolean =>
    winsMisere([a.position(), b.position()], player, engine);
  const tells = (x: Dicot): boolean => PLAYERS.some((player) => wins(g, x, player) !== wins(h, x, player));
  return (
    dicotsBornBy(3, engine).find(tells) ??
    conjugates.find(tells) ??
    conjugates.map((each) => each.add(star)).find(tells)
  );
}
