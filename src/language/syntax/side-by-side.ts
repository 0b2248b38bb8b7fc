// Operands in cgtlab's own dialect. Games stand side by side, and are added, only as values are written: 1/2^*2, 3Tiny(1).

import { atom } from "./atoms.ts";
import { argumentList, indexed, numberOf, postfix } from "./operands.ts";
import { control } from "./parse.ts";
import { type Parser, UnclearError } from "./parser.ts";
import { isCount, isStar, type Left, readingOf, rightAt } from "./star-or-caret.ts";
import type { Token } from "./tokens.ts";
import type { Expression } from "./tree.ts";
import { gameOrArithmetic, refuseBesideFactor, refuseNeighbour, refuseSign } from "./unclear.ts";

/** Whether an operand follows a sign of multiplication, division or a power, and if so, whether it touches the sign. */
type Role = "term" | "factor" | "touching factor";

const ARITHMETIC = new Set(["*", "∗", "·", "/", "%", "**", "^"]);
/** Nodes whose value could be a function, so that brackets after them may hold arguments. */
const CALLABLE = new Set(["name", "call", "apply", "index", "function", "if", "block", "assignment"]);

/** The role of the operand that follows the operator just taken. */
export function factorRole({ previous, next }: Parser): Role {
  const touches = previous.text !== "·" && previous.after === "nothing" && next.after === "nothing";
  return touches ? "touching factor" : "factor";
}

/** What the atom just read, which began at `first`, is to a sign after it. */
function leftOf(p: Parser, first: Token, node: Expression): Left {
  if (first.text === "(") return "value";
  if (node.kind === "number" || node.kind === "form") return node.kind;
  if (node.kind === "switch") return p.previous.kind === "number" ? "switch" : "game";
  if (node.kind === "infinitesimal") return node.nimber === 0n && !isStar(first) ? "arrows" : "game";
  if (first.kind === "power" && node.kind !== "index") return "arrows";
  return first.kind === "tiny" || isStar(first) ? "game" : "value";
}

/** Whether arithmetic goes on after a game such as 2*3. */
function multipliesOn(p: Parser): boolean {
  if (!ARITHMETIC.has(p.next.text) || p.startsLine()) return false;
  return p.next.kind === "symbol" || readingOf(p, "game") !== "game";
}

/** Whether a game that is added to the operand comes next. What could be that, or a factor, is refused. */
function startsNeighbour(p: Parser, start: Token, left: Left, role: Role): boolean {
  const { kind, text, column } = p.next;
  if (kind === "bars" || kind === "keyword" || kind === "end") return false;
  if (kind === "symbol" && text !== "(" && text !== "{" && text !== "[") return false;
  if (p.startsLine()) {
    const goesOn = isStar(p.next) && column > p.surroundings.indent;
    if (goesOn && p.peek(1).after === "nothing" && rightAt(p, 1) !== "nothing") refuseSign(p, start);
    return false;
  }
  if (isStar(p.next) || text === "^") {
    const reading = readingOf(p, role === "touching factor" && left === "number" ? "value" : left);
    if (reading === "unclear") refuseSign(p, start);
    if (reading === "operator") return false;
  } else if (kind !== "tiny") {
    const right = rightAt(p, 0);
    if (right === "nothing") return false;
    const stands = right === "infinitesimal" || (right === "suffix" && left !== "value");
    if (!stands && p.previous.text === "end") return false;
    if (!stands) refuseNeighbour(p, start);
  }
  if (role === "touching factor") refuseBesideFactor(p, start);
  return true;
}

/** `base`, which began at `start`, to the power that follows. A number's minus and numerator stay outside, as in -1/2^k. */
function power(p: Parser, base: Expression, start: Token): Expression {
  const [written, last] = [p.textFrom(start), p.previous];
  const sign = p.advance();
  const { line, column } = sign;
  const raised = (a: Expression): Expression => ({ kind: "binary", operator: "**", a, b, line, column });
  const isCaret = sign.text === "^";
  if (isCaret && p.next.text === "-" && p.peek(1).kind === "number" && p.peek(1).text.includes("/")) {
    const [above, below] = p.peek(1).text.split("/");
    throw new UnclearError(
      `write (${written}^-${above})/${below} to divide the power, or ${written}^(-${above}/${below})`,
      sign,
    );
  }
  p.descend();
  const inBraces = isCaret && p.next.text === "{";
  const exponent = sideBySide(p, factorRole(p));
  if (inBraces && exponent.kind === "form") {
    const form = p.textFrom(sign).slice(1).trim();
    throw new UnclearError(`a form is no exponent; for the sum, write ${written} + ^ + ${form}`, sign);
  }
  const b = inBraces && exponent.kind === "set" && exponent.items.length === 1 ? exponent.items[0] : exponent;
  if (base.kind !== "number" || last.kind !== "number") return raised(base);
  const parts = last.text.split("/").map((text) => text.trim());
  if (parts.length > 1 && (parts[0].includes(" ") || sign.after !== "nothing")) {
    const e = p.textFrom(sign).slice(sign.text.length).trim();
    const denominator = written.replace(/(?<=\d) (?=\d)/, start.text === "-" ? " - " : " + ");
    const spellings = `(${written}) ** ${e} to raise the fraction, or ${denominator} ** ${e} to raise its denominator`;
    throw new UnclearError(`write ${spellings}`, sign);
  }
  const [a, under] = parts.map((text): Expression => ({ ...base, value: numberOf({ ...last, text }) }));
  const size: Expression = under ? { kind: "binary", operator: "/", a, b: raised(under), line, column } : raised(a);
  return start.text === "-" ? { kind: "negative", operand: size, line: start.line, column: start.column } : size;
}

/** Atoms side by side, with their indices, calls and methods, and then a power. */
export function sideBySide(p: Parser, role: Role): Expression {
  p.take("+");
  const { depth, next: start } = p;
  const { text, line, column } = start;
  if (text === "-" && (p.peek(1).kind !== "number" || p.peek(2).text === "**")) {
    p.advance();
    p.descend();
    const operand = sideBySide(p, role);
    p.depth = depth;
    return { kind: "negative", operand, line, column };
  }
  const whole = (): Expression => (items.length === 1 ? items[0] : { kind: "sum", items, line, column });
  let items = [control(p) ?? atom(p)];
  let left = leftOf(p, start, items[0]);
  for (;;) {
    const { next, previous } = p;
    const last = items[items.length - 1];
    const follows = (next.text === "[" || next.text === "(") && previous.text !== "end" && !p.startsLine();
    if (next.text === "." && p.peek(1).kind !== "end") items = [postfix(p, whole())];
    else if (follows && next.text === "[") {
      p.descend();
      items[items.length - 1] = indexed(p, last);
    } else if (follows && left === "value" && CALLABLE.has(last.kind)) {
      p.descend();
      items[items.length - 1] = {
        kind: "apply",
        callee: last,
        ...argumentList(p),
        line: next.line,
        column: next.column,
      };
    } else if (startsNeighbour(p, start, left, role)) {
      const counted = (left === "number" || left === "switch") && ARITHMETIC.has(next.text) && isCount(p.peek(1));
      const neighbour = atom(p);
      if (counted && (role !== "term" || multipliesOn(p))) throw gameOrArithmetic(p, start, next, true);
      if (counted && p.scopes.current.repeats > 0) p.refuseOutsideForm(() => gameOrArithmetic(p, start, next, false));
      items.push(neighbour);
      left = leftOf(p, next, neighbour) === "arrows" ? "arrows" : "game";
      continue;
    } else break;
    if (next.text === ".") p.descend();
    left = "value";
  }
  const raises = p.next.text === "**" || (p.next.text === "^" && !p.startsLine());
  const node = raises ? power(p, whole(), start) : whole();
  p.depth = depth;
  return node;
}
