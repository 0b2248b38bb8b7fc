// Calling a built-in function on some values.

import { InputError } from "../../base/errors.ts";
import { Opaque } from "../../base/opaque.ts";
import { Rational } from "../../base/rational.ts";
import { counted, quote } from "../../base/text.ts";
import { Game } from "../../short/game.ts";
import type { Context } from "../context.ts";
import { Arguments, type Builtin, type Result, signatureOf } from "../library/builtin.ts";
import { methodsNamed } from "../library/kinds.ts";
import type { Dialect, Site } from "../syntax/tree.ts";
import { evaluated, NotShortError } from "../values/games.ts";
import { fromBigInt, fromRational } from "../values/numbers.ts";
import { type Callable, Fields } from "../values/structures.ts";
import { Form, fromGame, hasPosition, OutcomeClass, settled, type Value } from "../values/value.ts";

/** Puts arguments that were given by name in their places. One that was left out is undefined. */
export function arranged(
  callee: string,
  parameters: readonly string[],
  args: readonly Value[],
  names: readonly string[],
): (Value | undefined)[] {
  const values: (Value | undefined)[] = args.slice(0, args.length - names.length);
  for (const [i, name] of names.entries()) {
    const at = parameters.findIndex((parameter) => parameter.replace(/[?…]$/, "").toLowerCase() === name.toLowerCase());
    if (at < 0) throw new InputError(`${callee} has no parameter ${quote(name)}`);
    if (values[at] !== undefined) throw new InputError(`${callee} was given ${name} twice`);
    values[at] = args[args.length - names.length + i];
  }
  return Array.from(values);
}

/** A built-in function's result in the interpreter's form. */
function fromResult(result: Result): Value {
  if (typeof result !== "object") return typeof result === "bigint" ? fromBigInt(result) : result;
  return result instanceof Game ? fromGame(result) : result instanceof Rational ? fromRational(result) : result;
}

/** What calls `call`, the code of a built-in function. `sites` are where its arguments were written. */
export function invoker(
  context: Context,
  builtin: Builtin,
  call: (args: Arguments) => Result,
  dialect: Dialect,
  sites: readonly Site[] = [],
): Callable["call"] {
  const { name, parameters, takesTrees } = builtin;
  const least = parameters.filter((parameter) => !/[?…]$/.test(parameter)).length;
  const most = parameters.at(-1)?.endsWith("…") ? Infinity : parameters.length;
  const field = name.replace("game.", "").toLowerCase();
  const methods = methodsNamed(field);

  const dispatch = (given: readonly Value[], names?: readonly string[]): Value => {
    let values = given;
    let opaque = false;
    for (let i = 0; i < given.length; i++) {
      const value = given[i];
      if (!(value instanceof Opaque)) continue;
      opaque = true;
      if (!takesTrees && (value instanceof Form || value instanceof OutcomeClass))
        values = values.with(i, settled(value, context.engine));
    }
    const args = new Arguments(context, dialect, values, given, names ? [] : sites);
    if (!opaque) return fromResult(call(args));
    const [first] = values;
    if (first instanceof Fields && values.length === 1 && Object.hasOwn(first.fields, field))
      return first.fields[field];
    const own = methods.length > 0 ? methods.find(({ is }) => values.some(is)) : undefined;
    return fromResult((own?.call ?? call)(args));
  };

  return (args, names) => {
    const values = (names ? arranged(name, parameters, args, names) : args) as readonly Value[];
    if (
      values.length < least ||
      values.length > most ||
      (names && values.slice(0, least).some((each) => each === undefined))
    ) {
      throw new InputError(`${signatureOf(builtin)} was given ${counted(args.length, "argument")}`);
    }
    context.engine.budget.tick(2);
    if (methods.length === 0) return dispatch(values, names);
    try {
      return dispatch(values, names);
    } catch (error) {
      if (!(error instanceof NotShortError && values.some(hasPosition))) throw error;
    }
    // The function may have a meaning for the loopy value that the position has proved to have.
    return dispatch(
      values.map((value) => value && evaluated(value, context.engine)),
      names,
    );
  };
}
