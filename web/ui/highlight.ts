import type { Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { InputError } from "../../src/base/errors.ts";
import { DOWN_WORD } from "../../src/language/syntax/scopes.ts";
import { type Token, tokenise } from "../../src/language/syntax/tokens.ts";

/** Longer texts are left plain, so that typing in them stays quick. */
const MOST_CHARACTERS = 20_000;

/** The offset of a column that counts code points from 1. */
export function offsetOf(line: string, column: number): number {
  return [...line].slice(0, column - 1).join("").length;
}

/** The engine's own tokens, up to the first character that it refuses. */
export function tokensOf(line: string): Token[] {
  try {
    return tokenise(line);
  } catch (error) {
    const end = error instanceof InputError ? offsetOf(line, error.place.column ?? 1) : 0;
    return tokensOf(line.slice(0, Math.min(end, line.length - 1)));
  }
}

/** Text in which a word such as v may be bound. It is then left plain, as a name is. */
const MAY_BIND = /\bv+\d*\s*:=|->|\b(def|ruleset|for|var)\s/;

/** The class of each token. A star or a caret after a name or a bracket is plain, since it is an operator. */
function classesOf(tokens: readonly Token[], hasDowns: boolean): (string | undefined)[] {
  const classes: (string | undefined)[] = [];
  function classOf({ kind, text, after }: Token, i: number): string | undefined {
    const [previous, next] = [tokens[i - 1], tokens[i + 1]];
    const afterSmall = classes[i - 1] === "infinitesimal";
    if (kind === "name") {
      if (next.text === "(" || previous?.text === ".") return "function";
      return hasDowns && DOWN_WORD.test(text) ? "infinitesimal" : undefined;
    }
    if (kind === "symbol" || kind === "keyword") return /[{}]/.test(text) ? "bars" : undefined;
    if (kind === "number") return afterSmall && after === "nothing" ? "infinitesimal" : kind;
    if (kind === "power") return hasDowns || text[0] !== "v" ? "infinitesimal" : undefined;
    const afterValue = !afterSmall && (previous?.kind === "name" || /^[)\]]$/.test(previous?.text));
    return /^[*^]$/.test(text) && afterValue && /^(number|name)$/.test(next.kind) ? undefined : kind;
  }
  for (const [i, token] of tokens.entries()) classes.push(classOf(token, i));
  return classes;
}

function decorate(document: Text): DecorationSet {
  const marks = [];
  const hasDowns = document.length <= MOST_CHARACTERS && !MAY_BIND.test(document.toString());
  for (let n = 1; n <= document.lines && document.length <= MOST_CHARACTERS; n++) {
    const { text, from } = document.line(n);
    const offsets = [from];
    for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
    const tokens = tokensOf(text);
    const classes = classesOf(tokens, hasDowns);
    for (const [i, token] of tokens.entries()) {
      const start = offsets[token.column - 1];
      const end = offsets[(tokens[i + 1]?.column ?? offsets.length) - 1];
      const isComment = token.kind === "end" && /^(#|\/\/)/.test(text.slice(start - from));
      const name = isComment ? "comment" : classes[i];
      if (name && end > start) marks.push(Decoration.mark({ class: `token-${name}` }).range(start, end));
    }
  }
  return Decoration.set(marks);
}

export const highlightNotation = EditorView.decorations.compute(["doc"], (state) => decorate(state.doc));

export const highlightComments = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const comments = doc.length > MOST_CHARACTERS ? [] : doc.toString().matchAll(/#.*/g);
  const mark = Decoration.mark({ class: "token-comment" });
  return Decoration.set(Array.from(comments, ({ index, 0: text }) => mark.range(index, index + text.length)));
});
