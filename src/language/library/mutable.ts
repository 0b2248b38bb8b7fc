// Collections that change in place, for loops that would otherwise copy one on every pass.

import { order, placeIn, setOf } from "../values/collections.ts";
import { keyOfValue } from "../values/kinds.ts";
import { checkLength } from "../values/limits.ts";
import { Container, MutableList, ValueMap, ValueSet } from "../values/structures.ts";
import type { Value } from "../values/value.ts";
import { type Arguments, type Builtin, fn, treeFn } from "./builtin.ts";
import { changesIn, mapIn, sortedWith } from "./lists.ts";

function changing(signature: string, summary: string, example: string, change: (args: Arguments) => void): Builtin {
  return treeFn(signature, summary, example, (args) => {
    const [target] = args.values;
    if (!(target instanceof Container && target.mutable)) return args.need(0, "a mutable list, set or map");
    args.context.willChange(target);
    change(args);
    return null;
  });
}

function itemsIn(args: Arguments): Value[] {
  return args.values[0] instanceof MutableList ? args.values[0].items : args.need(0, "a mutable list");
}

function addAll(args: Arguments, items: readonly Value[]): void {
  const { values, engine } = args;
  for (const item of items) {
    if (values[0] instanceof ValueSet) values[0].members.set(keyOfValue(item, engine), item);
    else if ((itemsIn(args).push(item) & 0xffff) === 0) checkLength(itemsIn(args).length, engine);
  }
}

function removeAll(args: Arguments, items: readonly Value[]): void {
  const { values, engine } = args;
  for (const key of items.map((item) => keyOfValue(item, engine))) {
    if (values[0] instanceof ValueSet) values[0].members.delete(key);
    else if (values[0] instanceof ValueMap) values[0].entries.delete(key);
    else {
      const at = itemsIn(args).findIndex((item) => keyOfValue(item, engine) === key);
      if (at >= 0) itemsIn(args).splice(at, 1);
    }
  }
}

function putAll(args: Arguments): void {
  for (const entry of changesIn(args)) mapIn(args, 0).entries.set(keyOfValue(entry[0], args.engine), entry);
}

function reorder(args: Arguments, sorted: readonly Value[]): void {
  for (const [i, item] of sorted.entries()) itemsIn(args)[i] = item;
}

const start = (args: Arguments): readonly Value[] => (args.has(0) ? args.list(0) : []);
const after = (steps: string): string => `c := mutableList([3, 1]); c.${steps}; c`;

export const MUTABLE: readonly Builtin[] = [
  fn("mutableList(list?)", "a list that can change", "([3, 1])", (args) => new MutableList([...start(args)])),
  fn(
    "mutableSet(list?)",
    "a set that can change",
    "([3, 1])",
    (args) => new ValueSet(setOf(start(args), args.engine).members, true),
  ),
  fn(
    "mutableMap(map?)",
    "a map that can change",
    "({3 => 1})",
    (args) => new ValueMap(new Map(args.has(0) ? mapIn(args, 0).entries : []), true),
  ),
  changing("add(c, x)", "adds an item", after("add(4)"), (args) => addAll(args, [args.values[1]])),
  changing("addAll(c, list)", "adds each item", after("addAll(4..5)"), (args) => addAll(args, args.list(1))),
  changing("remove(c, x)", "removes an item, or a map's key", after("remove(3)"), (args) =>
    removeAll(args, [args.values[1]]),
  ),
  changing("removeAll(c, list)", "removes each item once", after("removeAll([3])"), (args) =>
    removeAll(args, args.list(1)),
  ),
  changing("removeAt(c, index)", "removes the item at an index", after("removeAt(2)"), (args) => {
    itemsIn(args).splice(placeIn(args.values[1], itemsIn(args).length, args.engine), 1);
  }),
  changing(
    "put(c, key, x?)",
    "sets a key's value, or those that a map lists",
    "c := mutableMap(); c.put(3, *); c",
    putAll,
  ),
  changing("sort(c)", "sorts a list", after("sort()"), (args) =>
    reorder(
      args,
      itemsIn(args).toSorted((a, b) => order(a, b, args.engine)),
    ),
  ),
  changing("sortWith(c, compare)", "sorts it by a function", after("sortWith((a, b) -> b - a)"), (args) =>
    reorder(args, sortedWith(args, itemsIn(args))),
  ),
  changing("clear(c)", "empties it", after("clear()"), (args) => {
    const [target] = args.values;
    if (target instanceof MutableList) target.items.length = 0;
    else (target instanceof ValueSet ? target.members : mapIn(args, 0).entries).clear();
  }),
];
