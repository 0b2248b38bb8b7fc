export type { Colour } from "../ko/value.ts";
export { analyseGo, type GoAnalysis, type GoOptions, type GoTotal, type RankedRegion } from "./analysis.ts";
export { GoBoard, type Point } from "./board/board.ts";
export type { GoPosition, GoReadOptions } from "./board/position.ts";
export { parseGoPosition } from "./read/read.ts";
export type { GoBounds, GoLine, GoMove, GoValue, Scoring } from "./regions/value.ts";
export { goSgf } from "./report/annotate.ts";
export {
  type GoFrameJson,
  type GoJson,
  type GoLineJson,
  type GoPositionJson,
  type GoRegionJson,
  type GoValueJson,
  goJson,
  goPositionJson,
} from "./report/json.ts";
export { goText } from "./report/text.ts";
