// Keys, the wheel, pads and fingers, with tests/window/input_probe.rs as the game.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { KINDS, Tab, changes } from "./support/browser.js";
import { BUILD_TIME, Probe } from "./support/project.js";
import { until } from "./support/wait.js";

/**
 * @typedef {{ movement: number[], aim: number[], triggers: number[], controls: string[], typed: string,
 *   wheel: number, clicks: number[][], releases: number[], cancels: number, pauses: number,
 *   typing: boolean, name: string, prompt: string, viewport: number[] }} Seen
 */

/** @type {(tab: Tab, check?: (seen: Seen) => boolean) => Promise<Seen>} */
const see = (tab, check) => /** @type {any} */ (tab.frame(/** @type {any} */ (check)));
/** @type {(tab: Tab) => Promise<Seen>} */
const settled = (tab) => tab.settle().then(() => see(tab));

/** @type {(tab: Tab, mapping: string, count: number, pressed: number[], axes: number[]) => Promise<Seen>} */
async function plug(tab, mapping, count, pressed, axes) {
  const buttons = Array.from({ length: count }, (_, at) => ({ pressed: pressed.includes(at), value: pressed.includes(at) ? 0.5 : 0 }));
  const state = { connected: true, index: 0, id: `${count} buttons`, mapping, buttons, axes };
  await tab.page.evaluate((state) => {
    const playEffect = async (/** @type {unknown[]} */ ...effect) => console.log(JSON.stringify(effect));
    Object.assign(navigator, { getGamepads: () => [{ ...state, vibrationActuator: { playEffect } }] });
  }, state);
  return settled(tab);
}

test("input", async (t) => {
  const probe = new Probe();
  probe.write("src/main.rs", fs.readFileSync(new URL("../window/input_probe.rs", import.meta.url)));
  const [url] = await probe.start(t, ["web", "--port", "0"]).log.line(/http:\/\/127\.0\.0\.1:\d+\//, BUILD_TIME);

  /** @type {(name: string, run: (tab: Tab) => Promise<unknown>, kind?: import("./support/browser.js").Kind) => Promise<void>} */
  const check = (name, run, kind) =>
    t.test(name, async (t) => {
      const tab = await Tab.open(t, kind);
      await tab.play(url);
      await run(tab);
      assert.deepEqual(tab.errors, []);
    });

  /** @param {Tab} tab */
  async function type(tab) {
    const { keyboard } = tab.page;
    for (const [key, letter] of /** @type {const} */ ([["Slash", "/"], ["'", "'"], ["Backquote", "`"]])) {
      await keyboard.press(key);
      await see(tab, (seen) => seen.controls.at(-1) === letter);
    }
    assert.equal((await settled(tab)).typed, "/'`");
    const cursor = () => tab.page.$eval("canvas", (canvas) => canvas.style.cursor);
    assert.equal(await cursor(), "none");
    await keyboard.press("Tab");
    await see(tab, (seen) => seen.typing);
    await until("the cursor", async () => (await cursor()) !== "none");
    await keyboard.type('Sophie "x?');
    await tab.settle();
    await tab.screenshot("text-field");
    await keyboard.press("ArrowLeft");
    await keyboard.press("Backspace");
    await keyboard.press("Enter");
    const { name, pauses } = await see(tab, (seen) => !seen.typing);
    assert.deepEqual({ name, pauses }, { name: 'Sophie "?', pauses: 0 });
  }
  for (const kind of KINDS) await check(`${kind}: punctuation keys, and a name in a field`, type, kind);

  await check("a key let go under Cmd does not stick", async (tab) => {
    await tab.page.keyboard.down("d");
    await tab.page.keyboard.down("Meta");
    await see(tab, (seen) => seen.movement[0] === 1);
    await tab.page.keyboard.up("Meta"); // A Mac sends nothing for the D.
    await see(tab, (seen) => seen.movement[0] === 0);
  });

  await check("a notch is a step, and so are 50 pixels of a trackpad", async (tab) => {
    await tab.page.evaluate(async () => {
      for (const deltaY of [...Array(55).fill(-2), 120, -100, -100]) {
        document.querySelector("canvas")?.dispatchEvent(new WheelEvent("wheel", { deltaY }));
        await new Promise(requestAnimationFrame);
      }
    });
    assert.equal((await settled(tab)).wheel, 2 - 1 + 2);
  });

  await check("a click on a panel is kept from the game", async (tab) => {
    for (const x of [20, 400]) {
      await tab.page.mouse.click(x, 40);
      await tab.settle();
    }
    assert.deepEqual((await see(tab)).clicks, [[200, 10]]);
  });

  await check("the first finger keeps the pointer, and a cancel is no drop", async (tab) => {
    await tab.page.setViewport({ width: 667, height: 375, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
    await tab.play(url);
    const [left, , width] = (await settled(tab)).viewport;
    const at = (/** @type {number} */ x) => (left + ((x + 0.5) * width) / 320) / 2;
    const { touchscreen } = tab.page;
    const first = await touchscreen.touchStart(at(100), 200);
    const second = await touchscreen.touchStart(at(200), 200);
    await first.move(at(150), 200);
    await second.move(at(250), 200);
    await first.end();
    await second.end();
    assert.deepEqual((await settled(tab)).releases, [150]);

    const devTools = await tab.page.createCDPSession();
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: at(120), y: 200 }] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: at(220), y: 200 }] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    const { releases, cancels } = await settled(tab);
    assert.deepEqual({ releases, cancels }, { releases: [150, 120], cancels: 1 });
    // gl.js tries to prevent every touch event, and Chromium complains of this one.
    tab.errors = tab.errors.filter((error) => !error.includes("cancel a touchcancel event"));
  });

  await check("a field brings up a phone's keyboard, which may rewrite words", async (tab) => {
    await tab.page.setViewport({ width: 667, height: 375, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
    await tab.play(url);
    const { keyboard, touchscreen } = tab.page;
    await keyboard.press("Tab");
    await see(tab, (seen) => seen.typing);
    await keyboard.type("Dr ");
    await tab.settle();
    await touchscreen.tap(333, 300);
    assert.equal(await (await tab.page.waitForSelector("input:focus"))?.evaluate((box) => box.value), "Dr ");

    // Such a keyboard names no keys.
    const devTools = await tab.page.createCDPSession();
    for (const text of ["S", "Sofy"]) {
      await devTools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
      await tab.settle();
    }
    await devTools.send("Input.insertText", { text: "Sophie 猫" });
    await tab.settle();
    await tab.screenshot("phone-text-field");
    await devTools.send("Input.insertText", { text: "!".repeat(40) });
    await keyboard.press("Backspace");
    await keyboard.press("Enter");
    const { name, pauses } = await see(tab, (seen) => !seen.typing);
    assert.deepEqual({ name, pauses }, { name: "Dr Sophie 猫".padEnd(29, "!"), pauses: 0 });
    await tab.page.waitForSelector("input", { hidden: true });
    assert.ok(await tab.page.$("canvas:focus"));
  });

  await check("a field takes a paste", async (tab) => {
    const { keyboard } = tab.page;
    await keyboard.press("Tab");
    await see(tab, (seen) => seen.typing);
    await tab.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "ABCD-1234\n");
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await tab.settle();
    await keyboard.press("Enter");
    assert.equal((await see(tab, (seen) => !seen.typing)).name, "ABCD-1234");
  });

  await check("a pad has sticks and triggers, and rumbles", async (tab) => {
    const { movement, aim, triggers, prompt } = await plug(tab, "standard", 17, [0, 7], [0.575, 0, 0.1, -0.1]);
    assert.deepEqual({ movement, aim, triggers, prompt }, { movement: [0.5, 0], aim: [0, 0], triggers: [0, 0.5], prompt: "A" });
    await tab.line(/^\["dual-rumble",{"duration":250,"strongMagnitude":0.5,"weakMagnitude":0.5}]$/);
  });

  await check("pads without the standard mapping", async (tab) => {
    /** @type {(seen: Seen) => number[]} */
    const analog = ({ movement, aim, triggers }) => [...movement, ...aim, ...triggers];
    // An Xbox pad on Linux. Its triggers read 0 until the first pull, and then rest at -1.
    assert.deepEqual(analog(await plug(tab, "", 11, [], [0, 0, -1, 0, 0, 0, 0, 0])), [0, 0, 0, 0, 0, 0]);
    const xbox = await plug(tab, "", 11, [7], [0, 0, 1, 0, -1, 0, -1, 0]);
    assert.deepEqual([analog(xbox), xbox.pauses], [[-1, 0, 0, -1, 1, 0], 1]);
    // A USB pad, whose d-pad is its tenth axis and whose thirteenth button is not Up.
    assert.deepEqual(analog(await plug(tab, "", 14, [12], [0, 0, 0, 0, 0, 0, 0, 0, 0, 9 / 7])), [0, 0, 0, 0, 0, 0]);
    const usb = await plug(tab, "", 14, [9], [0, 0, 0, 0, 0, 1, 0, 0, 0, -3 / 7]);
    assert.deepEqual([analog(usb), usb.pauses], [[1, 0, 0, 1, 0, 0], 2]);
  });

  for (const [width, height] of [[667, 375], [375, 667], [844, 390], [390, 844]]) {
    await check(`at ${width}×${height} the pad is off the canvas, which takes every tap`, async (tab) => {
      await tab.page.setViewport({ width, height, deviceScaleFactor: 2, isMobile: true, hasTouch: true });
      await tab.play(url);
      const { viewport, prompt } = await settled(tab);
      assert.equal(prompt, "A", "a phone has the pad before any touch");
      const [x, y, w, h] = viewport;
      const picture = await tab.screenshot(`phone-input-${width}`);
      const colours = new Set();
      // Past the pointer's ring in the corner, the probe is one colour.
      for (let row = y + 30; row < y + h; row++) {
        for (let column = x; column < x + w; column++) colours.add(picture.data.readUInt32LE(4 * (row * picture.width + column)));
      }
      assert.equal(colours.size, 1);

      const { touchscreen } = tab.page;
      const thumbs = [await touchscreen.touchStart(70, height - 85), await touchscreen.touchStart(width - 70, height - 85)];
      await thumbs[0].move(width / 2, height - 85);
      await thumbs[1].move(width - 70, 0);
      await see(tab, (seen) => seen.movement[0] > 0.9 && seen.aim[1] < -0.9);
      assert.ok(changes(picture, await tab.screenshot()).length > 0, "the sticks follow the thumbs");
      for (const thumb of thumbs) await thumb.end();

      for (const [count, edge] of [x + 2, x + w - 2].entries()) {
        await touchscreen.tap(edge / 2, (y + h - 2) / 2);
        await see(tab, (seen) => seen.clicks.length > count);
      }
      const { clicks, movement } = await see(tab);
      assert.ok(clicks[0][0] < 3 && clicks[1][0] > 316 && clicks[1][1] > 176, String(clicks));
      assert.deepEqual([clicks.length, movement], [2, [0, 0]]);
    });
  }
});

test("pads and keys take seats, and a seat knows when its pad goes", async (t) => {
  const probe = new Probe();
  probe.write("src/main.rs", fs.readFileSync(new URL("probe/seats.rs", import.meta.url)));
  const [url] = await probe.start(t, ["web", "--port", "0"]).log.line(/http:\/\/127\.0\.0\.1:\d+\//, BUILD_TIME);
  const tab = await Tab.open(t);
  await tab.page.goto(url);
  await tab.line(/The lobby is open/);

  /** @param {(number[] | null)[]} pads The buttons that are down on each pad that is there. */
  const plugIn = (pads) =>
    tab.page.evaluate((pads) => {
      const states = pads.map((down, index) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: down?.includes(at), value: 0 }));
        const vibrationActuator = { playEffect: async () => console.log(`pad ${index + 1} shakes`) };
        return down && { connected: true, index, mapping: "standard", buttons, axes: [0, 0, 0, 0], vibrationActuator };
      });
      Object.assign(navigator, { getGamepads: () => states });
    }, pads);

  await plugIn([[], null, [3]]);
  await tab.line(/1 Joined Pad\(3\)/);
  await tab.page.keyboard.press("Enter");
  await tab.line(/2 Joined RightKeys/);
  await plugIn([[], null, [0]]);
  await tab.line(/pad 3 shakes/);
  await plugIn([[]]);
  await tab.line(/1 Lost Pad\(3\)/);
  await plugIn([[], null, []]);
  await tab.line(/1 Back Pad\(3\)/);
  assert.deepEqual(tab.errors, []);
});
