import { numericColumns, type Table } from "../../base/table.ts";
import { type Child, element, Markup } from "./markup.ts";

const STYLE = `
body{font:16px/1.55 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:56rem;margin:2rem auto;padding:0 1rem}
h1{font-size:1.7rem;line-height:1.2}h2{font-size:1.2rem;margin-top:2.2rem}
.scroll{overflow-x:auto}table{border-collapse:collapse;margin:1rem 0}
caption,figcaption{color:#5d6675;text-align:left;font-size:.92rem;padding:.3rem 0}
th,td{padding:.25rem .7rem;border-bottom:1px solid #d5d9e0;text-align:left}
.number{white-space:nowrap;text-align:right;font-variant-numeric:tabular-nums}
figure{margin:1.2rem 0}svg{max-width:100%;height:auto}pre{overflow-x:auto;background:#f4f6f9;padding:.7rem}
.claim{border-left:4px solid #0a7d5a;padding:.1rem .8rem;overflow-wrap:anywhere}.claim.fails{border-color:#c8420d}
.gallery{display:flex;flex-wrap:wrap;gap:0 1.5rem;align-items:flex-end}`;

/** One self-contained HTML page, which loads nothing. */
export function htmlPage(title: string, ...body: Child[]): string {
  const head = element(
    "head",
    {},
    new Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'),
    element("title", {}, title),
    element("style", {}, new Markup(STYLE)),
  );
  return `<!doctype html>\n${element("html", { lang: "en" }, head, element("body", {}, element("h1", {}, title), body))}`;
}

export function htmlTable(table: Table, caption?: string): Markup {
  const classes = numericColumns(table).map((numeric) => (numeric ? "number" : undefined));
  const row = (tag: string, cells: readonly Child[]): Markup =>
    element("tr", {}, ...cells.map((cell, i) => element(tag, { class: classes[i] }, cell)));
  const rows = table.rows.map((cells) => row("td", cells));
  const title = caption && element("caption", {}, caption);
  return element("div", { class: "scroll" }, element("table", {}, title, row("th", table.columns), rows));
}

/** `svg` must come from this folder's own drawing functions. */
export function htmlFigure(svg: string, caption: string): Markup {
  return element("figure", {}, new Markup(svg), element("figcaption", {}, caption));
}
