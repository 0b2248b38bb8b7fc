// Reads some positions of a game in a row. They share one search, which goes from the last to the first, so that what is
// found in a later position is known in the earlier ones. The rest of the work goes into checking the moves that seem to lose.
import type { Budget } from "../../base/budget.ts";
import { Rational } from "../../base/rational.ts";
import { moveName, type Point, signOf } from "../board/board.ts";
import { Arbiter } from "../network/arbiter.ts";
import { Corrections } from "../network/corrections.ts";
import { Critic } from "../network/critical.ts";
import { lineFrom, mainLine } from "../network/line.ts";
import type { Asking } from "../network/network.ts";
import { isAt } from "../network/places.ts";
import { FINDING, type Node, ranked, Tree, type Tried } from "../network/tree.ts";
import type { RecordedMove } from "../read/record.ts";
import { Reader } from "../reader/reader.ts";
import { inHalves } from "../regions/estimate.ts";
import { SearchMemory } from "../regions/memory.ts";
import { contrastOf } from "./contrast.ts";
import { ledgerOf, type Reading, type Try } from "./ledger.ts";
import { type Moment, momentAfter } from "./moment.ts";
import { Proofs, type Proved } from "./proof.ts";
import { Study } from "./study.ts";

/** The shares of a position's work: for each of its own two searches, for the search after a pass, and for checking. */
const SHARES = { search: 0.22, pass: 0.1, check: 0.38 };
/** So many of the moves that were played later on are lent this prior. */
const LATER = { moves: 20, prior: 0.04 };
/** A check looks at this many positions. */
const CHECK = 12;
/** Moves are checked in proportion to the root of their loss, plus this share of their doubt. */
const CHECK_DOUBT = 0.1;
/** The last moves of a stretch may turn out to lose once the next stretch is read. */
const TAIL = 3;
/** The other moves that a reader may try: how many, with how many visits at least, and how far each is followed. */
const TRIES = { most: 8, visits: 3, length: 4 };

export class Stretch {
  private readonly critic: Critic;
  private readonly arbiter: Arbiter;
  private readonly proofs: Proofs;
  /** By what is declared, which changes the network's answers. */
  private readonly trees = new Map<string, Tree>();

  /** `work` is in glances for each position. */
  constructor(
    private readonly work: number,
    private readonly budget: Budget,
  ) {
    const reader = new Reader(budget);
    this.critic = new Critic(reader);
    this.arbiter = new Arbiter(reader);
    this.proofs = new Proofs(new SearchMemory(), budget);
  }

  /** `moves` are those of the game from the first moment on. */
  *read(moments: readonly Moment[], moves: readonly RecordedMove[]): Asking<Reading[]> {
    const studies: Study[] = [];
    for (let i = moments.length - 1; i >= 0; i--) studies.unshift(yield* this.study(moments[i], moves.slice(i + 1)));
    const entries = (): ReturnType<typeof ledgerOf> => ledgerOf(studies.map(({ reading }) => reading));
    const open = studies.filter((study) => study.played && study.other && !study.proved && !study.early);
    for (const { tree, node } of open) yield* tree.search(node, SHARES.search * this.work);
    for (let left = open.length * SHARES.check * this.work; left > 0; left -= CHECK) {
      const losses = entries().map(({ loss }) => Math.sqrt(loss?.toNumber() ?? 0));
      const need = (study: Study): number => {
        const { child } = study.other as Tried;
        return (losses[studies.indexOf(study)] + CHECK_DOUBT * child.doubt) / (CHECK + child.visits + study.checks);
      };
      yield* this.check(open.toSorted((a, b) => need(b) - need(a))[0]);
    }

    const readings: Reading[] = studies.map((study) => ({ ...study.reading, unread: study.unread }));
    for (const [i, { loss, exact }] of ledgerOf(readings).entries()) {
      const [study, reading] = [studies[i], readings[i]];
      if (!loss || reading.early) continue;
      if (exact && loss.sign > 0) readings[i] = { ...reading, ...this.provedContrast(study) };
      else if (!exact && (loss.toNumber() >= reading.least - 0.5 || i >= readings.length - 1 - TAIL))
        readings[i] = { ...reading, ...(yield* this.contrast(study)) };
    }
    return readings;
  }

  private *study(moment: Moment, later: readonly RecordedMove[]): Asking<Study> {
    const { position, situation, played } = moment;
    const { declared } = situation;
    const key = JSON.stringify(declared);
    const tree = this.trees.get(key) ?? new Tree(this.budget, this.arbiter, FINDING, new Corrections(situation));
    this.trees.set(key, tree);
    const board = situation.board.with(declared.dead, 0);
    const node = yield* tree.nodeAt({ ...situation, board });
    const study = new Study(moment, tree, node, yield* tree.edgeOf(node, undefined));
    if (played?.after) study.played = yield* tree.edgeOf(node, played.point);
    study.proved = study.early ? this.proofs.summedAt(moment) : this.proofs.at(moment);
    if (!study.proved && position.ended && !played && !study.early) {
      const { score, exact, reason } = this.proofs.verdictAt(moment, 1);
      if (exact) study.proved = { score, best: [] };
      else if (reason === "finished" || reason === "dame") study.counted = score;
    }
    if (study.early && !study.proved) return study;

    const turnOf = (sign: number): Node => (sign === study.sign ? node : study.pass.child);
    this.critic.suggest(tree, [node, study.pass.child]);
    for (const { colour, point } of later.slice(0, LATER.moves))
      if (point !== undefined) tree.suggest(turnOf(signOf(colour)), point, LATER.prior);
    yield* tree.search(study.pass.child, SHARES.pass * this.work);
    yield* tree.search(node, (study.proved ? SHARES.pass : SHARES.search) * this.work);
    return study;
  }

  /** Gives the opponent's replies to the better move as close a look as his replies to the played one have had. */
  private *check(study: Study): Asking<void> {
    const { tree, node, played } = study;
    const other = study.other as Tried;
    study.checks += CHECK / 4;
    yield* tree.search(other.child, (3 * CHECK) / 4);
    other.visits = Math.max(other.visits, other.child.visits);
    yield* tree.search(node, CHECK / 4, played);
  }

  private *contrast(study: Study): Asking<Partial<Reading>> {
    const { moment, tree, node, played, other, sign } = study;
    if (!played || !other) return {};
    const { board } = node.seen;
    const better = yield* plainest(study, other);
    const foci = [played, better].flatMap(({ point, child }) => [point, ranked(child).at(0)?.point]);
    const lines = [yield* lineFrom(tree, node, played, foci), yield* lineFrom(tree, node, better, foci)];
    const isRead = (edge: Tried): boolean => edge !== played && edge !== better && edge.visits >= TRIES.visits;
    const tries = ranked(node)
      .filter(isRead)
      .slice(0, TRIES.most)
      .map((edge): Try => {
        const loss = inHalves(Math.max(0, sign * (study.trusted(other) - study.trusted(edge))));
        return { moves: mainLine(edge, TRIES.length).map((point) => moveName(board, point)), loss: `${loss}` };
      });
    return { contrast: contrastOf(moment, lines[0], lines[1]), tries };
  }

  private provedContrast({ moment, node, played, proved, sign }: Study): Partial<Reading> {
    const { proofs } = this;
    const { board } = moment.position;
    const { score, best } = proved as Proved;
    const likely = node.glance.priors.map(({ point }) => point);
    const better = likely.find((point) => best.includes(point as Point)) ?? best.at(0);
    const others = [...new Set([...best, ...likely.slice(0, TRIES.most)])];
    const tries = others.flatMap((point): Try[] => {
      const after = point !== played?.point && proofs.summedAt(momentAfter(moment, point));
      if (!after) return [];
      const loss = score.subtract(after.score).multiply(Rational.of(sign));
      return [{ moves: [point, ...after.best.slice(0, 1)].map((move) => moveName(board, move)), loss: `${loss}` }];
    });
    return { contrast: proofs.contrast(moment, played?.point, better), tries };
  }
}

/** In points, and as a share of what the played move loses. */
const AS_GOOD = { points: 0.75, share: 0.3 };

/** A forcing move and its answer only put off the real play. So that play is shown in its place, if it does as well at once. */
function* plainest(study: Study, best: Tried): Asking<Tried> {
  const { node, played, sign, tree } = study;
  const slack = Math.max(AS_GOOD.points, AS_GOOD.share * sign * (study.scoreOf(best) - study.scoreOf(played ?? best)));
  let plain = best;
  for (let edge: Tried | undefined = best, exchanges = 0; edge && exchanges < 3; exchanges++) {
    const answer: Tried | undefined = ranked(edge.child).at(0);
    if (!answer || !isAt(node.seen.board, [edge.point], answer.point)) break;
    edge = ranked(answer.child).at(0);
    if (!edge || isAt(node.seen.board, [best.point], edge.point)) break;
    const point = edge.point;
    if (point === played?.point || !node.edges.some((each) => each.point === point)) break;
    const direct = yield* tree.edgeOf(node, point);
    yield* tree.search(direct.child, CHECK - direct.child.visits);
    if (sign * (study.scoreOf(best) - study.scoreOf(direct)) <= slack) plain = direct;
  }
  return plain;
}
