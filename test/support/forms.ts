// Random games as text, each with its tree from the definitions.

import fc from "fast-check";
import { add, form, negate, ZERO } from "./naive.ts";

const integer = (n) => (n === 0 ? ZERO : n < 0 ? negate(integer(-n)) : form([integer(n - 1)], []));
const heap = (n) => {
  const options = Array.from({ length: n }, (_, k) => heap(k));
  return form(options, options);
};

const LEAVES = [
  ...[-2, -1, 0, 1, 2].map((n) => [`(${n})`, integer(n)]),
  ["(1/2)", form([ZERO], [integer(1)])],
  ["(*)", heap(1)],
  ["(*2)", heap(2)],
  ["(^)", form([ZERO], [heap(1)])],
  ["nim(2)", heap(2)],
  ["domineering(1, 3)", integer(-1)],
  ["(1*)", add(integer(1), heap(1))],
].map(([text, tree]) => ({ text, tree }));

const texts = (games) => games.map(({ text }) => text).join(", ");
const trees = (games) => games.map(({ tree }) => tree);

/** Games built from braces, sums, differences, negatives, switches and multiples, nested to `depth`. */
export function madeGames(depth = 2) {
  const leaf = fc.constantFrom(...LEAVES);
  if (depth === 0) return leaf;
  const inner = madeGames(depth - 1);
  const few = fc.array(inner, { maxLength: 2 });
  const pair = fc.tuple(inner, inner);
  return fc.oneof(
    leaf,
    fc.tuple(few, few).map(([l, r]) => ({ text: `{${texts(l)} | ${texts(r)}}`, tree: form(trees(l), trees(r)) })),
    fc.tuple(few, few).map(([l, r]) => ({ text: `{[${texts(l)}] | [${texts(r)}]}`, tree: form(trees(l), trees(r)) })),
    pair.map(([g, h]) => ({ text: `(${g.text} + ${h.text})`, tree: add(g.tree, h.tree) })),
    pair.map(([g, h]) => ({ text: `(${g.text} - ${h.text})`, tree: add(g.tree, negate(h.tree)) })),
    pair.map((both) => ({ text: `sum([${texts(both)}])`, tree: add(...trees(both)) })),
    inner.map((g) => ({ text: `(-${g.text})`, tree: negate(g.tree) })),
    inner.map((g) => ({ text: `(+-(${g.text}))`, tree: form([g.tree], [negate(g.tree)]) })),
    inner.map((g) => ({ text: `times(2, ${g.text})`, tree: add(g.tree, g.tree) })),
  );
}

/** The outcome of a tree by plain play. Under misère play, whoever cannot move wins. */
export function playedOutcome(tree, misere) {
  const known = { left: new Map(), right: new Map() };
  const wins = (g, player) => {
    const other = player === "left" ? "right" : "left";
    if (!known[player].has(g))
      known[player].set(g, g[player].length === 0 ? misere : g[player].some((option) => !wins(option, other)));
    return known[player].get(g);
  };
  return wins(tree, "left") ? (wins(tree, "right") ? "N" : "L") : wins(tree, "right") ? "R" : "P";
}
