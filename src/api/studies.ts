export { loadStudy } from "../experiments/studies/catalogue.ts";
export { Claim } from "../experiments/studies/claim.ts";
export { type Refutation, type RefuteOptions, refute, type Witness } from "../experiments/studies/refute/refute.ts";
export { reportCsv, reportHtml, reportJson, reportText } from "../experiments/studies/report.ts";
export type { Findings, Parameter, Report, Settings, Study, StudyContext } from "../experiments/studies/study.ts";
export { runStudy } from "../experiments/studies/study.ts";
export type { Block, Verdict } from "../report/blocks.ts";
