import { opponent, PLAYERS, type Player, playerName } from "../base/player.ts";
import { Rational } from "../base/rational.ts";
import { mapOptions } from "../loopy/values/node.ts";
import type { Engine } from "../short/engine.ts";
import type { FormatOptions, Game } from "../short/game.ts";
import { valueOfPart } from "../short/position.ts";
import { type Simplification, simplifications } from "../short/simplify.ts";
import { leftScaffold, rightScaffold } from "../short/thermography/thermograph.ts";
import type { Trajectory } from "../short/thermography/trajectory.ts";
import { Braces } from "./values/forms.ts";
import { gameOf, listMoves, partsOf } from "./values/games.ts";
import type { Form, Value } from "./values/value.ts";
import { bottomUp, fromParts } from "./values/value.ts";

/** An option's wall after the tax: the mover gets the opponent's wall there, and pays t. */
export interface TaxedWall {
  readonly side: Player;
  readonly option: Game;
  readonly trajectory: Trajectory;
}

/** How a game comes by its canonical form and its thermograph, as sentences. */
export interface Explanation {
  readonly simplification: readonly string[];
  /** For a game with cycles. */
  readonly sidling?: readonly string[];
  readonly thermograph: readonly string[];
}

type Sides = Readonly<Record<Player, readonly Game[]>>;
type Show = (game: Game) => string;

export function taxedWalls(game: Game): TaxedWall[] {
  if (game.isInteger()) return [];
  return PLAYERS.flatMap((side) =>
    game.options(side).map((option) => {
      const trajectory = (side === "left" ? leftScaffold : rightScaffold)([option.thermograph()]);
      return { side, option, trajectory };
    }),
  );
}

/** "4 - t up to t = 4, then 0" */
export function describeTrajectory({ pieces }: Trajectory): string {
  const lines = pieces.map(({ t, x, slope }, i) => {
    const constant = x.subtract(slope.multiply(t));
    const term = `${slope.abs().equals(Rational.ONE) ? "" : `${slope.abs()} `}t`;
    const sloped =
      constant.sign === 0 ? `${slope.sign < 0 ? "-" : ""}${term}` : `${constant} ${slope.sign < 0 ? "-" : "+"} ${term}`;
    return `${slope.sign === 0 ? constant : sloped}${i + 1 < pieces.length ? ` up to t = ${pieces[i + 1].t}` : ""}`;
  });
  return lines.join(", then ");
}

function formText(sides: Sides, show: Show): string {
  return `{${PLAYERS.map((player) => sides[player].map(show).join(", ")).join(" | ")}}`;
}

function stepText(step: Simplification, show: Show): string {
  const subject = `${playerName(step.player)}'s option ${show(step.option)}`;
  if (step.kind === "dominated") {
    return step.by === step.option ? `${subject} is there twice` : `${subject} is dominated by ${show(step.by)}`;
  }
  const reply = `${playerName(opponent(step.player))}'s reply ${show(step.through)}`;
  const fate = step.replacements.length > 0 ? `gives way to ${step.replacements.map(show).join(", ")}` : "drops out";
  return `${subject} reverses through ${reply} ${step.player === "left" ? "<=" : ">="} G, and ${fate}`;
}

function simplificationText(sides: Sides, value: Game, show: Show): string[] {
  const steps = simplifications(sides.left, sides.right, value);
  return [
    `G = ${formText(sides, show)}`,
    ...steps.map((each) => `${stepText(each.step, show)}: ${formText(each, show)}`),
    `No option is dominated or reversible, so G = ${show(value)}`,
  ];
}

/** The form that a move in any one part makes of a sum or a position. */
function movesOf(value: Value, engine: Engine): Sides {
  const parts = partsOf(value, engine);
  const side = (player: Player): Game[] =>
    parts.flatMap((part, i) => {
      const rest = engine.sum(parts.toSpliced(i, 1).map((other) => valueOfPart(other, engine)));
      const options = listMoves([part], player, engine).map((move) => gameOf(fromParts(move), engine));
      return [...new Set(options)].map((option) => option.add(rest));
    });
  return { left: side("left"), right: side("right") };
}

/** A sentence on how a thermograph is built. Until the walls are known, `reveal` counts the taxed walls named so far. */
export interface ConstructionStep {
  readonly text: string;
  readonly reveal?: number;
}

export function constructionSteps(game: Game, format: FormatOptions = {}): ConstructionStep[] {
  const show: Show = (each) => each.describe({ ...format, maxLength: 400 });
  if (game.isInteger()) return [{ text: `${show(game)} is an integer, so its thermograph is a bare mast from t = -1` }];
  const { leftWall, rightWall, mean, temperature } = game.thermograph();
  const walls = taxedWalls(game);
  let reveal = 0;
  const steps = PLAYERS.flatMap((player) => {
    const name = playerName(player);
    const tax = `whose ${playerName(opponent(player))} wall ${player === "left" ? "less" : "plus"} t`;
    const own = walls.filter((wall) => wall.side === player);
    const best = own.map((wall) => wall.trajectory).reduce((a, b) => (player === "left" ? a.max(b) : a.min(b)));
    const moves = own.map((wall) => ({
      text: `${name} can move to ${show(wall.option)}, ${tax} is ${describeTrajectory(wall.trajectory)}`,
      reveal: ++reveal,
    }));
    const scaffold = { text: `${name}'s scaffold is the best of these: ${describeTrajectory(best)}`, reveal };
    return own.length > 1 ? [...moves, scaffold] : moves;
  });
  return [
    ...steps,
    {
      text: `The two sides meet at t = ${temperature}, the temperature; the mast rises from there at ${mean}, the mean`,
    },
    { text: `Left wall: ${describeTrajectory(leftWall)}` },
    { text: `Right wall: ${describeTrajectory(rightWall)}` },
  ];
}

/** Explains a game as it was made. Forms inside it that simplify come first. */
export function explain(value: Value, engine: Engine, format: FormatOptions = {}): Explanation {
  const show: Show = (game) => game.describe({ ...format, maxLength: 400 });
  const game = gameOf(value, engine);
  const simplification = value instanceof Braces ? [] : simplificationText(movesOf(value, engine), game, show);
  const done = new Set<Form>();
  const explainBraces = (form: Form): void => {
    const [left, right] = mapOptions((form as Braces).options, (option) => gameOf(option, engine));
    const lines = simplificationText({ left, right }, gameOf(form, engine), show);
    if (form === value || lines.length > 2) simplification.push(...lines);
    done.add(form);
  };
  if (value instanceof Braces) bottomUp(value, (form) => done.has(form) || !(form instanceof Braces), explainBraces);
  return { simplification, thermograph: constructionSteps(game, format).map((step) => step.text) };
}
