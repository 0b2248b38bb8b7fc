// The board games straight from their rules, on arrays of rows, with random positions of every ruleset.
import fc from "fast-check";
import { Position } from "../../src/api/index.ts";
import * as rulesets from "../../src/api/rulesets.ts";
import { RULESETS } from "../../src/rulesets/catalogue.ts";

const ORTHOGONAL = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const QUEEN = [...ORTHOGONAL, [1, 1], [1, -1], [-1, 1], [-1, -1]];

const cellsOf = (rows, wanted) =>
  rows.flatMap((row, r) => [...row].flatMap((cell, c) => (wanted.includes(cell) ? [[r, c]] : [])));
const set = (rows, r, c, cell) => rows.with(r, rows[r].slice(0, c) + cell + rows[r].slice(c + 1));
const sides = (player, pair = "xo") => (player === "left" ? [pair[0], pair[1]] : [pair[1], pair[0]]);

export function everyGroupBreathes(rows) {
  const breathes = (r, c, colour, seen) => {
    if (rows[r]?.[c] !== colour || seen.has(`${r} ${c}`)) return rows[r]?.[c] === ".";
    seen.add(`${r} ${c}`);
    return ORTHOGONAL.some(([dr, dc]) => breathes(r + dr, c + dc, colour, seen));
  };
  return cellsOf(rows, "xo").every(([r, c]) => breathes(r, c, rows[r][c], new Set()));
}

function queenMoves(rows, r, c) {
  return QUEEN.flatMap(([dr, dc]) => {
    const reached = [];
    for (let k = 1; rows[r + k * dr]?.[c + k * dc] === "."; k++) reached.push([r + k * dr, c + k * dc]);
    return reached;
  });
}

function dominoes(rows, directions) {
  return cellsOf(rows, ".").flatMap(([r, c]) =>
    directions.flatMap(([dr, dc]) =>
      rows[r + dr]?.[c + dc] === "." ? [set(set(rows, r, c, "#"), r + dr, c + dc, "#")] : [],
    ),
  );
}

/** For each ruleset with a board, its moves from rows to rows. */
export const NAIVE_MOVES = {
  domineering: (rows, player) => dominoes(rows, [player === "left" ? [1, 0] : [0, 1]]),
  cram: (rows) => dominoes(rows, ORTHOGONAL.slice(0, 2)),
  nogo: (rows, player) =>
    cellsOf(rows, ".")
      .map(([r, c]) => set(rows, r, c, sides(player)[0]))
      .filter(everyGroupBreathes),
  clobber(rows, player) {
    const [own, enemy] = sides(player);
    return cellsOf(rows, own).flatMap(([r, c]) =>
      ORTHOGONAL.flatMap(([dr, dc]) =>
        rows[r + dr]?.[c + dc] === enemy ? [set(set(rows, r, c, "."), r + dr, c + dc, own)] : [],
      ),
    );
  },
  amazons(rows, player) {
    const [own] = sides(player);
    return cellsOf(rows, own).flatMap(([r, c]) =>
      queenMoves(rows, r, c).flatMap((to) => {
        const moved = set(set(rows, r, c, "."), ...to, own);
        return queenMoves(moved, ...to).map((target) => set(moved, ...target, "#"));
      }),
    );
  },
  konane(rows, player) {
    const [own, enemy] = sides(player);
    const jumps = (now, r, c, dr, dc) => {
      if (now[r + dr]?.[c + dc] !== enemy || now[r + 2 * dr]?.[c + 2 * dc] !== ".") return [];
      const next = set(set(set(now, r, c, "."), r + dr, c + dc, "."), r + 2 * dr, c + 2 * dc, own);
      return [next, ...jumps(next, r + 2 * dr, c + 2 * dc, dr, dc)];
    };
    return cellsOf(rows, own).flatMap(([r, c]) => ORTHOGONAL.flatMap((step) => jumps(rows, r, c, ...step)));
  },
  toadsAndFrogs([row], player) {
    const rewrites = player === "left" ? { "t.": ".t", "tf.": ".ft" } : { ".f": "f.", ".tf": "ft." };
    return Object.entries(rewrites).flatMap(([from, to]) =>
      [...row].flatMap((_, i) =>
        row.startsWith(from, i) ? [[row.slice(0, i) + to + row.slice(i + from.length)]] : [],
      ),
    );
  },
  topplingDominoes([row], player) {
    const topple = (i, step) => {
      const cells = [...row];
      for (let k = i; cells[k] && cells[k] !== "."; k += step) cells[k] = ".";
      return [cells.join("")];
    };
    return cellsOf([row], `e${player[0]}`).flatMap(([, i]) => [topple(i, -1), topple(i, 1)]);
  },
};

/** Rows whose cells are drawn from `cells`, in which a repeated character is the likelier. */
export function rowsOf(height, width, cells) {
  const row = fc
    .array(fc.noBias(fc.constantFrom(...cells)), { minLength: width, maxLength: width })
    .map((list) => list.join(""));
  return fc.array(row, { minLength: height, maxLength: height });
}

/** NoGo boards reached by legal moves of either colour, until at most `empty` points are left or nobody can move. */
export function nogoRows(height, width, empty, cells = ".........#") {
  return fc.tuple(rowsOf(height, width, cells), fc.infiniteStream(fc.noBias(fc.nat(9999)))).map(([start, choices]) => {
    let rows = start;
    while (cellsOf(rows, ".").length > empty) {
      const points = cellsOf(rows, ".");
      const tries = Array.from({ length: 30 }, () => choices.next().value);
      const placed = (n) => set(rows, ...points[(n >> 1) % points.length], "xo"[n & 1]);
      const found = tries.find((n) => everyGroupBreathes(placed(n)));
      if (found === undefined) break;
      rows = placed(found);
    }
    return rows;
  });
}

/** Small random boards of each ruleset, in shapes that do and do not fit in a word. */
export const BOARDS = {
  domineering: fc.oneof(rowsOf(3, 4, "....#"), rowsOf(5, 3, "..#"), rowsOf(2, 9, "..##.")),
  cram: fc.oneof(rowsOf(3, 4, "....#"), rowsOf(5, 3, "..#"), rowsOf(1, 12, "....#")),
  nogo: fc.oneof(nogoRows(1, 11, 6), nogoRows(9, 1, 6), nogoRows(2, 4, 6), nogoRows(4, 4, 6), nogoRows(5, 7, 6)),
  clobber: fc.oneof(rowsOf(3, 3, "xxoo."), rowsOf(2, 5, "xxoo.#"), rowsOf(1, 11, "xxxooo."), rowsOf(3, 11, "xo.....")),
  amazons: fc.oneof(
    rowsOf(2, 3, "....xo#"),
    rowsOf(4, 2, "...xo##"),
    rowsOf(3, 3, "...xo###"),
    rowsOf(1, 7, "....xo"),
    rowsOf(4, 8, ".xo###############"),
  ),
  konane: fc.oneof(rowsOf(3, 4, "xo."), rowsOf(1, 9, "xo."), rowsOf(5, 2, "xxoo..#")),
  toadsAndFrogs: fc.oneof(
    rowsOf(1, 8, "tf."),
    fc
      .tuple(rowsOf(1, 5, "tf."), fc.constantFrom("ttff", "ttff".repeat(6), "tff", "ttf"), rowsOf(1, 3, "tf."))
      .map((pieces) => [pieces.join("")]),
  ),
  topplingDominoes: rowsOf(1, 7, "llrre."),
};

export const positionOf = (name, rows) =>
  Position.of(
    RULESETS.find((ruleset) => ruleset.name === name),
    rows.join("|"),
  );

const edge = (vertices) => fc.tuple(fc.nat(vertices - 1), fc.nat(vertices - 1));

/** Col or Snort on a random graph with some vertices reserved. */
export function graphPositions(ruleset, vertices = 6) {
  const marks = fc.array(fc.constantFrom("", "", "", ":l", ":r"), { minLength: vertices, maxLength: vertices });
  return fc.tuple(fc.array(edge(vertices), { maxLength: 10, size: "max" }), marks).map(([edges, suffixes]) => {
    const items = [
      ...suffixes.map((mark, v) => `v${v}${mark}`),
      ...edges.filter(([a, b]) => a !== b).map(([a, b]) => `v${a}-v${b}`),
    ];
    return Position.of(ruleset, items.join(" "));
  });
}

/** Hackenbush pictures with loops, cycles and parallel edges. Each edge starts from a vertex that already stands. */
export function bushes(colours = "lre", most = 7) {
  return fc
    .array(fc.tuple(fc.nat(99), fc.nat(99), fc.constantFrom(...colours)), { maxLength: most, size: "max" })
    .map((edges) => {
      const names = ["ground"];
      const paths = edges.map(([a, b, colour]) => {
        const from = names[a % names.length];
        if (b % 3 > 0) names.push(`v${names.length}`);
        return `${from}-${colour}-${b % 3 > 0 ? names.at(-1) : names[(b >> 2) % names.length]}`;
      });
      return Position.of(rulesets.hackenbush, paths.join(", "));
    });
}

const heaps = (most) => fc.array(fc.nat(most), { maxLength: 2 });

/** Small positions of every ruleset, by its name. */
export const POSITIONS = {
  ...Object.fromEntries(
    Object.entries(BOARDS).map(([name, boards]) => [name, boards.map((rows) => positionOf(name, rows))]),
  ),
  col: graphPositions(rulesets.col),
  snort: graphPositions(rulesets.snort),
  hackenbush: fc.oneof(bushes(), bushes("e", 8), bushes("lr")),
  nim: heaps(6).map((list) => Position.of(rulesets.nim, ...list)),
  wythoff: fc.tuple(fc.nat(6), fc.nat(6)).map((pair) => Position.of(rulesets.wythoff, ...pair)),
  grundy: heaps(8).map((list) => Position.of(rulesets.grundy, ...list)),
  octal: fc
    .tuple(fc.nat(511), heaps(5))
    .map(([code, list]) => Position.of(rulesets.octal, `0.${code.toString(8)}`, ...list)),
  subtraction: fc
    .tuple(fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 3 }), heaps(12))
    .map(([takes, list]) => Position.of(rulesets.subtraction, takes, ...list)),
};
