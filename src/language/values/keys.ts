// Keys that tell apart whatever a function could tell apart. A set goes by values, but a position or a remembered result
// may depend on the tree of an argument, and on what a mutable one holds.

import type { Engine } from "../../short/engine.ts";
import { exactKey, serialOf } from "../../short/trees.ts";
import { numberMade, treeIfAny } from "./forms.ts";
import { keyOfAll, keyOfKeys, keyOfValue } from "./kinds.ts";
import { mapped } from "./limits.ts";
import { Container, MutableList, ValueMap, type ValueSet } from "./structures.ts";
import { Form, isList, OutcomeClass, Sum, type Value, type ValueKey } from "./value.ts";

function contentsOf(container: Container<unknown>): Iterable<Value> {
  if (container instanceof MutableList) return container.items;
  return container instanceof ValueMap ? container.entries.values() : (container as ValueSet).members.values();
}

/** With `counts`, a sum of numbers is its total. `open` has the mutable collections that are being keyed. */
function keyer(counts: boolean): (value: Value, engine: Engine) => ValueKey {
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
    const number = counts ? numberMade(form) : undefined;
    if (number !== undefined) return keyOfValue(number, engine);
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
export const keyOfArgument = keyer(false);

/** For an argument of a position, or of a call that a remembering function makes: there `n - 1` is a number. */
export const keyOfCount = keyer(true);

/** A value with each sum of numbers, in it or in its lists, as the total. */
export function withCounts(value: Value, engine: Engine): Value {
  if (typeof value !== "object") return value;
  if (value instanceof Form) return numberMade(value) ?? value;
  if (!isList(value) || value.every((item) => typeof item !== "object")) return value;
  const items = mapped(value, (item) => withCounts(item, engine), engine);
  return items.every((item, i) => item === value[i]) ? value : items;
}
