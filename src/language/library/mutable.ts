// Collections that change in place, for loops that would otherwise copy one on every pass.

import type { Engine } from "../../short/engine.ts";
import {
  copyOf,
  copyOfEntries,
  endsWith,
  order,
  placeIn,
  putEntry,
  setOf,
  staysInOrder,
} from "../values/collections.ts";
import { keyOfValue } from "../values/kinds.ts";
import { append, insert, mapped, sorted } from "../values/limits.ts";
import { Container, MutableList, ValueMap, ValueSet } from "../values/structures.ts";
import type { Value } from "../values/value.ts";
import { type Arguments, type Builtin, fn, metered, treeFn } from "./builtin.ts";
import { changesIn, mapIn, placeOfKey, sortedWith } from "./lists.ts";

function changing(signature: string, summary: string, example: string, change: (args: Arguments) => void): Builtin {
  return treeFn(signature, summary, example, (args) => {
    const [target] = args.values;
    if (!(target instanceof Container && target.mutable)) return args.need(0, "a mutable list, set or map");
    args.context.willChange(target);
    change(args);
    return null;
  });
}

/** The items of the first argument, to be changed. */
function itemsIn(args: Arguments): Value[] {
  const [list] = args.values;
  if (!(list instanceof MutableList)) return args.need(0, "a mutable list");
  list.reclaim((items) => copyOf(items, args.engine));
  return list.items;
}

function addMember(set: ValueSet, member: Value, engine: Engine): void {
  const { members, ends } = set;
  const key = keyOfValue(member, engine);
  const keepsEnds = ends && !members.has(key) && staysInOrder(key);
  set.ends = undefined;
  insert(members, key, member, engine);
  if (keepsEnds) set.ends = endsWith(ends, member, engine);
}

function addAll(args: Arguments, items: readonly Value[]): void {
  const { values, engine } = args;
  for (const item of items) {
    engine.budget.tick();
    if (values[0] instanceof ValueSet) addMember(values[0], item, engine);
    else append(itemsIn(args), item, engine);
  }
}

function removeAt(args: Arguments, at: number): void {
  const items = itemsIn(args);
  args.engine.budget.tick((items.length - at) >> 6);
  items.splice(at, 1);
}

function removeAll(args: Arguments, items: readonly Value[]): void {
  const { values, engine } = args;
  const [target] = values;
  for (const key of mapped(items, (item) => keyOfValue(item, engine), engine)) {
    if (target instanceof ValueSet) {
      if (target.ends?.includes(target.members.get(key) as Value)) target.ends = undefined;
      target.members.delete(key);
    } else if (target instanceof ValueMap) target.entries.delete(key);
    else {
      const at = placeOfKey(itemsIn(args), key, engine);
      if (at >= 0) removeAt(args, at);
    }
  }
}

function putAll(args: Arguments): void {
  for (const [key, value] of changesIn(args)) putEntry(mapIn(args, 0).entries, key, value, args.engine);
}

function reorder(args: Arguments, inOrder: readonly Value[]): void {
  const items = itemsIn(args);
  for (let i = 0; i < inOrder.length; i++) items[i] = inOrder[i];
}

const start = (args: Arguments): readonly Value[] => (args.has(0) ? args.list(0) : []);
const after = (steps: string): string => `c := mutableList([3, 1]); c.${steps}; c`;

export const MUTABLE: readonly Builtin[] = metered([
  fn(
    "mutableList(list?)",
    "a list that can change",
    "([3, 1])",
    (args) => new MutableList(copyOf(start(args), args.engine)),
  ),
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
    (args) => new ValueMap(args.has(0) ? copyOfEntries(mapIn(args, 0), args.engine) : new Map(), true),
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
    removeAt(args, placeIn(args.values[1], itemsIn(args).length, args.engine));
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
      sorted(itemsIn(args), (a, b) => order(a, b, args.engine), args.engine),
    ),
  ),
  changing("sortWith(c, compare)", "sorts it by a function", after("sortWith((a, b) -> b - a)"), (args) =>
    reorder(args, sortedWith(args, itemsIn(args))),
  ),
  changing("clear(c)", "empties it", after("clear()"), (args) => {
    const [target] = args.values;
    if (target instanceof ValueSet) target.ends = undefined;
    if (target instanceof MutableList) itemsIn(args).length = 0;
    else (target instanceof ValueSet ? target.members : mapIn(args, 0).entries).clear();
  }),
]);
