import type { Progress } from "../base/budget.ts";
import { grouped } from "../base/text.ts";
import { write } from "./streams.ts";

const QUIET_MILLISECONDS = 700;
const PIECE = 1 << 16;
let progressShown = false;
let silenced = false;

/** Leaves standard output to a file that is written there. */
export function silenceResults(): void {
  silenced = true;
}

/** A long text in pieces, none of which ends inside a surrogate pair. */
function* piecesOf(text: string): Generator<string> {
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + PIECE - Number((text.charCodeAt(from + PIECE) & 0xfc00) === 0xdc00);
    yield text.slice(from, to);
  }
}

/** Prints a text and a line end. A long one goes out in pieces, so that it is never held twice. */
export function print(text: string | Iterable<string>): void {
  clearProgress();
  if (silenced) return;
  let pending = "";
  for (const piece of typeof text === "string" ? piecesOf(text) : text) {
    pending += piece;
    if (pending.length < PIECE / 2) continue;
    write(process.stdout, pending);
    pending = "";
  }
  write(process.stdout, `${pending}\n`);
}

export function warn(text: string): void {
  clearProgress();
  write(process.stderr, `${text}\n`);
}

/** Tells the user of something that does not stop the work. */
export function note(message: string): void {
  warn(`note: ${message}`);
}

/** Prints a result as one line of JSON or as text, computing only the form that is wanted. */
export function emit(options: { readonly json?: boolean }, json: () => unknown, text: () => string): void {
  if (!silenced) print(options.json ? JSON.stringify(json()) : text());
}

/** A one-line progress display for work that starts now, or undefined when stderr is no terminal. */
export function progressLine(): ((progress: Progress) => void) | undefined {
  if (!process.stderr.isTTY) return undefined;
  const started = Date.now();
  // A resumed run jumps ahead at once, so the pace is taken from the first report on.
  let first: { unit: string; done: number; elapsed: number } | undefined;
  return ({ unit, done, total }) => {
    const elapsed = Date.now() - started;
    if (first?.unit !== unit || done < first.done) first = { unit, done, elapsed };
    if (elapsed < QUIET_MILLISECONDS) return;
    const count = total ? `${grouped(done)} of ${grouped(total)}` : grouped(done);
    const pace = (elapsed - first.elapsed) / (done - first.done);
    const left = total && done > first.done ? `, about ${duration(pace * (total - done))} left` : "";
    process.stderr.write(`\r\x1b[K${count} ${unit}, ${duration(elapsed)}${left}`);
    progressShown = true;
  };
}

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}

function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
