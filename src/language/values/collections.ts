// Making lists, sets and maps, and going through them.

import { InputError } from "../../base/errors.ts";
import { grouped, shortened } from "../../base/text.ts";
import { type Grid, strideOf } from "../../rules/grid.ts";
import type { Engine } from "../../short/engine.ts";
import { Game } from "../../short/game.ts";
import { Position } from "../../short/position.ts";
import { compareForms } from "../../short/values/properties.ts";
import { CellArray } from "./arrays.ts";
import { describeValue, formatValue } from "./format.ts";
import { evaluated, numberIn } from "./games.ts";
import { keyOfValue, kindOf } from "./kinds.ts";
import { checkLength } from "./limits.ts";
import { compareNumbers, isNumeric } from "./numbers.ts";
import { Coordinate, IntegerRange, MutableList, Sheet, Unbounded, ValueMap, ValueSet } from "./structures.ts";
import { hasPosition, isList, Sum, settled, type Value, type ValueKey } from "./value.ts";

export function coordinateOf(row: number, column: number): Coordinate {
  if (Number.isSafeInteger(row) && Number.isSafeInteger(column)) return new Coordinate(row + 0, column + 0);
  throw new InputError("a coordinate is two integers below 2^53");
}

export function itemsOf(value: Value, engine: Engine): Iterable<Value> {
  if (isList(value)) return value;
  const items = kindOf(value).items?.(value, engine);
  if (items !== undefined) return items;
  throw new InputError(`a list is needed here, not ${describeValue(value, engine)}`);
}

export function listOf(value: Value, engine: Engine): readonly Value[] {
  if (isList(value)) return value;
  if (value instanceof IntegerRange) checkLength(value.size, engine);
  return [...itemsOf(value, engine)];
}

/** Whether braces, or a ruleset's moves, take a value as several. */
export function isCollection(value: Value): boolean {
  return isList(value) || value instanceof ValueSet || value instanceof IntegerRange || value instanceof MutableList;
}

export function setOf(values: Iterable<Value>, engine: Engine): ValueSet {
  const members = new Map<ValueKey, Value>();
  for (const member of values) {
    engine.budget.tick(2);
    members.set(keyOfValue(member, engine), member);
  }
  return new ValueSet(members);
}

/** `flat` has keys and values in turn. Of two values for a key, the later counts. */
export function mapOf(flat: readonly Value[], engine: Engine): ValueMap {
  const entries = new Map<ValueKey, readonly [Value, Value]>();
  for (let i = 0; i < flat.length; i += 2) {
    engine.budget.tick(2);
    entries.set(keyOfValue(flat[i], engine), [flat[i], flat[i + 1]]);
  }
  return new ValueMap(entries);
}

/** What a value counts as in a collection: a position is itself, and any other game is its value. */
export function asMember(given: Value, engine: Engine): Value {
  const value = settled(given, engine);
  return value instanceof Sum && !hasPosition(value) ? evaluated(value, engine) : value;
}

function rankOf(value: Value): number {
  const tests = [
    value === null,
    value === Unbounded.BELOW,
    isNumeric(value),
    value instanceof Game,
    value === Unbounded.ABOVE,
    typeof value === "boolean",
    typeof value === "string",
  ];
  return [...tests, value instanceof Coordinate, isCollection(value), true].indexOf(true);
}

/** A total order that is the same in every run: numbers by size, games by simplicity, lists item by item. */
export function order(first: Value, second: Value, engine: Engine): number {
  if (typeof first === "number" && typeof second === "number") return first - second;
  engine.budget.tick(4);
  const [a, b] = [asMember(first, engine), asMember(second, engine)];
  if (rankOf(a) !== rankOf(b)) return rankOf(a) - rankOf(b);
  if (isNumeric(a) && isNumeric(b)) return compareNumbers(a, b);
  if (a instanceof Game && b instanceof Game)
    return compareForms(engine.kernel, engine.adopt(a).id, engine.adopt(b).id);
  if (isCollection(a) || a instanceof Coordinate) {
    const [xs, ys] = [listOf(a, engine), listOf(b, engine)];
    for (let i = 0; i < Math.min(xs.length, ys.length); i++) {
      const sign = order(xs[i], ys[i], engine);
      if (sign !== 0) return sign;
    }
    return xs.length - ys.length;
  }
  const [x, y] = [a, b].map((each) =>
    typeof each === "string" ? each : formatValue([each], engine, { dialect: "cgsuite" }),
  );
  return x < y ? -1 : x > y ? 1 : 0;
}

/** A set's members in ascending order. */
export function membersOf({ members }: ValueSet, engine: Engine): Value[] {
  return [...members.values()].sort((a, b) => order(a, b, engine));
}

/** A map's keys, ascending, each in a list with its value. */
export function entriesOf({ entries }: ValueMap, engine: Engine): (readonly [Value, Value])[] {
  return [...entries.values()].sort((a, b) => order(a[0], b[0], engine));
}

/** The number of an item of a list of `length`, from 0, for an index that counts from 1. */
export function placeIn(index: Value, length: number, engine: Engine): number {
  const at = numberIn(index, engine);
  if (typeof at === "number" && at >= 1 && at <= length) return at - 1;
  const range = length === 0 ? "there is no item" : `an index here runs from 1 to ${grouped(length)}`;
  throw new InputError(`${range}, so there is none at ${describeValue(index, engine)}`);
}

/** `target[index]`. A board has "" wherever it has no cell. */
export function itemAt(target: Value, index: Value, engine: Engine): Value {
  if (isList(target)) return target[placeIn(index, target.length, engine)];
  if (target instanceof ValueMap) {
    const entry = target.entries.get(keyOfValue(index, engine));
    if (entry) return entry[1];
    throw new InputError(`the map has no key ${shortened(formatValue([index], engine).slice(1, -1), 60)}`);
  }
  if (typeof target === "string" || target instanceof Position) {
    const text = boardOf(target, engine);
    return index instanceof Coordinate
      ? (text[cellIndex(text, index)] ?? "")
      : text[placeIn(index, text.length, engine)];
  }
  if (target instanceof IntegerRange) return target.first + placeIn(index, target.size, engine) * target.step;
  if (target instanceof ValueSet) throw new InputError("a set has no order to index; write toList(…) for one");
  if (target instanceof CellArray) return target.item(index, engine);
  if (target instanceof Sheet) return itemAt(target.rows, index, engine);
  return itemAt(target instanceof MutableList ? target.items : listOf(target, engine), index, engine);
}

/** A board as "row|row". */
export function boardOf(value: Value, engine: Engine): Grid {
  if (typeof value === "string") return value;
  if (value instanceof Position && value.ruleset.board) return value.ruleset.board.toRows(value.state).join("|");
  throw new InputError(`a board, or a position on one, is needed here, not ${describeValue(value, engine)}`);
}

/** Where a cell is in a board's text, or −1 off the board. */
export function cellIndex(board: Grid, { row, column }: Coordinate): number {
  const stride = strideOf(board);
  const at = (row - 1) * stride + column - 1;
  return row >= 1 && column >= 1 && column < stride && at < board.length ? at : -1;
}
