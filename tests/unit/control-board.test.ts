import { expect, test } from "vitest";
import { ControlBoard } from "../../src/game/control-board.ts";
import { readGamepads } from "../../src/game/gamepad.ts";

function boardWith(controls) {
  const sent = [];
  const board = new ControlBoard({ turn: 0, aim: 400, fire: false, name: "" }, (values) => sent.push(values));
  board.bind(controls);
  sent.length = 0;
  return { board, sent, set: (key, level) => board.set([[key, level]]) };
}

test("a button stays down until the last of its bindings is up", () => {
  const { sent, set } = boardWith({ fire: ["Space", "KeyZ"] });
  set("Space", 1);
  set("KeyZ", 1);
  set("Space", 0);
  expect(sent).toEqual([{ fire: true }]);
  set("KeyZ", 0);
  expect(sent).toEqual([{ fire: true }, { fire: false }]);
});

test("bindings for one direction do not add up, and opposite ones cancel", () => {
  const { sent, set } = boardWith({ turn: [["ArrowLeft", "ArrowRight"], ["KeyA", "KeyD"], "GamepadLeftX"] });
  set("GamepadLeftX", 0.5);
  set("ArrowRight", 1);
  set("KeyD", 1);
  set("KeyA", 1);
  expect(sent).toEqual([{ turn: 0.5 }, { turn: 1 }, { turn: 0 }]);
});

test("losing the focus releases each control once, and leaves the pointer where it was", () => {
  const { board, sent, set } = boardWith({ fire: "Space", aim: "PointerX" });
  set("PointerX", 0);
  set("Space", 1);
  board.releaseAll();
  set("Space", 0);
  expect(sent).toEqual([{ aim: 0 }, { fire: true }, { fire: false }]);
});

test("rebinding releases the old key and leaves the other controls", () => {
  const { board, sent, set } = boardWith({ fire: "Space", turn: ["KeyA", "KeyD"] });
  set("Space", 1);
  board.bind({ fire: "Enter" });
  set("KeyD", 1);
  set("Enter", 1);
  board.bind({ fire: [] });
  expect(sent).toEqual([{ fire: true }, { fire: false }, { turn: 1 }, { fire: true }, { fire: false }]);
});

test.each([
  [{ jump: "Space" }, 'Unknown control "jump"'],
  [{ fire: "a" }, /controls.fire must be a button such as "KeyA".*not "a"/],
  [{ fire: "PointerX" }, "controls.fire must be a button"],
  [{ fire: null }, "not null"],
  [{ turn: ["Left", "ArrowRight"] }, /controls.turn .*not "Left"/],
  [{ turn: [["KeyA", "d"]] }, 'not "d"'],
  [{ name: "Space" }, "input.name must be a number or a boolean"],
])("the binding %j is refused, and changes nothing", (controls, message) => {
  const { board } = boardWith({ aim: "PointerX" });
  expect(() => board.bind({ aim: "PointerY", ...controls })).toThrow(message);
  expect([...board.sources]).toEqual(["PointerX"]);
});

test("a gamepad's stick has a round dead zone, beyond which it runs from 0 to 1", () => {
  const read = (...axes) => Object.fromEntries(readGamepads([{ mapping: "standard", buttons: [], axes }]));
  expect(read(0.1, -0.15)).toMatchObject({ GamepadLeftX: 0, GamepadLeftY: 0 });
  expect(read(0.6, 0).GamepadLeftX).toBeCloseTo(0.5);
  expect(read(0, 0, 0, -1).GamepadRightY).toBe(-1);
  expect(read(1, 1).GamepadLeftX).toBeCloseTo(Math.SQRT1_2);
});

test("a pad with no known layout gives only its first stick and four buttons", () => {
  const pad = { mapping: "", buttons: Array(12).fill({ value: 1 }), axes: [1, 0, -1, 0] };
  const pushed = readGamepads([pad]).filter(([, level]) => level !== 0);
  expect(pushed.map(([name]) => name)).toEqual(["GamepadA", "GamepadB", "GamepadX", "GamepadY", "GamepadLeftX"]);
});

test.each(
  `AudioVolumeMute VolumeUp MediaPlayPause BrowserBack LaunchApp1 MailReply Lang1 KanaMode NonConvert IntlRo OSLeft Fn F24
  Help Eject WakeUp BrightnessUp NumpadParenLeft KeyboardLayoutSelect ShowAllWindows Unidentified `.split(/\s+/),
)("the key code %j can be bound", (code) => {
  const { sent, set } = boardWith({ fire: code, turn: [code, "KeyD"] });
  set(code, 1);
  expect(sent).toEqual([{ fire: true, turn: -1 }]);
});

test("a source of the game's own counts beside the devices, and neither cancels the other", () => {
  const { board, sent, set } = boardWith({ fire: "Space", turn: ["KeyA", "KeyD"] });
  board.setOwn({ fire: true, turn: 0.5 });
  set("Space", 1);
  set("Space", 0);
  set("KeyD", 1);
  set("KeyD", 0);
  expect(sent).toEqual([{ turn: 1 }, { turn: 0.5 }]);
  set("KeyA", 1);
  expect(board.setOwn({ turn: 0, name: "a" })).toEqual({ values: { turn: -1, name: "a" }, bound: { turn: -1 } });
});

test("a place is where the pointer or the game last put it", () => {
  const { board, sent, set } = boardWith({ aim: "PointerX", fire: "Space" });
  set("PointerX", 300);
  expect(board.setOwn({ aim: -20 }).values).toEqual({ aim: -20 });
  set("Space", 1);
  set("PointerX", 310);
  expect(sent).toEqual([{ aim: 300 }, { fire: true }, { aim: 310 }]);
});
