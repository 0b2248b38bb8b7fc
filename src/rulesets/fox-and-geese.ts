// Fox and Geese, on the dark squares of a board that has no top edge. Left's geese step diagonally down, and Right's fox
// diagonally any way. A position is a text with one character for each piece, the fox's first and the geese's in order.

import { InputError } from "../base/errors.ts";
import type { Argument } from "../rules/rules.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";

/** A cell is 64 × row + column, both from 1. */
const ROW = 64;
const MOST_ROWS = 800;

const isCell = (given: Argument, width: number): given is [number, number] =>
  Array.isArray(given) &&
  given.length === 2 &&
  given.every((n) => Number.isInteger(n) && n >= 1) &&
  given[0] <= MOST_ROWS &&
  given[1] <= width &&
  (given[0] + given[1]) % 2 === 0;

function makeRuleset(width: number, range: number): Ruleset<string> {
  const name =
    width !== 8 || range > 2
      ? `genFoxAndGeese(${width}, ${range})`
      : range === 1
        ? "foxAndGeese"
        : "ceyloneseFoxAndGeese";
  const isFree = (pieces: string, cell: number): boolean =>
    cell > ROW && cell % ROW >= 1 && cell % ROW <= width && !pieces.includes(String.fromCharCode(cell));
  const place = (piece: string): [number, number] => [Math.floor(piece.charCodeAt(0) / ROW), piece.charCodeAt(0) % ROW];

  /** A fox that is level with the last goose, or cannot be kept from it, can move for ever: the game is off. */
  function escaped(pieces: string): boolean {
    const fox = pieces.charCodeAt(0);
    const lead = Math.floor(pieces.charCodeAt(pieces.length - 1) / ROW) - Math.floor(fox / ROW);
    return lead <= 0 || (lead === 1 && (isFree(pieces, fox + ROW - 1) || isFree(pieces, fox + ROW + 1)));
  }

  return proved({
    name,
    loopy: true,
    key(pieces) {
      if (escaped(pieces)) return 0;
      if (pieces.length > 5 || width > 8 || pieces.charCodeAt(pieces.length - 1) > 9 * ROW) return pieces;
      // Five bits tell a dark square of the usual board, and a small integer is the quickest key.
      let key = 0;
      for (let i = 0; i < pieces.length; i++)
        key = 32 * key + 4 * ((pieces.charCodeAt(i) >> 6) - 1) + (((pieces.charCodeAt(i) & 63) - 1) >> 1);
      return key + 32 ** pieces.length;
    },
    moves(pieces, player) {
      if (escaped(pieces)) return player === "left" ? [] : [pieces];
      const moves: string[] = [];
      for (const step of player === "right" ? [ROW + 1, ROW - 1, 1 - ROW, -1 - ROW] : []) {
        for (let k = 1, to = pieces.charCodeAt(0) + step; k <= range && isFree(pieces, to); k++, to += step) {
          moves.push(String.fromCharCode(to) + pieces.slice(1));
        }
      }
      for (let i = 1; i < pieces.length && player === "left"; i++) {
        for (let to = pieces.charCodeAt(i) - ROW - 1, k = 0; k < 2; k++, to += 2) {
          if (!isFree(pieces, to)) continue;
          let at = i;
          while (at > 1 && pieces.charCodeAt(at - 1) > to) at--;
          moves.push(pieces.slice(0, at) + String.fromCharCode(to) + pieces.slice(at, i) + pieces.slice(i + 1));
        }
      }
      return moves;
    },
    parse(geese, fox, more) {
      if (!Array.isArray(geese) || fox === undefined || more !== undefined) {
        throw new InputError("give the geese and the fox, as in foxAndGeese([(3, 1), (3, 3)], (1, 1))");
      }
      const cells = [fox, ...geese].map((cell: Argument) => {
        if (isCell(cell, width)) return String.fromCharCode(ROW * cell[0] + cell[1]);
        throw new InputError(`(${cell}) is no dark square: the column is from 1 to ${width}, and row + column is even`);
      });
      if (new Set(cells).size < cells.length) throw new InputError("two pieces stand on one square");
      return cells[0] + cells.slice(1).sort().join("");
    },
    format(pieces) {
      const [fox, ...geese] = Array.from(pieces, (piece) => `(${place(piece).join(", ")})`);
      return `${name}([${geese.join(", ")}], ${fox})`;
    },
  });
}

const made = new Map<string, Ruleset<string>>();

/** The game on a board of this width, with a fox that may take up to `range` steps in a line. */
export function foxAndGeeseRuleset(width = 8, range = 1): Ruleset<string> {
  if (width < 1 || width > ROW - 2 || range < 1)
    throw new InputError(`the board is 1 to ${ROW - 2} wide, and the fox's range is from 1 up`);
  const key = `${width} ${range}`;
  if (!made.has(key)) made.set(key, makeRuleset(width, range));
  return made.get(key) as Ruleset<string>;
}
