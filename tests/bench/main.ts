import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { chartOf } from "./chart.ts";
import { Lab } from "./lab.ts";
import peers from "./package.json" with { type: "json" };
import { heading, type Row, rowText } from "./report.ts";
import { scenesBeside } from "./suites/beside.ts";
import { drawingScenes } from "./suites/drawing.ts";
import { physicsScenes } from "./suites/physics.ts";
import type { Scene } from "./suites/scene.ts";
import { sizeScenes } from "./suites/size.ts";
import { places, wideScenesIn } from "./suites/wide.ts";

const USAGE = `Usage: npm run bench -- [options]

  --only a,b        Runs the scenes of these names. "swarm" also picks "swarm-10k".
  --quick           Small, short runs that show that the scenes work. Their figures mean nothing.
  --json FILE       Writes the results.
  --chart FILE      Draws the results as an SVG.
  --from FILE       Takes the results from a JSON file, and runs nothing.
  --wide            Times every feature at a size and at ten times that, with no peers.
  --in a,b          Where --wide runs: node (the default), all, or any of
                    ${Object.keys(places).slice(1).join(", ")}.
  --beside COMMIT   Times the scenes that run in Node with this engine and with that of a commit, in turns, by CPU
                    time. "within-x10" is "within" at ten times the size.
  --profile FOLDER  With --wide in node, writes a .cpuprofile for each run.`;

function refuse(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(1);
}

function readOptions() {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const files = { json: text, chart: text, from: text, profile: text };
  try {
    const { values } = parseArgs({
      options: { ...files, only: text, in: text, beside: text, wide: flag, quick: flag, help: flag },
    });
    // npm runs scripts in the checkout, and keeps the folder that the user was in as INIT_CWD.
    for (const name of Object.keys(files)) values[name] &&= resolve(process.env.INIT_CWD ?? ".", values[name]);
    return values;
  } catch (error) {
    refuse(error.message);
  }
}

function chooseScenes(options): Scene[] {
  const placeNames = options.in === "all" ? Object.keys(places) : (options.in ?? "node").split(",");
  for (const place of placeNames) if (!Object.hasOwn(places, place)) refuse(`There is no place "${place}".`);
  if (options.beside && options.in) refuse("--beside runs in Node only. Leave out --in.");
  let scenes = [...physicsScenes, ...drawingScenes, ...sizeScenes];
  if (options.wide) scenes = wideScenesIn(placeNames, options.profile);
  if (options.beside) scenes = scenesBeside(options.beside);
  const names = [...new Set(scenes.map(({ name }) => name))];
  const chosen = (options.only?.split(",") ?? names).flatMap((wanted) => {
    const found = names.includes(wanted) ? [wanted] : names.filter((name) => name.startsWith(`${wanted}-`));
    return found.length > 0 ? found : refuse(`There is no scene "${wanted}". There are: ${names.join(", ")}.`);
  });
  return scenes.filter(({ name }) => chosen.includes(name));
}

async function runScenes(scenes: Scene[], { quick = false, wide = false, beside = "" }) {
  const lab = new Lab();
  const rows: Row[] = [];
  const failures: string[] = [];
  console.log(heading(wide && !beside));
  for (const [index, scene] of scenes.entries()) {
    const progress = `[${index + 1}/${scenes.length}] ${scene.name}`;
    process.stderr.write(process.stderr.isTTY ? `${progress}\r` : `${progress}\n`);
    try {
      const found = await scene.run(lab, quick);
      rows.push(...found);
      console.log(found.map(rowText).join("\n"));
    } catch (error) {
      failures.push(`${scene.name}: ${error.message}`);
      console.log(`FAILED ${failures.at(-1)}`);
    }
  }
  await lab.close();
  const runtimes = [...lab.browserVersions, `Node ${process.versions.node}`].join(", ");
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, software GL; ${runtimes}`;
  const missed = rows.filter(({ target }) => target?.met === false).length;
  console.log(
    `\n${machine}\n${missed} targets missed, ${failures.length} scenes failed, ${Math.round(process.uptime())} s`,
  );
  if (rows.some(({ peer }) => peer?.name === "Rapier"))
    console.log("Rapier solves full rigid bodies. Fourstroke does not.");
  return { machine, peers: peers.dependencies, quick, rows, failures };
}

const options = readOptions();
if (options.help) {
  console.log(USAGE);
} else {
  const results = options.from
    ? JSON.parse(readFileSync(options.from, "utf8"))
    : await runScenes(chooseScenes(options), options);
  if (options.json) writeFileSync(options.json, `${JSON.stringify(results, null, 2)}\n`);
  if (options.chart) writeFileSync(options.chart, chartOf(results.rows, results.machine));
  if (results.failures.length > 0) process.exitCode = 1;
}
