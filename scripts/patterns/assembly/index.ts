export { clear, play, points } from "../../../src/go/ownership/assembly/board";
export { forgetOwners } from "../../../src/go/ownership/assembly/features";
export { prepare, weights } from "../../../src/go/ownership/assembly/patterns";
export { imitate, randomise, step } from "./fit";
export { isComplete, makeMap, record } from "./samples";
