// Values as text.

import { latexText } from "../../base/latex.ts";
import { type Table, tableLatex, tableText } from "../../base/table.ts";
import { quote, shortened } from "../../base/text.ts";
import { LoopyGame } from "../../loopy/values/game.ts";
import type { Engine } from "../../short/engine.ts";
import { kindOf, type Printer, type ValueFormat } from "./kinds.ts";
import { checkedText } from "./limits.ts";
import { isNumeric } from "./numbers.ts";
import { Callable, type Sheet } from "./structures.ts";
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
    return this.options.style === "latex" ? `\\mbox{${latexText(words)}}` : words;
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
    let text = "";
    let separator = "";
    for (const item of items) {
      text = checkedText(text + separator + this.item(item));
      separator = comma;
    }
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
    row.map((cell) => (cell === null ? "" : formatValue(cell, engine, options)));
  const width = rows.reduce((most, row) => Math.max(most, row.length), headings?.length ?? 0);
  const titles = cells(headings ?? []);
  return { columns: Array.from({ length: width }, (_, i) => titles[i] ?? ""), rows: rows.map(cells) };
}

export function formatSheet(sheet: Sheet, printer: Printer): string {
  const { engine, options, nested } = printer;
  if (nested) return printer.all("table([", sheet.rows, "])");
  const table = sheetTable(sheet, engine, options);
  if (options.style === "latex") return tableLatex(table, sheet.layout !== "plain");
  return tableText(table).replace(sheet.headings ? /^/ : /^\n?/, "");
}
