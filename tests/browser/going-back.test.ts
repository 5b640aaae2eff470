import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { browsers } from "./harness.ts";
import { openGame } from "./playing.ts";

/** A driver loses a page that Firefox has restored, so the page tells this server how it fares. */
async function listen() {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(JSON.parse(decodeURIComponent(request.url.slice(1))));
    response.writeHead(204, { "Access-Control-Allow-Origin": "*" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { heard, url: `http://127.0.0.1:${server.address().port}/` };
}

describe.each(browsers)("in %s", (browser) => {
  test.each([true, false])("with isolation %s, a game that is left goes on after Back", async (isolated) => {
    const { heard, url } = await listen();
    const { page } = await openGame({}, { browser, isolated });
    await page.waitForFunction(() => game.stats.frames > 5);
    await page.evaluate((url) => {
      // Only a page that was kept still has this listener.
      addEventListener("pageshow", async () => {
        await game.hash();
        const { steps, frames } = game.stats;
        while (game.stats.steps < steps + 30 || game.stats.frames < frames + 5) await sleep(20);
        fetch(url + encodeURIComponent(JSON.stringify({ errors })));
      });
      setTimeout(() => location.assign("/away.html"));
    }, url);
    await expect.poll(() => heard).toMatchObject([{ errors: [] }]);
  });
});
