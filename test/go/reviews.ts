// Games to review, and the check that a review says only what its own figures bear out.
import { expect } from "vitest";
import { Rational } from "../../src/base/rational.ts";
import { GoBoard } from "../../src/go/board/board.ts";
import { GameRecord } from "../../src/go/read/game-record.ts";
import { sgfPoint } from "../../src/go/read/record.ts";

export const number = (fraction) => Rational.parse(fraction).toNumber();

/** Nodes for moves in turn, from Black's or from `first`'s. */
export function nodes(board, moves, first = "B") {
  const at = (name) => (name === "pass" ? "" : sgfPoint(board, board.point(name)));
  return moves.map((name, i) => `;${"BW"[(i + "BW".indexOf(first)) % 2]}[${at(name)}]`).join("");
}

export function gameOf(rows, moves, root = "") {
  const board = GoBoard.ofRows(rows);
  const stones = (sign) => board.points.map((point) => (board.at(point) === sign ? `[${sgfPoint(board, point)}]` : ""));
  return `(;SZ[${board.width}:${board.height}]${root}AB${stones(1).join("")}AW${stones(-1).join("")}${nodes(board, moves)})`;
}

/** White's corner lives or dies by B9, the column H is dame, and the rest is settled. It is too wide for a proof. */
export const HANGING = ["...OX.X", "OOOOX.X", "XXXXXXX", ...Array(6).fill("..XX..X")].map(
  (row) => `${row}.O..OX..XO..`,
);
export const LEFT_HANGING = gameOf(HANGING, ["H1", "H2", "H3", "H4", "H5", "B9", "H6", "H7"], "KM[0.5]");

function expectCounted({ board, prisoners }, move, line, komi) {
  const taken = { ...prisoners };
  let end = board.with(board.pointList(move.lines.lifted.join()), 0);
  for (const name of move.lines.lifted) taken[board.at(board.point(name)) > 0 ? "white" : "black"]++;
  for (const [i, name] of line.moves.entries()) {
    if (name === "pass") continue;
    const sign = (move.player === "black") === (i % 2 === 0) ? 1 : -1;
    expect(end.canPlay(end.point(name), sign), name).toBe(true);
    const played = end.play(end.point(name), sign);
    taken[sign > 0 ? "black" : "white"] += played.captured.length;
    end = played.board;
  }
  const dead = (sign) => line.dead.filter((name) => end.at(end.point(name)) === sign).length;
  const [black, white] = [line.territory.black.length + dead(-1), line.territory.white.length + dead(1)];
  expect(line.points).toEqual({ black: black + taken.black, white: white + taken.white });
  expect(line.points.black - line.points.white - komi + number(line.unsettled)).toBe(number(line.score));
  if (move.exact) expect(line.unsettled).toBe("0");
}

function expectTrue(move, board) {
  const { reason, why, account, lines, better, player } = move;
  const gains = account.map(({ swing }) => swing);
  for (const [, figure] of why.matchAll(/(\d+) points?/g)) expect(gains, why).toContain(Number(figure));
  for (const [, figure] of why.matchAll(/one of (\d+)/g)) expect(gains, why).toContain(-figure);
  const [, more, less] = /difference of (?:about )?(\d+) points?, and \w+ one of (\d+)/.exec(why) ?? [];
  if (more && reason !== "ko") expect(Number(more), why).toBeGreaterThan(Number(less));
  const [, answer] = /is sente.* answers at (\w+)\./.exec(why) ?? [];
  if (answer) expect(lines.better.moves.slice(0, 2), why).toEqual([better, answer]);
  const [, verb, stone] = / (saves|wins) .* stones? at (\w+)/.exec(why) ?? [];
  if (!stone) return;
  expect(board.at(board.point(stone)) > 0 === (player === "black"), why).toBe(verb === "saves");
  const [kept, lost] = verb === "saves" ? [lines.better, lines.played] : [lines.played, lines.better];
  const captor = board.at(board.point(stone)) > 0 ? "white" : "black";
  expect(kept.territory[captor], why).not.toContain(stone);
  expect(lost.territory[captor === "black" ? "white" : "black"], why).not.toContain(stone);
}

/** For a review under territory scoring. */
export function expectSound(review, sgf) {
  const record = new GameRecord(sgf);
  const scores = [...review.moves, review.end].map(({ score }) => score && number(score));
  for (const [i, move] of review.moves.entries()) {
    if (move.loss === null) continue;
    const sign = move.player === "black" ? 1 : -1;
    expect(number(move.loss), `move ${move.number}`).toBe(Math.max(0, sign * (scores[i] - scores[i + 1])));
    if (!move.reason) continue;
    const position = record.after(move.number - 1);
    const { played, better } = move.lines;
    expect([played.moves[0], better.moves[0]]).toEqual([move.move, move.better]);
    expect([number(better.score), number(played.score)]).toEqual([scores[i], scores[i + 1]]);
    for (const line of [played, better]) expectCounted(position, move, line, number(review.komi));
    if (move.exact) expect(move.account.reduce((sum, { swing }) => sum + swing, 0)).toBe(number(move.loss));
    expectTrue(move, position.board);
  }
  const mistakes = review.moves.filter(({ reason }) => reason).map((move) => move.number);
  expect(review.findings.flatMap(({ moves }) => moves).sort((a, b) => a - b)).toEqual(mistakes);
}
