// The window tests' card of shaders, layers, passes and cameras, on WebGL 1.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { KINDS, Tab } from "./support/browser.js";
import { BUILD_TIME, Probe } from "./support/project.js";
import { until } from "./support/wait.js";

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(import.meta.dirname, "../window/shader", name), "utf8");

/** @type {[name: string, x: number, y: number, color: number[]][]} */
const SPOTS = JSON.parse(read("card.json"));
/** What tests/library/camera.rs gets natively. */
const HASH_OF_AIMS = "6126004824320773251";

/**
 * The spots of the card that are wrong, with the colours found.
 * @param {Tab} tab
 * @param {string} name
 */
async function faults(tab, name, spots = SPOTS) {
  await tab.frame();
  await tab.frame();
  const { width, height, data } = await tab.screenshot(name);
  const scale = Math.floor(Math.min(width / 320, height / 180));
  const [left, top] = [(width - 320 * scale) >> 1, (height - 180 * scale) >> 1];
  return spots.flatMap(([what, x, y, wanted]) => {
    const at = 4 * (Math.floor(top + y * scale) * width + Math.floor(left + x * scale));
    const found = [...data.subarray(at, at + 3)];
    return found.some((value, channel) => Math.abs(value - wanted[channel]) > 2) ? [`${what}: ${found}`] : [];
  });
}

/**
 * Runs in the page, and makes WebGL act as on a GPU that takes no larger texture.
 * @param {number} side
 */
function limitTextures(side) {
  const gl = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (WebGLRenderingContext.prototype));
  const { getParameter } = gl;
  gl.getParameter = function (/** @type {number} */ name) {
    return name === WebGLRenderingContext.MAX_TEXTURE_SIZE ? side : getParameter.call(this, name);
  };
  for (const [name, widthAt] of Object.entries({ texImage2D: 3, copyTexImage2D: 5 })) {
    const real = gl[name];
    gl[name] = function (/** @type {number[]} */ ...values) {
      if (Math.max(values[widthAt], values[widthAt + 1]) <= side) real.apply(this, values);
    };
  }
}

test("shaders, layers, passes and cameras", async (t) => {
  const probe = new Probe();
  probe.edit("Cargo.toml", "[dependencies]", '[dependencies]\nmacroquad-particles = "0.2"');
  probe.write("src/main.rs", read("card.rs"));
  probe.edit("src/main.rs", 'Config::new("card")', "tickquad::config!()");
  probe.edit("src/main.rs", 'println!("{line}")', 'miniquad::info!("{}", line)');
  for (const name of ["assets/paint.glsl", "assets/cycle.glsl"]) probe.write(name, read(name));
  const examples = path.join(import.meta.dirname, "../../examples/assets/shader");
  for (const name of fs.readdirSync(examples)) probe.write(`assets/${name}`, fs.readFileSync(path.join(examples, name)));
  const { log } = probe.start(t, ["web", "--port", "0"]);
  const [url] = await log.line(/http:\/\/127\.0\.0\.1:\d+\//, BUILD_TIME);

  for (const kind of KINDS) {
    await t.test(`${kind}: the card is right, also after resizing`, async (t) => {
      const tab = await Tab.open(t, kind);
      assert.equal((await tab.play(url)).note, HASH_OF_AIMS);
      // With it, Chromium shows some frames black, which one screenshot could miss.
      const antialias = tab.page.$eval("canvas", (canvas) => canvas.getContext("webgl")?.getContextAttributes()?.antialias);
      assert.equal(await antialias, false);
      assert.deepEqual(await faults(tab, `card-${kind}`), []);
      await tab.page.setViewport({ width: 401, height: 301 });
      await until("the resize", () => tab.page.$eval("canvas", (canvas) => canvas.width === 401));
      assert.deepEqual(await faults(tab, `card-${kind}-resized`), []);
      assert.deepEqual(tab.errors, []);
      assert.deepEqual(tab.lines.filter((line) => /GL_INVALID|INVALID_OPERATION/.test(line)), []);
    });
  }

  await t.test("the card is right where the window is larger than any texture", async (t) => {
    const tab = await Tab.open(t);
    await tab.page.evaluateOnNewDocument(limitTextures, 512);
    await tab.play(url);
    // A pass is coarser there, so it blurs the spots that lie right beside an edge.
    const inner = SPOTS.filter(([, x]) => Number.isInteger(x));
    assert.deepEqual(await faults(tab, "card-small-gpu", inner), []);
    assert.deepEqual(tab.errors, []);
  });

  await t.test("a mistake shows its file and line", async (t) => {
    const tab = await Tab.open(t);
    await tab.play(url);
    probe.edit("assets/paint.glsl", "vec4(sum,", "vec4(summ,");
    const message = /paint\.glsl:15: 'summ' : undeclared/;
    await until("the mistake", async () => message.test([await tab.shown().catch(() => ""), ...tab.lines].join()), BUILD_TIME);
  });

  await t.test("smooth art, groups and clips are right", async (t) => {
    probe.write("assets/own.glsl", read("assets/own.glsl"));
    for (const name of ["red-blue.png", "stripes.png", "white-square.png"]) {
      probe.write(`assets/${name}`, fs.readFileSync(path.join(import.meta.dirname, "../library/images", name)));
    }
    probe.write("assets/paint.glsl", read("assets/paint.glsl"));
    probe.write("src/main.rs", read("smooth.rs").replace('Config::new("card")', "tickquad::config!()").replace("println!", "miniquad::info!"));
    const tab = await Tab.open(t);
    await tab.page.setViewport({ width: 640, height: 360 });
    await tab.page.goto(url);
    await tab.frame((frame) => frame.note === "smooth", BUILD_TIME);
    assert.deepEqual(await faults(tab, "smooth", JSON.parse(read("smooth.json"))), []);
    assert.deepEqual(tab.lines.filter((line) => /GL_INVALID|INVALID_OPERATION/.test(line)), []);
  });
});
