// Operands in CGSuite's dialect, where a star or a caret after an operand is a product or a power.

import { braces, postfix, primary } from "./operands.ts";
import type { Parser } from "./parser.ts";
import type { Token } from "./tokens.ts";
import { builtinCall, type Expression, refuse } from "./tree.ts";

/** Whether the next token begins what a star or an arrow applies to. In `* Heat 2`, the name is an infix method. */
function startsCount(p: Parser): boolean {
  const starts = (token: Token): boolean => /^(name|number|string)$/.test(token.kind) || /^[({['"]$/.test(token.text);
  if (!starts(p.next)) return false;
  const following = p.peek(1);
  return p.next.kind !== "name" || following.after === "nothing" || !(starts(following) || following.text === "^^");
}

function arrowsAndStar(p: Parser): Expression {
  const token = p.next;
  const { text, line, column } = token;
  const items: Expression[] = [];
  if (/^(\^+|v+)$/.test(text)) {
    p.advance();
    const ups = BigInt(text[0] === "v" ? -text.length : text.length);
    const unit: Expression = { kind: "infinitesimal", ups, nimber: 0n, line, column };
    items.push(text.length === 1 && startsCount(p) ? builtinCall("times", [primary(p), unit], token) : unit);
  } else if (token.kind === "power") items.push(primary(p));
  if (p.take("*")) {
    const star: Expression = { kind: "infinitesimal", ups: 0n, nimber: 1n, line, column };
    items.push(startsCount(p) ? builtinCall("nimber", [primary(p)], token) : star);
  }
  if (items.length > 0) return items.length === 1 ? items[0] : { kind: "sum", items, line, column };
  if (!p.take("'")) return primary(p);
  const form = p.next.text === "{" ? braces(p) : p.unexpected("a form");
  p.close("'", token);
  return form.kind === "form" ? { ...form, literal: true } : refuse("quotes hold a form, as in '{*|*}'", token);
}

export function cgsuiteOperand(p: Parser): Expression {
  const { depth } = p;
  const { text, line, column } = p.next;
  let node: Expression;
  if (p.take("-") || p.take("+") || p.take("+-")) {
    p.descend();
    const operand = cgsuiteOperand(p);
    if (text === "+-") node = { kind: "switch", items: [operand], line, column };
    else node = text === "-" ? { kind: "negative", operand, line, column } : operand;
  } else {
    node = postfix(p, arrowsAndStar(p));
    if (p.next.text === "^") {
      const { line, column } = p.advance();
      p.descend();
      node = { kind: "binary", operator: "**", a: node, b: cgsuiteOperand(p), line, column };
    }
  }
  p.depth = depth;
  return node;
}
