// Which names are bound where the parser stands. It must know, since `v`, `vv` and `v3` are downs everywhere else.

import { describePlace } from "../../base/errors.ts";
import type { Token } from "./tokens.ts";
import { placeOf, refuse } from "./tree.ts";

export const DOWN_WORD = /^v(?:v*|\d+)$/;

type Role = "program" | "function" | "loop" | "block";

interface Scope {
  readonly role: Role;
  readonly parent?: Scope;
  /** The offset at which it opens. */
  readonly start: number;
  readonly names: string[];
  /** How many functions and loops hold it, itself included. */
  readonly repeats: number;
  readonly inFunction: boolean;
}

export class Scopes {
  current: Scope = { role: "program", start: 0, names: [], repeats: 0, inFunction: false };
  /** How many open scopes bind each name. */
  private readonly bound = new Map<string, number>();
  /** Where each word was last read as a down in a function or a loop. */
  private readonly downs = new Map<string, Token>();

  constructor(
    private readonly isVariable: (name: string) => boolean,
    /** A function sees these variables, even if they are assigned further on. */
    private readonly globals: ReadonlySet<string>,
  ) {}

  has(name: string): boolean {
    return !!this.bound.get(name) || (this.current.inFunction && this.globals.has(name)) || this.isVariable(name);
  }

  /** Opens a scope, and returns the one to go back to. */
  enter(role: Role, { at }: Token): Scope {
    const parent = this.current;
    const repeats = parent.repeats + (role === "block" ? 0 : 1);
    this.current = {
      role,
      parent,
      start: at,
      names: [],
      repeats,
      inFunction: parent.inFunction || role === "function",
    };
    return parent;
  }

  backTo(outer: Scope): void {
    for (; this.current !== outer; this.current = this.current.parent ?? outer) {
      for (const name of this.current.names) this.bound.set(name, (this.bound.get(name) ?? 0) - 1);
    }
  }

  bind(name: string, scope: Scope = this.current): void {
    scope.names.push(name);
    this.bound.set(name, (this.bound.get(name) ?? 0) + 1);
  }

  readAsDown(word: string, token: Token): void {
    if (this.current.repeats > 0) this.downs.set(word, token);
  }

  /** A new variable belongs to the nearest function, or else to the program; one that is declared, to its block. */
  assign(token: Token, declares: boolean): void {
    const { text } = token;
    if (!declares && this.has(text)) return;
    let owner = this.current;
    while (!declares && owner.role !== "function" && owner.parent) owner = owner.parent;
    const down = this.downs.get(text);
    // A function or a loop may run that read after this assignment.
    if (down && down.at >= owner.start) {
      const mend = `assign ${text} before that, or rename the variable`;
      refuse(`${text} is a variable here, but was read as a down at ${describePlace(placeOf(down))}; ${mend}`, token);
    }
    this.bind(text, owner);
  }
}
