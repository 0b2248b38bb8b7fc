// Checks the `split` and `key` of a user's ruleset where play has cycles, which `short/audit.ts` must pass over.

import { LimitError } from "../../base/errors.ts";
import { PLAYERS } from "../../base/player.ts";
import { keyOf } from "../../rules/positions.ts";
import type { Key } from "../../rules/rules.ts";
import { auditOf, wrongKey, wrongParts } from "../../short/audit.ts";
import type { Engine } from "../../short/engine.ts";
import { identityOf } from "../../short/plain-play.ts";
import { Position } from "../../short/position.ts";
import { LoopyGame, valuesOfWeb } from "./game.ts";
import type { OptionLists } from "./node.ts";
import { webOf } from "./web.ts";

/** How many positions are valued by their plain moves in one check, and at how many of them the split is tried. */
const MOST_POSITIONS = 1500;
const MOST_SPLITS = 40;

function check(root: Position, engine: Engine): void {
  const { ruleset } = root;
  const values = new Map<string, LoopyGame>();
  let listed = 0;

  /** Values a position and its followers, and returns them with the farthest first. */
  function walk(start: Position): Position[] {
    const expand = (position: Position): OptionLists<Position> | LoopyGame => {
      if (++listed > MOST_POSITIONS) throw new LimitError("size", "this position is too large for plain play");
      const [left, right] = PLAYERS.map((player) => position.moves(player));
      return values.get(identityOf(position)) ?? [left, right];
    };
    const web = webOf<Position, LoopyGame>(start, identityOf, expand, engine.budget);
    const valueAt = valuesOfWeb(web, engine);
    for (const [v, position] of web.states.entries()) values.set(identityOf(position), valueAt(v));
    return web.states.toReversed();
  }

  function plainValue(position: Position): LoopyGame {
    if (!values.has(identityOf(position))) walk(position);
    return values.get(identityOf(position)) as LoopyGame;
  }

  const positions = walk(root);
  const byKey = new Map<Key, Position>();
  for (const position of positions) {
    const key = keyOf(ruleset, position.state);
    const other = byKey.get(key) ?? position;
    byKey.set(key, other);
    if (!plainValue(other).equals(plainValue(position)))
      throw wrongKey(other, position, plainValue(other), plainValue(position));
  }
  for (const position of ruleset.split ? [...positions.slice(0, MOST_SPLITS), root] : []) {
    const parts = position.parts();
    const sum = parts.map(plainValue).reduce((a, b) => a.add(b), LoopyGame.of(0, engine));
    if (!sum.equals(plainValue(position))) throw wrongParts("split", position, parts, sum, plainValue(position));
  }
}

/** Throws if a claim fails at a follower of a position that is small. */
export function auditCycles({ ruleset, state }: Position, engine: Engine): void {
  const audit = auditOf(ruleset);
  if (!audit) return;
  audit.meet(state);
  const done = engine.kernel.attached(audit, () => ({ checks: 0, met: 0 }));
  // After the first few, ever fewer of the positions that are met are checked.
  if (++done.met < done.checks ** 3 / 64) return;
  done.checks++;
  try {
    check(new Position(ruleset, state), engine);
  } catch (error) {
    if (!(error instanceof LimitError && error.limit === "size")) throw error;
  }
}
