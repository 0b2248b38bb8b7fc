// Functions of lists, ranges, sets and maps. Text counts as a list of its characters.

import { countOf, put } from "../../rules/grid.ts";
import { Graph } from "../../rulesets/graphs/graph.ts";
import { CellArray } from "../values/arrays.ts";
import {
  boardOf,
  cellIndex,
  entriesOf,
  isCollection,
  itemsOf,
  listOf,
  mapOf,
  order,
  placeIn,
  setOf,
} from "../values/collections.ts";
import { formatValue } from "../values/format.ts";
import { formSum } from "../values/forms.ts";
import { evaluated, numberIn, truthOf } from "../values/games.ts";
import { keyOfValue } from "../values/kinds.ts";
import { checkedText, checkLength } from "../values/limits.ts";
import { compareNumbers } from "../values/numbers.ts";
import { sumOf } from "../values/operators.ts";
import { Coordinate, IntegerRange, MutableList, ValueMap, ValueSet } from "../values/structures.ts";
import type { ValueKey } from "../values/value.ts";
import { hasPosition, settled, type Value } from "../values/value.ts";
import { type Arguments, type Builtin, fn, treeFn } from "./builtin.ts";

/** New items in the kind of collection that the first argument is. */
function like({ values: [model], engine }: Arguments, items: readonly Value[]): Value {
  checkLength(items.length, engine);
  if (typeof model === "string" && items.every((item) => typeof item === "string")) return checkedText(items.join(""));
  return model instanceof ValueSet ? setOf(items, engine) : items;
}

/** The items of the first argument, to be read at once: those of a mutable list are not copied. */
function viewOf(args: Arguments): readonly Value[] {
  const [list] = args.values;
  return list instanceof MutableList ? list.items : args.list(0);
}

function predicate(args: Arguments, i: number): (item: Value) => boolean {
  const test = args.function(i);
  return (item) => truthOf(test.call([item]), args.engine);
}

/** The first item that passes a test. A range is not written out for it. */
function firstWith(args: Arguments, test: (item: Value) => boolean): Value | undefined {
  for (const item of args.read(0, itemsOf)) if (test(item)) return item;
  return undefined;
}

/** From 1, or 0 if it is not there. */
function indexOf(args: Arguments): number {
  const { values, engine } = args;
  const [within, wanted] = values;
  if (typeof within === "string") return wanted === "" ? 0 : within.indexOf(args.text(1)) + 1;
  if (within instanceof IntegerRange) {
    const index = typeof wanted === "number" ? (wanted - within.first) / within.step : -1;
    return Number.isInteger(index) && index >= 0 && index < within.size ? index + 1 : 0;
  }
  const key = keyOfValue(wanted, engine);
  return viewOf(args).findIndex((item) => keyOfValue(item, engine) === key) + 1;
}

function sizeOf(args: Arguments): number {
  const [value] = args.values;
  if (value instanceof ValueSet) return value.members.size;
  if (value instanceof ValueMap) return value.entries.size;
  if (value instanceof MutableList) return value.items.length;
  return value instanceof IntegerRange ? value.size : typeof value === "string" ? value.length : args.list(0).length;
}

export function mapIn(args: Arguments, i: number): ValueMap {
  const value = args.values[i];
  return value instanceof ValueMap ? value : args.need(i, "a map");
}

/** The changes that the later arguments ask for: an index and a value, or a map of them. */
export function changesIn(args: Arguments): (readonly [Value, Value])[] {
  return args.has(2) ? [[args.values[1], args.values[2]]] : [...mapIn(args, 1).entries.values()];
}

function updated(args: Arguments): Value {
  const { engine } = args;
  const [target] = args.values;
  if (target instanceof ValueMap) return mapOf([...target.entries.values(), ...changesIn(args)].flat(), engine);
  if (target instanceof CellArray) return target.updated(changesIn(args), engine);
  if (typeof target === "string") {
    let text = target;
    for (const [index, given] of changesIn(args)) {
      const cell = settled(given, engine);
      const at = index instanceof Coordinate ? cellIndex(text, index) : placeIn(index, text.length, engine);
      if (at < 0) args.refuse(1, `${formatValue(index, engine)} is off the board`);
      text = put(
        text,
        at,
        typeof cell === "string" && cell.length === 1 ? cell : args.refuse(2, "a cell is one character in quotes"),
      );
    }
    return text;
  }
  const items = [...args.list(0)];
  engine.budget.tick(items.length >> 3);
  for (const [index, value] of changesIn(args)) items[placeIn(index, items.length, engine)] = value;
  return items;
}

function nonEmpty(args: Arguments): readonly Value[] {
  const items = viewOf(args);
  return items.length > 0 ? items : args.refuse(0, "this list is empty");
}

export function sortedWith(args: Arguments, items: readonly Value[]): Value[] {
  const comparator = args.function(1);
  return items.toSorted((a, b) => {
    const sign = numberIn(comparator.call([a, b]), args.engine);
    return sign === undefined
      ? args.refuse(1, "this function must give a number, below 0 if its first argument comes first")
      : compareNumbers(sign, 0);
  });
}

export function groupedIn(args: Arguments): Value[][] {
  const [items, size] = [args.list(0), args.count(1, 1)];
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

function sum({ engine, dialect }: Arguments, items: readonly Value[]): Value {
  if (items.length === 0) return 0;
  const total = (dialect === "cgtlab" ? formSum : sumOf)(items, engine);
  return dialect === "cgtlab" || hasPosition(total) ? total : evaluated(total, engine);
}

const entries = (args: Arguments): (readonly [Value, Value])[] => entriesOf(mapIn(args, 0), args.engine);
const keysOf = (args: Arguments, i: number): Map<ValueKey, Value> => setOf(args.list(i), args.engine).members;

export const LISTS: readonly Builtin[] = [
  fn("range(first, last, step?)", "the integers first..last..step", "toList(1..10..3)", (args) => {
    const [first, last, step] = [0, 1, 2].map((i) => (args.has(i) ? args.count(i, -Infinity) : 1));
    return step === 0 ? args.refuse(2, "a range's step must not be 0") : new IntegerRange(first, last, step);
  }),
  fn("size(list)", "how many items a list has", "(leftOptions(*5))", sizeOf),
  fn(
    "isEmpty(list)",
    "whether it has none",
    "([])",
    (args) => (args.values[0] instanceof Graph ? args.values[0].size : sizeOf(args)) === 0,
  ),
  fn("sum(list)", "the sum of a list of games", "([1, ^, *])", (args) => sum(args, args.list(0))),
  fn("contains(list, x)", "whether x is among the items", "([1/2, ^], {0|1})", (args) => {
    const [within, wanted] = args.values;
    return within instanceof ValueSet ? within.members.has(keyOfValue(wanted, args.engine)) : indexOf(args) > 0;
  }),
  fn("indexOf(list, x)", "where x first is, or else 0", "([7, 5, 3], 3)", indexOf),
  fn("apply(list, f)", "f of each item", "(1..4, n -> n * n)", (args) => {
    const f = args.function(1);
    const results = args.list(0).map((item) => f.call([item]));
    return args.values[0] instanceof ValueSet ? setOf(results, args.engine) : results;
  }),
  fn("forEach(list, f)", "calls f on each item, and gives Nothing", "([], print)", (args) => {
    for (const item of args.list(0)) args.function(1).call([item]);
    return null;
  }),
  fn("filter(list, test)", "the items that pass", "(1..12, n -> n % 3 == 0)", (args) =>
    like(args, args.list(0).filter(predicate(args, 1))),
  ),
  fn(
    "count(list, test)",
    "how many items pass; of a board, how many cells hold one of these characters",
    '(clobber("xox|ox."), "x")',
    (args) => {
      const [, test] = args.values;
      if (typeof test !== "string" || isCollection(args.values[0]))
        return args.list(0).filter(predicate(args, 1)).length;
      const board = args.read(0, boardOf);
      return [...new Set(test)].reduce((total, cell) => total + countOf(board, cell), 0);
    },
  ),
  fn(
    "exists(list, test)",
    "whether some item passes",
    "(1..6, n -> Tiny(n) > ^)",
    (args) => firstWith(args, predicate(args, 1)) !== undefined,
  ),
  fn("forAll(list, test)", "whether every item passes", "(1..6, n -> Tiny(n) > 0)", (args) => {
    const test = predicate(args, 1);
    return firstWith(args, (item) => !test(item)) === undefined;
  }),
  fn(
    "find(list, test)",
    "the first item that passes, or Nothing",
    "(1..9, n -> n * ^ > *)",
    (args) => firstWith(args, predicate(args, 1)) ?? null,
  ),
  fn("head(list)", "the first item", "([4, 8])", (args) => nonEmpty(args)[0]),
  fn("last(list)", "the last item", "([4, 8])", (args) => nonEmpty(args).at(-1) as Value),
  fn("tail(list)", "all but the first", "([4, 8, 15])", (args) => like(args, nonEmpty(args).slice(1))),
  fn("take(list, n)", "the first n items", "(5..50, 3)", (args) => like(args, viewOf(args).slice(0, args.count(1)))),
  fn("sublist(list, first, last)", "the items from first to last", '("Clobber", 4, 6)', (args) => {
    const [list] = args.values;
    const [from, to] = [args.count(1, 1) - 1, args.count(2)];
    return typeof list === "string" ? list.slice(from, to) : viewOf(args).slice(from, to);
  }),
  treeFn("adjoin(list, x)", "with x added", "([5, 12], 13)", (args) => like(args, [...args.list(0), args.values[1]])),
  fn("concat(list, other)", "with the items of another added", "([5, 12], [13])", (args) =>
    like(args, [...args.list(0), ...args.list(1)]),
  ),
  fn("intersection(list, other)", "the items that the other has too", "({1, 2, 3}, 2..5)", (args) => {
    const others = keysOf(args, 1);
    return like(
      args,
      args.list(0).filter((item) => others.has(keyOfValue(item, args.engine))),
    );
  }),
  fn("without(list, other)", "the items that the other lacks", "(1..5, [2, 3])", (args) => {
    const others = keysOf(args, 1);
    return like(
      args,
      args.list(0).filter((item) => !others.has(keyOfValue(item, args.engine))),
    );
  }),
  treeFn(
    "updated(list, index, x?)",
    "with one item or cell changed, or with those that a map lists",
    '("..|..", (2, 1), "x")',
    updated,
  ),
  fn("replaced(list, map)", "with each item that is a key changed to its value", "({1, 2}, {2 => 5})", (args) =>
    like(
      args,
      args.list(0).map((item) => (mapIn(args, 1).entries.get(keyOfValue(item, args.engine)) ?? [item, item])[1]),
    ),
  ),
  fn("distinct(list)", "without repeats", "([3, 3, 1, 3])", (args) => [...keysOf(args, 0).values()]),
  fn("sorted(list)", "numbers by size, games by simplicity, lists item by item", "([*, 1, 1/3])", (args) =>
    args.list(0).toSorted((a, b) => order(a, b, args.engine)),
  ),
  fn("sortedWith(list, compare)", "in the order of a function of two items", "(1..3, (a, b) -> b - a)", (args) =>
    sortedWith(args, args.list(0)),
  ),
  fn("reversed(list)", "back to front; of a map, from values to keys", '("xoo")', (args) =>
    args.values[0] instanceof ValueMap
      ? mapOf(
          entries(args).flatMap(([key, value]) => [value, key]),
          args.engine,
        )
      : like(args, args.list(0).toReversed()),
  ),
  fn("flattened(list)", "with the items of each inner list in its place", "([[1, 2], [3]])", (args) =>
    like(
      args,
      args.list(0).flatMap((item) => (isCollection(item) ? listOf(item, args.engine) : [item])),
    ),
  ),
  fn("grouped(list, n)", "in lists of n", "(1..5, 2)", groupedIn),
  fn("toList(list)", "the items as a list", "({3, 1})", (args) => args.list(0)),
  fn("toSet(list)", "the items as a set", "([3, 1, 3])", (args) => setOf(args.list(0), args.engine)),
  fn("keys(map)", "the set of its keys", "({2 => 7})", (args) =>
    setOf(
      entries(args).map(([key]) => key),
      args.engine,
    ),
  ),
  fn("values(map)", "the set of its values", "({2 => 7})", (args) =>
    setOf(
      entries(args).map(([, value]) => value),
      args.engine,
    ),
  ),
  fn("entries(map)", "each key with its value", "({2 => 7})", entries),
  fn("containsKey(map, key)", "whether it has this key", "({2 => 7}, 2)", (args) =>
    mapIn(args, 0).entries.has(keyOfValue(args.values[1], args.engine)),
  ),
];
