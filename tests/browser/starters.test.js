// The starters, as `cargo dist` packs them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { KINDS, Tab, changes, display } from "./support/browser.js";
import { embed, host } from "./support/host.js";
import { cargo, dist, games, scratch, unzip } from "./support/project.js";
import { WebKit, overheard } from "./support/webkit.js";
import { until } from "./support/wait.js";

const NOTICES = "THIRD-PARTY-LICENSES.txt";
const env = { XDG_DATA_HOME: scratch };

/** @param {string} printed */
const lastLine = (printed) => printed.trimEnd().split("\n").at(-1);

/**
 * Holds a key for a moment, and gives the screen before and after.
 * @param {Tab} tab
 * @param {"ArrowRight" | "ArrowLeft"} key
 */
async function hold(tab, key) {
  const before = await tab.screenshot();
  await tab.page.keyboard.press(key, { delay: 300 });
  await sleep(300);
  return { before, after: await tab.screenshot() };
}

/**
 * The sprite starts in the middle of a still screen.
 * @param {Tab} tab
 */
const walkTheBlank = (tab) =>
  until("the sprite to move right", async () => {
    const { before, after } = await hold(tab, "ArrowRight");
    const moved = changes(before, after);
    return moved.length < 5000 && moved.some(({ x }) => x > 420);
  });

/**
 * Confirms its way past the title and the first dialogue, until the map scrolls with the keys.
 * @param {Tab} tab
 */
const walkTheSample = (tab) =>
  until("the hero to walk both ways", async () => {
    for (let page = 0; page < 4; page++) await tab.page.keyboard.press("z", { delay: 100 });
    return scroll(await hold(tab, "ArrowRight")) > 0 && scroll(await hold(tab, "ArrowLeft")) < 0;
  });

/**
 * Starts a new game, and runs until the ground scrolls. Its tiles repeat, so by how much is unknown.
 * @param {Tab} tab
 */
const walkThePlatformer = (tab) =>
  until("the view to follow the hero", async () => {
    await tab.page.keyboard.press("Enter", { delay: 100 });
    return scroll(await hold(tab, "ArrowRight"), 280) !== 0;
  });

/**
 * Joins and starts. The camera trails the ship, so its ring shows which way it is flying.
 * @param {Tab} tab
 */
const walkTheParty = (tab) =>
  until("the ship to fly both ways", async () => {
    await tab.page.keyboard.press("Enter", { delay: 100 });
    return (await ringWhile(tab, "ArrowRight")) > (await ringWhile(tab, "ArrowLeft")) + 10;
  });

/**
 * The median x of the pixels in player 1's colour, while a key is held.
 * @param {Tab} tab
 * @param {"ArrowRight" | "ArrowLeft"} key
 */
async function ringWhile(tab, key) {
  await tab.page.keyboard.down(key);
  await sleep(600);
  const { data, width, height } = await tab.screenshot();
  await tab.page.keyboard.up(key);
  const xs = [];
  for (let at = 0; at < width * height * 0.7; at++) {
    if ([0x6f, 0xd0, 0xff].every((level, i) => Math.abs(data[4 * at + i] - level) < 8)) xs.push(at % width);
  }
  return xs.sort((a, b) => a - b)[xs.length >> 1];
}

/**
 * The card game saves once a card has been played.
 * @param {import("puppeteer-core").Frame} frame
 */
const hasPlayedACard = (frame) => frame.evaluate(() => Object.keys(localStorage).some((key) => key.endsWith("/run")));

/**
 * Confirms a new game, a card and its target.
 * @param {Tab} tab
 */
const walkTheCards = (tab) =>
  until("a card to be played", async () => {
    await tab.page.keyboard.press("Enter", { delay: 100 });
    await sleep(400);
    return hasPlayedACard(tab.page.frames()[1]);
  });

/**
 * Taps "New game", and drags the middle card onto a foe. The phone is held sideways or upright.
 * @param {Tab} tab
 * @param {number} width
 * @param {number} height
 */
async function dragACard({ page }, width, height) {
  const scale = Math.min(width / 1280, height / 720);
  /** @type {(x: number, y: number) => [number, number]} */
  const at = (x, y) => [width / 2 + (x - 640) * scale, height / 2 + (y - 360) * scale];
  await page.touchscreen.tap(...at(640, 390));
  await until("a dragged card to be played", async () => {
    await sleep(500);
    await page.touchscreen.touchStart(...at(640, 670));
    for (const y of [600, 480, 330]) await sleep(100).then(() => page.touchscreen.touchMove(...at(780, y)));
    await page.touchscreen.touchEnd();
    return hasPlayedACard(page.mainFrame());
  });
}

/**
 * How many pixels the view has moved to the right: the shift that matches the pictures best.
 * @param {Awaited<ReturnType<typeof hold>>} screens
 * @param {number} top The first row to compare. A far background hardly moves.
 */
function scroll({ before, after }, top = 40) {
  const reach = 160;
  const matches = Array.from({ length: 2 * reach + 1 }, (_, index) => {
    let count = 0;
    for (let y = top; y < 320; y += 8) {
      for (let at = y * after.width + reach; at < (y + 1) * after.width - reach; at++) {
        if (after.data.readUInt32LE(4 * at) === before.data.readUInt32LE(4 * (at + index - reach))) count++;
      }
    }
    return count;
  });
  const best = Math.max(...matches);
  return best > matches[reach] ? matches.indexOf(best) - reach : 0;
}

for (const { name, folder } of games) {
  const files = unzip(dist(name, "web"));
  const has = (/** @type {string} */ file) => fs.existsSync(path.join(folder, file));
  const walks = { "rules/party": walkTheSample, hero: walkThePlatformer, table: walkTheCards, swarm: walkTheParty };
  const walk = Object.entries(walks).find(([file]) => has(`src/${file}.rs`))?.[1] ?? walkTheBlank;
  const isCards = walk === walkTheCards;

  /** @type {string | undefined} */
  let unpacked;
  /** Runs the native package, from a folder that has nothing of the project. */
  const release = async (/** @type {string[]} */ ...flags) => {
    if (!unpacked) {
      unpacked = fs.mkdtempSync(path.join(scratch, "native-"));
      execFileSync("unzip", ["-q", dist(name, "native"), "-d", unpacked]);
      assert.deepEqual(fs.readdirSync(unpacked).sort(), [NOTICES, name, `${name}.png`].sort());
    }
    const withDisplay = { ...env, DISPLAY: await display() };
    return execFileSync(path.join(unpacked, name), flags, { cwd: scratch, env: withDisplay, encoding: "utf8", stdio: "pipe" });
  };
  const debug = (/** @type {string[]} */ ...flags) => cargo(["run", "-p", name, "--", ...flags], env);

  /**
   * @param {import("node:test").TestContext} t
   * @param {string} replay
   * @param {string | undefined} expected
   */
  const replaysAlike = async (t, replay, expected) => {
    assert.match(expected ?? "", /^ticks=\d+ hash=[0-9a-f]+$/);
    assert.equal(lastLine(await release("--headless", "--replay", replay)), expected, "in release");
    const site = await host(t, { ...files, r: fs.readFileSync(replay) });
    for (const kind of KINDS) {
      const tab = await Tab.open(t, kind);
      await tab.page.goto(`${site.url}?headless&replay=r`);
      assert.equal((await tab.line(/^ticks=.*/))[0], expected, `in ${kind}`);
      assert.deepEqual(tab.errors, []);
    }
    const webkit = await WebKit.open(t);
    site.files = { ...site.files, ...overheard(files) };
    await webkit.goto(`${site.url}?headless&replay=r`);
    assert.equal(await webkit.listen(() => webkit.lines.find((line) => line.startsWith("ticks="))), expected, "in webkit");
  };

  test(`${name}: the web zip has the page at its root, and the notices of what is linked`, () => {
    const names = Object.keys(files).map((file) => file.replace(/-[0-9a-f]{16}/, ""));
    assert.deepEqual(names.sort(), [NOTICES, "game.wasm", "icon.png", "index.html"]);
    assert.doesNotMatch(Buffer.from(files["index.html"]).toString(), /tickquad-status/);
    const notices = Buffer.from(files[NOTICES]).toString();
    for (const crate of ["macroquad", "miniquad", "symphonia-core"]) assert.match(notices, new RegExp(`^For (.*, )?${crate}(,|$)`, "m"));
    assert.doesNotMatch(notices, /^(tiny_http|gilrs|syn) /m);
  });

  test(`${name}: the native package draws in a window, away from the project`, async () => {
    await release("--ticks", "60", "--screenshot", `${name}.png`);
    const { data } = PNG.sync.read(fs.readFileSync(path.join(scratch, `${name}.png`)));
    assert.ok(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size > 5, "it has several colours");
    assert.ok(!fs.readFileSync(path.join(String(unpacked), name)).includes(path.join(folder, "assets")));
  });

  test(`${name}: it is repeatable, and its debug and release builds agree in every tick`, () => {
    const game = process.env.GAME_DIR ? [] : ["-p", name];
    assert.match(cargo(["dev", "--check", ...game, "--", "--monkey", "--ticks", "5000"], env), /is repeatable/);
  });

  test(`${name}: a monkey's replay has one hash in debug, in release and in browsers`, async (t) => {
    const replay = path.join(scratch, `${name}.replay`);
    const recorded = lastLine(debug("--headless", "--monkey", "--seed", "7", "--ticks", "20000", "--record", replay));
    assert.equal(lastLine(debug("--headless", "--replay", replay)), recorded);
    await replaysAlike(t, replay, recorded);
  });

  if (walk !== walkTheBlank) {
    test(`${name}: so has the replay from the title to the ending`, async (t) => {
      const replay = path.join(scratch, "ending.replay");
      cargo(["test", "--bin", name, "plays_to_the_ending"], { TICKQUAD_RECORD: replay });
      await replaysAlike(t, replay, lastLine(debug("--headless", "--replay", replay)));
    });
  }

  if (walk === walkThePlatformer) {
    test(`${name}: a code made natively verifies in browsers`, async (t) => {
      const [code] = (await release("--explore")).match(/TQRUN\w+/) ?? [""];
      const expected = lastLine(await release("--headless", "--run", code));
      assert.match(expected ?? "", /^score=\d+ ticks=\d+ won$/);
      const site = await host(t, files);
      for (const kind of KINDS) {
        const tab = await Tab.open(t, kind);
        await tab.page.goto(`${site.url}?headless&run=${code}`);
        assert.equal((await tab.line(/^score=.*/))[0], expected, `in ${kind}`);
      }
    });

    // An abandoned run counts only if all of its state comes out the same.
    test(`${name}: a code copied in a browser verifies natively`, async (t) => {
      const [site, tab] = [await host(t, files), await Tab.open(t)];
      await tab.page.goto(site.url);
      await tab.page.browserContext().overridePermissions(site.url, ["clipboard-read", "clipboard-sanitized-write"]);
      await tab.page.waitForSelector("#loading[hidden]");
      await walk(tab);
      for (const key of /** @type {const} */ (["Space", "Escape", "ArrowDown", "ArrowDown", "Enter"])) {
        await tab.page.keyboard.press(key, { delay: 100 });
        await sleep(400);
      }
      const code = await until("the code", () => tab.page.evaluate(() => navigator.clipboard.readText()));
      assert.match(await release("--headless", "--run", code), /^score=\d\d+ ticks=\d+ abandoned$/m);
    });
  }

  for (const kind of KINDS) {
    test(`${name}: in ${kind}, in an iframe, keys play the game`, async (t) => {
      const [site, tab] = [await host(t, files), await Tab.open(t, kind)];
      await tab.page.goto(await embed(t, `${site.url}?seed=1`));
      const game = await until("the iframe", () => tab.page.frames()[1]);
      await game.waitForSelector("#loading[hidden]");
      await walk(tab);
      await tab.screenshot(`${name}-${kind}`);
      assert.deepEqual(tab.errors, []);
    });
  }

  test(`${name}: on a phone held either way, ${isCards ? "a finger drags a card" : "the pad shows until a key is pressed"}`, async (t) => {
    const [site, tab] = [await host(t, files), await Tab.open(t)];
    for (const [width, height] of [[844, 390], [390, 844]]) {
      await tab.page.setViewport({ width, height, deviceScaleFactor: 2.625, isMobile: true, hasTouch: true });
      await tab.page.goto(site.url);
      await tab.page.waitForSelector("#loading[hidden]");
      await sleep(1000);
      if (isCards) {
        await dragACard(tab, width, height);
        await tab.screenshot(`${name}-phone-${width}`);
        await tab.page.evaluate(() => localStorage.clear());
        continue;
      }
      const before = await tab.screenshot(`${name}-phone-${width}`);
      await tab.page.keyboard.press("Shift");
      await until("the pad to go", async () => {
        const after = await tab.screenshot();
        const low = changes(before, after).filter(({ y }) => y > after.height * 0.8);
        return low.some(({ x }) => x < after.width * 0.08) && low.some(({ x }) => x > after.width * 0.92);
      });
    }
    assert.deepEqual(tab.errors, []);
  });
}
