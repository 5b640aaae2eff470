// Starts Chromium or Firefox under puppeteer, for the browser tests, the package tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";
import puppeteer, { type Browser } from "puppeteer-core";
import { findChromium, findFirefox } from "./programs.js";

export type BrowserName = "chromium" | "firefox";

const protocolTimeout = 600_000;

/** Starts a browser with a new, empty profile. `args` are further command-line flags. `screenRatio` scales its screen, and leaves pages the size of its window. */
export function launch(name: BrowserName, args: string[] = [], screenRatio?: number): Promise<Browser> {
  return name === "firefox" ? launchFirefox(args, screenRatio) : launchChromium(args, screenRatio);
}

async function launchChromium(args: string[], screenRatio?: number) {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error("No Chromium or Chrome found. `npm test` gets one, or name one in CHROME_BIN.");
  return puppeteer.launch({
    executablePath,
    protocolTimeout,
    ...(screenRatio && { defaultViewport: null }),
    args: [
      // Software GL draws the same pixels on every machine.
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-component-update",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...(screenRatio ? [`--force-device-scale-factor=${screenRatio}`] : []),
      ...args,
    ],
  });
}

async function launchFirefox(args: string[], screenRatio?: number) {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("No Firefox found. Install it (and Xvfb, on Linux), or name it in FIREFOX_BIN.");
  const display = process.platform === "linux" ? await startDisplay() : undefined;
  try {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      protocolTimeout,
      args,
      headless: !display,
      env: { ...process.env, ...display?.env },
      ...(screenRatio && { defaultViewport: null }),
      extraPrefsFirefox: { "webgl.force-enabled": true, "layout.css.devPixelsPerPx": `${screenRatio ?? -1}` },
    });
    browser.process()?.once("exit", () => display?.stop());
    return browser;
  } catch (error) {
    display?.stop();
    throw error;
  }
}

/** A virtual screen on the first free display number. */
async function startDisplay() {
  const xvfb = spawn("Xvfb", ["-displayfd", "3", "-screen", "0", "1920x1400x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  const stop = () => {
    process.off("exit", stop);
    xvfb.kill();
  };
  process.once("exit", stop);
  const [number] = await Promise.race([
    once(xvfb.stdio[3] as Readable, "data"),
    once(xvfb, "exit").then(([code]) => Promise.reject(new Error(`Xvfb stopped with code ${code}.`))),
  ]);
  return { env: { DISPLAY: `:${String(number).trim()}`, MOZ_ENABLE_WAYLAND: "0" }, stop };
}
