// CGSuite's names for what cgtlab has. In that dialect they may be in any letter case. In ours they are known only as
// CGSuite spells them, so that its one-liners can be pasted.

import { InputError } from "../../base/errors.ts";
import type { LoopyOutcome } from "../../loopy/values/game.ts";
import { col, snort } from "../../rulesets/graphs/colouring.ts";
import { graphFor, parseGraphText } from "../../rulesets/graphs/graph-text.ts";
import { hackenbush } from "../../rulesets/graphs/hackenbush.ts";
import { subtraction } from "../../rulesets/heaps/rulesets.ts";
import { Position } from "../../short/position.ts";
import type { Ruleset } from "../../short/ruleset.ts";
import { OUTCOMES } from "../details.ts";
import { outcomeClass } from "../values/outcomes.ts";
import { type Builtin, constant, fn } from "./builtin.ts";
import { subtractionGame } from "./heaps.ts";
import { positionOf } from "./positions.ts";

/** Each of CGSuite's names, with ours for the same thing. */
export const CGSUITE_NAMES: Readonly<Record<string, string>> = {
  CakeProduct: "genCutcake",
  Clique: "complete",
  ColCount: "columnCount",
  Coord: "heaps",
  "Coordinates.Compass": "compass",
  "Coordinates.Diagonal": "diagonal",
  "Coordinates.Hexagonal": "hexagonal",
  "Coordinates.KnightsMove": "knightsMove",
  "Coordinates.Orthogonal": "orthogonal",
  Decomposition: "parts",
  DicoticVariant: "dicotic",
  "Graph.Clique": "complete",
  "Graph.Cycle": "cycle",
  "Graph.FromAdjacencyList": "fromAdjacencyList",
  "Graph.Parse": "graph",
  "Graph.Path": "path",
  "Graph.Star": "star",
  "Grid.Empty": "gridEmpty",
  GridString: "board",
  GrundysGame: "grundy",
  ImpartialVariant: "impartial",
  "Integer.Parse": "parseNumber",
  IntensityPlot: "plot",
  Length: "size",
  MisereOutcomeClass: "misereOutcome",
  MkOutput: "joined",
  OutcomeClass: "outcome",
  PartizanHeapRuleset: "partizanJoin",
  "Player.Left": "Left",
  "Player.Right": "Right",
  PutAll: "put",
  Rcf: "reducedCanonicalForm",
  ScatterPlot: "plot",
  Strip: "grid",
  Substring: "sublist",
  "System.Error": "error",
  "System.Print": "print",
  "System.Println": "print",
  ToOutput: "text",
  ToString: "text",
  ToUnquotedOutput: "text",
  TwistedVariant: "twisted",
  Union: "concat",
};

/** Text is read as CGSuite reads a graph, and only if that fails as ours is. */
function onGraph(ruleset: Ruleset): Builtin {
  return fn(`game.${ruleset.name}(graph…)`, "", "", (args) => {
    const [text, more] = args.values;
    if (typeof text !== "string" || more !== undefined) return positionOf(ruleset, args);
    let written: string;
    try {
      written = graphFor(ruleset.name, parseGraphText(text));
    } catch (theirs) {
      if (args.dialect === "cgsuite" || !(theirs instanceof InputError)) throw theirs;
      written = text;
    }
    return Position.of(ruleset, written);
  });
}

/** What CGSuite has with other arguments than ours of the same name, or that is plain text here. It is left out of help. */
export function cgsuiteFunctions(): Builtin[] {
  const colours = Object.entries({ "Color.Blue": "l", "Color.Red": "r", "Color.Green": "e" });
  return [
    ...[col, snort, hackenbush].map((ruleset) => onGraph(ruleset as Ruleset)),
    fn("game.subtraction(set, allbut?, heap…)", "", "", (args) =>
      args.has(1) && typeof args.values[1] !== "boolean"
        ? positionOf(subtraction as Ruleset, args)
        : subtractionGame(args, args.flag(1)),
    ),
    fn("Strip.Empty(length)", "", "", (args) => args.count(0)),
    ...Object.keys(OUTCOMES).map((name) =>
      constant(`OutcomeClass.${name}`, "", () => outcomeClass(name as LoopyOutcome)),
    ),
    ...colours.map(([name, text]) => constant(name, "", () => text)),
  ];
}

const UNSUPPORTED: readonly (readonly [RegExp, string])[] = [
  [
    /^(Class|JavaClass|EnclosingObject)$/i,
    "belongs to CGSuite's classes, which are not supported; x is Integer tests a type",
  ],
  [/^(OmegaPower|NimExp)$/i, "is for transfinite values, which are not supported"],
  [/^(Grid|Strip)\./, "is not supported: a board is text here, and cell, cells and updated work on it"],
  [/^(Matches|ReplaceRegex)$/i, "is not supported, since a regular expression could outlast any time limit"],
  [/^(Explorer|Random|DirectedGraph|Plot)$/i, "is a part of CGSuite that is not supported"],
];

/** Why a name that is CGSuite's is not known, if it is one. */
export function cgsuiteAdvice(name: string): string | undefined {
  const ours = Object.entries(CGSUITE_NAMES).find(([theirs]) => theirs.toLowerCase() === name.toLowerCase())?.[1];
  const reason = ours ? `is CGSuite's name; write ${ours}` : UNSUPPORTED.find(([names]) => names.test(name))?.[1];
  return reason && `${name} ${reason}`;
}
