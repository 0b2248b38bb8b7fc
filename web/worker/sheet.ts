import { InputError, LimitError } from "../../src/base/errors.ts";
import type { Table } from "../../src/base/table.ts";
import { sheetTable } from "../../src/language/values/format.ts";
import type { Sheet } from "../../src/language/values/structures.ts";
import { sheetCsv, sheetLatex, sheetSvg } from "../../src/report/sheet.ts";
import type { Engine } from "../../src/short/engine.ts";
import type { Drawing } from "./diagram.ts";

/** A table of the language, with its figure and its files. */
export interface DrawnSheet {
  readonly kind: "table";
  readonly table: Table;
  /** Absent if it has nothing to plot. */
  readonly drawing?: Drawing;
  readonly csv: string;
  readonly latex: string;
}

function figureOf(sheet: Sheet, engine: Engine): Drawing | undefined {
  try {
    return { svg: sheetSvg(sheet, engine) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    if (error instanceof LimitError && error.limit === "size") return { refusal: error.message };
    throw error;
  }
}

export function drawSheet(sheet: Sheet, engine: Engine): DrawnSheet {
  return {
    kind: "table",
    table: sheetTable(sheet, engine, { style: "unicode", maxLength: 200 }),
    drawing: figureOf(sheet, engine),
    csv: sheetCsv(sheet, engine),
    latex: sheetLatex(sheet, engine),
  };
}
