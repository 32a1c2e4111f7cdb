// The starters, as `cargo dist` packs them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { KINDS, Tab, changes } from "./support/browser.js";
import { embed, host } from "./support/host.js";
import { cargo, dist, games, scratch, unzip } from "./support/project.js";
import { until } from "./support/wait.js";

const NOTICES = "THIRD-PARTY-LICENSES.txt";
const env = { XDG_DATA_HOME: scratch };

/** @param {string} printed */
const lastLine = (printed) => printed.trimEnd().split("\n").at(-1);

for (const { name, folder } of games) {
  const files = unzip(dist(name, "web"));
  const isSample = fs.existsSync(path.join(folder, "assets/maps"));

  /** @type {string | undefined} */
  let unpacked;
  /** Runs the native package, from a folder that has nothing of the project. */
  const release = (/** @type {string[]} */ ...flags) => {
    if (!unpacked) {
      unpacked = fs.mkdtempSync(path.join(scratch, "native-"));
      execFileSync("unzip", ["-q", dist(name, "native"), "-d", unpacked]);
      assert.deepEqual(fs.readdirSync(unpacked).sort(), [NOTICES, name, `${name}.png`].sort());
    }
    return execFileSync(path.join(unpacked, name), flags, { cwd: scratch, env, encoding: "utf8" });
  };
  const debug = (/** @type {string[]} */ ...flags) => cargo(["run", "-p", name, "--", ...flags], env);

  /**
   * @param {import("node:test").TestContext} t
   * @param {string} replay
   * @param {string | undefined} expected
   */
  const replaysAlike = async (t, replay, expected) => {
    assert.match(expected ?? "", /^ticks=\d+ hash=[0-9a-f]+$/);
    assert.equal(lastLine(release("--headless", "--replay", replay)), expected, "in release");
    const site = await host(t, { ...files, r: fs.readFileSync(replay) });
    for (const kind of KINDS) {
      const tab = await Tab.open(t, kind);
      await tab.page.goto(`${site.url}?headless&replay=r`);
      assert.equal((await tab.line(/^ticks=.*/))[0], expected, `in ${kind}`);
      assert.deepEqual(tab.errors, []);
    }
  };

  test(`${name}: the web zip has the page at its root, and the notices of what is linked`, () => {
    const names = Object.keys(files).map((file) => file.replace(/-[0-9a-f]{16}/, ""));
    assert.deepEqual(names.sort(), [NOTICES, "game.wasm", "icon.png", "index.html"]);
    assert.doesNotMatch(Buffer.from(files["index.html"]).toString(), /tickquad-status/);
    const notices = Buffer.from(files[NOTICES]).toString();
    for (const crate of ["macroquad", "miniquad", "quad-snd"]) assert.match(notices, new RegExp(`^For (.*, )?${crate}(,|$)`, "m"));
    assert.doesNotMatch(notices, /^(tiny_http|gilrs|syn) /m);
  });

  test(`${name}: a monkey's replay has one hash in debug, in release and in browsers`, async (t) => {
    const replay = path.join(scratch, `${name}.replay`);
    const recorded = lastLine(debug("--headless", "--monkey", "--seed", "7", "--ticks", "20000", "--record", replay));
    assert.equal(lastLine(debug("--headless", "--replay", replay)), recorded);
    await replaysAlike(t, replay, recorded);
  });

  if (isSample) {
    test(`${name}: so has the replay from the title to the ending`, async (t) => {
      const replay = path.join(scratch, "ending.replay");
      cargo(["test", "-p", name, "plays_to_the_ending"], { TICKQUAD_RECORD: replay });
      await replaysAlike(t, replay, lastLine(debug("--headless", "--replay", replay)));
    });
  }

  for (const kind of KINDS) {
    test(`${name}: in ${kind}, in an iframe, keys move the hero`, async (t) => {
      const [site, tab] = [await host(t, files), await Tab.open(t, kind)];
      await tab.page.goto(await embed(t, `${site.url}?seed=1`));
      const game = await until("the iframe", () => tab.page.frames()[1]);
      await game.waitForSelector("#loading[hidden]");
      await sleep(1000);
      const before = await tab.screenshot(`${name}-${kind}`);
      await tab.page.keyboard.down("ArrowRight");
      await until("the hero to move", async () => changes(before, await tab.screenshot()).some(({ x }) => x > 420));
      await tab.page.keyboard.up("ArrowRight");
      assert.deepEqual(tab.errors, []);
    });
  }
}
