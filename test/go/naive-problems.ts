// Boards of corridors from the rules of Go alone: every legal move is tried, and stones are captured on the board.
import { Rational } from "../../src/base/rational.ts";
import { unconditionallyAlive } from "../../src/go/board/safety.ts";
import { Engine } from "../../src/short/engine.ts";
import { perfectScore } from "../../src/short/sums/exact/solver.ts";

const engine = new Engine();

/** A position, with the stones that are joined to the walls, and each player's prisoners. */
export class Naive {
  constructor(board, walls = unconditionallyAlive(board), prisoners = { 1: 0, "-1": 0 }, games = new Map()) {
    Object.assign(this, { board, walls, prisoners, games });
  }

  play(point, sign) {
    if (point === undefined) return this;
    if (!this.board.canPlay(point, sign)) throw new Error(`${this.board.name(point)} is illegal`);
    return this.put(point, sign);
  }

  put(point, sign) {
    const { board, captured } = this.board.play(point, sign);
    const joins = board.neighbours(point).some((next) => this.walls.has(next) && board.at(next) === sign);
    const joined = joins ? board.flood([point], (next) => board.at(next) === sign && !this.walls.has(next)) : [];
    const prisoners = { ...this.prisoners, [sign]: this.prisoners[sign] + captured.length };
    return new Naive(board, new Set([...this.walls, ...joined]), prisoners, this.games);
  }

  get areas() {
    return this.board.components((point) => !this.walls.has(point));
  }

  wallsOf(area) {
    return [...new Set(this.board.border(area).map((point) => this.board.at(point)))];
  }

  /** Whether an area is more than a territory or a dame. */
  isOpen(area) {
    return area.length > 1 && this.wallsOf(area).length === 2;
  }

  /** A player's territory and dead stones among these areas. */
  enclosed(areas, sign) {
    const own = areas.filter((area) => `${this.wallsOf(area)}` === `${sign}`).flat();
    return own.length + own.filter((point) => this.board.at(point) === -sign).length;
  }

  /** An area as a game, whose stops are the points that are made there from now on. */
  game(area) {
    if (!this.isOpen(area)) return engine.number(this.enclosed([area], 1) - this.enclosed([area], -1));
    const key = `${area} ${[...area, ...this.board.border(area)].map((point) => this.board.at(point))}`;
    if (!this.games.has(key)) {
      const options = (sign) =>
        area.filter((point) => this.board.canPlay(point, sign)).map((point) => this.option(area, point, sign));
      this.games.set(key, engine.form(options(1), options(-1)));
    }
    return this.games.get(key);
  }

  option(area, point, sign) {
    const after = this.put(point, sign);
    const parts = after.board.components((next) => area.includes(next) && !after.walls.has(next));
    const taken = engine.number(sign * (after.prisoners[sign] - this.prisoners[sign]));
    return parts.reduce((sum, part) => sum.add(after.game(part)), taken);
  }

  areaAt(point) {
    return this.board.flood([point], (next) => !this.walls.has(next));
  }

  miai(point) {
    return this.game(this.areaAt(point)).temperature();
  }

  gain(point, sign) {
    if (point === undefined) return Rational.ZERO;
    const area = this.areaAt(point);
    return this.option(area, point, sign).mean().subtract(this.game(area).mean()).multiply(Rational.of(sign));
  }

  /** Black's points less White's with best play. */
  score(sign) {
    const games = this.areas.map((area) => this.game(area));
    return perfectScore(games, sign === 1 ? "left" : "right").toNumber() + this.prisoners[1] - this.prisoners[-1];
  }

  /** The same by plain minimax on the whole board, over the points that touch both walls. */
  minimax(sign, known = new Map()) {
    const key = `${this.board}${sign}${this.prisoners[1] - this.prisoners[-1]}`;
    if (!known.has(key)) {
      const { areas } = this;
      const moves = areas
        .filter((area) => this.isOpen(area))
        .flat()
        .filter((point) => this.wallsAt(point) === 2);
      const results = moves.map((point) => sign * this.play(point, sign).minimax(-sign, known));
      known.set(key, moves.length > 0 ? sign * Math.max(...results) : this.total(1) - this.total(-1));
    }
    return known.get(key);
  }

  wallsAt(point) {
    const walls = this.board.neighbours(point).filter((next) => this.walls.has(next));
    return new Set(walls.map((next) => this.board.at(next))).size;
  }

  total(sign) {
    return this.enclosed(this.areas, sign) + this.prisoners[sign];
  }
}
