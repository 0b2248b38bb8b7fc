// The sums of one command, for workers. Rules may be code that a line has just defined, so a worker runs the same lines
// to make the same sum. From there on, `solve/remote.ts` names each position by the moves that lead to it.

import { InputError } from "../base/errors.ts";
import type { ShardTask } from "../base/shards.ts";
import { BoardKernel } from "../rulesets/kernel/kernel.ts";
import type { SharedTable } from "../rulesets/kernel/memory.ts";
import type { Ruleset } from "../short/ruleset.ts";
import { type Reply, type Request, Responder } from "../solve/remote.ts";
import type { Problem } from "../solve/theories.ts";
import { Session } from "./session.ts";
import type { SumOrigin } from "./sum-reader.ts";
import { SumReader } from "./sum-reader.ts";

export type SumRequest = Request & { readonly origin: SumOrigin };

/** The task of the thread that made the sum itself. */
export function solveTask(problem: Problem): ShardTask<SumRequest, Reply> {
  const responder = new Responder(problem);
  return { name: "solve", run: (request, _, budget) => responder.reply(request, budget) };
}

function problemFrom({ lines, convention }: SumOrigin, session: Session): Problem {
  const reader = new SumReader(session, convention);
  for (const line of lines.slice(0, -1)) {
    try {
      reader.read(line);
    } catch (error) {
      // It failed in the same place for the command, which has said so.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return reader.read(lines[lines.length - 1]).problem;
}

/** The task of a worker, which keeps the last sum that it made. */
export function workerTask(rulesets: readonly Ruleset[], table?: SharedTable): ShardTask<SumRequest, Reply> {
  let last: { readonly key: string; readonly responder: Responder } | undefined;
  return {
    name: "solve",
    run(request, _, budget) {
      const key = JSON.stringify(request.origin);
      if (last?.key !== key) {
        last = undefined;
        const session = new Session({ rulesets });
        if (table) BoardKernel.of(session.engine, table);
        last = {
          key,
          responder: new Responder(session.engine.withBudget(budget, () => problemFrom(request.origin, session))),
        };
      }
      return last.responder.reply(request, budget);
    },
  };
}
