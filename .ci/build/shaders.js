// Takes the spaces out of GLSL, which a minifier takes for any other text.

import * as ts from "typescript/ast";
import { walk } from "./mentions.js";

/** A line of the preprocessor must stay a line, and signs such as `- -` must stay apart. */
function compact(glsl) {
  return glsl.replace(/(#.*\n)|\s+/g, (spaces, directive, at) => {
    if (directive) return directive;
    const [before, after] = [glsl[at - 1] ?? "", glsl[at + spaces.length] ?? ""];
    if (after === "#") return "\n";
    const isNeedless = /[(){}[\],;?:]/.test(before + after) || /^([\w.][^\w.]|[^\w.][\w.])$/.test(before + after);
    return isNeedless ? "" : " ";
  });
}

/** In a file whose name ends in `shaders.ts`, every template is GLSL with no comments. */
export function compactShaders(edits, file) {
  if (!file.fileName.endsWith("shaders.ts")) return;
  walk(file, (node) => {
    if (!ts.isTemplateLiteralToken(node)) return;
    const opensValue = ts.isTemplateHead(node) || ts.isTemplateMiddle(node);
    const [start, end] = [node.getStart() + 1, node.end - (opensValue ? 2 : 1)];
    const glsl = file.text.slice(start, end);
    if (/\/[/*]|#.*$/.test(glsl))
      throw new Error(`${file.fileName}: keep comments out of the GLSL, and values out of its # lines: ${glsl}`);
    if (glsl) edits.update(start, end, compact(glsl));
  });
}
