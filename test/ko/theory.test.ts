import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adviceAt, analyseKo, parseKoGraph, parseKoParts } from "../../src/api/ko.ts";
import { InputError } from "../../src/base/errors.ts";
import { Rational } from "../../src/base/rational.ts";
import { game } from "../../src/language/session.ts";
import { couponGame } from "./coupons.ts";
import { graphText, mirrored, randomGraph } from "./random-graphs.ts";

const KOMASTERS = ["black", "white", "none"];

/** Undefined where the theory gives no value. */
function analysed(parts, komaster) {
  const [graph, ...others] = parts.map((nodes) => parseKoGraph(graphText(nodes)));
  try {
    return analyseKo(graph, { komaster, with: others }).environments[0];
  } catch (error) {
    if (error instanceof InputError && /has no value/.test(error.message)) return undefined;
    throw error;
  }
}

describe("without kos", () => {
  const number = fc.tuple(fc.integer({ min: -12, max: 12 }), fc.constantFrom(1, 1, 2, 4)).map(([n, d]) => `${n}/${d}`);
  const braces = (depth) => {
    const option = depth === 1 ? number : fc.oneof(number, braces(depth - 1));
    const options = fc.array(option, { maxLength: 2 });
    return fc
      .tuple(options, options)
      .filter(([left, right]) => left.length + right.length > 0)
      .map(([left, right]) => `{${left}|${right}}`);
  };
  const expectClassical = ({ count, miai, thermograph }, expression) => {
    const classical = game(expression).thermograph();
    expect(thermograph.leftWall).toEqual(classical.leftWall.from(Rational.ZERO));
    expect(thermograph.rightWall).toEqual(classical.rightWall.from(Rational.ZERO));
    expect([count, miai]).toEqual([classical.mean, Rational.max(classical.temperature, Rational.ZERO)]);
  };

  test("the walls are the classical thermograph's, from t = 0", () => {
    const property = fc.property(braces(4), fc.constantFrom(...KOMASTERS), (text, komaster) => {
      expectClassical(analyseKo(parseKoGraph(`g = ${text}`), { komaster }).environments[0], text);
    });
    fc.assert(property, { numRuns: 500 });
  });

  test("an ensemble's walls are those of the sum", () => {
    const property = fc.property(braces(3), braces(2), (a, b) => {
      const twice = parseKoParts(b).flatMap((part) => [part, part]);
      expectClassical(analyseKo(parseKoGraph(`g = ${a}`), { with: twice }).environments[0], `${a} + ${b} + ${b}`);
    });
    fc.assert(property, { numRuns: 100 });
  });
});

describe("against minimax beside coupons", () => {
  // Each coupon taken along a line lowers the tax on the plays after it, so a long line is off by a few steps.
  // That error shrinks with the step, and a wrong wall's would not.
  test.each([
    ["kos", 45, [{ size: 5, kos: 2 }], {}],
    ["longer cycles", 15, [{ size: 4, kos: 1, returns: 2 }], { lead: 5, threats: 3 }],
    [
      "two parts",
      9,
      [
        { size: 2, kos: 1 },
        { size: 2, kos: 1 },
      ],
      { threats: 3 },
    ],
  ])("%s", (_, graphs, shapes, rules) => {
    let valued = 0;
    for (let seed = 0; seed < graphs; seed++) {
      const parts = shapes.map((shape, i) => randomGraph(seed + 1000 * i, shape));
      const komaster = KOMASTERS[seed % 3];
      const value = analysed(parts, komaster);
      if (!value) continue;
      const error = (perPoint) => {
        const minimax = couponGame(parts, { step: 1 / perPoint, komaster, ...rules });
        let most = 0;
        for (let coupons = 0; coupons <= 12 * perPoint; coupons++) {
          for (const mover of ["left", "right"]) {
            const wall = value.thermograph[`${mover}Wall`].at(Rational.of(coupons, perPoint)).toNumber();
            most = Math.max(most, Math.abs(minimax(coupons, mover) - wall));
          }
        }
        return most;
      };
      const coarse = error(8);
      expect(coarse <= 1 / 8 ? coarse : error(32), parts.map(graphText).join("\n+\n")).toBeLessThanOrEqual(1 / 8);
      valued++;
    }
    expect(valued).toBeGreaterThan(0.75 * graphs);
  });
});

describe("on random graphs with cycles", () => {
  const cases = Array.from({ length: 120 }, (_, seed) => {
    const nodes = randomGraph(seed, { kos: 3, returns: seed % 2 });
    return { nodes, values: KOMASTERS.map((komaster) => analysed([nodes], komaster)) };
  }).filter(({ values }) => !values.includes(undefined));

  test("most have a value", () => {
    expect(cases.length).toBeGreaterThan(105);
  });

  test("being komaster never hurts", () => {
    for (const { values } of cases) {
      const [black, white, none] = values.map(({ thermograph }) => thermograph);
      for (const wall of ["leftWall", "rightWall"]) {
        expect(black[wall].max(none[wall])).toEqual(black[wall]);
        expect(white[wall].min(none[wall])).toEqual(white[wall]);
      }
    }
  });

  test("swapping the colours negates the walls", () => {
    for (const { nodes, values } of cases) {
      const { thermograph } = analysed([mirrored(nodes)], "white");
      expect(thermograph.leftWall.negate()).toEqual(values[0].thermograph.rightWall);
      expect(thermograph.rightWall.negate()).toEqual(values[0].thermograph.leftWall);
    }
  });

  test("a value found without scores for resting on the cycles holds for a score between the exits", () => {
    const text = (rest) => `a ${rest} = {9 | b}\nb = {a | c}\nc ${rest} = {b | {-1 | -7}}`;
    const walls = (rest) => analyseKo(parseKoGraph(text(rest))).environments.map(({ thermograph }) => thermograph);
    for (const rest of [-1, 4, 9]) expect(walls(`@rest:${rest}`)).toEqual(walls(""));
  });

  test("the advice covers every temperature, and its lines are legal and add up to the wall", () => {
    for (const { nodes, values } of cases) {
      for (const value of values) {
        for (const [colour, wall] of [
          ["black", "leftWall"],
          ["white", "rightWall"],
        ]) {
          const ranges = value.advice[colour];
          expect(ranges.map(({ from }) => from)).toEqual([Rational.ZERO, ...ranges.slice(0, -1).map(({ to }) => to)]);
          expect(ranges.at(-1)).toMatchObject({ to: undefined, action: "wait", intercept: value.count, plays: 0 });
          for (const range of ranges) {
            const t = range.to ?? range.from;
            expect(range.intercept.subtract(t.multiply(Rational.of(range.plays)))).toEqual(
              value.thermograph[wall].at(t),
            );
            if (range.to) expect(adviceAt(value, colour, t)).toBe(range);
            replay(nodes, colour, range);
          }
        }
      }
    }
  });

  function replay(nodes, first, { line, end, plays, intercept }) {
    let [at, net] = [0, 0];
    for (const [i, { colour, kind, to }] of line.entries()) {
      expect(colour === first).toBe(i % 2 === 0);
      if (kind === "elsewhere") continue;
      at = nodes[at][colour === "black" ? "left" : "right"].find((k) => `${nodes[k].score ?? `p${k}`}` === to);
      expect(at).toBeDefined();
      net += colour === "black" ? 1 : -1;
    }
    if (end !== "repeat") expect(net).toBe(plays + 0);
    if (nodes[at].score !== undefined) expect([end, `${intercept}`]).toEqual(["score", `${nodes[at].score}`]);
  }
});
