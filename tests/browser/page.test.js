// The shipped page, on a stand-in for a jam site, with the probe game inside.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { KINDS, Tab } from "./support/browser.js";
import { embed, host } from "./support/host.js";
import { Probe, scratch } from "./support/project.js";
import { WebKit, overheard } from "./support/webkit.js";
import { until } from "./support/wait.js";

const TITLE = `"Tom" & 'Jerry' </title><b>é</b> {{scripts}} \\ $&`;
const probe = new Probe(TITLE);
const files = probe.distWeb();

/**
 * @param {import("node:test").TestContext} t
 * @param {import("./support/browser.js").Kind} [kind]
 */
const open = async (t, kind) => ({ site: await host(t, files), tab: await Tab.open(t, kind) });

for (const kind of KINDS) {
  test(`${kind}: in an iframe it takes the keyboard at once, and again on a click`, async (t) => {
    const { site, tab } = await open(t, kind);
    await tab.play(await embed(t, site.url));
    await tab.walk();
    for (const key of /** @type {const} */ (["PageDown", "End", " ", "ArrowDown"])) await tab.page.keyboard.press(key);
    await tab.frame((frame) => frame.confirms === 1);

    await tab.page.keyboard.down("ArrowRight");
    await tab.page.click("input");
    const { x } = await tab.settle();
    assert.equal((await tab.settle()).x, x, "losing focus lets go of the key");
    await tab.page.keyboard.up("ArrowRight");

    await tab.page.mouse.click(300, 200);
    await tab.walk("ArrowLeft");
    assert.equal(await tab.page.evaluate(() => scrollY), 0);
    assert.deepEqual(tab.errors, []);
  });

  test(`${kind}: a save survives a reload`, async (t) => {
    const { site, tab } = await open(t, kind);
    await tab.play(site.url);
    await tab.page.keyboard.press("z");
    await tab.frame((frame) => frame.confirms === 1);
    await tab.page.reload();
    await tab.frame((frame) => frame.loaded === 1);
    assert.deepEqual(tab.errors, []);
  });
}

test("webkit: it starts, plays and saves, and in an iframe warns that saves may not last", async (t) => {
  const [site, browser] = [await host(t, overheard(files)), await WebKit.open(t)];
  await browser.goto(site.url);
  await browser.listen(() => browser.frames.length);
  await browser.key("keyDown", "d");
  await browser.listen(() => browser.frames.some((frame) => frame.x > 5));
  await browser.key("keyUp", "d");
  await browser.key("keyDown", "z");
  await browser.listen(() => browser.frames.some((frame) => frame.confirms === 1));
  await browser.key("keyUp", "z");
  await browser.screenshot("webkit");
  assert.ok(!browser.lines.some((line) => /forget/.test(line)));
  await browser.goto(site.url);
  await browser.listen(() => browser.frames.some((frame) => frame.loaded === 1));

  await browser.goto(await embed(t, site.url));
  await browser.send("/frame", { id: 0 });
  await browser.listen(() => browser.frames.length);
  await browser.click(300, 200);
  await browser.key("keyDown", "z");
  await browser.listen(() => browser.lines.some((line) => /may forget it/.test(line)));
  await browser.screenshot("webkit-framed");
  assert.deepEqual(browser.errors, []);
});

test("a download that hangs says so, and can be tried again", async (t) => {
  const { site, tab } = await open(t);
  await tab.page.evaluateOnNewDocument(() => {
    const wait = setTimeout;
    Object.assign(window, { setTimeout: (/** @type {() => void} */ then, ms = 0) => wait(then, ms / 10) });
  });
  let goOn = () => {};
  site.sendWasm = (response, body) => (goOn = () => void response.end(body));
  await tab.page.goto(site.url, { waitUntil: "domcontentloaded" });
  assert.match(await tab.message(), /stuck/);
  goOn();
  await tab.frame();
  assert.equal(await tab.shown(), "", "it was only slow");

  site.sendWasm = (response, body) => void response.write(body.slice(0, 1000));
  await tab.page.goto(site.url, { waitUntil: "domcontentloaded" });
  await tab.message();
  await tab.screenshot("stuck");
  site.sendWasm = undefined;
  await tab.page.click("#message button");
  await tab.frame();
});

test("the loading bar follows the download, and then goes", async (t) => {
  const { site, tab } = await open(t);
  let finish = () => {};
  site.sendWasm = (response, body) => {
    response.write(body.slice(0, body.length >> 1));
    finish = () => void response.end(body.slice(body.length >> 1));
  };
  await tab.page.goto(site.url, { waitUntil: "domcontentloaded" });
  const bar = () => tab.page.$eval("progress", (bar) => (bar.checkVisibility() ? bar.position : -1));
  await until("half a bar", async () => Math.abs((await bar()) - 0.5) < 0.01);
  await tab.screenshot("loading");
  finish();
  await tab.frame();
  assert.equal(await bar(), -1);
});

test("the title stays text, and the icon loads", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  assert.equal(await tab.page.title(), TITLE);
  assert.equal(await tab.page.$eval("canvas", (canvas) => canvas.ariaLabel), TITLE);
  assert.equal(await tab.page.$("b"), null);
  const width = await tab.page.$eval("link", async ({ href }) => {
    return (await createImageBitmap(await (await fetch(href)).blob())).width;
  });
  assert.equal(width, 16);
  assert.deepEqual(tab.errors, []);
});

test("the canvas has one pixel for each of the screen's, at any zoom and size", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  for (const [width, height, deviceScaleFactor] of [[803, 451, 1.25], [803, 451, 2], [501, 333, 1.5], [640, 360, 1]]) {
    await tab.page.setViewport({ width, height, deviceScaleFactor });
    await tab.settle();
    const screen = await tab.screenshot();
    const size = await tab.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(size, [screen.width, screen.height]);
    const middle = 4 * ((screen.height >> 1) * screen.width + (screen.width >> 1));
    assert.deepEqual([...screen.data.subarray(middle, middle + 3)], [252, 249, 0], "the square stays in the middle");
  }
});

test("a mouse button released outside the iframe is released", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(await embed(t, site.url));
  await tab.page.mouse.move(300, 200);
  await tab.page.mouse.down();
  await tab.frame((frame) => frame.clicking);
  await tab.page.mouse.move(400, 390);
  await tab.page.mouse.up();
  await tab.frame((frame) => !frame.clicking);
});

test("a gamepad can be plugged in and pulled out", async (t) => {
  const { site, tab } = await open(t);
  /** @param {{ pressed: number[], axes: number[] }} [state] */
  const plug = (state) =>
    tab.page.evaluate((state) => {
      const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: state?.pressed.includes(at) }));
      const pad = state ? { connected: true, mapping: "standard", buttons, axes: state.axes } : null;
      Object.assign(navigator, { getGamepads: () => [pad, null, null, null] });
    }, state);
  await tab.play(site.url);
  await plug({ pressed: [], axes: [0.2, 0, 0, 0] });
  assert.equal((await tab.settle()).x, 0, "inside the dead zone");
  await plug({ pressed: [0], axes: [1, 0, 0, 0] });
  await tab.frame((frame) => frame.x > 5 && frame.confirms === 1);
  await plug({ pressed: [14], axes: [] });
  await tab.frame((frame) => frame.x < 0);
  await plug();
  const { x } = await tab.settle();
  assert.equal((await tab.settle()).x, x);
  assert.deepEqual(tab.errors, []);
});

test("it enters and leaves fullscreen", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  for (const fullscreen of [true, false]) {
    await tab.page.keyboard.press("w");
    await tab.frame((frame) => frame.fullscreen === fullscreen);
  }
  assert.deepEqual(tab.errors, []);
});

test("it plays where gamepads and fullscreen are forbidden", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(await embed(t, site.url, "gamepad 'none'; fullscreen 'none'"));
  await tab.page.keyboard.press("w");
  assert.equal((await tab.walk()).fullscreen, false);
  assert.deepEqual(tab.errors, []);
});

/**
 * Has the page log "loud" or "silent" whenever what reaches the speakers changes. Asking it
 * would not do: to the browser, a script that a test runs counts as a gesture.
 * @param {Tab} tab
 */
function listen(tab) {
  return tab.page.evaluateOnNewDocument(() => {
    /** @type {AnalyserNode | undefined} */
    let ear;
    /** @type {Function} */
    const connect = AudioNode.prototype.connect;
    /** @type {(this: AudioNode, to: unknown) => unknown} */
    const tap = function (to) {
      if (to === this.context.destination) connect.call(this, (ear ??= this.context.createAnalyser()));
      return connect.call(this, to);
    };
    Object.assign(AudioNode.prototype, { connect: tap });
    let said = "";
    setInterval(() => {
      const samples = new Float32Array(256);
      if (ear?.context.state === "running") ear.getFloatTimeDomainData(samples);
      const heard = samples.some((sample) => sample !== 0) ? "loud" : "silent";
      if (heard !== said) console.log((said = heard));
    }, 20);
  });
}

/** @type {(tab: Tab, sound: "loud" | "silent") => Promise<unknown>} */
const hear = (tab, sound) => until(sound, () => tab.lines.findLast((line) => /^(loud|silent)$/.test(line)) === sound);

for (const input of ["key", "click", "touch"]) {
  test(`sound starts with the first ${input}`, async (t) => {
    const { site, tab } = await open(t);
    await tab.page.setViewport({ width: 640, height: 400, hasTouch: input === "touch" });
    await listen(tab);
    await tab.play(site.url);
    await tab.settle();
    assert.ok(!tab.lines.includes("loud"));
    if (input === "key") await tab.page.keyboard.press("ArrowDown");
    else await (input === "click" ? tab.page.mouse.click(320, 50) : tab.page.touchscreen.tap(320, 50));
    await hear(tab, "loud");
    assert.deepEqual(tab.errors, []);
  });
}

test("a hidden tab is silent, and comes back with no burst and no stuck key", async (t) => {
  const { site, tab } = await open(t);
  await listen(tab);
  await tab.play(site.url);
  await tab.page.keyboard.down("ArrowRight");
  await hear(tab, "loud");
  await (await Tab.open(t)).page.bringToFront();
  await hear(tab, "silent");
  await sleep(500);
  const { length } = tab.frames;
  await sleep(2000);
  assert.equal(tab.frames.length, length, "the tab is really hidden");

  await tab.page.bringToFront();
  const { x } = await tab.settle();
  assert.ok(tab.frames[length].ticks - tab.frames[length - 1].ticks <= 15);
  assert.equal(x, tab.frames[length - 1].x);
  await hear(tab, "loud");
});

test("blocked storage is a message, and the game goes on", async (t) => {
  const { site, tab } = await open(t);
  await tab.page.evaluateOnNewDocument(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  await tab.play(site.url);
  await tab.page.keyboard.press("z");
  await tab.line(/not saved.*blocked/);
  await tab.walk();
  assert.deepEqual(tab.errors, []);
});

test("full storage is a message, and the game goes on", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  await tab.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.another = (localStorage.another ?? "") + "x".repeat(size);
      } catch {
        // Try half as much.
      }
    }
  });
  await tab.page.keyboard.press("z");
  await tab.line(/not saved.*full/);
  await tab.screenshot("storage-full");
  await tab.walk();
  await tab.page.evaluate(() => localStorage.removeItem("another"));
  await until("the retry", async () => (await stored(tab)).probe === 1);
  assert.deepEqual(tab.errors, []);
});

/**
 * The `confirms` in each of the probe's saves and copies.
 * @param {Tab} tab
 */
async function stored(tab) {
  const all = await tab.page.evaluate(() => Object.entries(localStorage));
  const own = all.filter(([key]) => key.startsWith("probe/"));
  return Object.fromEntries(own.map(([key, text]) => [key.slice("probe/".length), JSON.parse(text).data.confirms]));
}

test("two tabs hear of each other's saves, and destroy none", async (t) => {
  const { site, tab: first } = await open(t);
  await first.play(site.url);
  const second = await Tab.open(t);
  await second.play(site.url);
  await second.page.keyboard.press("z");
  await second.page.keyboard.press("z");
  await second.frame((frame) => frame.confirms === 2);

  await first.page.bringToFront();
  await first.frame((frame) => frame.loaded === 2);
  await first.page.keyboard.press("z");
  await first.frame((frame) => frame.confirms === 1);
  await second.page.bringToFront();
  await second.frame((frame) => frame.loaded === 1);
  assert.deepEqual(await stored(second), { probe: 1, "probe.replaced-1": 2 });

  // A tab that writes at the same moment has not seen the last save, and so keeps no copy of it.
  await second.page.keyboard.press("z");
  await second.frame((frame) => frame.confirms === 3);
  await first.page.evaluate(() => {
    const save = JSON.parse(localStorage["probe/probe"]);
    localStorage["probe/probe"] = JSON.stringify({ ...save, data: { ...save.data, confirms: 9 } });
  });
  await second.frame((frame) => frame.loaded === 9);
  assert.deepEqual(await stored(second), { probe: 9, "probe.replaced-1": 2, "probe.replaced-2": 1, "probe.replaced-3": 3 });
  assert.deepEqual([first.errors, second.errors], [[], []]);
});

for (const end of ["panic", "reload"]) {
  test(`a save that failed gets a last try at a ${end}`, async (t) => {
    const { site, tab } = await open(t);
    await tab.page.evaluateOnNewDocument(() => {
      const { setItem } = Storage.prototype;
      const makeRoom = () => (Storage.prototype.setItem = setItem);
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
      window.addEventListener("pagehide", makeRoom);
      window.addEventListener("keydown", ({ key }) => key === "x" && makeRoom(), true);
    });
    await tab.play(site.url);
    await tab.page.keyboard.press("z");
    await tab.line(/not saved.*full/);
    await (end === "panic" ? tab.page.keyboard.press("x").then(() => tab.message()) : tab.page.reload());
    assert.deepEqual(await stored(tab), { probe: 1 });
  });
}

test("a failed download says so", async (t) => {
  const { site, tab } = await open(t);
  /** @type {NonNullable<typeof site.sendWasm>[]} */
  const faults = [
    (response) => response.writeHead(404).end(),
    (response, body) => response.write(body.slice(0, 1000), () => response.destroy()),
    (response) => response.end("<h1>Sign in to use this network</h1>"),
  ];
  for (site.sendWasm of faults) {
    await tab.page.goto(site.url);
    assert.match(await tab.message(), /Could not download game-.*\nReload/);
  }
});

test("opened from a folder, it says to use a server", async (t) => {
  const tab = await Tab.open(t);
  fs.writeFileSync(path.join(scratch, "index.html"), files["index.html"]);
  await tab.page.goto(pathToFileURL(path.join(scratch, "index.html")).href);
  assert.match(await tab.message(), /cargo web/);
});

test("missing WebGL says so", async (t) => {
  const { site, tab } = await open(t);
  await tab.page.evaluateOnNewDocument(() => void (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.page.goto(site.url);
  assert.match(await tab.message(), /needs WebGL/);
  assert.equal(tab.errors.length, 1);
});

test("a lost WebGL context says so", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  await tab.page.$eval("canvas", (canvas) => canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext());
  assert.match(await tab.message(), /context lost/);
  await tab.screenshot("context-lost");
});

test("the address gives only harmless flags, and replays only from the same site", async (t) => {
  const { site, tab } = await open(t);
  await tab.page.goto(`${site.url}?headless&ticks=3&record=r&screenshot=s`);
  await tab.line(/^ticks=3 hash=/);
  await tab.page.goto(`${site.url}?seed=1%0A--monkey`);
  assert.match(await tab.message(), /seed/);
  await tab.page.goto(`${site.url}?replay=index.html`);
  assert.match(await tab.message(), /not a .*replay/);
  const other = await host(t, { r: "" });
  await tab.page.goto(`${site.url}?replay=${encodeURIComponent(`${other.url}r`)}`);
  assert.match(await tab.message(), /same site/);
  assert.deepEqual(other.requests, []);
});

test("a panic stops the game, and offers a replay that panics alike natively", async (t) => {
  const { site, tab } = await open(t);
  await listen(tab);
  await tab.play(site.url);
  const { x } = await tab.walk();
  await hear(tab, "loud");
  await tab.page.keyboard.press("x");
  const message = await tab.message();
  const [panic] = message.match(new RegExp(`<b>cancelled</b> at x=${x} on tick \\d+`)) ?? assert.fail(message);
  assert.match(message, /main\.rs:\d+/);
  await hear(tab, "silent");
  await tab.page.keyboard.press("z");
  await tab.page.mouse.click(300, 390);
  await tab.screenshot("panic");
  assert.equal(await tab.shown(), message);
  assert.equal(tab.errors.length, 1, tab.errors.join("\n"));

  const session = await tab.page.createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: scratch });
  await tab.page.click("#message a");
  const replay = path.join(scratch, "crash.replay");
  await until("the download", () => fs.existsSync(replay));
  const native = probe.run(["run", "--no-default-features", "--", "--headless", "--replay", replay], { XDG_DATA_HOME: scratch });
  assert.notEqual(native.status, 0);
  assert.ok(native.stderr.includes(panic), native.stderr);
});

test("a new upload is not hidden by the cache", async (t) => {
  const { site, tab } = await open(t);
  await tab.play(site.url);
  await tab.play(site.url);
  assert.equal(site.requests.filter((name) => name.endsWith(".wasm")).length, 1, "the cache is in use");
  probe.write("assets/note.txt", "other");
  site.files = probe.distWeb();
  await tab.page.goto(site.url);
  await tab.frame((frame) => frame.note === "other");
});
