// Runs a TypeScript file under Node 20, which cannot by itself. Usage: node run-typescript.js <file> [arguments]

import { pathToFileURL } from "node:url";
import "./load-typescript.js";

const [file] = process.argv.splice(2, 1);
await import(pathToFileURL(file).href);
