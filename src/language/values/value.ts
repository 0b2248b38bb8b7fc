// What expressions evaluate to. Inside the interpreter a number is never a Game: it is a JavaScript number if it is a
// safe integer, and otherwise a Rational. So each has one form, and counting costs no more than in JavaScript.

import { Opaque } from "../../base/opaque.ts";
import { Rational } from "../../base/rational.ts";
import type { LoopyGame, LoopyOutcome } from "../../loopy/values/game.ts";
import type { Engine } from "../../short/engine.ts";
import { Game } from "../../short/game.ts";
import { type Part, Position } from "../../short/position.ts";
import { allocated } from "./holdings.ts";
import { fromRational, type Numeric } from "./numbers.ts";
import { HEADER_BYTES, SLOT_BYTES } from "./survey.ts";

/** A sum whose canonical form nobody has needed yet. */
export class Sum {
  constructor(readonly parts: readonly Part[]) {
    allocated(2 * HEADER_BYTES + SLOT_BYTES * parts.length);
  }
}

/**
 * What an expression evaluates to. A session gives a dyadic number as a Game, any other as a Rational, and Nothing as
 * null.
 */
export type Value = Part | Sum | boolean | string | readonly Value[] | Rational | number | null | Opaque;

/** Equal for two values exactly when a set holds only one of them. */
export type ValueKey = string | number;

/**
 * A game that keeps the tree it was made as, such as {-1|1} or *2 + *2. Whatever does not depend on the tree takes its
 * `settled` value instead, which is worked out when it is first needed. `forms.ts` has the ways to make one.
 */
export abstract class Form extends Opaque {
  plain: Value | undefined = undefined;
  tree: readonly Part[] | undefined = undefined;
  /** If braces in it hold a script's positions, how often the rules had changed by then. One more change loses its tree. */
  rules: { readonly context: { readonly changes: number }; readonly revision: number } | undefined = undefined;
  /** Why its tree cannot be relied on, if it cannot. */
  doubt: string | undefined = undefined;
  /** Whether it is a sum with a position among its terms. */
  holdsPosition = false;
  /**
   * For a sum that may be a step in counting, such as `n - k` in a function, the `clock` when it was made. It is 0 for
   * any other sum of integers that was written with signs.
   */
  stepAt = -1;
  /** It advances whenever a function is entered from outside. */
  static clock = 1;

  constructor(public children: readonly Value[]) {
    super();
    allocated(4 * HEADER_BYTES + SLOT_BYTES * children.length);
    for (const child of children) {
      if (!(child instanceof Form)) continue;
      this.doubt ??= child.doubt;
      if (child.rules && !(this.rules && this.rules.revision <= child.rules.revision)) this.rules = child.rules;
    }
  }

  /** The values that its own is worked out from. */
  operands(): readonly Value[] {
    return this.children;
  }

  /** Its settled value, once its operands have theirs. */
  abstract evaluate(engine: Engine): Value;
}

/** An outcome class. It is the text of its name wherever it is not compared. */
export class OutcomeClass extends Opaque {
  constructor(readonly name: LoopyOutcome) {
    super();
  }
}

/** Calls `finish` on each form that is not done, children first. It keeps its own stack, since a loop can nest forms deeply. */
export function bottomUp(
  root: Form,
  isDone: (form: Form) => boolean,
  finish: (form: Form) => void,
  childrenOf = (form: Form): readonly Value[] => form.children,
): void {
  const waiting = [root];
  for (let form = waiting.at(-1); form; form = waiting.at(-1)) {
    const before = waiting.length;
    for (const child of isDone(form) ? [] : childrenOf(form).toReversed())
      if (child instanceof Form && !isDone(child)) waiting.push(child);
    if (waiting.length > before) continue;
    if (!isDone(form)) finish(form);
    waiting.pop();
  }
}

/** A form's value, and an outcome's name. Positions, and sums of positions and values, stay as they are. */
export function settled(value: Value, engine: Engine): Value {
  if (typeof value !== "object") return value;
  if (!(value instanceof Form)) return value instanceof OutcomeClass ? value.name : value;
  if (value.plain !== undefined) return value.plain;
  bottomUp(
    value,
    (form) => form.plain !== undefined,
    (form) => {
      engine.budget.tick(4);
      form.plain = form.evaluate(engine);
    },
    (form) => form.operands(),
  );
  return settled(value, engine);
}

export function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

/** Whether a value is a game under normal play. A position or a form may yet prove to have cycles. */
export function isGame(value: Value): value is Part | Sum | Numeric | Form {
  if (typeof value !== "object") return typeof value === "number";
  return (
    value instanceof Position ||
    value instanceof Game ||
    value instanceof Sum ||
    value instanceof Form ||
    (value instanceof Rational && value.isDyadic)
  );
}

/** Whether a game is a position, or has one among its terms. */
export function hasPosition(value: Value): boolean {
  if (value instanceof Form) return value.holdsPosition;
  return value instanceof Position || (value instanceof Sum && value.parts.some((part) => part instanceof Position));
}

/** A game in the interpreter's form. */
export function fromGame(game: Game): Value {
  const { store } = game.engine.kernel;
  return store.isNumber(game.id) ? fromRational(store.rational(game.id)) : game;
}

export function fromParts(parts: readonly Part[]): Value {
  const [first = 0] = parts;
  return parts.length > 1 ? new Sum(parts) : first instanceof Game ? fromGame(first) : first;
}

export function fromLoopy(game: LoopyGame): Value {
  const short = game.asShort();
  return short ? fromGame(short) : game;
}
