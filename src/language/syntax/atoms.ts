// The pieces of our own dialect that may stand side by side: 1/2, ^*2, +-1, +_2, and what both dialects write alike.

import { bracketedItems, numberOf, primary } from "./operands.ts";
import type { Parser } from "./parser.ts";
import { isCount, isInfinitesimal, isStar, rightAt } from "./star-or-caret.ts";
import { builtinCall, type Expression, refuse } from "./tree.ts";

const count = (p: Parser): bigint | undefined => (isCount(p.next) ? BigInt(p.advance().text) : undefined);

/** Ups or downs, a star, or both. */
function infinitesimal(p: Parser): Expression {
  const token = p.next;
  const { kind, text, line, column } = token;
  if (kind === "name" || text[0] === "v") p.scopes.readAsDown(kind === "name" ? text : "v", token);
  if (kind === "power") return primary(p);
  p.advance();
  if (isStar(token)) {
    const named = p.next.after === "nothing" && rightAt(p, 0) === "operand";
    if (named && p.next.text !== "{" && /^(name|symbol|power)$/.test(p.next.kind)) {
      return builtinCall("nimber", [atom(p)], token);
    }
    return { kind: "infinitesimal", ups: 0n, nimber: count(p) ?? 1n, line, column };
  }
  const size = /\d/.test(text)
    ? BigInt(text.slice(1))
    : ((text.length === 1 ? count(p) : undefined) ?? BigInt(text.length));
  let nimber = 0n;
  // In ^*n the star could be a product's, so it is left for the caller to judge.
  if (isStar(p.next) && p.next.after === "nothing" && !(p.peek(1).after === "nothing" && rightAt(p, 1) === "operand")) {
    p.advance();
    nimber = count(p) ?? 1n;
  }
  return { kind: "infinitesimal", ups: /^[v↓]/.test(text) ? -size : size, nimber, line, column };
}

/** The token v[2] or v<2>, where v is a variable. */
function itemOfV(p: Parser): Expression {
  const token = p.advance();
  const { text, line, column } = token;
  if (text[1] === "<")
    refuse(`v is a variable here, so for the game write ↓${text.slice(1)} or -^${text.slice(1)}`, token);
  const index = { ...token, text: text.slice(2, -1), column: column + 2 };
  const b: Expression =
    index.text === "on"
      ? { kind: "name", name: "on", line, column: index.column }
      : { kind: "number", value: numberOf(index), line, column: index.column };
  return { kind: "index", a: { kind: "name", name: "v", line, column }, b, line, column: column + 1 };
}

/** What follows ±, or a tiny's sign. Braces without a bar only group. */
function subscript(p: Parser): Expression[] {
  if (p.next.text === "(") return bracketedItems(p);
  p.descend();
  const inside = atom(p);
  p.depth--;
  return inside.kind === "set" ? [...inside.items] : [inside];
}

export function atom(p: Parser): Expression {
  const token = p.next;
  const { kind, text, line, column } = token;
  if (p.take("+-")) return { kind: "switch", items: subscript(p), line, column };
  if (text === "-" && p.peek(1).kind === "number") {
    p.advance();
    return { kind: "number", value: numberOf(p.advance()).negate(), line, column };
  }
  if (kind === "tiny") return builtinCall(p.advance().text === "⧾" ? "tiny" : "miny", subscript(p), token);
  if (isInfinitesimal(p, token)) return infinitesimal(p);
  return kind === "power" ? itemOfV(p) : primary(p);
}
