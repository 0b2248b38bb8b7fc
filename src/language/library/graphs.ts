// Graphs to play on. In the language, vertices count from 1.

import { Graph, type GraphEdge, type GraphLabel } from "../../rulesets/graphs/graph.ts";
import { parseGraph6 } from "../../rulesets/graphs/graph-text.ts";
import { listOf, placeIn } from "../values/collections.ts";
import { Fields } from "../values/structures.ts";
import { asType } from "../values/types.ts";
import type { Value } from "../values/value.ts";
import { settled } from "../values/value.ts";
import { type Arguments, type Builtin, fn, type Result } from "./builtin.ts";
import { mapIn } from "./lists.ts";

function graphIn(args: Arguments, i: number): Graph {
  return args.read(i, (value, engine) => asType(value, "Graph", "this argument", engine) as Graph);
}

function labelOf(args: Arguments, i: number, given: Value = args.values[i] ?? null): GraphLabel {
  const value = settled(given, args.engine);
  const fits = value === null || typeof value === "number" || (typeof value === "string" && !/[{}"\s]/.test(value));
  return fits ? value : args.need(i, "a label, which is a player, an integer or a word,");
}

function family(name: string, summary: string, earlier: (vertex: number, size: number) => number[]): Builtin {
  return fn(`${name}(n, vertexLabel?, edgeLabel?)`, summary, "(4)", (args) => {
    const size = args.count(0);
    return Graph.of(size, (vertex) => earlier(vertex, size), labelOf(args, 1), labelOf(args, 2));
  });
}

const along = (vertex: number): number[] => (vertex > 0 ? [vertex - 1] : []);
const vertexIn = (args: Arguments, value: Value): number => placeIn(value, graphIn(args, 0).size, args.engine);
const verticesIn = (args: Arguments): Set<number> => new Set(args.list(1).map((vertex) => vertexIn(args, vertex)));

function edgeValue({ from, to, label }: GraphEdge): Fields {
  return new Fields("an edge", `Edge(${label ?? "Nothing"}, ${from + 1}, ${to + 1})`, {
    label,
    fromvertex: from + 1,
    tovertex: to + 1,
  });
}

function pieces(graph: Graph): Graph[] {
  const components = graph.components();
  return components.length === 1
    ? [graph]
    : components.map((members) => graph.induced((vertex) => members.has(vertex)));
}

function ofGraph(
  signature: string,
  summary: string,
  more: string,
  get: (graph: Graph, args: Arguments) => Result,
): Builtin {
  return fn(signature, summary, `(path(3)${more})`, (args) => get(graphIn(args, 0), args));
}

const ofEdge = (name: string, summary: string): Builtin =>
  fn(`${name}(edge)`, summary, "(edges(path(3))[2])", (args) => args.need(0, "an edge"));

export const GRAPHS: readonly Builtin[] = [
  family("path", "the path on n vertices", along),
  family("cycle", "the cycle on n vertices", (vertex, size) => [...along(vertex), ...(vertex === size - 1 ? [0] : [])]),
  family("star", "a centre joined to n - 1 other vertices", (vertex) => (vertex > 0 ? [0] : [])),
  family("complete", "the complete graph on n vertices", (vertex) => Array.from({ length: vertex }, (_, i) => i)),
  fn("gridGraph(m, n)", "the grid of m rows and n columns", "snort(gridGraph(2, 2))", (args) =>
    Graph.of(args.count(0), along).product(Graph.of(args.count(1), along)),
  ),
  fn("product(graph, other)", "the Cartesian product", "edgeCount(product(cycle(4), path(2)))", (args) =>
    graphIn(args, 0).product(graphIn(args, 1)),
  ),
  fn("graph(text)", "a graph as CGSuite writes it", '("L-.(-R;-.)")', (args) => graphIn(args, 0)),
  fn("graph6(text)", "a graph in nauty's graph6", 'edgeCount(graph6("DQc"))', (args) => parseGraph6(args.text(0))),
  fn(
    "fromAdjacencyList(lists)",
    "the graph in which each vertex has these neighbours",
    "([[2], [1, 3], [2]])",
    (args) => {
      const lists = args
        .list(0)
        .map((list, _, all) => listOf(list, args.engine).map((next) => placeIn(next, all.length, args.engine)));
      const times = (from: number, to: number): number => lists[from].filter((next) => next === to).length;
      if (lists.some((list, from) => list.some((to) => times(from, to) !== times(to, from))))
        args.refuse(0, "each edge must be listed at both its ends");
      return Graph.of(lists.length, (vertex) => lists[vertex].filter((next) => next <= vertex));
    },
  ),
  ofGraph("vertexCount(graph)", "how many vertices it has", "", (graph) => graph.size),
  ofGraph("edgeCount(graph)", "how many edges", "", (graph) => graph.edges.length),
  ofGraph("edges(graph)", "its edges", "", (graph) => graph.edges.map(edgeValue)),
  ofEdge("fromVertex", "an edge's first end"),
  ofEdge("toVertex", "its second end"),
  fn(
    "label(graph, vertex?)",
    "the label of a vertex, or of an edge",
    '("L-R", 2)',
    (args) => graphIn(args, 0).labels[vertexIn(args, args.has(1) ? args.values[1] : args.need(0, "an edge"))],
  ),
  ofGraph("neighbours(graph, vertex)", "the vertices beside one", ", 2", (graph, args) =>
    graph.adjacency()[vertexIn(args, args.values[1])].map((next) => next + 1),
  ),
  ofGraph("adjacencyList(graph)", "the neighbours of each vertex", "", (graph) =>
    graph.adjacency().map((list) => list.map((next) => next + 1).sort((a, b) => a - b)),
  ),
  ofGraph("isConnected(graph)", "whether it is in one piece", "", (graph) => graph.components().length <= 1),
  ofGraph("isSimple(graph)", "whether it has no loops or parallel edges", "", (graph) =>
    graph.adjacency().every((list, vertex) => new Set([vertex, ...list]).size > list.length),
  ),
  ofGraph("connectedComponents(graph)", "its pieces", "", pieces),
  ofGraph("connectedComponent(graph, vertex)", "the piece that a vertex is in", ", 1", (graph, args) => {
    const members = graph.components().find((each) => each.has(vertexIn(args, args.values[1])));
    return members ? graph.induced((vertex) => members.has(vertex)) : args.refuse(1, "this graph has no vertex");
  }),
  ofGraph("deleteVertex(graph, vertex)", "without a vertex", ", 2", (graph, args) => {
    const gone = vertexIn(args, args.values[1]);
    return graph.induced((vertex) => vertex !== gone);
  }),
  ...[false, true].map((kept) =>
    ofGraph(
      `${kept ? "retain" : "delete"}Vertices(graph, list)`,
      `${kept ? "with only" : "without"} these vertices`,
      ", [1, 2]",
      (graph, args) => {
        const listed = verticesIn(args);
        return graph.induced((vertex) => listed.has(vertex) === kept);
      },
    ),
  ),
  ofGraph("deleteEdge(graph, edge)", "without an edge", ", edges(path(3))[1]", ({ labels, edges }, args) => {
    const at = edges.findIndex(
      (edge) => args.values[1] instanceof Fields && edgeValue(edge).text === args.values[1].text,
    );
    return at < 0 ? args.need(1, "an edge of this graph") : new Graph(labels, edges.toSpliced(at, 1));
  }),
  ofGraph(
    "updatedVertexLabels(graph, map)",
    "with new labels for some vertices",
    ", {1 => Left}",
    ({ labels, edges }, args) => {
      const changed = [...labels];
      for (const [vertex, label] of mapIn(args, 1).entries.values())
        changed[vertexIn(args, vertex)] = labelOf(args, 1, label);
      return new Graph(changed, edges);
    },
  ),
];
