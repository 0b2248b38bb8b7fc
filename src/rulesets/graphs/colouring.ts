import { InputError } from "../../base/errors.ts";
import { mix } from "../../base/random.ts";
import { put, swapped } from "../../rules/grid.ts";
import { proved, type Ruleset } from "../../short/ruleset.ts";
import { type ColouredGraph, edgesOf, graphDiagram, readGraph, siteName, writeGraph } from "./coloured-graph.ts";

/** Sets of players are bits: 1 for Left and 2 for Right. */
const MAY_PLAY: Readonly<Record<string, number>> = { ".": 3, l: 1, r: 2, x: 0, o: 0 };
const COLOUR: Readonly<Record<string, number>> = { ".": 0, l: 0, r: 0, x: 1, o: 2 };

/** The graph, renumbered in an order that depends on its shape, so that most isomorphic graphs are written alike. */
function shapeKey({ neighbours, marks }: ColouredGraph): string {
  let hashes = neighbours.map((_, vertex) => marks.charCodeAt(vertex));
  for (let round = 0; round < 3; round++) {
    const old = hashes;
    hashes = neighbours.map((list, vertex) =>
      list.reduce((sum, next) => (sum + mix(old[next])) | 0, mix(~old[vertex])),
    );
  }
  const byHash = (a: number, b: number): number => hashes[a] - hashes[b];
  const order: number[] = [];
  const rank = neighbours.map(() => -1);
  let key = "";
  let done = 0;
  for (const start of neighbours.map((_, vertex) => vertex).sort(byHash)) {
    if (rank[start] < 0) rank[start] = order.push(start) - 1;
    for (; done < order.length; done++) {
      const list = neighbours[order[done]];
      for (const next of list.toSorted(byHash)) if (rank[next] < 0) rank[next] = order.push(next) - 1;
      const later = list.map((next) => rank[next]).filter((next) => next > done);
      key += marks[order[done]] + later.sort((a, b) => a - b).join();
    }
  }
  return key;
}

/** A game of colouring vertices. `bars` gives the players whom a neighbour of the given colours keeps away. */
function colouring(name: string, summary: string, bars: (colours: number) => number): Ruleset<ColouredGraph> {
  const playable = ({ neighbours, marks }: ColouredGraph): number[] =>
    neighbours.map((list, vertex) =>
      list.reduce((may, next) => may & ~bars(COLOUR[marks[next]]), MAY_PLAY[marks[vertex]]),
    );

  return proved({
    name,
    summary,
    format: (graph) => `${name}("${writeGraph(graph)}")`,
    diagram: graphDiagram,

    parse(...args) {
      const graph = readGraph(args);
      const { marks, sites } = graph;
      const clash = edgesOf(graph).find(({ from, to }) => bars(COLOUR[marks[from]]) & COLOUR[marks[to]]);
      if (!clash) return graph;
      const [a, b] = [clash.from, clash.to].map((vertex) => `${marks[vertex]} at ${siteName(sites[vertex])}`);
      throw new InputError(`${name} does not allow ${a} beside ${b}`);
    },

    moves(graph, player) {
      const [bit, stone] = player === "left" ? [1, "x"] : [2, "o"];
      return playable(graph).flatMap((may, vertex) =>
        may & bit ? [{ ...graph, marks: put(graph.marks, vertex, stone) }] : [],
      );
    },

    // A stone only reserves its neighbours, and an edge counts only while a move at one end can bar one at the other.
    split(graph) {
      const may = playable(graph);
      const index = may.map(() => -1);
      const parts: ColouredGraph[] = [];
      for (let start = 0; start < may.length; start++) {
        if (may[start] === 0 || index[start] >= 0) continue;
        const vertices = [start];
        const neighbours: number[][] = [];
        index[start] = 0;
        for (const vertex of vertices) {
          const list = graph.neighbours[vertex].filter((next) => bars(may[vertex]) & may[next]);
          for (const next of list) if (index[next] < 0) index[next] = vertices.push(next) - 1;
          neighbours.push(list.map((next) => index[next]));
        }
        const marks = vertices.map((vertex) => " lr."[may[vertex]]).join("");
        parts.push({ sites: vertices.map((vertex) => graph.sites[vertex]), neighbours, marks });
      }
      return parts;
    },

    keepsTree: ["key", "split"],
    key: shapeKey,
    negate: (graph) => ({ ...graph, marks: swapped(graph.marks, "xolr") }),
    small: ({ marks }) => marks.length <= 7,
  });
}

export const col = colouring(
  "col",
  'colour a vertex, but not beside your own colour: col("a-b-c, b-d")',
  (colours) => colours,
);

export const snort = colouring(
  "snort",
  'colour a vertex, but not beside the other colour: snort("a-b-c, b-d")',
  (colours) => ((colours & 1) << 1) | (colours >> 1),
);
