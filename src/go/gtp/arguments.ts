// Reads a command's arguments. All are read before the command acts, and none may be left over.
import { InputError } from "../../base/errors.ts";
import { quote } from "../../base/text.ts";
import type { Colour, GoBoard, Point } from "../board/board.ts";

/** A failure in the specification's words, which clients may compare, with its cause for people to read. */
export class GtpFailure extends InputError {
  constructor(
    message: string,
    readonly why: string,
  ) {
    super(message);
  }
}

/** Takes one argument off the front of the words. */
export type Reader<T> = (words: string[]) => T;

export function syntaxError(why: string): never {
  throw new GtpFailure("syntax error", why);
}

/** A command that runs with what its readers read. */
export function takes<A extends unknown[], R>(
  readers: { [K in keyof A]: Reader<A[K]> },
  run: (...args: A) => R,
): (words: string[]) => R {
  return (words) => {
    const args = readers.map((read) => read(words)) as A;
    if (words.length > 0) syntaxError(`${quote(words[0])} is one argument too many`);
    return run(...args);
  };
}

export function matching(what: string, pattern: RegExp): Reader<string> {
  return (words) => {
    const word = words.shift() ?? syntaxError(`${what} is missing`);
    return pattern.test(word) ? word : syntaxError(`${quote(word)} is not ${what}`);
  };
}

/** One of these words, in either letter case. */
export function keyword<T extends string>(...choices: readonly T[]): Reader<T> {
  return (words) => {
    const word = matching(`one of ${choices.join(", ")}`, new RegExp(`^(${choices.join("|")})$`, "i"))(words);
    return choices.find((choice) => choice.toLowerCase() === word.toLowerCase()) as T;
  };
}

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (words) => (words.length > 0 ? read(words) : undefined);
}

export function all<T>(read: Reader<T>): Reader<T[]> {
  return (words) => {
    const items: T[] = [];
    while (words.length > 0) items.push(read(words));
    return items;
  };
}

export const integer: Reader<number> = (words) => Number(matching("a whole number", /^\d{1,10}$/)(words));

export const decimal: Reader<number> = (words) =>
  Number(matching("a number", /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i)(words));

export const seconds: Reader<number> = (words) => {
  const time = decimal(words);
  return time >= 0 ? time : syntaxError(`a time cannot be ${time}`);
};

export const COLOUR = /^(b|black|w|white)$/i;

export const colour: Reader<Colour> = (words) => (/^b/i.test(matching("a colour", COLOUR)(words)) ? "black" : "white");

export const vertex: Reader<string> = matching("a vertex", /^(pass|[a-hj-z]\d{1,2})$/i);

/** Undefined for a pass. `offBoard` is the failure's text for a vertex that the board lacks. */
export function pointAt(board: GoBoard, name: string, offBoard: string): Point | undefined {
  try {
    return name.toLowerCase() === "pass" ? undefined : board.point(name);
  } catch (error) {
    throw new GtpFailure(offBoard, (error as Error).message);
  }
}
