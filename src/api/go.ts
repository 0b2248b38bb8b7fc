export { analyseGo, type GoAnalysis, type GoOptions } from "../go/analysis.ts";
export type { GoBoard, Point } from "../go/board/board.ts";
export type { GoPosition, GoReadOptions } from "../go/board/position.ts";
export type { GoRules, Scoring } from "../go/board/rules.ts";
export { type GoProblemAttempt, tryGoProblem } from "../go/problems/attempt.ts";
export type { GoProblemLine, GoProblemMistake } from "../go/problems/mistake.ts";
export { type GoProblem, type GoProblemOptions, goProblem } from "../go/problems/problem.ts";
export type { GoProblemReason } from "../go/problems/reason.ts";
export { parseGoPosition } from "../go/read/file.ts";
export type { GoEstimate } from "../go/regions/estimate.ts";
export type { GoTotal, RankedRegion } from "../go/regions/ranking.ts";
export type { GoBounds, GoLine, GoMove, GoValue } from "../go/regions/value.ts";
export { goSgf } from "../go/report/annotate.ts";
export {
  type GoFrameJson,
  type GoJson,
  type GoLineJson,
  type GoPositionJson,
  type GoRegionJson,
  type GoValueJson,
  type GoVerdictJson,
  goJson,
} from "../go/report/json.ts";
export { goText } from "../go/report/text.ts";
export { reviewSgf } from "../go/review/annotate.ts";
export type { ReviewedMove, ReviewedPosition } from "../go/review/move.ts";
export { reviewText } from "../go/review/report.ts";
export { type GoReview, type GoReviewOptions, reviewGo } from "../go/review/review.ts";
export type { GoKo } from "../go/verdict/kos.ts";
export type { GoVerdict } from "../go/verdict/verdict.ts";
export type { Colour } from "../ko/value.ts";
