import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, test } from "vitest";
import { copyCheckout } from "../setup/checkout-copy.ts";
import { run } from "./commands.ts";
import { createApp, expectToPlay, host, newFolder, serveWithVite } from "./fresh-app.ts";

let app: string;

beforeAll(async () => {
  const repository = newFolder();
  copyCheckout(repository);
  const git = "git -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false";
  await run(`git init -q && git add . && ${git} commit -q --no-verify -m Snapshot`, repository);
  app = await createApp(`git+${pathToFileURL(repository)}`, "vite");
});

test("the package from a git URL plays in Vite dev", async () => {
  await expectToPlay(await serveWithVite(app));
});

test("the package from a git URL plays in a Vite build", async () => {
  await run("npx vite build --base /rocks/", app);
  await expectToPlay(await host(join(app, "dist"), "/rocks/"));
});
