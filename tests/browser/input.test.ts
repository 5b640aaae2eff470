import { describe, expect, test } from "vitest";
import { browsers } from "./harness.ts";
import { ballOn, openGame, openPage, SPACE } from "./playing.ts";

/** The state after enough steps for every queued press to be seen. */
const settled = (tab) => tab.page.evaluate(() => game.step(10).then(() => game.state));
const addHtml = (tab, html) => tab.page.evaluate((html) => document.body.insertAdjacentHTML("afterbegin", html), html);
const AIM = { aimX: "PointerX", aimY: "PointerY" };

describe.each(browsers)("%s", (browser) => {
  test("each tap is one press, a repeating key is not, and bound keys do not scroll the page", async () => {
    const tab = await openGame({ paused: true }, { browser });
    const { keyboard } = tab.page;
    await tab.page.evaluate(() => {
      window.prevented = [];
      addEventListener("keydown", (event) => prevented.push(event.defaultPrevented));
    });
    await keyboard.press(SPACE);
    await keyboard.down(SPACE);
    await keyboard.down(SPACE);
    await keyboard.down("ArrowRight");
    await keyboard.press("ArrowDown");
    expect(await settled(tab)).toMatchObject({ presses: 2, releases: 1, held: true, turn: 1 });
    expect(await tab.page.evaluate(() => prevented)).toEqual([true, true, true, true, false]);
  });

  test("a key that is let go in another window is released once", async () => {
    const tab = await openGame({ paused: true }, { browser });
    await addHtml(tab, '<iframe srcdoc="<input>" style="position: fixed"></iframe>');
    await tab.page.mouse.click(390, 290);
    await tab.page.keyboard.down(SPACE);
    expect(await settled(tab)).toMatchObject({ held: true });
    await tab.page.mouse.click(100, 100);
    await tab.page.keyboard.up(SPACE);
    expect(await settled(tab)).toMatchObject({ presses: 1, releases: 1, held: false });
  });

  test("typing in a text field does not steer, but a key held on the way in is still released", async () => {
    const tab = await openGame({ paused: true }, { browser });
    await addHtml(tab, "<input>");
    await tab.page.keyboard.down("ArrowLeft");
    await tab.page.focus("input");
    await tab.page.keyboard.up("ArrowLeft");
    await tab.page.keyboard.type("a b");
    expect(await settled(tab)).toMatchObject({ presses: 0, turn: 0 });
    expect(await tab.page.$eval("input", (input) => input.value)).toBe("a b");
  });

  test("a clicked button leaves Space to the game, and one reached by Tab keeps it", async () => {
    const tab = await openGame({ paused: true }, { browser });
    await addHtml(tab, '<button onclick="this.value += 1">one</button><button onclick="this.value += 1">two</button>');
    await tab.page.click("button");
    await tab.page.keyboard.press(SPACE);
    await tab.page.keyboard.press("Tab");
    await tab.page.keyboard.press(SPACE);
    expect(await tab.page.$$eval("button", (buttons) => buttons.map(({ value }) => value))).toEqual(["1", "1"]);
    expect(await settled(tab)).toMatchObject({ presses: 1 });
  });

  test("a shortcut with Control is left to the browser", async () => {
    const tab = await openGame({ paused: true, controls: { fire: "KeyA" } }, { browser });
    await tab.page.keyboard.down("Control");
    await tab.page.keyboard.press("KeyA");
    await tab.page.keyboard.up("Control");
    await tab.page.keyboard.press("KeyA");
    expect(await settled(tab)).toMatchObject({ presses: 1 });
  });

  test("with keysFrom, keys count only while the focus is inside", async () => {
    const tab = await openPage({ browser });
    await tab.page.$eval("canvas", async (canvas) => {
      canvas.tabIndex = 0;
      window.game = await launch({ paused: true, keysFrom: canvas });
    });
    await tab.page.keyboard.press(SPACE);
    await tab.page.focus("canvas");
    await tab.page.keyboard.press(SPACE);
    expect(await settled(tab)).toMatchObject({ presses: 1 });
  });

  test("the pointer is in world units under CSS scaling, bars, pixel ratio and a moving camera", async () => {
    const tab = await openPage({ browser, viewport: [600, 400], pixelRatio: 2 });
    await tab.page.$eval("canvas", (canvas) => {
      canvas.style.cssText = "margin: 60px; padding: 7px; border: 3px solid; width: 400px; height: 200px; scale: 1.2";
    });
    await tab.call("begin", { paused: true, controls: AIM });
    await expect.poll(() => ballOn(tab)).toBeDefined();
    const ball = await ballOn(tab);
    await tab.page.mouse.move(Math.round(ball.x / 2), Math.round(ball.y / 2));
    const offBy = async (x, y) => Math.hypot(...(await settled(tab)).aim.map((value, i) => value - [x, y][i]));
    expect(await offBy(100, 300)).toBeLessThan(3);
    await tab.page.evaluate(() => game.send("look", { x: 1000, y: 500, zoom: 2 }));
    await expect.poll(() => offBy(850, 500)).toBeLessThan(2);
  });

  test("mouse buttons count each by itself, and are released outside the canvas too", async () => {
    const tab = await openGame({ paused: true, controls: { fire: "MouseLeft", turn: "MouseRight" } }, { browser });
    const { mouse } = tab.page;
    await tab.page.$eval("canvas", (canvas) => canvas.style.setProperty("width", "200px"));
    await mouse.click(300, 100);
    await mouse.move(100, 100);
    await mouse.down();
    await mouse.down({ button: "right" });
    expect(await settled(tab)).toMatchObject({ presses: 1, held: true, turn: 1 });
    await mouse.up({ button: "right" });
    await mouse.move(300, 100);
    await mouse.up();
    expect(await settled(tab)).toMatchObject({ releases: 1, held: false, turn: 0 });
  });

  test("taps during a pause come to nothing on resuming, and a key that is still held counts", async () => {
    const tab = await openGame({ paused: true }, { browser });
    const { keyboard } = tab.page;
    for (let i = 0; i < 10; i++) await keyboard.press(SPACE);
    await keyboard.down("ArrowRight");
    await tab.page.evaluate(() => game.resume());
    await tab.page.waitForFunction(() => game.stepCount > 30);
    expect(await tab.page.evaluate(() => game.state)).toMatchObject({ presses: 0, releases: 0, turn: 1 });
  });

  test("a held key still counts after setInput has come back to rest", async () => {
    const tab = await openGame({ paused: true }, { browser });
    await tab.page.keyboard.down(SPACE);
    await tab.page.keyboard.down("ArrowRight");
    await tab.page.evaluate(() => {
      game.setInput({ fire: true, turn: -1 });
      game.setInput({ fire: false, turn: 0 });
    });
    expect(await settled(tab)).toMatchObject({ presses: 1, releases: 0, held: true, turn: 1 });
  });

  test("a context menu releases the keys, unless the page prevents it", async () => {
    const tab = await openGame({ paused: true }, { browser });
    // An open menu is beyond the driver's reach, so the event stands for it.
    const openMenu = (handling) =>
      tab.page.$eval(
        "canvas",
        (canvas, handling) => {
          const target = handling === "stopPropagation" ? canvas : window;
          if (handling) target.addEventListener("contextmenu", (event) => event[handling](), { once: true });
          canvas.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
          return sleep(0);
        },
        handling,
      );
    await tab.page.keyboard.down(SPACE);
    await openMenu("preventDefault");
    expect(await settled(tab)).toMatchObject({ held: true });
    await openMenu("");
    expect(await settled(tab)).toMatchObject({ held: false, releases: 1 });
    await tab.page.keyboard.down("ArrowRight");
    await openMenu("stopPropagation");
    expect(await settled(tab)).toMatchObject({ turn: 0 });
  });

  test("a right click releases the keys, with Shift too, but not where that button is bound", async () => {
    const controls = { fire: "ShiftLeft", turn: "KeyD" } as const;
    for (const [key, bound, state] of [
      ["KeyD", { aimX: "MouseRight" }, { turn: 1 }],
      ["KeyD", {}, { turn: 0 }],
      ["Shift", {}, { presses: 1, held: false }],
    ] as const) {
      const tab = await openGame({ paused: true, controls: { ...controls, ...bound } }, { browser });
      await tab.page.keyboard.down(key);
      await tab.page.mouse.click(100, 100, { button: "right" });
      expect(await settled(tab)).toMatchObject(state);
      await tab.close();
    }
  });

  test("each event of Caps Lock is a whole tap on a Mac, and elsewhere the key can be held", async () => {
    const tab = await openGame({ paused: true, controls: { fire: "CapsLock" } }, { browser });
    const send = (type, platform) =>
      tab.page.evaluate(
        (type, value) => {
          for (const name of ["platform", "userAgent"])
            Object.defineProperty(navigator, name, { value, configurable: true });
          document.body.dispatchEvent(new KeyboardEvent(type, { code: "CapsLock", bubbles: true }));
          return game.step(10).then(() => game.state);
        },
        type,
        platform,
      );
    expect(await send("keydown", "Win32")).toMatchObject({ presses: 1, held: true });
    expect(await send("keyup", "Win32")).toMatchObject({ presses: 1, held: false });
    expect(await send("keydown", "MacIntel")).toMatchObject({ presses: 2, held: false });
    expect(await send("keyup", "MacIntel")).toMatchObject({ presses: 3, held: false });
  });

  test("a change of tab alters nothing about who gets Space, for a clicked button or one reached by Tab", async () => {
    const tab = await openGame({ paused: true }, { browser });
    const { keyboard } = tab.page;
    const other = await openPage({ browser });
    const leaveAndReturn = async () => {
      // Puppeteer's pages always have the focus in Chromium, unless that is turned off.
      if (browser === "chromium")
        await tab.page._client().send("Emulation.setFocusEmulationEnabled", { enabled: false });
      await other.page.bringToFront();
      await expect.poll(() => tab.page.evaluate(() => document.hasFocus())).toBe(false);
      await tab.page.bringToFront();
      await expect.poll(() => tab.page.evaluate(() => document.hasFocus())).toBe(true);
    };
    await tab.page.bringToFront();
    await addHtml(tab, '<button onclick="this.value += 1">one</button><button onclick="this.value += 1">two</button>');
    const clicks = () => tab.page.$$eval("button", (buttons) => buttons.map(({ value }) => value.length));
    await tab.page.click("button");
    await keyboard.press("ArrowLeft");
    await leaveAndReturn();
    await keyboard.press(SPACE);
    expect([await clicks(), (await settled(tab)).presses]).toEqual([[1, 0], 1]);
    await keyboard.press("Tab");
    await leaveAndReturn();
    await keyboard.press(SPACE);
    expect([await clicks(), (await settled(tab)).presses]).toEqual([[1, 1], 1]);
    await tab.page.click("button + button");
    await keyboard.press(SPACE);
    expect([await clicks(), (await settled(tab)).presses]).toEqual([[1, 2], 2]);
  });

  test("a rebinding screen can bind whatever code the browser gives", async () => {
    const tab = await openGame({ paused: true }, { browser });
    const codes = ["AudioVolumeUp", "NonConvert", "Unidentified", "", "NotYetInvented"];
    await tab.page.evaluate((codes) => {
      for (const code of codes) {
        document.addEventListener("keydown", (event) => game.bind({ fire: event.code }), { once: true });
        for (const type of ["keydown", "keyup"])
          document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
      }
    }, codes);
    expect(await settled(tab)).toMatchObject({ presses: codes.length });
    expect(tab.errors).toEqual([]);
  });

  test("the first finger keeps a stick and the pointer, through a rebinding too, and then the second has them", async () => {
    const tab = await openGame({ paused: true, controls: { aimX: "PointerX" } }, { browser, touch: true });
    await addHtml(tab, '<div id="stick" style="position: fixed; left: 0; top: 0; width: 100px; height: 100px"></div>');
    await tab.page.evaluate(() => game.bind({ turn: { stick, axis: "x" } }));
    const { touchscreen } = tab.page;
    const first = await touchscreen.touchStart(60, 50);
    await first.move(180, 50);
    const second = await touchscreen.touchStart(40, 50);
    await second.move(0, 50);
    const aiming = await touchscreen.touchStart(200, 200);
    const resting = await touchscreen.touchStart(300, 200);
    await tab.page.evaluate(() => game.bind({ fire: "KeyZ" }));
    await resting.move(350, 200);
    await resting.end();
    await expect.poll(() => settled(tab)).toMatchObject({ turn: 1, aim: [400, 0] });
    await first.end();
    await expect.poll(() => settled(tab)).toMatchObject({ turn: -1 });
    await second.end();
    await aiming.end();
    await expect.poll(() => settled(tab)).toMatchObject({ turn: 0 });
  });

  test("the keyless events of autofill are passed over", async () => {
    const tab = await openGame({ paused: true, controls: { fire: "Space" } }, { browser });
    await tab.page.evaluate(() => ["keydown", "keyup"].map((type) => dispatchEvent(new Event(type))));
    expect(await settled(tab)).toMatchObject({ held: false });
    expect(tab.errors).toEqual([]);
  });

  test("a gamepad steers outside its dead zone, and lets go when it is unplugged", async () => {
    const tab = await openGame({ paused: true, controls: { fire: "GamepadA", turn: "GamepadLeftX" } }, { browser });
    await tab.page.evaluate(() => {
      window.pads = [null, { mapping: "standard", buttons: [{ value: 1 }], axes: [0.1, 0] }];
      navigator.getGamepads = () => pads;
      dispatchEvent(new Event("gamepadconnected"));
    });
    expect(await settled(tab)).toMatchObject({ held: true, turn: 0 });
    await tab.page.evaluate(() => pads[1].axes.fill(-1, 0, 1));
    await expect.poll(() => settled(tab)).toMatchObject({ turn: -1 });
    await tab.page.evaluate(() => pads.pop());
    await expect.poll(() => settled(tab)).toMatchObject({ held: false, turn: 0 });
  });
});

test("fingers work the canvas, an on-screen button and a stick at once", async () => {
  const tab = await openGame({ paused: true, controls: { fire: "Touch", aimY: "PointerY" } }, { touch: true });
  await addHtml(
    tab,
    `<div id="stick" style="position: fixed; left: 0; top: 0; width: 100px; height: 100px"></div>
     <div id="boost" style="position: fixed; right: 0; top: 0; width: 50px; height: 50px"><b>go</b></div>`,
  );
  await tab.page.evaluate(() => game.bind({ turn: { stick, axis: "x" }, aimX: boost }));
  const { touchscreen } = tab.page;
  const thumb = await touchscreen.touchStart(50, 50);
  await thumb.move(180, 50);
  const finger = await touchscreen.touchStart(355, 10);
  await expect.poll(() => settled(tab)).toMatchObject({ turn: 1, aim: [1, 0], presses: 0 });
  await finger.end();
  await touchscreen.tap(200, 200);
  await expect.poll(() => settled(tab)).toMatchObject({ turn: 1, aim: [0, 400], presses: 1, releases: 1 });
  await thumb.end();
  await expect.poll(() => settled(tab)).toMatchObject({ turn: 0 });
});
