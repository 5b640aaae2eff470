// A worker entry that can misbehave, as its name says.
import { defineDisplay, serve } from "fourstroke";
import world from "../../messages/world.ts";

/** Fills the top left corner of the view. */
const mark = (colour) => (context) => {
  context.fillStyle = colour;
  context.fillRect(0, 0, 100, 60);
};
const displays = {
  paint: { paint: mark("#0f0") },
  overlay: { overlay: mark("#00f") },
  stripes: {
    overlay(context) {
      context.resetTransform();
      for (let x = 0; x < context.canvas.width; x++) {
        context.fillStyle = x % 2 ? "#0f0" : "#00f";
        context.fillRect(x, 0, 1, context.canvas.height);
      }
    },
  },
};

const fault = self.name;
if (fault === "slow") await new Promise((resolve) => setTimeout(resolve, 500));
if (fault === "throws") throw new Error("a bad entry");
if (fault === "rejects") await Promise.reject(new Error("a bad await"));
if (fault.startsWith("no-webgl")) {
  const { getContext } = OffscreenCanvas.prototype;
  OffscreenCanvas.prototype.getContext = function (type) {
    return type === "webgl2" && fault === "no-webgl" ? null : getContext.call(this, type === "2d" ? type : "unknown");
  };
}
if (fault === "held-ports") holdPorts();
if (fault !== "silent") serve(self, world, displays[fault] && defineDisplay(displays[fault]));

/** As in WebKit, nothing crosses between workers while the page is blocked: from "hold" until "release". */
function holdPorts() {
  const { postMessage } = MessagePort.prototype;
  let held: (() => void)[] | undefined;
  MessagePort.prototype.postMessage = function (...args) {
    if (held) held.push(() => postMessage.apply(this, args));
    else postMessage.apply(this, args);
  };
  self.addEventListener("message", ({ data }) => {
    if (data === "hold") held = [];
    if (data !== "release") return;
    for (const post of held) post();
    held = undefined;
  });
}

self.addEventListener("message", function sabotage({ data }) {
  if (data === "crash") throw new Error("a stray error");
  if (data === "close") self.close();
  if (data.blockMs) for (const end = performance.now() + data.blockMs; performance.now() < end; );
});
