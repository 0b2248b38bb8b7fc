// Keys that tell apart whatever a function could tell apart. A set goes by values, but a position or a remembered result
// may depend on the tree of an argument, and on what a mutable one holds.

import type { Engine } from "../../short/engine.ts";
import { exactKey, serialOf } from "../../short/trees.ts";
import { Reckoned, treeIfAny } from "./forms.ts";
import { keyOfAll, keyOfKeys, keyOfValue } from "./kinds.ts";
import { mapped } from "./limits.ts";
import type { Numeric } from "./numbers.ts";
import { Container, MutableList, ValueMap, type ValueSet } from "./structures.ts";
import { numberMade } from "./sums.ts";
import { Form, isList, OutcomeClass, Sum, type Value, type ValueKey } from "./value.ts";

function contentsOf(container: Container<unknown>): Iterable<Value> {
  if (container instanceof MutableList) return container.items;
  return container instanceof ValueMap ? container.entries.values() : (container as ValueSet).members.values();
}

/** The total of a sum of numbers, if it is a step that was taken `since` some time. */
export const countSince = (form: Form, since: number): Numeric | undefined =>
  form.stepAt >= since ? numberMade(form) : undefined;

/** A form for which `countOf` gives a number is keyed as that number. */
export function keyer(countOf: (form: Form) => Numeric | undefined): (value: Value, engine: Engine) => ValueKey {
  /** The mutable collections that are being keyed. */
  const open = new Set<Value>();

  function ofContainer(container: Container<unknown>, engine: Engine): string {
    if (open.has(container)) return `#${serialOf(container)}`;
    open.add(container);
    try {
      if (container.mutable) return `#${serialOf(container)}(${keyOfAll(contentsOf(container), engine, keyOf)})`;
      const keys = mapped([...contentsOf(container)], (item) => keyOf(item, engine), engine);
      return `${container instanceof ValueMap ? "<" : "{"}${keyOfKeys(keys, engine)}}`;
    } finally {
      open.delete(container);
    }
  }

  function ofForm(form: Form, engine: Engine): ValueKey {
    const number = countOf(form);
    if (number !== undefined) return keyOfValue(number, engine);
    if (form instanceof Reckoned && typeof form.plain === "number") return `?${form.plain}`;
    const tree = treeIfAny(form, engine);
    return `${form.doubt ? "?" : ""}f(${tree ? tree.map(exactKey).sort() : keyOfValue(form, engine)})`;
  }

  function keyOf(value: Value, engine: Engine): ValueKey {
    if (typeof value !== "object") return keyOfValue(value, engine);
    if (isList(value)) return `[${keyOfAll(value, engine, keyOf)}]`;
    if (value instanceof Sum) return `s(${value.parts.map(exactKey).sort()})`;
    if (value instanceof Form) return ofForm(value, engine);
    if (value instanceof OutcomeClass) return `o${value.name}`;
    if (value instanceof Container) return ofContainer(value, engine);
    return keyOfValue(value, engine);
  }

  return keyOf;
}

/** For an argument of a remembering function. */
export const keyOfArgument = keyer(() => undefined);

/** For an argument of a position, where every step is its total. */
export const keyOfCount = keyer((form) => countSince(form, 1));

/** A value with each step `since` some time, in it or in its lists, as its total. */
export function withCounts(value: Value, engine: Engine, since: number): Value {
  if (typeof value !== "object") return value;
  if (value instanceof Form) return countSince(value, since) ?? value;
  if (!isList(value) || value.every((item) => typeof item !== "object")) return value;
  const items = mapped(value, (item) => withCounts(item, engine, since), engine);
  return items.every((item, i) => item === value[i]) ? value : items;
}
