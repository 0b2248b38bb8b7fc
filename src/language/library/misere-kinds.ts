// The two kinds of misère value: impartial simplest forms, and dicots.

import { InputError } from "../../base/errors.ts";
import { PLAYERS } from "../../base/player.ts";
import { LoopyGame } from "../../loopy/values/game.ts";
import { Dicot } from "../../misere/dicots.ts";
import { MisereGame } from "../../misere/impartial/game.ts";
import type { Engine } from "../../short/engine.ts";
import { Position } from "../../short/position.ts";
import { describeValue } from "../values/format.ts";
import { treeOf } from "../values/forms.ts";
import { partsOf } from "../values/games.ts";
import type { Kind } from "../values/kinds.ts";
import { numberMade } from "../values/sums.ts";
import { isGame, isList, type Value } from "../values/value.ts";
import type { Arguments, Methods } from "./builtin.ts";

const MIXED = "a misère value cannot be mixed with a normal-play one";

export function misereOf(value: Value, engine: Engine): MisereGame {
  if (value instanceof MisereGame) return MisereGame.of(value, engine);
  const parts = treeOf(value, engine);
  return parts.map((part) => MisereGame.of(part, engine)).reduce((a, b) => a.add(b), MisereGame.form([], engine));
}

export function dicotOf(value: Value, engine: Engine): Dicot {
  if (value instanceof Dicot) return Dicot.of(value, engine);
  if (value instanceof MisereGame)
    throw new InputError("an impartial simplest form is equal only beside impartial games, so it has no dicot form");
  return treeOf(value, engine)
    .map((part) => Dicot.of(part, engine))
    .reduce((a, b) => a.add(b), Dicot.form([[], []], engine));
}

/** What `*[…]` stands for. A number is a heap, a list is the game with those options, and a lone item is the game itself. */
export function misereLiteral(items: readonly Value[], engine: Engine): MisereGame {
  const read = (given: Value): MisereGame => {
    const item = numberMade(given) ?? given;
    if (typeof item === "number" && item >= 0) return MisereGame.of(engine.nimber(item));
    if (isList(item)) return MisereGame.form(item.map(read), engine);
    if (item instanceof MisereGame || item instanceof Position) return misereOf(item, engine);
    throw new InputError(
      `in *[…] an item is a heap's size, a list or a misère game, not ${describeValue(item, engine)}`,
    );
  };
  return read(items.length === 1 ? items[0] : items);
}

export const star = ({ engine }: MisereGame): MisereGame => MisereGame.of(engine.nimber(1));
/** A position has no theory of its own yet, and so may join a misère value. */
function lifter<T>(read: (value: Value, engine: Engine) => T): (value: Value, engine: Engine) => T | undefined {
  return (value, engine) => {
    if (isGame(value) && partsOf(value, engine).every((part) => part instanceof Position)) return read(value, engine);
    if (isGame(value) || value instanceof LoopyGame)
      throw new InputError(`${MIXED}; a misère Nim heap is written *[3]`);
    return undefined;
  };
}

function noForm(): never {
  throw new InputError(`${MIXED}; write options as in *[G, H], or the whole form inside dicotForm(…)`);
}

const ADVICE = "for who wins that, see misereOutcome";
const game = ({ values }: Arguments): MisereGame => values[0] as MisereGame;
const dicot = ({ values }: Arguments): Dicot => values[0] as Dicot;

export const MISERE_KIND: Kind<MisereGame> = {
  noun: "a misère game",
  is: (value) => value instanceof MisereGame,
  format: (g, { options }) => g.describe(options),
  key: ({ id }) => `M${id}`,
  adopt: MisereGame.of,
  lift: lifter(misereOf),
  zero: (engine) => MisereGame.form([], engine),
  add: (a, b) => a.add(b),
  negate: (g) => g,
  compare: (a, b) => (a.equals(b) ? "equal" : "confused"),
  form: noForm,
  tree: (g) => g.position(),
  advice: ADVICE,
};

export const MISERE_METHODS: Methods = {
  birthday: (args) => game(args).birthday(),
  options: (args) => game(args).options(),
  nimvalue: (args) => game(args).genus().nimValue,
  iseven: (args) =>
    game(args).birthday() <
    game(args)
      .add(star(game(args)))
      .birthday(),
};

export const DICOT_KIND: Kind<Dicot> = {
  noun: "a misère dicot",
  is: (value) => value instanceof Dicot,
  format: (g, printer) => printer.text(g.describe(printer.options)),
  adopt: Dicot.of,
  lift: lifter(dicotOf),
  zero: (engine) => Dicot.form([[], []], engine),
  add: (a, b) => a.add(b),
  negate: (g) => g.conjugate(),
  compare: (a, b) => a.compare(b),
  form: noForm,
  tree: (g) => g.position(),
  advice: ADVICE,
};

export const DICOT_METHODS: Methods = {
  birthday: (args) => dicot(args).birthday,
  options: (args) =>
    args.has(1) ? dicot(args).options[PLAYERS.indexOf(args.player(1))] : [...new Set(dicot(args).options.flat())],
  leftoptions: (args) => dicot(args).options[0],
  rightoptions: (args) => dicot(args).options[1],
};
