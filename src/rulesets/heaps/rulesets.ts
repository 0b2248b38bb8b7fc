import { InputError } from "../../base/errors.ts";
import type { Argument, Diagram } from "../../rules/rules.ts";
import { proved, type Ruleset } from "../../short/ruleset.ts";
import { MisereQuotient } from "./misere.ts";
import { GRUNDY, type HeapRules, heapMoves, octalRules, subtractionRules } from "./rules.ts";
import { NimSequence } from "./sequence.ts";

const TOKENS_DRAWN = 24;
const SEARCHED_HEAP = 45;

/** Heaps of tokens in a take-and-break game. */
export interface Heaps {
  readonly rules: HeapRules;
  readonly heaps: readonly number[];
}

export function readHeaps(args: readonly Argument[]): number[] {
  return args.flat().map((heap) => {
    if (typeof heap === "number" && Number.isSafeInteger(heap) && heap >= 0) return heap;
    throw new InputError(`a heap is a whole number of tokens, not ${JSON.stringify(heap)}`);
  });
}

/** A row of tokens for each heap. A large heap is one token that bears its size. */
export function heapDiagram(heaps: readonly number[]): Diagram {
  const vertices = heaps.flatMap((heap, row): Diagram["vertices"] =>
    heap > TOKENS_DRAWN || heap === 0
      ? [{ at: [0, row], label: `${heap}`, owner: heap > 0 ? "either" : undefined }]
      : Array.from({ length: heap }, (_, column) => ({ at: [column, row], owner: "either" })),
  );
  return { vertices, edges: [] };
}

export const nim: Ruleset<readonly number[]> = proved({
  name: "nim",
  summary: "take any number of tokens from one heap: nim(3, 4, 5)",
  impartial: true,
  parse: (...args) => readHeaps(args),
  format: (heaps) => `nim(${heaps.join(", ")})`,
  diagram: heapDiagram,

  *moves(heaps) {
    // The winning moves come first, so that the solver need not list every move from a large heap.
    const total = heaps.reduce((sum, heap) => sum ^ BigInt(heap), 0n);
    const best = heaps.map((heap) => Number(BigInt(heap) ^ total));
    for (const [i, heap] of heaps.entries()) if (best[i] < heap) yield heaps.with(i, best[i]);
    for (const [i, heap] of heaps.entries()) {
      for (let left = 0; left < heap; left++) if (left !== best[i]) yield heaps.with(i, left);
    }
  },

  split: (heaps) => heaps.filter((heap) => heap > 0).map((heap) => [heap]),
  keepsTree: ["key", "split"],
  small: () => true,
  value: (heaps, engine) => engine.nimber(heaps.reduce((sum, heap) => sum ^ BigInt(heap), 0n)),

  searches: {
    // Bouton: play as under the normal rule, unless every heap is 0 or 1.
    winsMisere: (sum) =>
      sum.flat().reduce((total, heap) => total ^ BigInt(heap), 0n) !== BigInt(sum.flat().every((heap) => heap < 2)),
  },
});

function heapRuleset(name: string, summary: string, parse: (...args: Argument[]) => Heaps): Ruleset<Heaps> {
  return proved({
    name,
    summary,
    impartial: true,
    parse,
    format: ({ rules, heaps }) => `${name}(${[...(rules.parameter ? [rules.parameter] : []), ...heaps].join(", ")})`,
    diagram: ({ heaps }) => heapDiagram(heaps),

    *moves({ rules, heaps }) {
      for (const [i, heap] of heaps.entries()) {
        for (const left of heapMoves(rules, heap)) yield { rules, heaps: heaps.toSpliced(i, 1, ...left) };
      }
    },

    split: ({ rules, heaps }) => heaps.filter((heap) => heap > 0).map((heap) => ({ rules, heaps: [heap] })),
    key: ({ rules, heaps }) => `${rules.parameter} ${heaps}`,
    exactKey: ({ rules, heaps }) => `${rules.parameter} ${heaps}`,
    keepsTree: ["key", "split"],
    small: () => true,

    searches: {
      winsMisere(sum, engine) {
        const [{ rules }] = sum;
        const heaps = sum.flatMap((each) => each.heaps);
        const largest = heaps.reduce((a, b) => Math.max(a, b), 0);
        if (sum.some((each) => each.rules.parameter !== rules.parameter)) return undefined;
        const quotients = engine.kernel.attached(MisereQuotient, () => new Map<unknown, MisereQuotient>());
        const quotient = quotients.get(rules.parameter) ?? new MisereQuotient(rules);
        quotients.set(rules.parameter, quotient);
        // Small heaps are quickly searched, and their quotient may be infinite.
        if (largest > SEARCHED_HEAP) quotient.extendTo(largest, engine.budget);
        return quotient.period || largest <= quotient.limit ? !quotient.isP(heaps) : undefined;
      },
    },

    value({ rules, heaps }, engine) {
      const sequence = NimSequence.of(rules, engine);
      return engine.nimber(heaps.reduce((sum, heap) => sum ^ sequence.at(heap), 0));
    },
  });
}

export const octal = heapRuleset(
  "octal",
  'heaps in the octal game with this code: octal("0.77", 12)',
  (code, ...heaps) => {
    if (typeof code !== "string")
      throw new InputError('an octal code goes in quotes, before the heaps: octal("0.77", 12)');
    return { rules: octalRules(code), heaps: readHeaps(heaps) };
  },
);

export const subtraction = heapRuleset(
  "subtraction",
  "take one of the listed numbers of tokens from a heap: subtraction([1, 3, 4], 20)",
  (set, ...heaps) => {
    if (typeof set !== "object")
      throw new InputError("the set goes in a list, before the heaps: subtraction([1, 3, 4], 20)");
    return { rules: subtractionRules(set), heaps: readHeaps(heaps) };
  },
);

export const grundy = heapRuleset("grundy", "Grundy's game: split a heap into two unequal heaps", (...heaps) => ({
  rules: GRUNDY,
  heaps: readHeaps(heaps),
}));
