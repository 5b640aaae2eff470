// The worker's name holds its set-up. It also lets a test watch and break the GL context, over a channel.
import { defineDisplay, serve } from "fourstroke";
import { stageWorld } from "./world.ts";

const { display, noWebGl, channel, watch, ...world } = JSON.parse(self.name);

const displays = {
  paint: {
    paint(context, scene) {
      for (const { x, y, radius, tint } of scene.objects("thing")) {
        context.fillStyle = `#${tint.toString(16).padStart(6, "0")}`;
        context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
      }
      for (const { x, y, sprite } of scene.objects("later")) context.drawImage(scene.image(sprite), x, y);
      context.fillStyle = "#0ff";
      if (scene.tile("level", 1, 0) === 2) context.fillRect(20, 0, 20, 20);
    },
  },
  overlay: {
    overlay(context, { view }) {
      context.fillStyle = "rgb(0 0 255 / 50%)";
      context.fillRect(view.left, view.top, view.width, view.height / 2);
    },
  },
  bars: {
    overlay(context, scene) {
      context.fillStyle = "#0f0";
      for (const { x, y, fields } of scene.objects("thing"))
        if (fields.chosen) context.fillRect(x, y, fields.health, 10);
      scene.objects("nothing").next();
    },
  },
  scroll: {
    rate: 10,
    update(display) {
      display.offsetX += 100 * display.dt;
    },
  },
};

/** Where the red and the green in the middle row are centred, to a fraction of a pixel. */
function centres(gl) {
  const row = new Uint8Array(gl.drawingBufferWidth * 4);
  gl.readPixels(0, gl.drawingBufferHeight / 2, gl.drawingBufferWidth, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
  const [red, green] = [0, 1].map((channel) => {
    const values = row.filter((_, i) => i % 4 === channel);
    return values.reduce((sum, value, x) => sum + value * (x + 0.5), 0) / values.reduce((a, b) => a + b, 0);
  });
  return { red, green };
}

/** The middle row, or the middle column from the top, as runs of `[colour, start, length]`. */
function runs(gl, down) {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const bytes = new Uint8Array((down ? height : width) * 4);
  const box = down ? [width >> 1, 0, 1, height] : [0, height >> 1, width, 1];
  gl.readPixels(...box, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const colours = Array.from({ length: bytes.length / 4 }, (_, i) => new DataView(bytes.buffer).getUint32(i * 4) >>> 8);
  const found = [];
  for (const [i, colour] of (down ? colours.reverse() : colours).entries()) {
    if (found.at(-1)?.[0] === colour) found.at(-1)[2]++;
    else found.push([colour, i, 1]);
  }
  return found;
}

const { getContext } = OffscreenCanvas.prototype;
OffscreenCanvas.prototype.getContext = function (type, options) {
  if (type !== "webgl2") return getContext.call(this, type, options);
  if (noWebGl) return null;
  const gl = getContext.call(this, type, options);
  const loser = gl.getExtension("WEBGL_lose_context");
  const line = new BroadcastChannel(channel);
  line.onmessage = ({ data }) => loser[data]();
  for (const event of ["webglcontextlost", "webglcontextrestored"]) {
    this.addEventListener(event, () => setTimeout(() => line.postMessage({ event })));
  }
  let frame = { calls: 0 };
  for (const name of ["drawArrays", "drawElements"]) {
    const draw = gl[name].bind(gl);
    gl[name] = (...args) => {
      if (frame.calls++ === 0) queueMicrotask(report);
      draw(...args);
      if (watch) Object.assign(frame, centres(gl), { row: runs(gl, false), column: runs(gl, true) });
    };
  }
  function report() {
    line.postMessage({ frame: { ...frame, error: gl.getError() } });
    frame = { calls: 0 };
  }
  return gl;
};

serve(self, stageWorld(world), display && defineDisplay(displays[display]));
