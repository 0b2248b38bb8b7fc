// What the parser must know before it gets there, found in one pass over the tokens.

import { InputError } from "../../base/errors.ts";
import type { Lexer, Token } from "./tokens.ts";

export interface Outline {
  /** The variables of each comprehension, by the offset of its first token. */
  readonly comprehensions: ReadonlyMap<number, readonly string[]>;
  /** The names that the outermost statements assign. */
  readonly globals: ReadonlySet<string>;
  /** Whether an `end` is still awaited when the text stops. */
  readonly unclosed: boolean;
}

export const NO_OUTLINE: Outline = { comprehensions: new Map(), globals: new Set(), unclosed: false };

/** Something open. A loop is `clauses` up to its `do` or `yield`, and then a `block`. */
interface Open {
  kind: "brackets" | "clauses" | "block";
  /** In brackets, the offset of the present item. */
  item: number;
}

const endsOperand = ({ kind, text }: Token): boolean =>
  kind === "keyword" ? text === "end" : kind === "symbol" ? /^[)\]}]$/.test(text) : kind !== "bars" && kind !== "tiny";

/** A text with a fault is outlined as far as it can be, since it is the parser that reports faults, in their order. */
export function outline(lexer: Lexer): Outline {
  const comprehensions = new Map<number, string[]>();
  const globals = new Set<string>();
  const open: Open[] = [];
  /** Where names go, between a comprehension's `for` and its `in`, `from` or `:=`. */
  let variables: string[] | undefined;

  function keyword({ text }: Token, previous: Token): void {
    const top = open.at(-1);
    if ((text === "for" || text === "while") && top && top.kind !== "block" && endsOperand(previous)) {
      if (text === "while" || top.kind === "clauses") return;
      variables = comprehensions.get(top.item) ?? [];
      comprehensions.set(top.item, variables);
    } else if (text === "for" || text === "while") open.push({ kind: "clauses", item: 0 });
    else if (text === "if" || text === "begin" || text === "ruleset") open.push({ kind: "block", item: 0 });
    else if ((text === "do" || text === "yield") && top?.kind === "clauses") top.kind = "block";
    else if (text === "end" && top?.kind === "block") open.pop();
  }

  try {
    let next = lexer.next();
    for (let [previous, token] = [next, next]; next.kind !== "end"; previous = token) {
      [token, next] = [next, lexer.next()];
      const { kind, text } = token;
      if (kind === "keyword" || text === ":=") variables = undefined;
      if (kind === "name") {
        variables?.push(text);
        const assigns = next.text === ":=" && !/^(->|:=)$/.test(previous.text);
        if (previous.text === "ruleset" ? open.length === 1 : open.length === 0) {
          if (assigns || /^(def|var|ruleset)$/.test(previous.text)) globals.add(text);
        }
      } else if (kind === "keyword") {
        // Before an arrow, only `end` is no argument's name.
        if (next.text !== "=>" || text === "end") keyword(token, previous);
      } else if (/^[([{]$/.test(text)) open.push({ kind: "brackets", item: next.at });
      else if (/^[)\]}]$/.test(text)) open.pop();
      else if (text === "," && open.length > 0) open[open.length - 1].item = next.at;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return { comprehensions, globals, unclosed: open.some(({ kind }) => kind !== "brackets") };
}
