// Where variables live. A global has a cell in its context. Any other has a slot in a frame, found when its code is compiled.

import type { Cell } from "../context.ts";
import type { Value } from "../values/value.ts";

/** The slots of one call of a function. Slot 0 holds the frame around it. */
export type Frame = unknown[];

export type Code = (frame: Frame) => Value;

export interface Local {
  readonly slot: number;
  readonly owner: Scope;
  /** Whether any code reads it, and whether a function within its own does. */
  read?: boolean;
  captured?: boolean;
  /** Whether such a function has read it for a result that is kept, which a change then voids. */
  recorded?: boolean;
  /** Whether a ruleset or a remembering function reads it directly, so that this holds for any change. */
  remembered?: boolean;
  /** Whether it only ever counts: it runs over a range, or its type is a number's. */
  counts?: boolean;
  /** The global of the same name, which is meant instead if it exists and the function never reads this one. */
  global?: Cell;
}

export type FunctionRole = "lambda" | "function" | "remembering" | "clause";
type Role = FunctionRole | "program" | "pass" | "block";

/**
 * The names that a stretch of code can see. A program and a function have a frame. So has each pass of a loop whose
 * body makes functions, since these must keep that pass's values. A block uses the frame around it.
 */
export class Scope {
  /** How many slots its frame needs so far. */
  size = 1;
  /** The jumps that leave it, which its code must catch. */
  readonly jumps = new Set<string>();
  /** The globals that it has read, if it is a function. */
  readonly globalsRead = new Set<string>();
  private readonly locals = new Map<string, Local>();

  constructor(
    readonly role: Role,
    readonly parent?: Scope,
    readonly isLoop = false,
  ) {}

  /** The nearest scope that has a frame. */
  get owner(): Scope {
    return this.role === "block" && this.parent ? this.parent.owner : this;
  }

  /** The nearest function, if there is one. */
  get function(): Scope | undefined {
    return ["program", "pass", "block"].includes(this.role) ? this.parent?.function : this;
  }

  /** Whether its code may run many times. */
  get repeats(): boolean {
    return this.isLoop || this.function === this || this.parent?.repeats === true;
  }

  get inRuleset(): boolean {
    return this.role === "clause" || this.parent?.inRuleset === true;
  }

  /** The nearest loop within this function. */
  get loop(): Scope | undefined {
    return this.isLoop ? this : this.function === this ? undefined : this.parent?.loop;
  }

  declare(name: string): Local {
    const local = this.locals.get(name) ?? { slot: this.owner.size++, owner: this.owner };
    this.locals.set(name, local);
    return local;
  }

  find(name: string): Local | undefined {
    const own = this.locals.get(name);
    const local = own ?? this.parent?.find(name);
    if (local && !own && (this.role === "remembering" || this.role === "clause")) local.remembered = true;
    return local;
  }

  /** How many frames out a local lies. */
  distance({ owner }: Local): number {
    let hops = 0;
    for (let scope = this.owner; scope !== owner && scope.parent; scope = scope.parent.owner) hops++;
    return hops;
  }
}

export function frameAt(frame: Frame, hops: number): Frame {
  let found = frame;
  for (let i = 0; i < hops; i++) found = found[0] as Frame;
  return found;
}

export function newFrame(parent: Frame | undefined, size: number): Frame {
  const frame: Frame = [parent];
  for (let i = 1; i < size; i++) frame.push(undefined);
  return frame;
}
