// Games made out of the trees of other games: forms as they are written, variants, and compounds other than the sum.

import { opponent, PLAYERS, type Player } from "../base/player.ts";
import { grouped } from "../base/text.ts";
import { formatPosition } from "../rules/positions.ts";
import type { Key } from "../rules/rules.ts";
import { type CompoundRuleset, compoundRuleset, type Leaving } from "./compound-rules.ts";
import type { Engine } from "./engine.ts";
import { type Part, Position } from "./position.ts";
import { isProved, proved, type Ruleset } from "./ruleset.ts";
import { exactKey, isImpartial, partOptions, serialOf, treeKey, treeParts, treeStateKey, treeText } from "./trees.ts";

/** A game that knows its own moves. */
interface Derived {
  readonly key: string;
  options(player: Player): Iterable<Leaving>;
  text(): string;
  readonly size?: number;
  readonly braces?: boolean;
}

const FORM_BYTES = 300;
const MOST_PRINTED = 100_000;

const rulesetOf = (impartial: boolean): CompoundRuleset<Derived> =>
  compoundRuleset<Derived>({
    name: "form",
    impartial,
    options: (game, player) => game.options(player),
    key: (game) => game.key,
    format: (game) => game.text(),
  });

const PARTIZAN = rulesetOf(false);
const IMPARTIAL = rulesetOf(true);

function derived(game: Derived, impartial: boolean): Position {
  return new Position(impartial ? IMPARTIAL : PARTIZAN, game);
}

function mapped(part: Part, player: Player, change: (option: Part) => Leaving): Leaving[] {
  return Array.from(partOptions(part, player), change);
}

/** A sum as one part, which moves as the sum does. */
export function wholeOf(parts: readonly Part[]): Part {
  return parts.length === 1 ? parts[0] : (parts.every(isImpartial) ? IMPARTIAL : PARTIZAN).positionOf(parts);
}

/** Whether a part is a form that was written in braces. */
export function isBraces(part: Part): boolean {
  return part instanceof Position && (part.state as Derived | undefined)?.braces === true && isForm(part);
}

const isForm = ({ ruleset }: Position): boolean => ruleset === PARTIZAN || ruleset === IMPARTIAL;

/** How many forms and leaves the text of a part spells out. */
function sizeOf(part: Part): number {
  if (!(part instanceof Position && isForm(part))) return 1;
  const summands = part.ruleset.compound?.summands(part.state);
  return summands ? summands.reduce((size, each) => size + sizeOf(each), 0) : ((part.state as Derived).size ?? 1);
}

/** {left | right}, with nothing simplified. It prints in `braces`, or else as a call of `form`. */
export function writtenForm(left: readonly Part[], right: readonly Part[], engine: Engine, braces = false): Position {
  const [own, other] = [left, right].map((side) => [...new Set(side.map(treeKey))].sort().join());
  // A key that spelt out the options' keys could double with each level, so each tree gets a number.
  const numbers = engine.kernel.attached(writtenForm, () => new Map<string, number>());
  const spelt = `${own}|${other}`;
  if (!numbers.has(spelt)) {
    engine.kernel.meter.charge(FORM_BYTES + spelt.length);
    numbers.set(spelt, numbers.size);
  }
  const size = [...left, ...right].reduce((sum, option) => sum + sizeOf(option), 1);
  const text = (): string => {
    if (size > MOST_PRINTED) return `<a form with over ${grouped(MOST_PRINTED)} nodes>`;
    const [a, b] = [left, right].map((side) => side.map((option) => treeText(option)).join(braces ? "," : ", "));
    return braces ? `{${a}|${b}}` : `form([${a}], [${b}])`;
  };
  const options = (player: Player): readonly Part[] => (player === "left" ? left : right);
  const key = `#${serialOf(engine)}.${numbers.get(spelt)}`;
  return derived({ key, options, text, size, braces }, own === other && left.every(isImpartial));
}

const impartialVariants = new WeakMap<Ruleset, Ruleset>();

/** The impartial variant of a whole ruleset, on the same positions. A position and its negative then have one tree. */
function impartialRules(base: Ruleset): Ruleset {
  const keeps = (method: "split" | "simplify"): boolean => base.keepsTree?.includes(method) === true;
  const keyAt = (state: unknown): Key => treeStateKey(new Position(base, state));
  const rules: Ruleset = impartialVariants.get(base) ?? {
    name: "impartial",
    impartial: true,
    keepsTree: ["key", "split", "simplify"],
    board: base.board,
    moves: (state) => [...base.moves(state, "left"), ...base.moves(state, "right")],
    split: keeps("split") ? base.split?.bind(base) : undefined,
    simplify: keeps("simplify") ? base.simplify?.bind(base) : undefined,
    key(state) {
      const [own, negative] = [
        keyAt(state),
        base.negate && base.keepsTree?.includes("key") ? keyAt(base.negate(state)) : undefined,
      ];
      return negative !== undefined && negative < own ? negative : own;
    },
    value(state, engine) {
      const nimber = base.searches?.impartialNimber?.(state, engine);
      return nimber === undefined ? undefined : engine.nimber(nimber);
    },
    exactKey: (state) => exactKey(new Position(base, state)),
    format: (state) => `impartial(${formatPosition(base, state)})`,
    diagram: base.diagram?.bind(base),
  };
  impartialVariants.set(base, isProved(base) ? proved(rules) : rules);
  return rules;
}

export const VARIANTS = ["impartial", "dicotic", "twisted"] as const;
export type Variant = (typeof VARIANTS)[number];

/**
 * In the impartial variant either player may make any move. In the dicotic one, play ends when either player has no
 * move. In the twisted one, the players change sides after each move.
 */
export function variantOf(variant: Variant, base: Part): Position {
  if (variant === "impartial" && base instanceof Position && !base.ruleset.compound && !base.ruleset.loopy) {
    return new Position(impartialRules(base.ruleset), base.state);
  }
  const again = (option: Part): Leaving => {
    if (variant === "impartial") return treeParts(option).map((part) => variantOf(variant, part));
    return variant === "twisted" ? variantOf(variant, option).negate() : variantOf(variant, option);
  };
  const options = (player: Player): Leaving[] => {
    if (variant === "impartial") return PLAYERS.flatMap((each) => mapped(base, each, again));
    const [reply] = variant === "dicotic" ? partOptions(base, opponent(player)) : [base];
    return reply ? mapped(base, player, again) : [];
  };
  const impartial = variant === "impartial" || isImpartial(base);
  return derived({ key: variant[0] + treeKey(base), options, text: () => `${variant}(${treeText(base)})` }, impartial);
}

type Join = (g: Part, h: Part) => Part;

/** Each pair of a move in g and a move in h. */
function both(g: Part, first: Player, h: Part, second: Player, join: (a: Part, b: Part) => Leaving): Leaving[] {
  const others = [...partOptions(h, second)];
  return [...partOptions(g, first)].flatMap((a) => others.map((b) => join(a, b)));
}

/** A player's options in each compound of g and h. `join` makes the same compound of two other games. */
const COMPOUNDS = {
  ordinalSumForm: (g, h, player, join) => [...partOptions(g, player), ...mapped(h, player, (b) => join(g, b))],
  conjunctiveSum: (g, h, player, join) => both(g, player, h, player, join),
  selectiveSum: (g, h, player, join) => [
    ...mapped(g, player, (a) => join(a, h)),
    ...mapped(h, player, (b) => join(g, b)),
    ...both(g, player, h, player, join),
  ],
  conwayProductForm: (g, h, player, join) =>
    PLAYERS.flatMap((first) =>
      both(g, first, h, first === "left" ? player : opponent(player), (a, b) => [
        join(a, h),
        join(g, b),
        join(a, b).negate(),
      ]),
    ),
  ordinalProduct: (g, h, player, join) => [
    ...both(g, player, h, "left", (a, b): Part => compoundOf("ordinalSumForm", join(g, b), a)),
    ...both(g, opponent(player), h, "right", (a, b): Part => compoundOf("ordinalSumForm", join(g, b), a.negate())),
  ],
} satisfies Record<string, (g: Part, h: Part, player: Player, join: Join) => Leaving[]>;

export type CompoundName = keyof typeof COMPOUNDS;

export function compoundOf(name: CompoundName, g: Part, h: Part): Position {
  const options = (player: Player): Leaving[] => COMPOUNDS[name](g, h, player, (a, b) => compoundOf(name, a, b));
  const key = `${name} ${treeKey(g)} ${treeKey(h)}`;
  return derived(
    { key, options, text: () => `${name}(${treeText(g)}, ${treeText(h)})` },
    isImpartial(g) && isImpartial(h),
  );
}
