export { evaluate, file, outputs, prepare } from "./layers";
export { describe, given, isLegal, planes } from "./planes";
