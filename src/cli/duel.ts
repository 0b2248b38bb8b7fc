import { InputError } from "../base/errors.ts";
import { type Player, playerName } from "../base/player.ts";
import { tableText } from "../base/table.ts";
import { quote } from "../base/text.ts";
import type { Duel, DuelView } from "../short/sums/duel.ts";
import type { PlayedMove } from "../short/sums/line.ts";
import type { Rule } from "../short/sums/rules.ts";
import { clipped, lineText, moveText } from "../short/sums/text.ts";
import { inputLines } from "./input.ts";
import { print } from "./output.ts";

/** Runs one step of the engine's work under a fresh budget, so that a person's thinking is not charged. */
type Limited = <T>(work: () => T) => T;

const COMMANDS = "a move's number, hint, undo or quit";

function menu({ parts, moves }: DuelView): string {
  const rows = moves.map(({ part, from, to, temperature }, i) => [
    i + 1,
    part + 1,
    clipped(from),
    clipped(to),
    temperature,
  ]);
  const table = tableText({ columns: ["move", "part", "from", "to", "temperature"], rows });
  return `\n${parts.map((part) => clipped(part)).join(" + ")}\n${table}`;
}

function announce(move: PlayedMove): void {
  const cost = move.lost === "0" ? "" : `, which loses ${move.lost}`;
  print(`${playerName(move.player)} moves ${moveText(move)}${cost}.`);
}

/** Lets a person play one side on standard input, against a rule. */
export async function holdDuel(duel: Duel, person: Player, rule: Rule, limited: Limited): Promise<void> {
  const { perfect } = limited(() => duel.view());
  print(`You are ${playerName(person)}, and want the score ${person === "left" ? "high" : "low"}. Type ${COMMANDS}.`);
  const lines = inputLines({});

  /** Asks until the position changes. Returns false if the person leaves. */
  async function ask(view: DuelView): Promise<boolean> {
    print(menu(view));
    for (;;) {
      if (process.stdin.isTTY) process.stdout.write("> ");
      const { done, value } = await lines.next();
      if (value instanceof InputError) throw value;
      const answer = done ? "quit" : value.trim().toLowerCase();
      const number = /^\d+$/.test(answer) ? Number(answer) : 0;
      if (answer === "quit" || answer === "q") return false;
      if (number >= 1 && number <= view.moves.length) {
        announce(limited(() => duel.play(number - 1)));
        return true;
      }
      if (answer === "hint" || answer === "h") {
        print(`Move ${limited(() => duel.suggest()) + 1} keeps the score at ${view.perfect}.`);
      } else if (answer === "undo" || answer === "u") {
        if (view.line.some(({ player }) => player === person)) {
          while (duel.undo()?.player !== person);
          return true;
        }
        print("You have not moved yet.");
      } else if (answer !== "") {
        print(`${quote(answer)} is no move here (they run from 1 to ${view.moves.length}). Type ${COMMANDS}.`);
      }
    }
  }

  try {
    for (;;) {
      const view = limited(() => duel.view());
      if (view.moves.length === 0) {
        return print(`\n${lineText(view.line)}\n\nScore ${view.perfect}; perfect play by both gives ${perfect}.`);
      }
      if (view.turn !== person) announce(limited(() => duel.play(duel.suggest(rule))));
      else if (!(await ask(view))) return print(`Stopped. Perfect play from here would score ${view.perfect}.`);
    }
  } finally {
    await lines.return(undefined);
  }
}
