// A line that begins with a sign may have been meant to go on with the line above. Scripts, cells and batches share
// this rule, so that the same lines are refused in each.

import type { Token } from "./tokens.ts";
import type { Expression } from "./tree.ts";

export interface LineStart {
  /** The line's tokens. */
  readonly tokens: Iterable<Token>;
  /** The statement above, unless there is none or a semicolon has closed it. */
  readonly above?: Expression;
  /** Whether the statements are a block's, which shows none of their values. */
  readonly inBlock?: boolean;
}

/** Whether a statement ends in an expression, of which a term on the next line could be part. */
function isOpenEnded(node: Expression): boolean {
  if (node.kind === "assignment") return node.value.kind === "if" || isOpenEnded(node.value);
  if (node.kind === "function") return node.body.kind !== "block";
  return node.kind === "loop" ? node.into !== undefined : node.kind !== "ruleset" && node.kind !== "if";
}

/**
 * Why a line cannot be a statement of its own, if it cannot. A minus is a value's own sign if it touches the value,
 * and either follows another value that is shown, or the line uses what the statement above has defined.
 */
export function leadingSignFault({ tokens, above, inBlock }: LineStart, toContinue: string): string | undefined {
  const [sign, first, ...rest] = tokens;
  const lead = `a line that begins with ${sign.text} could go on with the one above, or stand alone`;
  if (sign.text === "+") return `${lead}; to go on, ${toContinue}; to stand alone, drop the +`;
  if (sign.text !== "-" || !above || !first) return undefined;
  const used = above.kind === "assignment" && [first, ...rest].some(({ text }) => text.split("[")[0] === above.name);
  const listed = above.kind !== "assignment" && !inBlock;
  if (first.after === "nothing" && (used || listed || !isOpenEnded(above))) return undefined;
  return `${lead}; to go on, ${toContinue}; to stand alone, end the line above with a semicolon`;
}
