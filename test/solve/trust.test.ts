// A user's ruleset is not taken on trust: neither that it ends, nor that its short cuts are right.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine, InputError, Position, Session } from "../../src/api/index.ts";
import { outcomeOf, solve, solveMisere } from "../../src/api/sums.ts";
import { WinSearch } from "../../src/short/sums/solve/search.ts";
import { valueByMoves } from "../support/naive.ts";

const other = (player) => (player === "left" ? "right" : "left");

/** Who wins a sum moving first, by working back from the ends of its whole graph. */
function playedOut(parts, first) {
  const name = (now, player) => `${player} ${now.join(" + ")}`;
  const optionsOf = (part, player) => (part instanceof Position ? part.moves(player) : part.options(player));
  const turns = new Map([[name(parts, first), { now: parts, player: first }]]);
  for (const turn of turns.values()) {
    const { now, player } = turn;
    const afters = now.flatMap((part, i) => optionsOf(part, player).map((to) => now.with(i, to)));
    for (const after of afters)
      if (!turns.has(name(after, other(player))))
        turns.set(name(after, other(player)), { now: after, player: other(player) });
    turn.next = afters.map((after) => turns.get(name(after, other(player))));
  }
  for (let changed = true; changed; ) {
    changed = false;
    for (const turn of [...turns.values()].filter(({ result }) => !result)) {
      if (turn.next.some(({ result }) => result === "loses")) turn.result = "wins";
      else if (turn.next.every(({ result }) => result === "wins")) turn.result = "loses";
      changed ||= turn.result !== undefined;
    }
  }
  return turns.get(name(parts, first)).result ?? "draws";
}

const SIZE = 12;

/** A line from the top down, long enough that no short look sees its end, with a few more moves that may lead back. */
const rulesets = fc
  .record({
    kind: fc.constantFrom("impartial", "allSmall", "partizan"),
    board: fc.boolean(),
    extra: fc.array(fc.tuple(fc.nat(SIZE - 1), fc.nat(SIZE - 1), fc.constantFrom("left", "right")), { maxLength: 4 }),
  })
  .map(({ kind, board, extra }) => ({
    name: "line",
    impartial: kind === "impartial",
    allSmall: kind === "allSmall",
    board: board ? { cells: ".", fromRows: ([row]) => row.length, toRows: (n) => [".".repeat(n)] } : undefined,
    moves: (n, player) => [
      ...(n > 0 ? [n - 1] : []),
      ...extra
        .filter(
          ([from, , whose]) =>
            from === n && (whose === player || kind === "impartial" || (kind === "allSmall" && n === 0)),
        )
        .map(([, to]) => to),
    ],
  }));

test("a ruleset that does not say whether it has cycles is solved rightly", () => {
  const seen = new Set();
  const beside = fc.constantFrom("itself", "negative", "0", "1", "-1/2", "*", "^^", "+-1");
  fc.assert(
    fc.property(
      rulesets,
      fc.integer({ min: 7, max: SIZE - 1 }),
      beside,
      fc.constantFrom("left", "right"),
      (ruleset, n, text, first) => {
        const session = new Session();
        const position = new Position(ruleset, n);
        const parts = [position, { itself: position, negative: position.negate() }[text] ?? session.game(text)];
        const { wins, draws, moves } = solve(parts, first, { engine: session.engine });
        const result = playedOut(parts, first);
        seen.add(result);
        expect(wins ? "wins" : draws ? "draws" : "loses").toBe(result);
        for (const { index, to } of moves)
          expect(playedOut(parts.with(index, to), other(first))).toBe(wins ? "loses" : "draws");
      },
    ),
    { numRuns: 400 },
  );
  expect(seen.size).toBe(3);
});

test("a cycle is found though it is longer than the call stack is deep", () => {
  const ring = { name: "ring", impartial: true, moves: (n) => [(n + 1) % 12007] };
  expect(outcomeOf([new Position(ring, 0), new Engine().number(1)])).toBe("D");
});

test("a game is proved to end at a cost in proportion to the search", () => {
  const listed = (n, parts) => {
    let calls = 0;
    const moves = (heap) => {
      calls++;
      return heap === 0 ? [] : [0, heap - 1, heap >> 1];
    };
    const position = new Position({ name: "quick", impartial: true, moves }, n);
    return [solve(parts(position), "left", { engine: new Engine() }).wins, calls < 20_000];
  };
  expect(listed(1e9, (position) => [position])).toEqual([true, true]);
  const ladder = {
    name: "ladder",
    moves: (n, player) => [n - (player === "left" ? 1 : 2), n - 3].filter((k) => k >= 0),
  };
  const position = new Position(ladder, 300);
  expect(outcomeOf([position, position, position.negate(), position.negate()], new Engine())).toBe("P");
});

test("a large game cancels its negative, once it has been proved to end", () => {
  const takes = (player) => (player === "left" ? [1, 2] : [1, 3]);
  const heaps = {
    name: "heaps",
    moves: (sizes, player) =>
      sizes.flatMap((n, i) => takes(player).flatMap((k) => (k <= n ? [sizes.with(i, n - k)] : []))),
  };
  for (const sizes of [[6, 6, 7, 7], [3000]]) {
    const position = new Position(heaps, sizes);
    const engine = new Engine();
    expect(outcomeOf([position, position.negate()], engine)).toBe("P");
    expect(WinSearch.of(engine).visited).toBeLessThan(30_000);
  }
});

test("a split or a key is refused if it is wrong, and otherwise changes no value", () => {
  const takes = fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 });
  const claims = fc.oneof(
    fc.integer({ min: 2, max: 8 }).map((period) => ({ key: (n) => (n < 8 ? n : 8 + (n % period)) })),
    fc
      .tuple(fc.integer({ min: 4, max: 14 }), fc.nat(3))
      .map(([at, cut]) => ({ split: (n) => (n === at ? [n - 1 - cut, cut] : [n]) })),
  );
  let [refused, passed] = [0, 0];
  fc.assert(
    fc.property(takes, takes, claims, (left, right, claim) => {
      const moves = (n, player) => (player === "left" ? left : right).filter((k) => k <= n).map((k) => n - k);
      const engine = new Engine();
      const position = new Position({ name: "take", moves, ...claim }, 20);
      const plain = valueByMoves(moves, 20, engine);
      try {
        expect(outcomeOf([position, plain.negate()], engine)).toBe("P");
        passed++;
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(
          /^ruleset take: (split, given take|key is the same for take).*by (its|their) moves/,
        );
        refused++;
      }
    }),
    { numRuns: 300 },
  );
  expect([refused > 20, passed > 5]).toEqual([true, true]);
});

const NIM = "moves := [r(k) for k in 0..n - 1]";

test.each([
  [
    `${NIM}; split := if n == 4 then [r(2), r(2)] else [r(n)] end`,
    "r(9)",
    "split, given r(4), gives r(2) + r(2), whose value is 0; but by its moves the position is *4",
  ],
  [`${NIM}; key := n % 5`, "mean(r(12))", "key is the same for r(0) and r(5), but by their moves they are 0 and *5"],
  [
    `${NIM}; split := if n == 3 then [r(1), r(2)] else [r(n)] end; keepsTree := true`,
    "misereOutcome(r(5))",
    "keepsTree says that split keeps every move, but r(3) and r(1) + r(2)",
  ],
  [
    "moves := if n > 0 then [r(n - 1)] else [] end; key := n % 2; keepsTree := true",
    "genus(r(9))",
    "keepsTree says that key",
  ],
  [
    "left := [r((n + 1) % 4)]; right := if n == 0 then [0] else [] end; key := n % 2; loopy := true",
    "r(1)",
    "key is the same",
  ],
  [
    "left := [r(n)]; right := []; split := [r(n), r(-1)].take(0); loopy := true",
    "r(1)",
    "split, given r(1), gives no part",
  ],
])("ruleset r(n) %s end: %s is refused, and stays so", (clauses, question, message) => {
  const session = new Session();
  session.evaluate(`ruleset r(n) ${clauses} end`);
  for (const _ of [1, 2]) expect(() => session.format(session.evaluate(question))).toThrow(message);
});

test("a split that keeps only the value serves normal play, and misère play does without it", () => {
  const heap = {
    name: "heap",
    impartial: true,
    moves: (n) => [...Array(n).keys()],
    split: (n) => (n === 3 ? [1, 2] : [n]),
  };
  const parts = [new Position(heap, 3), new Position(heap, 3)];
  expect([outcomeOf(parts, new Engine()), solveMisere(parts, "left", { engine: new Engine() }).wins]).toEqual([
    "P",
    false,
  ]);
});
