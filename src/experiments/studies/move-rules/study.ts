import { InputError, LimitError } from "../../../base/errors.ts";
import { Rational } from "../../../base/rational.ts";
import { counted, grouped, quote } from "../../../base/text.ts";
import { Session } from "../../../language/session.ts";
import type { Block } from "../../../report/blocks.ts";
import { lossesSvg } from "../../../report/draw/losses.ts";
import { Engine } from "../../../short/engine.ts";
import type { Game } from "../../../short/game.ts";
import { perfectScore } from "../../../short/sums/exact/solver.ts";
import { figuresOf, Guarantee, USUAL_CLAIMS } from "../../../short/sums/guarantee.ts";
import { OPPONENTS, type Opponent, TIES, type Ties } from "../../../short/sums/match.ts";
import { playSum, ruleScore } from "../../../short/sums/play.ts";
import { RULES } from "../../../short/sums/rules.ts";
import { lineText } from "../../../short/sums/text.ts";
import { Claim } from "../claim.ts";
import type { Findings, Study, StudyContext } from "../study.ts";
import { multisetCount, POOLS, parsePool, partText } from "./pools.ts";
import { LossTally, type RuleRecord } from "./tally.ts";
import { SUMS_PER_SHARD, task } from "./task.ts";

type MoveRuleSettings = { pool: string; builtIn: string; sizes: string; ties: Ties; opponent: Opponent };

interface Pool {
  readonly name: string;
  readonly games: readonly Game[];
  readonly repeats: readonly number[];
}

const LARGEST_SIZE = 16;
const MOST_SUMS = 1e9;
const FAMILY = [10, 20, 50];

function parseSizes(text: string): number[] {
  const sizes = text.split(",").flatMap((item) => {
    const [, from, to = from] = /^\s*(\d+)\s*(?:(?:-|\.\.)\s*(\d+)\s*)?$/.exec(item) ?? [];
    if (!(+from >= 1 && +from <= +to && +to <= LARGEST_SIZE)) {
      throw new InputError(`sizes are from 1 to ${LARGEST_SIZE}, written like 3 or 2,4 or 2-5; not ${quote(text)}`);
    }
    return Array.from({ length: +to - +from + 1 }, (_, i) => +from + i);
  });
  return [...new Set(sizes)].sort((a, b) => a - b);
}

function poolsOf({ pool, builtIn }: MoveRuleSettings, engine: Engine): Pool[] {
  if (pool !== "") return [{ name: "given", ...parsePool(pool, engine) }];
  const names = builtIn === "both" ? Object.keys(POOLS) : [builtIn];
  return names.map((name) => ({ name, ...parsePool(POOLS[name].join("\n"), engine) }));
}

async function playPool(
  pool: readonly string[],
  settings: MoveRuleSettings,
  context: StudyContext,
): Promise<RuleRecord[]> {
  const { budget, runner } = context;
  const { ties, opponent } = settings;
  const sizes = parseSizes(settings.sizes);
  const total = sizes.reduce((sum, size) => sum + multisetCount(pool.length, size), 0);
  if (total > MOST_SUMS) {
    throw new LimitError("size", `these sizes make more than ${grouped(MOST_SUMS)} sums; take smaller ones`);
  }
  const tallies = RULES.map((rule) => new LossTally(rule));
  let done = 0;
  for (const size of sizes) {
    const shards = Math.ceil(multisetCount(pool.length, size) / SUMS_PER_SHARD);
    for await (const records of runner.run(task, { pool, size, ties, opponent }, shards, budget)) {
      for (const [i, record] of records.entries()) tallies[i].absorb(record);
      done += records[0].claims[0].cases;
      budget.report("sums", done, total);
    }
  }
  return tallies.map((tally) => tally.record);
}

function ruleFindings(record: RuleRecord, pool: Pool, { ties, opponent }: MoveRuleSettings): Findings {
  const { rule, losses, worst, claims } = record;
  const parts = worst?.members.map((i) => pool.games[i]);
  const played = parts && { sum: parts.map(partText).join(" + "), ...playSum(parts, rule, { ties, opponent }) };
  const rows = claims.map(({ failures, attained, witness }, i) => [
    USUAL_CLAIMS[i],
    failures,
    attained,
    witness?.text ?? "",
  ]);
  const blocks: Block[] = [
    {
      kind: "table",
      caption: `Claims for ${rule}, ${pool.name} pool`,
      columns: ["claim", "fails", "attained exactly", "smallest counterexample"],
      rows,
    },
  ];
  if (played) {
    const heading = `Worst sum for ${rule}: ${played.sum} scores ${played.score}, and perfect play ${played.perfect}.`;
    blocks.push({ kind: "preformatted", text: `${heading}\n${lineText(played.line)}` });
  }
  const playsPerfectly = losses.find(({ loss }) => loss === "0")?.sums ?? 0;
  return { data: { rule, playsPerfectly, worstLoss: worst?.loss ?? "0", losses, worst: played, claims }, blocks };
}

function poolFindings(pool: Pool, records: readonly RuleRecord[], settings: MoveRuleSettings): Findings {
  const sums = records[0].claims[0].cases;
  const games = pool.games.map(partText);
  const findings = records.map((record) => ruleFindings(record, pool, settings));
  const summary = records.map(({ rule, losses, worst }, i) => [
    rule,
    findings[i].data.playsPerfectly as number,
    worst?.loss ?? "0",
    `${losses.reduce((total, each) => total.add(Rational.parse(each.loss).multiply(Rational.of(each.sums))), Rational.ZERO)}`,
  ]);
  const values = [...new Set(records.flatMap(({ losses }) => losses.map(({ loss }) => loss)))];
  values.sort((a, b) => Rational.parse(a).compare(Rational.parse(b)));
  const counts = records.map(({ losses }) => new Map(losses.map(({ loss, sums }) => [loss, sums])));
  const repeats =
    pool.repeats.length > 0 ? ` Left out as equal to an earlier game: line ${pool.repeats.join(", ")}.` : "";
  const title = `Losses over ${counted(sums, "sum")} of the ${pool.name} pool`;
  const blocks: Block[] = [
    { kind: "heading", text: `The ${pool.name} pool` },
    { kind: "paragraph", text: `${counted(games.length, "game")}: ${games.join(", ")}.${repeats}` },
    { kind: "table", caption: title, columns: ["rule", "plays perfectly", "worst loss", "total loss"], rows: summary },
    {
      kind: "table",
      caption: `Sums by loss, ${pool.name} pool`,
      columns: ["loss", ...records.map(({ rule }) => rule)],
      rows: values.map((loss) => [loss, ...counts.map((count) => count.get(loss) ?? 0)]),
    },
    { kind: "figure", caption: title, svg: lossesSvg(records, title) },
    ...findings.flatMap((each) => each.blocks),
  ];
  return { data: { name: pool.name, games, sums, rules: findings.map((each) => each.data) }, blocks };
}

/** Claims 1 to 3 over all the pools, for the rules of which they are usually made. */
function verdicts(byPool: readonly (readonly RuleRecord[])[]): Block[] {
  return RULES.flatMap((rule, i) => {
    if (!["hottest", "sentestrat", "thermostrat"].includes(rule.name)) return [];
    const tally = new LossTally(rule);
    for (const records of byPool) tally.absorb(records[i]);
    return tally.record.claims.slice(0, 3).map((verdict): Block => ({ kind: "claim", ...verdict }));
  });
}

/** A family on which hottest-first loses without bound, whatever a pool suggests. */
function familyFindings(engine: Engine): Findings {
  const session = new Session({ engine });
  const guarantees = USUAL_CLAIMS.slice(0, 3).map((statement) => new Guarantee(statement));
  const claims = guarantees.map(({ statement }) => Claim.conjecture(`hottest, on this family: ${statement}`));
  const family = FAMILY.map((k) => {
    const texts = [`{3|{0|${1 - 4 * k}}}`, `{{${3 * k + 4}|{4|${4 - 2 * k}}}|{0|${4 - 2 * k}}}`];
    const games = texts.map((text) => session.game(text));
    const score = ruleScore(games, "hottest", { ties: "best", opponent: "exploit" });
    const figures = figuresOf(games, score, perfectScore(games));
    const sum = texts.join(" + ");
    for (const [i, claim] of claims.entries()) claim.check(guarantees[i].margin(figures).sign >= 0, k, () => sum);
    return {
      k,
      sum,
      mean: `${figures.m}`,
      temperature: `${figures.t}`,
      perfect: `${figures.perfect}`,
      score: `${score}`,
    };
  });
  const blocks: Block[] = [
    { kind: "heading", text: "Beyond the pools" },
    {
      kind: "table",
      caption: "Hottest-first with the best tie-break, against an opponent who exploits it",
      columns: ["k", "sum", "m", "t", "perfect", "score"],
      rows: family.map((row) => Object.values(row)),
    },
    ...claims.map((claim): Block => ({ kind: "claim", ...claim.verdict })),
    { kind: "paragraph", text: "A claim that holds on a pool may still be false. cgtlab refute searches further." },
  ];
  return { data: { family }, blocks };
}

export const study: Study<MoveRuleSettings> = {
  name: "move-rules",
  title: "What each rule of thumb costs in a sum of hot games",
  parameters: {
    pool: { kind: "file", default: "", summary: "your own pool, one game to a line" },
    builtIn: {
      kind: "choice",
      default: "both",
      choices: ["both", ...Object.keys(POOLS)],
      summary: "the pools to play when no file is given",
    },
    sizes: { kind: "text", default: "3", summary: "how many parts a sum has: 3, or 2,4, or 2-5" },
    ties: { kind: "choice", default: "first", choices: TIES, summary: "which of a rule's equal moves is played" },
    opponent: {
      kind: "choice",
      default: "minimax",
      choices: OPPONENTS,
      summary: "plays perfectly, or exploits the rule",
    },
  },

  async run(settings, context) {
    const engine = new Engine();
    const limited = <T>(work: () => T): T => engine.withBudget(context.budget, work);
    const pools = limited(() => poolsOf(settings, engine));
    const byPool: RuleRecord[][] = [];
    for (const { games } of pools) byPool.push(await playPool(games.map(partText), settings, context));
    const findings = limited(() => pools.map((pool, i) => poolFindings(pool, byPool[i], settings)));
    const family = familyFindings(engine);
    const introduction =
      "Left moves first and follows each rule, over every multiset of a pool. The loss is the perfect score less " +
      "the rule's. m is the sum of the means, and t, t2 and t3 are the three largest temperatures, or 0.";
    return {
      data: { pools: findings.map(({ data }) => data), ...family.data },
      blocks: [
        { kind: "paragraph", text: introduction },
        {
          kind: "table",
          caption: "The rules",
          columns: ["rule", "where it moves"],
          rows: RULES.map(({ name, summary = "" }) => [name, summary]),
        },
        ...findings.flatMap(({ blocks }) => blocks),
        { kind: "heading", text: "The guarantees" },
        ...verdicts(byPool),
        ...family.blocks,
      ],
    };
  },
};
