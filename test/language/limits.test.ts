import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../src/base/budget.ts";
import { LimitError } from "../../src/base/errors.ts";
import { Session } from "../../src/language/session.ts";
import { held } from "../../src/language/values/holdings.ts";

const MEGABYTE = 2 ** 20;

function run(source, options = {}, session = new Session()) {
  return session.engine.withBudget(new Budget(options), () => session.format(session.execute(source).value));
}

/** The limit that a script reaches. One that is not stopped after so many polls is cancelled. */
function limitOf(source, options, session = undefined, polls = 3000) {
  let left = polls;
  try {
    return `no limit, but ${run(source, { cancelled: () => --left < 0, ...options }, session).slice(0, 40)}`;
  } catch (error) {
    if (error instanceof LimitError) return error.limit;
    throw error;
  } finally {
    expect(held).toEqual([]);
  }
}

/** The steps that the last text is charged for. */
function ticksOf(setup, source) {
  const session = new Session();
  session.execute(setup);
  const budget = new Budget();
  let ticks = 0;
  budget.tick = (steps = 1) => {
    ticks += steps;
  };
  session.engine.withBudget(budget, () => session.execute(source));
  return ticks;
}

const DOUBLED = "x := [1]; for i in 1..50 do x := [x for k in 1..2] end";
const BIG = "toList(1..20000)";

describe("with no measure of the process", () => {
  test.each([
    "toList(1..1000000)",
    `xs := ${BIG}; flattened([xs for i in 1..100])`,
    '"ab" * 3000000',
    's := "x"; while true do s := s + s end',
    's := "x" * 50000; [s.toUpperCase for i in 1..100].size',
    's := "x" * 50000; [t[1] for t in [s + text(i) for i in 1..100]].size',
    's := "x" * 50000; [s for i in 1..100].joined.size',
    '("x" * 900000).findAll("x").size',
    '("x" * 200000).cells("x").size',
    '("x," * 200000).split(",").size',
    '("x" * 5000).replace("x", "y" * 5000).size',
    "[(i, i) for i from 1]",
    "m := mutableList(); while true do m.add([0]) end",
    "m := mutableSet(); for i from 1 do m.add(i) end",
    "m := mutableMap(); for i from 1 do m.put(text(i), i) end",
    "toSet(1..200000).size",
    "g := 0; while true do g := {g|0} end",
    "def wrapped(f) := x -> f(x); f := 0; while true do f := wrapped(f) end",
    `remember def f(n) := ${BIG}; for i from 1 do f(i) end`,
    "x := 2 ** 100000; [-x for i in 1..1000].size",
    "s := 5000 * nim(1) + nim(2); [parts(s) for i in 1..1000].size",
    "[complete(100) for i in 1..100].size",
    "table((a, b) -> 0, 1..1000, 1..1000)",
    "transposed(table([toList(1..1000)].concat([[1] for i in 1..1000]))).size",
    `def made(n) begin xs := ${BIG}; ruleset r(a) moves := [] end; r(1) end; [made(i) for i in 1..100].size`,
    `(1..100).apply(i -> ${BIG}).size`,
    `[${Array(100).fill(BIG).join(", ")}].size`,
  ])("%s reaches the memory limit", (source) => {
    expect(limitOf(source, { megabytes: 4 })).toBe("memory");
  });

  test.each([
    `def f(n) begin xs := ${BIG}; f(n + 1) + xs.size end`,
    `def f(n) := concat(${BIG}, f(n + 1))`,
    `def f(n) := [${BIG}, f(n + 1)]`,
    `def f(n) := ${BIG}[f(n + 1)]`,
    `def f(n) := ${BIG} == f(n + 1)`,
    'def f(n) := "x" * 80000 + f(n + 1)',
    `def f(n) := {${BIG} | f(n + 1)}`,
    `def f(n) := [f(x) for x in ${BIG}]`,
    `def f(n) := [if x == 1 then ${BIG} else f(n) end for x in 1..2]`,
    `def f(n) := [(() -> f(n))() for x in 1..1 for y := ${BIG}]`,
    "def f(n) := (1..20000).apply(f)",
    `def f(n, xs ? ${BIG}, y ? f(n)) := 0`,
    `remember def f(n) := concat(${BIG}, f(n + 1))`,
  ])("%s is stopped for what its calls hold", (definition) => {
    const session = new Session();
    session.execute(definition);
    // The call stack would hold a few hundred calls at least, and 100 of them take 16 MB.
    expect(limitOf("f(1)", { megabytes: 4 }, session, 200)).toBe("memory");
  });

  test.each([
    [`for i in 1..300 do xs := ${BIG} end; xs.size`, "20000"],
    ['for i in 1..30000 do s := "x" * 500 + text(i) end; s.size', "505"],
    ['s := ""; for i in 1..100000 do s := s + "x" end; s.size', "100000"],
    ["for i in 1..50000 do g := {i|0}; f := x -> i end; f(0)", "50000"],
    [`def f(n) := ${BIG}; (1..300).forEach(f); [f(i).size for i in 1..300].size`, "300"],
    [`for i in 1..300 do concat(${BIG}, if size([]) == 0 then continue end) end; 1`, "1"],
    [`xs := ${BIG}; all := [xs for i in 1..1000]; for i in 1..300 do ys := ${BIG} end; all.size`, "1000"],
    ['s := "x" * 100000; all := [s for i in 1..1000]; for i in 1..9000 do t := "y" * 3000 end; all.size', "1000"],
    [`m := mutableList(); for i in 1..300 do m.add(${BIG}); if m.size > 5 then m.removeAt(1) end end; m.size`, "5"],
  ])("%s drops what it makes, and goes on", (source, result) => {
    expect(run(source, { megabytes: 4 })).toBe(result);
    expect(held).toEqual([]);
  });

  test("variables count under the budgets of later texts, until they are dropped", () => {
    const session = new Session();
    const limits = [..."abcd"].map((name) => limitOf(`${name} := toList(1..200000); 0`, { megabytes: 4 }, session));
    expect(limits).toEqual(["no limit, but 0", "no limit, but 0", "memory", "memory"]);
    expect(run("a := 0; c := toList(1..200000); c.size", { megabytes: 4 }, session)).toBe("200000");
  });

  test("the default budget refuses a value that JavaScript's heap might not hold", () => {
    expect(() => run('("x" * 30000000).regions("x", ".")')).toThrow("memory limit of 1024 MB");
  });

  test("a list that stands in many places is published, and moved to a new engine, once", () => {
    const session = new Session();
    const [first, second] = session.evaluate(`${DOUBLED}; x`);
    expect(first).toBe(second);
    session.renew();
    expect(run("x[2][1].size", {}, session)).toBe("2");
  });
});

test("a new engine gets the games in collections, which stay the same objects", () => {
  const session = new Session();
  session.execute(`g := canonicalForm({1|0}); xs := [g, [[g]]]; s := {{g}, [g], 1}; m := mutableMap({g => xs, "k" => g}); alias := [m]
    ml := mutableList([g]); ml.add(ml); deep := [g]; for i in 1..30000 do deep := [deep] end`);
  const before = session.context.variables;
  session.renew();
  for (const name of ["xs", "s", "m", "ml"]) expect(session.context.variables.get(name)).toBe(before.get(name));
  const games = session.execute(
    'for i in 1..30000 do deep := deep[1] end; [xs[2][1][1], m["k"], ml[1], deep[1]]',
  ).value;
  for (const game of games) expect(game.engine).toBe(session.engine);
  const asked = "m.put(2, 3); [s.contains({g}), s.contains([g]), s.size, m[g][1], alias[1].size]";
  expect(run(asked, {}, session)).toBe("[true, true, 3, {1|0}, 3]");
});

test.each([
  "toList(1..3000000)",
  `xs := ${BIG}; flattened([xs for i in 1..150])`,
  '"x" * 20000000',
  "toList(1..900000).sorted",
  '("x" * 5000).replace("x", "y" * 5000)',
  "mex(0..900000)",
])("%s asks a measured process for room first", (source) => {
  // The process never seems to grow, so only a request in advance can fail.
  expect(limitOf(`${source}; 0`, { megabytes: 16, memoryInUse: () => MEGABYTE })).toBe("memory");
});

describe("time", () => {
  test.each(["x", "x == x", "toSet([x for k in 1..1])", "sorted([x for k in 1..2])", "nim(x)", "r(x)", "f(x)"])(
    "%s, of a list with 2^50 items, can be cancelled",
    (use) => {
      const source = `ruleset r(a) moves := [] end; remember def f(a) := 0; ${DOUBLED}; ${use}`;
      expect(limitOf(source, {}, undefined, 20)).toBe("cancelled");
    },
  );

  const setup = (n) => `
    xs := toList(1..${n}); r := 1..${n}; m := mutableList(xs); set := toSet(xs); ms := mutableSet(xs); ms.head
    map := {x => x for x in xs}; s := "xo" * ${n}; t := "xo" * ${n}; g := path(${n}); [xs]; set.head`;
  const growth = (source) => ticksOf(setup(8000), source) - ticksOf(setup(1000), source);

  test.each([
    ..."xs.contains(0) xs.sum xs.max xs.reversed xs.sorted xs.tail xs.adjoin(1) xs.grouped(2) xs==xs".split(" "),
    ..."m.remove(0) m.sort set.toList map.keys map.updated(1,2) mutableMap(map) r.toList xs.mex period(xs)".split(" "),
    ...'s==t s<t s.count("x") s.toUpperCase s.findAll("y") s.contains("y") s.rowCount {s} g.isConnected'.split(" "),
  ])("%s is charged for its length", (source) => {
    expect(growth(`for i in 1..20 do ${source} end`)).toBeGreaterThan((20 * 7000) / 16);
  });

  test.each([
    ..."m.last m.head m.take(2) m.sublist(2,3) m[5] m.size m.exists(x->true) m.add(m.last) xs.size [xs,1]".split(" "),
    ..."r.last r.head r.take(2) r.sublist(2,3) r.max r==[1] [1].without(r) [1].intersection(set) set=={1}".split(" "),
    ..."set.last set.head ms.add(ms.last+1) g.vertexCount".split(" "),
    "for x in m do break end",
  ])("%s takes no longer for a longer collection", (source) => {
    // Allocations are charged in batches of up to about 1,000 steps.
    expect(growth(`for i in 1..100 do ${source} end`)).toBeLessThan(2500);
  });

  test("a loop with too many clauses is refused", () => {
    const loop = (n) => `[1 ${Array.from({ length: n }, (_, i) => `for a${i} in [1]`).join(" ")}]`;
    expect(run(loop(300))).toBe("[1]");
    expect(() => run(loop(1001))).toThrow("a loop has at most 1,000 clauses");
  });
});

describe("the short ways agree with the plain ones", () => {
  const seeded = { seed: 25, numRuns: 100 };
  const small = fc.integer({ min: -6, max: 6 });
  const outcome = (source) => {
    try {
      return run(source);
    } catch (error) {
      return error.message;
    }
  };

  test("a range and a text have the parts that their lists have", () => {
    const ranges = fc.tuple(small, small, small.filter(Boolean)).map((ends) => `range(${ends})`);
    const texts = fc.array(fc.constantFrom("x", "é", "😀"), { maxLength: 5 }).map((all) => `"${all.join("")}"`);
    fc.assert(
      fc.property(ranges, texts, fc.nat(5), (range, text, n) => {
        const ofBoth = ["#.head", "#.last", "#.tail.toList", `#.take(${n}).toList`, "[x for x in #]"];
        const ofRange = [`#.sublist(2, ${n})`, "max(#)", "min(#)", "(-3..3).without(#)", "(-3..3).intersection(#)"];
        for (const [value, uses] of [
          [range, [...ofBoth, ...ofRange]],
          [text, ofBoth],
        ]) {
          for (const use of uses)
            expect(outcome(use.replace("#", value))).toBe(outcome(use.replace("#", `toList(${value})`)));
        }
      }),
      seeded,
    );
  });

  test("a changing set has the ends that its list has", () => {
    const member = fc.oneof(small, fc.constantFrom("[1]", "{1}", "(*)", '"a"', "m", "[m]", "[2]"));
    const change = fc.oneof(
      member.map((x) => `s.add(${x})`),
      member.map((x) => `s.remove(${x})`),
      fc.constantFrom("s.clear()", "m.add(-1); m.sort()", "m.clear(); m.add(5)"),
    );
    const check =
      "; if not s.isEmpty then got.add(text([s.head, s.last])); want.add(text([s.toList[1], s.toList.last])) end; ";
    fc.assert(
      fc.property(fc.array(change, { maxLength: 25, size: "max" }), (changes) => {
        const session = new Session();
        session.execute("s := mutableSet([0]); m := mutableList([3]); got := mutableList(); want := mutableList()");
        session.execute(`${["0", ...changes].join(check)}${check}0`);
        expect(run("got", {}, session)).toBe(run("want", {}, session));
      }),
      seeded,
    );
  });

  test("a loop goes through a mutable list as it was at the start", () => {
    const source = "m := mutableList([1, 2]); seen := [[m.add(y) == Nothing and x > 0 for y in m].size for x in m]";
    expect(run(`${source}; [seen, m.size]`)).toBe("[[2, 4], 8]");
    expect(run("m := mutableList([3, 2, 1]); [x for x in m where m.clear() == Nothing]")).toBe("[3, 2, 1]");
  });

  test("regions, neighbours and components are what their definitions give", () => {
    const definitions = `
      def reach(found, next) begin
        more := found.concat(flattened([next(x) for x in found]))
        if more.size == found.size then found else reach(more, next) end
      end
      def classes(all, next) := distinct([reach({x}, next) for x in all])`;
    const boards = fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.array(fc.constantFrom("x", "."), { minLength: 12, maxLength: 12 }))
      .map(([width, cells]) =>
        cells
          .join("")
          .match(RegExp(`.{${width}}`, "g"))
          .join("|"),
      );
    fc.assert(
      fc.property(boards, fc.constantFrom("orthogonal", "knightsMove", "hexagonal"), (board, steps) => {
        const session = new Session();
        session.execute(`${definitions}
          b := "${board}"; all := b.cells("x"); near := p -> [p + d for d in ${steps} where all.contains(p + d)]
          lists := [near(p).apply(q -> all.indexOf(q)).sorted for p in all]; g := fromAdjacencyList(lists)`);
        const value = (source) => run(source, {}, session);
        expect(value(`b.regions("x", ".", ${steps}).apply(r -> r.count("x"))`)).toBe(
          value("classes(all, near).apply(size)"),
        );
        expect(value("[g.neighbours(k) for k in 1..all.size]")).toBe(value("lists"));
        expect(value("g.connectedComponents")).toBe(
          value("classes(1..all.size, k -> lists[k]).apply(c -> g.retainVertices(c))"),
        );
      }),
      { ...seeded, numRuns: 40 },
    );
  });
});
