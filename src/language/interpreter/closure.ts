// The user's functions.

import { asLimit, atPlace, InputError, LimitError } from "../../base/errors.ts";
import { counted, grouped } from "../../base/text.ts";
import type { Engine } from "../../short/engine.ts";
import { serialOf } from "../../short/trees.ts";
import { type Expression, type NodeOf, type Parameter, placeOf } from "../syntax/tree.ts";
import { allocate, held, holding, release, step } from "../values/holdings.ts";
import { keyOfArgument, keyOfCount, withCounts } from "../values/keys.ts";
import { keyOfAll } from "../values/kinds.ts";
import { insert } from "../values/limits.ts";
import { Callable, recording } from "../values/structures.ts";
import { SLOT_BYTES } from "../values/survey.ts";
import { asType, isNumberType, typeNamed } from "../values/types.ts";
import type { Value, ValueKey } from "../values/value.ts";
import type { Compiler } from "./compiler.ts";
import { Jump } from "./control.ts";
import { arranged } from "./invoke.ts";
import { type Code, type Frame, type FunctionRole, newFrame, Scope } from "./scope.ts";

/** A function's code, which is the same for all the closures that are made of it. */
export interface Template {
  readonly parameters: readonly Parameter[];
  readonly fallbacks: readonly (Code | undefined)[];
  readonly scope: Scope;
  readonly body: Code;
}

/** How deep remembering functions recurse before they start afresh from there, and how many times in a row they may. */
const STRETCH = 60;
const MOST_STRETCHES = 50_000;
/** A closure, its list of parameters, and the frame that it keeps, but for the slots. */
const CLOSURE_BYTES = 240;

export function compileTemplate(
  compiler: Compiler,
  parameters: readonly Parameter[],
  node: Expression,
  outer: Scope,
  role: FunctionRole,
): Template {
  const scope = new Scope(role, outer);
  for (const { name, type } of parameters) {
    scope.declare(name).counts = role === "clause" || (type !== undefined && isNumberType(type));
    if (type !== undefined) atPlace(placeOf(node), () => typeNamed(type));
  }
  const fallbacks = parameters.map(({ fallback }) => fallback && compiler.code(fallback, scope));
  const code = compiler.code(node, scope);
  const catching: Code = (frame) => {
    try {
      return code(frame);
    } catch (thrown) {
      if (thrown instanceof Jump) return thrown.value;
      throw thrown;
    }
  };
  return { parameters, fallbacks, scope, body: scope.jumps.size > 0 ? catching : code };
}

const fallbackIn = (frame: Frame, fallback?: Code): Value | undefined =>
  fallback && holding(frame, () => fallback(frame));

/** A frame for a call, with each parameter checked or given its default. */
export function frameFor(
  { parameters, fallbacks, scope }: Template,
  callee: Callable,
  around: Frame,
  engine: Engine,
  args: readonly Value[],
  names?: readonly string[],
): Frame {
  const given = names ? arranged(callee.name, callee.parameters ?? [], args, names) : args;
  const frame = newFrame(around, scope.size);
  for (let i = 0; i < parameters.length; i++) {
    const { name, type } = parameters[i];
    const value = given[i] === undefined ? fallbackIn(frame, fallbacks[i]) : given[i];
    if (value === undefined || given.length > parameters.length) break;
    frame[i + 1] = type === undefined ? value : asType(value, type, name, engine);
  }
  if (given.length > parameters.length || frame[parameters.length] === undefined) {
    const signature = callee.name.endsWith(")") ? callee.name : `${callee.name}(${callee.parameters?.join(", ")})`;
    throw new InputError(`${signature} was given ${counted(args.length, "argument")}`);
  }
  return frame;
}

export class Closure extends Callable {
  override readonly parameters: readonly string[];

  constructor(
    public name: string,
    readonly compiler: Compiler,
    private readonly template: Template,
    private readonly around: Frame,
    override readonly text?: string,
  ) {
    super();
    this.parameters = template.parameters.map((parameter) => parameter.name);
    allocate(CLOSURE_BYTES + SLOT_BYTES * around.length, compiler.context.engine);
  }

  call(args: readonly Value[], names?: readonly string[]): Value {
    const { context } = this.compiler;
    step(context.engine);
    const frame = frameFor(this.template, this, this.around, context.engine, args, names);
    const height = held.push(frame) - 1;
    context.depth++;
    try {
      const result = this.template.body(frame);
      if (typeof result === "object" && result instanceof Callable)
        result.christen?.(this, frame.slice(1, this.parameters.length + 1) as Value[], frame);
      return result;
    } catch (error) {
      const limit = asLimit(error);
      if (limit === error || !(limit instanceof LimitError) || limit.limit !== "depth" || context.depth < 100)
        throw error;
      const advice = "if that is meant, and not endless, write remember def, which can go a million calls deep";
      throw new LimitError("depth", `${this.name} recurses too deeply; ${advice}`);
    } finally {
      context.depth--;
      release(height);
    }
  }
}

/** A call that was met at the depth limit. It is made first, and then the one that needed it is tried again. */
class Postponed {
  constructor(
    readonly callee: Remembering,
    readonly key: ValueKey,
    readonly args: readonly Value[],
    readonly names?: readonly string[],
  ) {}
}

/** A function that works out each result once. */
export class Remembering extends Closure {
  private static nesting = 0;
  private readonly known = new Map<ValueKey, Value>();
  private epoch = 0;
  private running = 0;

  /** For work that was cut off with no `finally` run. */
  static reset(): void {
    Remembering.nesting = recording.depth = 0;
    release(0);
  }

  override call(given: readonly Value[], names?: readonly string[]): Value {
    const { engine, epoch } = this.compiler.context;
    if (this.epoch !== epoch && !this.compiler.options.closed) this.known.clear();
    this.epoch = epoch;
    // A function that calls itself on n - k is counting, and must meet each number once.
    const [args, keyOf] =
      this.running > 0 ? [given.map((each) => withCounts(each, engine)), keyOfCount] : [given, keyOfArgument];
    const key = args.length === 1 && !names ? keyOf(args[0], engine) : `${names} ${keyOfAll(args, engine, keyOf)}`;
    const value = this.known.get(key);
    if (value !== undefined) return value;
    const call = new Postponed(this, key, args, names);
    if (Remembering.nesting >= STRETCH) throw call;
    return Remembering.nesting > 0 ? this.work(call) : holding(call, () => this.drive(call));
  }

  private work(call: Postponed): Value {
    const { key, args, names } = call;
    const { context } = this.compiler;
    const height = held.push(call) - 1;
    Remembering.nesting++;
    recording.depth++;
    this.running++;
    try {
      const value = super.call(args, names);
      insert(this.known, key, value, context.engine);
      return value;
    } finally {
      Remembering.nesting--;
      recording.depth--;
      this.running--;
      release(height);
    }
  }

  private drive(first: Postponed): Value {
    const waiting = [first];
    const waited = new Set<string>();
    held.push(waiting, waited);
    for (;;) {
      const call = waiting[waiting.length - 1];
      try {
        const value = call.callee.work(call);
        if (waiting.pop() === first) return value;
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown;
        const { callee, key } = thrown;
        if (waited.size === waited.add(`${serialOf(callee)} ${key}`).size) {
          throw new InputError(`${callee.name} needs its own result for the same arguments, so it would never end`);
        }
        if (waiting.push(thrown) > MOST_STRETCHES) {
          throw new LimitError("depth", `${callee.name} recurses over ${grouped(STRETCH * MOST_STRETCHES)} calls deep`);
        }
      }
    }
  }
}

export function compileFunction(compiler: Compiler, node: NodeOf<"function">, scope: Scope, variable?: string): Code {
  const role = node.remembers ? "remembering" : node.name === undefined ? "lambda" : "function";
  const template = compileTemplate(compiler, node.parameters, node.body, scope, role);
  const name = variable ?? `(${node.parameters.map((parameter) => parameter.name).join(", ")}) -> …`;
  if (variable !== undefined && !compiler.options.closed) compiler.context.ownNames.add(variable);
  const text = variable === undefined ? node.text : undefined;
  return (frame) => new (node.remembers ? Remembering : Closure)(name, compiler, template, frame, text);
}
