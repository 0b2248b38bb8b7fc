// CGSuite's Grid and Strip: arrays of small integers that never change.

import { InputError } from "../../base/errors.ts";
import { Opaque } from "../../base/opaque.ts";
import { grouped } from "../../base/text.ts";
import { MOST_CELLS } from "../../rules/board.ts";
import type { Engine } from "../../short/engine.ts";
import { describeValue } from "./format.ts";
import { numberIn } from "./games.ts";
import type { Kind } from "./kinds.ts";
import { Coordinate } from "./structures.ts";
import type { Value } from "./value.ts";

export type ArrayType = "Grid" | "Strip";

const LEAST_ENTRY = -128;
export const GREATEST_ENTRY = 127;

export function checkCells(type: ArrayType, rows: number, columns: number): void {
  if (rows * Math.max(columns, 1) <= MOST_CELLS) return;
  throw new InputError(`a ${type} has at most ${grouped(MOST_CELLS)} cells, and ${rows}×${columns} has more`);
}

export class CellArray extends Opaque {
  private constructor(
    readonly type: ArrayType,
    readonly rows: number,
    readonly columns: number,
    /** The entries, row by row, as one character each, so that arrays are quick to key and to order. */
    readonly codes: string,
  ) {
    super();
  }

  /** `entry` is asked about each row and column, which count from 0 here. */
  static of(
    type: ArrayType,
    rows: number,
    columns: number,
    entry: (row: number, column: number) => number,
    engine: Engine,
  ): CellArray {
    checkCells(type, rows, columns);
    engine.budget.tick(2 + ((rows * columns) >> 2));
    const codes: number[] = [];
    for (let r = 0; r < rows; r++) for (let c = 0; c < columns; c++) codes.push(entry(r, c) - LEAST_ENTRY);
    return new CellArray(type, rows, columns, String.fromCharCode(...codes));
  }

  get size(): number {
    return this.codes.length;
  }

  /** A place counts cells from 0, row by row. */
  entryAt(place: number): number {
    return this.codes.charCodeAt(place) + LEAST_ENTRY;
  }

  toRows(): number[][] {
    const { rows, columns } = this;
    return Array.from({ length: rows }, (_, r) =>
      Array.from({ length: columns }, (_, c) => this.entryAt(r * columns + c)),
    );
  }

  /** The place that a script's index stands for, or −1 if it is out of bounds. */
  placeOf(index: Value, engine: Engine): number {
    if (this.type === "Grid" && index instanceof Coordinate) {
      const { row, column } = index;
      const inside = row >= 1 && row <= this.rows && column >= 1 && column <= this.columns;
      return inside ? (row - 1) * this.columns + column - 1 : -1;
    }
    const n = this.type === "Strip" ? numberIn(index, engine) : undefined;
    if (typeof n === "number") return n >= 1 && n <= this.columns ? n - 1 : -1;
    const wanted = this.type === "Grid" ? "a coordinate, such as (2, 3)" : "an integer below 2^53";
    throw new InputError(`the index of a ${this.type} is ${wanted}, not ${describeValue(index, engine)}`);
  }

  /** The same, for an index that must be in bounds. */
  checkedPlace(index: Value, engine: Engine): number {
    const place = this.placeOf(index, engine);
    if (place >= 0) return place;
    const written = index instanceof Coordinate ? `(${index.row}, ${index.column})` : numberIn(index, engine);
    const shape = this.type === "Grid" ? `${this.rows}×${this.columns} Grid` : `Strip of length ${this.columns}`;
    throw new InputError(`${written} is out of bounds in a ${shape}`);
  }

  indexAt(place: number): Value {
    const { type, columns } = this;
    return type === "Strip" ? place + 1 : new Coordinate(Math.floor(place / columns) + 1, (place % columns) + 1);
  }

  /** `array[index]`, which is Nothing out of bounds. */
  item(index: Value, engine: Engine): Value {
    const place = this.placeOf(index, engine);
    return place < 0 ? null : this.entryAt(place);
  }

  /** Each change is an index and its new entry. */
  updated(changes: readonly (readonly [Value, Value])[], engine: Engine): CellArray {
    const { type, rows, columns } = this;
    const changed = new Map(
      changes.map(([index, entry]) => [this.checkedPlace(index, engine), entryOf(entry, engine)]),
    );
    const entry = (place: number): number => changed.get(place) ?? this.entryAt(place);
    return CellArray.of(type, rows, columns, (r, c) => entry(r * columns + c), engine);
  }
}

export function entryOf(value: Value, engine: Engine): number {
  const n = numberIn(value, engine);
  if (typeof n === "number" && n >= LEAST_ENTRY && n <= GREATEST_ENTRY) return n;
  throw new InputError(
    `an entry of a Grid or a Strip is an integer from ${LEAST_ENTRY} to ${GREATEST_ENTRY}, not ${describeValue(value, engine)}`,
  );
}

export const ARRAY_KIND: Kind<CellArray> = {
  noun: "",
  is: (value) => value instanceof CellArray,
  format(array, printer) {
    const rows = array.toRows();
    return array.type === "Grid" ? printer.all("Grid([", rows, "])") : printer.all("Strip([", rows[0], "])");
  },
  key: ({ type, rows, columns, codes }) => `${type}${rows} ${columns}:${codes}`,
};

/** A rotation or a reflection of a Grid. It reverses the order of the rows, then of the columns, and then transposes. */
export class Symmetry extends Opaque {
  constructor(
    readonly name: string,
    readonly reversesRows: boolean,
    readonly reversesColumns: boolean,
    readonly transposes: boolean,
  ) {
    super();
  }
}

export const SYMMETRY_KIND: Kind<Symmetry> = {
  noun: "a symmetry",
  is: (value) => value instanceof Symmetry,
  format: ({ name }, printer) => printer.text(printer.options.trees ? `Symmetry.${name}` : name),
};
