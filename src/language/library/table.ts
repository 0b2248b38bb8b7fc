import type { Dialect } from "../syntax/tree.ts";
import { BOARDS, TEXT } from "./boards.ts";
import type { Builtin } from "./builtin.ts";
import { CATALOGUE } from "./catalogue.ts";
import { CGSUITE_NAMES, cgsuiteFunctions, cgsuiteRulesets } from "./cgsuite.ts";
import { HEAT, INFINITESIMALS, PROPERTIES } from "./games.ts";
import { GRAPHS } from "./graphs.ts";
import { IMPARTIAL } from "./heaps.ts";
import { LISTS } from "./lists.ts";
import { LOOPY } from "./loopy.ts";
import { MISERE } from "./misere.ts";
import { MUTABLE } from "./mutable.ts";
import { NUMBERS } from "./numbers.ts";
import { POSITIONS } from "./positions.ts";
import { SCRIPTS } from "./scripts.ts";
import { SUMS } from "./sums.ts";
import { TABLES } from "./tables.ts";
import { COMBINATIONS, TREES } from "./trees.ts";

/** Every function of the language, under its heading in help. */
export function functionsByTopic(): Readonly<Record<string, readonly Builtin[]>> {
  return {
    "Outcomes and scores": SUMS,
    Temperature: HEAT,
    Infinitesimals: INFINITESIMALS,
    "Combining games": COMBINATIONS,
    Properties: PROPERTIES,
    "Options and variants": TREES,
    "Games with cycles": LOOPY,
    "Misère play": MISERE,
    Positions: POSITIONS,
    "More rulesets": CATALOGUE,
    "Impartial games and heaps": IMPARTIAL,
    "Tables and periods": TABLES,
    Numbers: NUMBERS,
    "Lists, sets and maps": LISTS,
    "Collections that change": MUTABLE,
    Text: TEXT,
    "Boards and coordinates": BOARDS,
    Graphs: GRAPHS,
    Scripts: SCRIPTS,
  };
}

interface Tables extends Readonly<Record<Dialect, ReadonlyMap<string, Builtin>>> {
  /** CGSuite's names as it spells them. The tables of the dialects go by names in lower case. */
  readonly spellings: ReadonlySet<string>;
}

let tables: Tables | undefined;

function makeTables(): Tables {
  const all = [...Object.values(functionsByTopic()).flat(), ...cgsuiteRulesets()];
  const cgtlab = new Map(all.map((builtin) => [builtin.name.toLowerCase(), builtin]));
  const ours = (name: string): Builtin => cgtlab.get(name.toLowerCase()) as Builtin;
  const theirs = [
    ...Object.entries(CGSUITE_NAMES).map(([name, own]) => [name, ours(own)] as const),
    ...cgsuiteFunctions().map((builtin) => [builtin.name, builtin] as const),
  ];
  const cgsuite = new Map([...cgtlab, ...theirs.map(([name, builtin]) => [name.toLowerCase(), builtin] as const)]);
  return { cgtlab, cgsuite, spellings: new Set(theirs.map(([name]) => name)) };
}

/** The built-in function or constant of a name, in any letter case. */
export function standardFunction(name: string, dialect: Dialect = "cgtlab"): Builtin | undefined {
  tables ??= makeTables();
  return tables[tables.spellings.has(name) ? "cgsuite" : dialect].get(name.toLowerCase());
}
