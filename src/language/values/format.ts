// Values as text.

import { latexText } from "../../base/latex.ts";
import { type Table, tableLatex, tableText } from "../../base/table.ts";
import { quote, shortened } from "../../base/text.ts";
import { LoopyGame } from "../../loopy/values/game.ts";
import type { Engine } from "../../short/engine.ts";
import { kindOf, type Printer, type ValueFormat } from "./kinds.ts";
import { allocateList, mapped, OBJECT_BYTES } from "./limits.ts";
import { isNumeric } from "./numbers.ts";
import { Callable, type Sheet } from "./structures.ts";
import { allocateText, joinedText, madeText, readText } from "./texts.ts";
import { Form, isGame, type Value } from "./value.ts";

class TextPrinter implements Printer {
  /** The collections that are being printed; a mutable one may hold itself. */
  private readonly open: Value[] = [];

  constructor(
    readonly engine: Engine,
    readonly options: ValueFormat,
  ) {}

  get nested(): boolean {
    return this.open.length > 1;
  }

  item(value: Value): string {
    this.engine.budget.tick(2);
    if (typeof value === "object" && this.open.includes(value)) return this.text("…");
    this.open.push(value);
    const text = kindOf(value).format(value, this);
    this.open.pop();
    return text;
  }

  text(words: string): string {
    if (this.options.style !== "latex") return readText(words, this.engine);
    allocateText(words.length, this.engine, OBJECT_BYTES);
    return `\\mbox{${latexText(words)}}`;
  }

  symbol(brackets: string): string {
    return this.options.style === "latex"
      ? brackets.replace(/[{}]/g, "\\$&").replace(/^\w+/, "\\mathrm{$&}")
      : brackets;
  }

  arguments(values: readonly Value[]): string {
    this.open.push(values);
    return this.all("(", values, ")");
  }

  all(opener: string, items: Iterable<Value>, closer: string): string {
    const comma = this.options.dialect === "cgsuite" ? "," : ", ";
    const text = joinedText(items, (item) => this.item(item), comma, this.engine);
    return this.symbol(opener) + text + this.symbol(closer);
  }
}

/** A value as text. Positions in a list stay positions; any other game is shown by its canonical form. */
export function formatValue(value: Value, engine: Engine, options: ValueFormat = {}): string {
  return new TextPrinter(engine, options).item(value);
}

/** The arguments of a call, in their brackets, as text that reads back as the same trees. */
export function formatArguments(values: readonly Value[], engine: Engine): string {
  return new TextPrinter(engine, { trees: true }).arguments(values);
}

/** What a value is, for an error. */
export function describeValue(given: Value, engine: Engine): string {
  const value = given instanceof Form ? (given.plain ?? given) : given;
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (value instanceof Callable) return `the function ${shortened(value.name, 60)}`;
  if (isGame(value) && !isNumeric(value)) return "a game";
  if (value instanceof LoopyGame) return `the loopy game ${value.describe({ maxLength: 60 })}`;
  const { noun } = kindOf(value);
  return noun === "" ? shortened(formatValue(value, engine), 60) : noun;
}

/** A table's cells as text. Each is shown as it would be alone, and Nothing as an empty cell. */
export function sheetTable({ rows, headings }: Sheet, engine: Engine, options: ValueFormat = {}): Table {
  const cells = (row: readonly Value[]): string[] =>
    mapped(row, (cell) => (cell === null ? "" : madeText(formatValue(cell, engine, options), engine)), engine);
  const width = rows.reduce((most, row) => Math.max(most, row.length), headings?.length ?? 0);
  allocateList((rows.length + 1) * width, engine);
  const titles = cells(headings ?? []);
  const table = {
    columns: Array.from({ length: width }, (_, i) => titles[i] ?? ""),
    rows: mapped(rows, cells, engine),
  };
  // Whatever lays the table out makes each cell as wide as its column, and then joins them.
  const widths = table.columns.map((title) => title.length);
  for (const row of table.rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i], cell.length);
  allocateList((rows.length + 1) * (width + 1), engine, OBJECT_BYTES);
  allocateText((rows.length + 1) * widths.reduce((a, b) => a + b + 2, 0), engine, 4);
  return table;
}

export function formatSheet(sheet: Sheet, printer: Printer): string {
  const { engine, options, nested } = printer;
  if (nested) return printer.all("table([", sheet.rows, "])");
  const table = sheetTable(sheet, engine, options);
  if (options.style === "latex") return tableLatex(table, sheet.layout !== "plain");
  return tableText(table).replace(sheet.headings ? /^/ : /^\n?/, "");
}
