import { defineWorld, type Game, start } from "fourstroke";

const world = defineWorld({ kinds: {}, input: { jump: false, run: 0 } });
declare const worker: () => Worker;
declare const game: Game<typeof world>;
declare const event: KeyboardEvent;
declare const stored: { jump: string[]; run: [string, string] };
declare const control: "jump" | "run";
declare const pad: HTMLElement;

game.bind({ jump: event.code });
game.bind({ jump: [event.code, "GamepadA", pad], run: [[event.code, "KeyD"], { stick: pad, axis: "x" }] });
game.bind({ jump: ["AudioVolumeUp", "Lang1", "NonConvert"], run: [] });
game.bind({ [control]: event.code });
game.bind(stored);
game.bind({ jump: undefined });
start<typeof world>({ worker, controls: stored });

// @ts-expect-error a misspelt key in a list
game.bind({ jump: ["Space", "Spcae"] });
// @ts-expect-error a misspelt control
game.bind({ jump: "Space", rnu: "KeyA" });
// @ts-expect-error a number
game.bind({ jump: event.keyCode });
