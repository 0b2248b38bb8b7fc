import * as v from "valibot";
import { nullable, optional } from "valibot";
import { InputError } from "../../src/base/errors.ts";
import { grouped, quote, shortened } from "../../src/base/text.ts";

const FORMAT = "cgtlab-workspace";
/** Raise it with any change to SHAPES. Version 2 added the optional fields; see `versionFor`. */
const FORMAT_VERSION = 2;

export const MOST_CHARACTERS = 4_000_000;
export const MOST_NOTEBOOK_CELLS = 200;

const text = v.string("should be text");
const flag = v.boolean("should be true or false");
const oneOf = <const T extends string>(...choices: T[]) =>
  v.picklist(choices, `should be one of ${choices.join(", ")}`);
const integer = (min: number, max: number) => {
  const wanted = `should be an integer from ${min} to ${grouped(max)}`;
  return v.pipe(v.number(wanted), v.integer(wanted), v.minValue(min, wanted), v.maxValue(max, wanted));
};
const list = <S extends v.GenericSchema>(item: S, most: number) => {
  const wanted = `should be a list of at most ${grouped(most)} items`;
  return v.pipe(v.array(item, wanted), v.maxLength(most, wanted), v.readonly());
};
/** Valibot takes a list for an object, and drops keys such as "constructor"; either would lose what was stored. */
const object = v.custom<Record<string, unknown>>(
  (value) => isObject(value) && !Object.keys(value).some((key) => key in Object.prototype || key === "prototype"),
  "should be an object",
);
const record = <S extends v.GenericSchema>(item: S) => v.pipe(object, v.record(text, item), v.readonly());
/** An unknown field is refused, because saving again would drop it. */
const fields = <E extends v.ObjectEntries>(entries: E) =>
  v.pipe(
    object as unknown as v.GenericSchema<v.InferInput<v.ObjectSchema<E, undefined>>>,
    v.strictObject(entries, ({ expected }) => (expected === "never" ? "is an unknown field" : "is missing")),
    v.readonly(),
  );

const player = oneOf("left", "right");
const points = list(text, 52 * 52);

/** What each view keeps: the user's input and choices, never a result. */
const SHAPES = {
  notebook: fields({
    cells: list(
      fields({
        source: text,
        /** What has been typed over it, and not yet entered. */
        draft: optional(text),
        /** Stopped by the user, so it does not start again by itself. */
        stopped: flag,
        panel: nullable(oneOf("thermograph", "construction", "tree", "simplification")),
      }),
      MOST_NOTEBOOK_CELLS,
    ),
  }),
  boards: fields({
    ruleset: text,
    /** Each ruleset's position, as "row|row". */
    positions: record(text),
    /** A game against the engine from that position: the position after each move. */
    game: nullable(fields({ human: player, first: player, line: list(text, 2000) })),
    /** Cells of a notebook that define more rulesets. */
    script: optional(list(text, MOST_NOTEBOOK_CELLS)),
  }),
  sums: fields({
    /** The parts, on lines of their own or joined by plus signs. */
    source: text,
    first: player,
    /** Who follows the rules, and whom the user plays. */
    side: player,
    ties: oneOf("first", "worst", "best"),
    opponent: oneOf("minimax", "exploit"),
    /** The rule whose line is shown. */
    rule: text,
    /** The user's own moves against the engine. */
    moves: list(fields({ part: integer(0, 1e6), to: text }), 10_000),
  }),
  graphs: fields({
    panel: oneOf("cycles", "threats", "komaster"),
    cycles: fields({ source: text, endless: oneOf("draw", "left", "right", "recur"), marks: list(text, 1000) }),
    threats: fields({
      holders: text,
      rule: oneOf("simple", "superko", "none"),
      most: integer(0, 1000),
      black: integer(0, 1000),
      white: integer(0, 1000),
      first: oneOf("black", "white"),
    }),
    komaster: fields({ source: text, with: text, rule: oneOf("superko", "simple"), ambient: text }),
  }),
  go: fields({
    /** SGF, a `$$` diagram or plain rows. */
    source: text,
    game: integer(1, 1e6),
    /** The branch to follow at each fork in turn, from 1; after that, the main line. */
    variation: list(integer(1, 1e6), 20_000),
    /** Null for the marked position, or else the end. */
    move: nullable(integer(0, 1e6)),
    /** Points such as "D4". Null stands for the file's marks; with no points, the regions are found. */
    region: nullable(points),
    alive: points,
    dead: points,
    scoring: oneOf("territory", "area"),
    moves: oneOf("search", "variations"),
    seconds: integer(1, 3600),
    spill: optional(integer(0, 4)),
    /** The game is being reviewed, from this move on. */
    review: optional(integer(1, 1e6)),
    /** The source is this practice problem, with the moves played in it. */
    problem: optional(fields({ size: integer(9, 19), seed: integer(0, 2 ** 31 - 1) })),
  }),
  studies: fields({ name: text, settings: record(record(text)) }),
};

export type View = keyof typeof SHAPES;
export type Work = { readonly [V in View]: v.InferOutput<(typeof SHAPES)[V]> };

export const VIEWS = Object.keys(SHAPES) as View[];

export const TITLES: Readonly<Record<View, string>> = {
  notebook: "Notebook",
  boards: "Boards",
  sums: "Sums",
  graphs: "Graphs and kos",
  go: "Go",
  studies: "Studies",
};

/** What a file, a link or the browser's storage holds: the work of some views, and the view to show. */
export interface Workspace {
  readonly view: View;
  readonly work: Partial<Work>;
}

export function isView(name: string): name is View {
  return Object.hasOwn(SHAPES, name);
}

export function formatWorkspace({ view, work }: Workspace, indent = 0): string {
  const source = JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, view, work }, undefined, indent);
  checkLength(source.length);
  return source;
}

export function checkLength(length: number): void {
  if (length > MOST_CHARACTERS) throw new InputError(`it holds more than ${grouped(MOST_CHARACTERS)} characters`);
}

/** Reads a whole workspace or throws an InputError, whose message calls the source "it". */
export function parseWorkspace(source: string): Workspace {
  checkLength(source.length);
  const json = parseJson(source.trim());
  if (!isObject(json) || json.format !== FORMAT) throw new InputError("it is not a cgtlab workspace");
  if (typeof json.version === "number" && json.version > FORMAT_VERSION) {
    throw new InputError(
      `it comes from a newer cgtlab (format version ${json.version}; this one reads up to ${FORMAT_VERSION})`,
    );
  }
  try {
    read(integer(1, FORMAT_VERSION), json.version, "version");
    return { view: read(oneOf(...VIEWS), json.view, "view"), work: readWork(json.work) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`it is damaged: ${error.message}`) : error;
  }
}

function parseJson(source: string): unknown {
  if (!source.startsWith("{")) throw new InputError(source ? "it is not a cgtlab workspace" : "it is empty");
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new InputError(`it is damaged or cut short (${(error as Error).message})`);
  }
}

function readWork(json: unknown): Partial<Work> {
  if (!isObject(json)) throw new InputError("work should be an object");
  const views = Object.entries(json).map(([view, each]) => {
    if (!isView(view)) throw new InputError(`work has an unknown view ${quote(view)}`);
    return [view, read(SHAPES[view], each, view)];
  });
  return Object.fromEntries(views);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A checked copy of a piece of JSON, which an error calls `name`. */
function read<S extends v.GenericSchema>(shape: S, json: unknown, name: string): v.InferOutput<S> {
  const { success, output, issues } = v.safeParse(shape, json);
  if (success) return output;
  const faults = issues.slice(0, 2).map(({ path = [], message }) => {
    const steps = path.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${shortened(`${key}`, 40)}`));
    return `${name}${steps.join("")} ${message}`;
  });
  throw new InputError(faults.join(", and "));
}

/** What a user's key holds in a record, where "constructor" is a key like any other. */
export function entry<T>(entries: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(entries, key) ? entries[key] : undefined;
}
