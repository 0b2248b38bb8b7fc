import { InputError, LimitError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import type { Engine } from "../engine.ts";
import type { Game } from "../game.ts";
import { type Part, Position } from "../position.ts";
import { proved, type Ruleset } from "../ruleset.ts";
import { numberOptions } from "../values/closed-form.ts";

/** Coupons worth top, top − step, … while that is positive, and the points that Left has taken less Right's. */
interface Stack {
  readonly top: Rational;
  readonly step: Rational;
  readonly taken: Rational;
}

const MOST_COUPONS = 1000;

function worths({ top, step }: Stack): Rational[] {
  const found: Rational[] = [];
  for (let worth = top; worth.sign > 0; worth = worth.subtract(step)) found.push(worth);
  return found;
}

function switchOf(worth: Rational, engine: Engine): Game {
  return engine.form([worth], [worth.negate()]);
}

const COUPONS: Ruleset<Stack> = proved({
  name: "coupons",
  moves({ top, step, taken }, player) {
    const sign = Rational.of(player === "left" ? 1 : -1);
    if (top.sign > 0) return [{ top: top.subtract(step), step, taken: taken.add(top.multiply(sign)) }];
    // An empty stack is a number, and has that number's canonical options.
    return numberOptions(taken)[player === "left" ? 0 : 1].map((option) => ({ top, step, taken: option }));
  },
  split: (stack) => [
    ...worths(stack).map((top) => ({ top, step: top, taken: Rational.ZERO })),
    ...(stack.taken.sign === 0 ? [] : [{ ...stack, top: Rational.ZERO }]),
  ],
  value({ top, step, taken }, engine) {
    if (top.sign <= 0) return engine.number(taken);
    return top.compare(step) <= 0 ? switchOf(top, engine).add(taken) : undefined;
  },
  format({ top, step, taken }) {
    if (top.sign <= 0) return taken.sign < 0 ? `(${taken})` : `${taken}`;
    const stack = `coupons(${top}, ${step})`;
    return taken.sign === 0 ? stack : `(${stack} ${taken.sign < 0 ? "-" : "+"} ${taken.abs()})`;
  },
});

/** A stack of coupons worth top, top − step, … while that is positive. A move takes the top one. */
export function coupons(top: Rational | number, step: Rational | number = 1): Position {
  const [first, gap] = [top, step].map((x) => (typeof x === "number" ? Rational.parse(`${x}`) : x));
  if (!first.isDyadic || !gap.isDyadic) throw new InputError("a coupon's denominator must be a power of two");
  if (first.sign < 0) throw new InputError(`the top coupon cannot be worth ${first}, which is negative`);
  if (gap.sign <= 0) throw new InputError(`the step between coupons must be positive, not ${gap}`);
  const count = first.divide(gap).ceil();
  if (count.compare(Rational.of(MOST_COUPONS)) > 0) {
    throw new LimitError("size", `a stack holds at most ${MOST_COUPONS} coupons, not ${count}; take a larger step`);
  }
  return new Position(COUPONS, { top: first, step: gap, taken: Rational.ZERO });
}

export function isStack(part: Part): part is Position<Stack> {
  return part instanceof Position && part.ruleset === COUPONS;
}

/** The games that a part is played as: a stack's coupons from the top down, or any other part's canonical form. */
export function gamesOf(part: Part, engine: Engine): Game[] {
  if (isStack(part)) return part.parts().map((each) => each.value(engine));
  return [part instanceof Position ? part.value(engine) : engine.wrap(engine.idOf(part))];
}
