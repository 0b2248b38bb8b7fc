import { InputError, type Place } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { counted, quote, splitLines } from "../../base/text.ts";
import { type Colour, GoBoard, MAX_SIZE, other, type Point } from "../board/board.ts";
import type { GoPosition, GoReadOptions } from "../board/position.ts";
import { advance, startOf } from "./record.ts";

// The symbols of Sensei's Library. Circles, squares, triangles and crosses all mark the region.
const BLACK = "XB#YZ●";
const WHITE = "OW@QP○";
const MARKED = "B#YZW@QPCSTM*";
const EMPTY = /[.,+·?_CSTM*a-z\d]/;
const USUAL_SIZE = 19;

interface Row {
  readonly symbols: readonly { readonly symbol: string; readonly place: Place }[];
  readonly left: boolean;
  readonly right: boolean;
  readonly line: number;
}

interface Sketch {
  readonly rows: Row[];
  /** Whether it is in Sensei's notation, where a side without an edge is open and small letters are labels. */
  readonly wiki: boolean;
  top: boolean;
  bottom: boolean;
  first?: Colour;
  size?: number;
  title: string;
}

function rowOf(body: string, line: number, offset: number): Row {
  const symbols = [...body.matchAll(/[^\s|]/gu)].map((found) => ({
    symbol: found[0],
    place: { line, column: offset + found.index + 1 },
  }));
  return { symbols, left: body.trimStart().startsWith("|"), right: body.trimEnd().endsWith("|"), line };
}

function addLine(sketch: Sketch, body: string, line: number, offset: number): void {
  if (body.length > 16 * MAX_SIZE || sketch.rows.length > MAX_SIZE) {
    throw new InputError(`a diagram may have at most ${MAX_SIZE} rows and columns`, { line });
  }
  if (/^[\s+|-]*$/.test(body) && body.includes("-")) sketch[sketch.rows.length === 0 ? "top" : "bottom"] = true;
  else if (/[^\s|]/.test(body)) {
    if (sketch.bottom) throw new InputError("this row lies below the board's bottom edge", { line });
    sketch.rows.push(rowOf(body, line, offset));
  }
}

/** The `$$` diagrams in a text, such as a forum post. */
function wikiSketches(lines: readonly string[]): Sketch[] {
  const sketches: Sketch[] = [];
  let sketch: Sketch | undefined;
  for (const [i, text] of lines.entries()) {
    const lead = /^\s*(?:\[go\])?\$\$/.exec(text)?.[0];
    if (lead === undefined) {
      if (text.trim() !== "" || sketch?.bottom) sketch = undefined;
      continue;
    }
    const body = text.slice(lead.length).replace("[/go]", "");
    const header = /^(?=[BWcm\d])([BW]?)c?(\d*)(?:m\d+)?(?:\s(.*))?$/.exec(body);
    // A first line is a title unless it could be part of the board.
    const titled = header !== null || (!sketch && /[a-z]{2}|^\s*$|^\s*[A-Z][a-z]/.test(body));
    if (!sketch || header) {
      sketch = { rows: [], wiki: true, top: false, bottom: false, title: "" };
      sketches.push(sketch);
    }
    if (titled) {
      sketch.title = (header ? (header[3] ?? "") : body).trim();
      if (header?.[1]) sketch.first = header[1] === "B" ? "black" : "white";
      if (header?.[2]) sketch.size = Number(header[2]);
    } else if (!/^\s*[[{]/.test(body)) addLine(sketch, body, i + 1, lead.length);
  }
  return sketches;
}

/** Bare rows, with or without the coordinates that programs print around them. */
function plainSketch(lines: readonly string[]): Sketch {
  const sketch: Sketch = { rows: [], wiki: false, top: false, bottom: false, title: "" };
  for (const [i, text] of lines.entries()) {
    if (/^\s*A ?B ?C[A-Z\s]*$/i.test(text)) continue;
    const lead = /^\s*\d+(?=\s|\|)/.exec(text)?.[0] ?? "";
    addLine(sketch, text.slice(lead.length).replace(lead ? /\d{1,2}\s{0,99}$/ : /$/, ""), i + 1, lead.length);
  }
  return sketch;
}

/** The length of a side of the board, and where the diagram starts along it. */
function placement(shown: number, low: boolean, high: boolean, size = USUAL_SIZE): [number, number] {
  if (low && high) return [shown, 0];
  const length = Math.max(size, shown + Number(!low) + Number(!high));
  return [length, low ? 0 : high ? length - shown : Math.floor((length - shown) / 2)];
}

/** Reads a diagram of Sensei's Library, or plain rows of `X`, `O` and `.` that show a whole board. */
export function parseDiagram(text: string, options: GoReadOptions = {}): GoPosition {
  const lines = splitLines(text);
  const sketches = text.includes("$$") ? wikiSketches(lines) : [plainSketch(lines)];
  const sketch = sketches[(options.game ?? 1) - 1];
  if (!sketch && sketches.length > 0) {
    throw new InputError(`the file has ${counted(sketches.length, "diagram")}, so there is no diagram ${options.game}`);
  }
  if (!sketch?.rows.length)
    throw new InputError("there is no board here: give SGF, a $$ diagram, or rows of X, O and .");
  if (options.variation?.length) throw new InputError("a diagram has no variations");
  const { rows, wiki } = sketch;
  const shown = rows[0].symbols.length;
  const [width, left] = placement(shown, !wiki || rows[0].left, !wiki || rows[0].right, sketch.size);
  const [height, top] = placement(rows.length, !wiki || sketch.top, !wiki || sketch.bottom, sketch.size);

  const [black, white, marks]: Point[][] = [[], [], []];
  const numbered = new Map<number, { point: Point; place: Place }>();
  for (const [y, row] of rows.entries()) {
    for (const [x, { symbol: written, place }] of row.symbols.entries()) {
      const symbol = !wiki && "xo".includes(written) ? written.toUpperCase() : written;
      const point = (top + y) * width + left + x;
      if (BLACK.includes(symbol)) black.push(point);
      else if (WHITE.includes(symbol)) white.push(point);
      else if (!EMPTY.test(symbol) || (!wiki && /[a-z]/.test(symbol))) {
        throw new InputError(`${quote(symbol)} is not a symbol of a Go diagram; use X, O and .`, place);
      }
      if (MARKED.includes(symbol)) marks.push(point);
      if (!/\d/.test(symbol)) continue;
      if (numbered.has(Number(symbol) || 10)) throw new InputError(`two moves are numbered ${symbol}`, place);
      numbered.set(Number(symbol) || 10, { point, place });
    }
    if (row.symbols.length !== shown) {
      const length = counted(row.symbols.length, "point");
      throw new InputError(`this row has ${length}, but the first has ${shown}`, { line: row.line });
    }
  }

  const played = [...numbered].sort(([a], [b]) => a - b);
  const move = options.move ?? played.length;
  if (!(Number.isInteger(move) && move >= 0 && move <= played.length)) {
    throw new InputError(`the diagram has ${counted(played.length, "move")}, so there is no move ${move}`);
  }
  const opener = sketch.first ?? "black";
  let state = startOf(GoBoard.empty(width, height).with(black, 1).with(white, -1), sketch.first);
  for (const [number, { point, place }] of played.slice(0, move)) {
    try {
      state = advance(state, { colour: number % 2 === 1 ? opener : other(opener), point });
    } catch (error) {
      throw error instanceof InputError ? error.at(place) : error;
    }
  }
  const counts = { moves: played.length, games: sketches.length };
  return { ...state, ...counts, marks, komi: Rational.ZERO, comment: sketch.title, node: undefined };
}
