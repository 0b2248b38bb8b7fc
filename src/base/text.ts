import { InputError } from "./errors.ts";

/** Every dash that people write for a minus, as one. */
export function plainMinus(text: string): string {
  return text.replace(/[−–—‐‑]/g, "-");
}

/** The lines of a text with any line ends, without a byte-order mark. Line n is at index n − 1. */
export function splitLines(text: string): string[] {
  return text.replace(/^\uFEFF/, "").split(/\r\n|\r|\n/);
}

/** `text` in quotes for a message: shortened, and with control characters made visible. */
export function quote(text: string, limit = 60): string {
  return JSON.stringify(text.length > limit ? `${text.slice(0, limit)}…` : text);
}

/** "1 move", "1,474 games". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** An integer with thousands separators. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** The candidate that `word` is most likely a misspelling of, if any is close. Letter case is ignored. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  // The cost is quadratic, and nobody mistypes a word this long.
  if (word.length > 80) return undefined;
  let best: string | undefined;
  let least = Math.min(4, Math.floor(word.length / 3) + 1);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best;
}

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** `text` cut to at most `length` characters, the last of which is then an ellipsis. */
export function shortened(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

/** Whether a line of expressions holds nothing to evaluate. */
export function isBlankOrComment(line: string): boolean {
  return /^\s*(#|\/\/|$)/.test(line);
}

/** "a, b and 7 more". */
export function firstFew<T>(items: readonly T[], most: number, show: (item: T) => string): string {
  const shown = items.slice(0, most).map((item) => show(item));
  return shown.join(", ") + (items.length > most ? ` and ${grouped(items.length - most)} more` : "");
}

/** Checks a setting that may come from untyped code. */
export function oneOf<T extends string>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw new InputError(`${name} must be one of ${choices.join(", ")}, not ${quote(String(value))}`);
}
