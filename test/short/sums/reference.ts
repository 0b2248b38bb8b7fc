// Sums played straight from the definitions: no pruning, and walls read off cooled games.
import fc from "fast-check";
import { Rational } from "../../../src/base/rational.ts";
import { Session } from "../../../src/language/session.ts";
import { expressions } from "../../support/arbitrary.ts";

export const session = new Session();
export const { engine } = session;
export const sum = (source) => session.parts(source);

const stepped = (depth) => {
  if (depth === 0) return fc.constant((x) => `${x}`);
  const option = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.oneof(stepped(depth - 1), stepped(depth >> 1)));
  const side = fc.oneof(fc.tuple(option), fc.tuple(option), fc.tuple(option, option));
  const text = (options, x, sign) => options.map(([step, make]) => make(x + sign * step));
  return fc.tuple(side, side).map(
    ([left, right]) =>
      (x) =>
        `{${text(left, x, 1)}|${text(right, x, -1)}}`,
  );
};

/** Hot games with integer leaves. */
export const hot = (depth) => stepped(depth).map((make) => session.game(make(0)));

/** Hot games mostly, but also fractions, numbers and infinitesimals. */
export const mixed = (depth) =>
  fc.oneof(
    { weight: 4, arbitrary: hot(depth) },
    { weight: 2, arbitrary: expressions(2).map((source) => session.game(source)) },
    fc
      .constantFrom("*", "^", "*2", "Tiny(2)", "Miny({3|1})", "3/4", "+-2", "{{5|*}|{*|-5}}")
      .map((s) => session.game(s)),
  );

const other = (player) => (player === "left" ? "right" : "left");
const best = (player) => (player === "left" ? Rational.max : Rational.min);
const total = (values) => values.reduce((a, b) => a.add(b), Rational.ZERO);

export const movesOf = (parts, player) =>
  parts.flatMap((game, part) => (game.isNumber() ? [] : game.options(player).map((to) => ({ part, to }))));

export function minimax(parts, player, known = new Map()) {
  const key = `${player}${parts.map((game) => game.id)}`;
  if (!known.has(key)) {
    const scores = movesOf(parts, player).map(({ part, to }) => minimax(parts.with(part, to), other(player), known));
    known.set(key, scores.length > 0 ? scores.reduce(best(player)) : total(parts.map((game) => game.leftStop())));
  }
  return known.get(key);
}

export function minimaxMoves(parts, player, known = new Map()) {
  const perfect = minimax(parts, player, known);
  return movesOf(parts, player).filter(({ part, to }) =>
    minimax(parts.with(part, to), other(player), known).equals(perfect),
  );
}

const leftWall = (game, t) => game.cool(t).leftStop();
const rightWall = (game, t) => game.cool(t).rightStop();
const top = (parts) => parts.map((game) => game.temperature()).reduce(Rational.max, Rational.ZERO);

function maximal(items, measure) {
  const most = items.map(measure).reduce(Rational.max);
  return items.filter((item) => measure(item).equals(most));
}

/** Left's tied moves under a rule. Thermostrat scans a grid of eighths, which suits `hot` games of depth 3. */
function ruleMoves(rule, parts, ambient, last) {
  const all = movesOf(parts, "left");
  const live = [...new Set(all.map(({ part }) => part))];
  const hottest = maximal(live, (i) => parts[i].temperature());
  const onWall = (indices, t) =>
    indices.flatMap((i) =>
      maximal(
        all.filter(({ part }) => part === i),
        ({ to }) => rightWall(to, t),
      ),
    );
  if (rule === "hottest") return onWall(hottest, top(parts));
  if (rule === "greedy") return maximal(all, ({ part, to }) => to.rightStop().subtract(parts[part].rightStop()));
  if (rule === "territory") return maximal(all, ({ to }) => to.mean());
  if (rule === "gain") return maximal(all, ({ part, to }) => to.mean().subtract(parts[part].mean()));
  if (rule === "sentestrat") {
    return onWall(last !== undefined && parts[last].temperature().compare(ambient) > 0 ? [last] : hottest, ambient);
  }
  const width = (game, t) => leftWall(game, t).subtract(rightWall(game, t));
  const grid = Array.from({ length: top(parts).toNumber() * 8 + 1 }, (_, i) => Rational.of(i, 8));
  const reach = grid.map((t) =>
    total(parts.map((game) => rightWall(game, t))).add(parts.map((game) => width(game, t)).reduce(Rational.max)),
  );
  const t = grid[maximal([...grid.keys()], (i) => reach[i])[0]];
  return onWall(
    maximal(live, (i) => width(parts[i], t)).filter((i) => parts[i].temperature().compare(t) >= 0),
    t,
  );
}

/** The score when Left follows a rule. */
export function followRule(start, rule, { ties, opponent, first }) {
  const known = new Map();
  const score = (parts, player, before, last) => {
    if (parts.every((game) => game.isNumber())) return minimax(parts, player);
    const ambient = Rational.min(before, top(parts));
    let moves = player === "left" ? ruleMoves(rule, parts, ambient, last) : movesOf(parts, player);
    if (player === "right" && opponent === "minimax") moves = minimaxMoves(parts, player, known).slice(0, 1);
    if (player === "left" && ties === "first") moves = moves.slice(0, 1);
    const scores = moves.map(({ part, to }) => score(parts.with(part, to), other(player), ambient, part));
    return scores.reduce(player === "left" && ties === "best" ? Rational.max : Rational.min);
  };
  return score(start, first, top(start), undefined);
}
