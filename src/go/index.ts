export type { Colour } from "../ko/value.ts";
export { analyseGo, type GoAnalysis, type GoOptions } from "./analysis.ts";
export { GoBoard, type Point } from "./board/board.ts";
export type { GoPosition, GoReadOptions } from "./board/position.ts";
export type { GoRules, Scoring } from "./board/rules.ts";
export { parseGoPosition } from "./read/read.ts";
export type { GoEstimate } from "./regions/estimate.ts";
export type { GoTotal, RankedRegion } from "./regions/ranking.ts";
export type { GoBounds, GoLine, GoMove, GoValue } from "./regions/value.ts";
export { goSgf } from "./report/annotate.ts";
export {
  type GoFrameJson,
  type GoJson,
  type GoLineJson,
  type GoPositionJson,
  type GoRegionJson,
  type GoValueJson,
  type GoVerdictJson,
  goJson,
  goPositionJson,
} from "./report/json.ts";
export { goText } from "./report/text.ts";
export type { GoVerdict } from "./verdict/verdict.ts";
