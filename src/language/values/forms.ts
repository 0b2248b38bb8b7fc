// Games that keep the trees they were made as. Normal play may put 0 in the place of {*2|*2} or of 1 - 1, but misère play,
// the variants and the compounds of trees may not. So braces, sums and negatives give a Form, which has both.

import { InputError } from "../../base/errors.ts";
import { grouped } from "../../base/text.ts";
import { LoopyGame, valuesOfWeb } from "../../loopy/values/game.ts";
import { mapOptions, type OptionLists } from "../../loopy/values/node.ts";
import type { Web } from "../../loopy/values/web.ts";
import { isBraces, wholeOf, writtenForm } from "../../short/derived.ts";
import type { Engine } from "../../short/engine.ts";
import { Game } from "../../short/game.ts";
import { type Part, Position } from "../../short/position.ts";
import type { Summand } from "../../short/theory.ts";
import type { Problem } from "../../solve/theories.ts";
import { evaluated, loopyOf, partsOf } from "./games.ts";
import { adopted, kindOf } from "./kinds.ts";
import { allocateList, checkItems, concatenated, mapped } from "./limits.ts";
import { compareNumbers, isNumeric, type Numeric, rationalOf } from "./numbers.ts";
import { formOf, MOST_TERMS, multiple, negate, sumOf } from "./operators.ts";
import { bottomUp, Form, fromLoopy, fromParts, hasPosition, isGame, Sum, settled, type Value } from "./value.ts";

abstract class GrowingForm extends Form {
  /** The terms of its tree, once its children have theirs. */
  abstract grow(engine: Engine): readonly Part[];
}

/** {left | right}. In CGSuite's dialect it is `simplified` at once, and so has its value's tree. */
export class Braces extends GrowingForm {
  private readonly middle: number;

  constructor(
    left: readonly Value[],
    right: readonly Value[],
    private readonly simplified = false,
  ) {
    super([...left, ...right]);
    this.middle = left.length;
  }

  get options(): OptionLists<Value> {
    return [this.children.slice(0, this.middle), this.children.slice(this.middle)];
  }

  evaluate(engine: Engine): Value {
    return formOf(...this.options, engine);
  }

  grow(engine: Engine): readonly Part[] {
    if (this.simplified) return grown(settled(this, engine), engine);
    const [left, right] = mapOptions(this.options, (option) => wholeOf(grown(option, engine)));
    return [canonicalTree(left, right, engine) ?? writtenForm(left, right, engine, true)];
  }
}

/** The game whose canonical form has just these options, if there is one. */
function canonicalTree(left: readonly Part[], right: readonly Part[], engine: Engine): Game | undefined {
  if (![...left, ...right].every((option) => option instanceof Game)) return undefined;
  const game = engine.form(left as Game[], right as Game[]);
  const same = (given: readonly Part[], own: readonly Part[]): boolean => {
    const options = new Set(given);
    return options.size === own.length && own.every((option) => options.has(option));
  };
  return same(left, game.options("left")) && same(right, game.options("right")) ? game : undefined;
}

/** A form with labels or passes. Its vertices are forms, or else numbers of its children. */
export class CyclicForm extends GrowingForm {
  constructor(
    private readonly vertices: readonly (OptionLists<number> | number)[],
    leaves: readonly Value[],
  ) {
    super(leaves);
    this.doubt = "this needs the tree of a game, and a form with cycles has none";
  }

  web(engine: Engine): Web<LoopyGame> {
    const leaf = (i: number): LoopyGame => loopyOf(this.children[i], engine);
    return { vertices: this.vertices.map((vertex) => (typeof vertex === "number" ? leaf(vertex) : vertex)) };
  }

  evaluate(engine: Engine): Value {
    return fromLoopy(valuesOfWeb(this.web(engine), engine)(0));
  }

  grow(engine: Engine): readonly Part[] {
    const value = settled(this, engine);
    if (value instanceof LoopyGame) return grown(value, engine);
    throw new InputError("this form has cycles, though its value has none; write canonicalForm(…) around it");
  }
}

/** A sum of numbers, ups and nimbers alone. Its value costs nothing and is known at once, and it counts as one term. */
class ClosedSum extends GrowingForm {
  constructor(
    terms: readonly Value[],
    plain: Value,
    readonly size: number,
    /** Whether every term is a number. */
    readonly ofNumbers: boolean,
    /** How many times its terms are repeated. */
    private readonly copies = 1,
  ) {
    super(terms);
    this.plain = plain;
  }

  evaluate(): Value {
    return this.plain as Value;
  }

  /** The sums inside it grow no trees, which in a running total would take quadratic room. */
  grow(engine: Engine): readonly Part[] {
    const parts: Part[] = [];
    const waiting: (readonly [Value, boolean])[] = [[this, false]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [term, negated] = next;
      if (term instanceof Negative) waiting.push([term.children[0], !negated]);
      else if (term instanceof ClosedSum) {
        for (let i = 0; i < term.copies; i++)
          for (const child of term.children.toReversed()) waiting.push([child, negated]);
      } else for (const part of grown(term, engine)) parts.push(negated ? part.negate() : part);
    }
    return parts;
  }
}

/** A sum with a form or a loopy game among its terms. A running total nests such sums, so that each step costs little. */
class OpenSum extends GrowingForm {
  constructor(
    terms: readonly Value[],
    readonly size: number,
  ) {
    super(terms);
    this.holdsPosition = terms.some(hasPosition);
  }

  /** Its terms, with the sums inside it opened, but for those that `stays` holds of. */
  terms(stays: (sum: OpenSum) => boolean = () => false): Value[] {
    const terms: Value[] = [];
    const waiting = this.children.toReversed();
    for (let term = waiting.pop(); term !== undefined; term = waiting.pop()) {
      if (term instanceof OpenSum && !stays(term)) for (const child of term.children.toReversed()) waiting.push(child);
      else terms.push(term);
    }
    return terms;
  }

  override operands(): readonly Value[] {
    return this.terms((sum) => sum.plain !== undefined);
  }

  evaluate(engine: Engine): Value {
    const operands = this.operands();
    const value = sumOf(operands, engine);
    // Lists of parts, kept at each step of a running total, would take quadratic room.
    for (const operand of operands)
      if (operand instanceof OpenSum && operand.plain instanceof Sum && operand.size > 100) operand.plain = undefined;
    return value;
  }

  grow(engine: Engine): readonly Part[] {
    return concatenated(
      mapped(this.terms(), (term) => grown(term, engine), engine),
      engine,
    );
  }
}

class Negative extends GrowingForm {
  evaluate(engine: Engine): Value {
    return negate(this.children[0], engine);
  }

  grow(engine: Engine): readonly Part[] {
    return grown(this.children[0], engine).map((part) => part.negate());
  }
}

class Multiple extends GrowingForm {
  constructor(
    private readonly copies: bigint,
    game: Value,
  ) {
    super([game]);
    this.holdsPosition = hasPosition(game) && copies > 0n && copies <= MOST_TERMS;
  }

  evaluate(engine: Engine): Value {
    return multiple(this.copies, this.children[0], engine);
  }

  grow(engine: Engine): readonly Part[] {
    const parts = grown(this.children[0], engine);
    if (this.copies * BigInt(parts.length) > MOST_TERMS) throw new InputError(TOO_MANY);
    return Array(Number(this.copies)).fill(parts).flat();
  }
}

/** A game that stands for its value, as braces do, though it may be a position. */
export class Valued extends GrowingForm {
  constructor(game: Value) {
    super([game]);
  }

  evaluate(engine: Engine): Value {
    return evaluated(this.children[0], engine);
  }

  grow(engine: Engine): readonly Part[] {
    return grown(this.children[0], engine);
  }
}

const NO_CHILDREN: readonly Value[] = [];

/** A value whose tree is not known. Where a number will do, it is that number. */
export class Reckoned extends GrowingForm {
  constructor(plain: Value, doubt: string) {
    super(NO_CHILDREN);
    this.plain = plain;
    this.doubt = doubt;
  }

  evaluate(): Value {
    return this.plain as Value;
  }

  grow(engine: Engine): readonly Part[] {
    if (!isNumeric(this.plain)) throw new InputError(this.doubt as string);
    return partsOf(this.plain, engine);
  }
}

const TOO_MANY = `this needs the terms of a sum, which are kept only up to ${grouped(MOST_TERMS)}`;

/** The terms of a value's tree, which must have grown if it is a form. */
function grown(value: Value, engine: Engine): readonly Part[] {
  if (value instanceof Form) return value.tree ?? (value as GrowingForm).grow(engine);
  const own = isGame(value) ? undefined : kindOf(value).tree?.(value);
  return own ? [own] : partsOf(value, engine);
}

/** The terms of a game as it was made. A number that may be a sum counts as the number. */
export function treeAsItStands(value: Value, engine: Engine): readonly Part[] {
  if (!(value instanceof Form)) return grown(value, engine);
  bottomUp(
    value,
    (form) => form.tree !== undefined || form instanceof ClosedSum,
    (form) => {
      engine.budget.tick(8);
      form.tree = (form as GrowingForm).grow(engine);
      allocateList(form.tree.length, engine);
    },
    (form) => (form instanceof OpenSum ? form.terms() : form.children),
  );
  return partsOf(new Sum(grown(value, engine)), engine);
}

/** The terms of a game as it was made. Throws if that is not known for sure. */
export function treeOf(value: Value, engine: Engine): readonly Part[] {
  if (value instanceof Form && value.doubt) throw new InputError(value.doubt);
  return treeAsItStands(value, engine);
}

/** A form's tree as it stands, or undefined if it has none. */
export function treeIfAny(form: Form, engine: Engine): readonly Part[] | undefined {
  try {
    return treeAsItStands(form, engine);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The position that has these games as its options. */
export function positionWith(options: OptionLists<Value>, engine: Engine): Position {
  return writtenForm(...mapOptions(options, (option) => wholeOf(treeOf(option, engine))), engine);
}

/** A follower of a tree as a value. If it came of braces, it stands for its value as they do. */
export function fromTree(parts: readonly Part[]): Value {
  const ofBraces = parts.some(isBraces) && parts.every((part) => part instanceof Game || isBraces(part));
  return ofBraces ? new Valued(fromParts(parts)) : fromParts(parts);
}

/** The terms of a sum as normal play takes them: each form as its value, and each loopy value apart from its neighbours. */
function plainTerms(value: Value, engine: Engine): readonly Summand[] {
  const terms = termsOf(value).map((term) => settled(term, engine));
  if (!terms.some((term) => term instanceof LoopyGame)) return partsOf(value, engine);
  return terms.flatMap((term): readonly Summand[] => (term instanceof LoopyGame ? [term] : partsOf(term, engine)));
}

/** A game as a sum to solve. */
export function problemOf(value: Value, convention: string, engine: Engine): Problem {
  const known = new Map<boolean, readonly Summand[]>();
  const terms = (asTrees: boolean): readonly Summand[] => {
    if (!known.has(asTrees)) known.set(asTrees, (asTrees ? treeOf : plainTerms)(value, engine));
    return known.get(asTrees) as readonly Summand[];
  };
  return { engine, convention, terms };
}

/** The terms of a sum, each with its tree. A run of numbers, ups and nimbers is one term. */
export function termsOf(value: Value): readonly Value[] {
  if (value instanceof Sum) return value.parts.map((part) => fromParts([part]));
  return value instanceof OpenSum ? value.terms().flatMap(termsOf) : [value];
}

/** The number that a value is, or is a sum of. Braces are not looked into. */
export function numberMade(value: Value): Numeric | undefined {
  const made = value instanceof Reckoned || (value instanceof ClosedSum && value.ofNumbers) ? value.plain : value;
  return isNumeric(made) ? made : undefined;
}

function isClosed(value: Value): boolean {
  if (value instanceof Game) return value.engine.kernel.store.isClosed(value.id);
  if (value instanceof Reckoned) return isClosed(value.plain as Value);
  return isNumeric(value) || value instanceof ClosedSum;
}

/** Integers of one sign add up to the very tree of their total. */
function isOneInteger(terms: readonly Value[]): boolean {
  const nonzero = terms.filter((term) => term !== 0);
  if (!nonzero.every(isNumeric)) return false;
  const hasSign = (sign: number): boolean =>
    nonzero.every((x) => (typeof x === "number" || rationalOf(x).isInteger) && compareNumbers(x, 0) * sign > 0);
  return nonzero.length < 2 || hasSign(1) || hasSign(-1);
}

/** The sum of numbers, ups and nimbers whose total is `plain`. */
export function closedSum(terms: readonly Value[], plain: Value): Value {
  let size = 0;
  let numbers = true;
  for (const term of terms) {
    if (term instanceof Reckoned && numberMade(term) === undefined) return new Reckoned(plain, term.doubt as string);
    size += term instanceof ClosedSum ? term.size : 1;
    numbers &&= numberMade(term) !== undefined;
  }
  return size > MOST_TERMS ? new Reckoned(plain, TOO_MANY) : new ClosedSum(terms, plain, size, numbers);
}

/** A sum that keeps its terms. Values that are no games under normal play add as their kind does. */
export function formSum(values: readonly Value[], engine: Engine): Value {
  if (!values.every((value) => isGame(value) || value instanceof LoopyGame)) return sumOf(values, engine);
  if (values.every(isClosed)) {
    const plain = sumOf(values, engine);
    return isOneInteger(values) ? plain : values.length === 1 ? values[0] : closedSum(values, plain);
  }
  if (!values.some((value) => value instanceof Form || value instanceof LoopyGame)) {
    const parts = concatenated(
      mapped(values, (value) => partsOf(value, engine), engine),
      engine,
    );
    engine.budget.tick(parts.length);
    return new Sum(parts);
  }
  const countOf = (value: Value): number =>
    value instanceof OpenSum ? value.size : value instanceof Sum ? value.parts.length : 1;
  const size = values.reduce<number>((sum, value) => sum + countOf(value), 0);
  checkItems(size);
  engine.budget.tick(values.length);
  const sum = new OpenSum(values, size);
  return size <= MOST_TERMS || sum.holdsPosition ? sum : new Reckoned(settled(sum, engine), TOO_MANY);
}

export function formNegative(value: Value, engine: Engine): Value {
  if (!(value instanceof Form)) return negate(value, engine);
  if (value instanceof Negative) return value.children[0];
  if (value instanceof OpenSum)
    return new OpenSum(
      value.terms().map((term) => formNegative(term, engine)),
      value.size,
    );
  if (value instanceof Reckoned) return new Reckoned(negate(value, engine), value.doubt as string);
  if (!(value instanceof ClosedSum))
    return Object.assign(new Negative([value]), { holdsPosition: value.holdsPosition });
  return new ClosedSum([new Negative([value])], negate(value, engine), value.size, value.ofNumbers);
}

/** The sum of n copies, which keeps them apart. */
export function formMultiple(n: bigint, value: Value, engine: Engine): Value {
  if (!isGame(value)) return multiple(n, value, engine);
  if (n < 0n) return formMultiple(-n, formNegative(value, engine), engine);
  if (isOneInteger([value, value])) return multiple(n, value, engine);
  if (!isClosed(value)) return new Multiple(n, value);
  const plain = multiple(n, value, engine);
  if (value instanceof Reckoned) return new Reckoned(plain, value.doubt as string);
  const size = Number(n) * (value instanceof ClosedSum ? value.size : 1);
  if (n <= 1n) return n === 0n ? 0 : value;
  return size > MOST_TERMS
    ? new Reckoned(plain, TOO_MANY)
    : new ClosedSum([value], plain, size, numberMade(value) !== undefined, Number(n));
}

/** Moves the games in a form to another engine, in place. */
export function adoptForm(root: Form, engine: Engine): Form {
  const moved = new Set<Form>();
  bottomUp(
    root,
    (form) => moved.has(form),
    (form) => {
      form.children = form.children.map((child) => (child instanceof Form ? child : adopted(child, engine)));
      if (form.plain !== undefined) form.plain = adopted(form.plain, engine);
      form.tree = undefined;
      moved.add(form);
    },
  );
  return root;
}

/** Whether a position of a ruleset that is written in the language is among some options, or their terms. */
export function holdsScript(options: readonly Value[]): boolean {
  const isScripted = (term: Value): boolean =>
    term instanceof Position ? term.ruleset.compound !== undefined : term instanceof Form && term.holdsPosition;
  return options.some((option) => hasPosition(option) && termsOf(option).some(isScripted));
}
