// Lets KataGo's network take the place of the built-in one in a search of ours.
import { InputError } from "../../base/errors.ts";
import type { Point } from "../board/board.ts";
import { type Asking, type Glance, glanceAt, priorsOf, type Question } from "../network/network.ts";
import { allowedKomi, type KataGo, queryOf } from "./opinion.ts";

/** In points. A network counts best in a close game, so it is asked again with another komi if it sees a larger lead. */
const CLOSE = 4;
const TRIES = 3;
/** Not every network says how sure it is, so the doubt is taken to be this share of the built-in one's. */
const DOUBT = 0.8;

async function glanceOf(katago: KataGo, { seen, guess }: Question): Promise<Glance> {
  const own = glanceAt(seen);
  const { query, uncounted } = queryOf(seen, "japanese");
  let score = guess ?? own.score;
  for (let tries = 1; ; tries++) {
    const komi = allowedKomi(score - uncounted);
    const reply = await katago.ask({ ...query, komi, maxVisits: 1, includePolicy: true, includeOwnership: true });
    const { rootInfo, policy, ownership } = reply;
    const area = own.ownership.length;
    if (ownership?.length !== area || policy?.length !== area + 1) {
      throw new InputError("KataGo's reply lacks the ownership or the policy");
    }
    score = rootInfo.scoreLead + komi + uncounted;
    if (Math.abs(rootInfo.scoreLead) > CLOSE && tries < TRIES) continue;
    // It gives −1 to a move that is illegal, and lists the pass last.
    const logits = policy.flatMap((chance, at): [Point | undefined, number][] =>
      chance > 0 ? [[at < area ? at : undefined, Math.log(chance)]] : [],
    );
    return {
      score,
      doubt: DOUBT * own.doubt,
      ownership: Float32Array.from(ownership),
      priors: priorsOf(logits),
    };
  }
}

export async function answeredBy<Result>(katago: KataGo, work: Asking<Result>): Promise<Result> {
  let step = work.next();
  while (!step.done) step = work.next(await glanceOf(katago, step.value));
  return step.value;
}
