export { firstDifference, sameData } from "../data/compare.ts";
export { copyData } from "../data/copy.ts";
export { freezeData, readOnly } from "../data/guard.ts";
export * from "../data/plain.ts";
