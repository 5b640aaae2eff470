// Lets Node 20 import TypeScript, as real modules. Vite's module runner makes each imported name a getter, which slows
// the engine's hot loops several times over.

import { register } from "node:module";

process.setSourceMapsEnabled(true);
register("./typescript-hooks.js", import.meta.url);
