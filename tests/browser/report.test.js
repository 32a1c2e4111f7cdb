// The playtest report, of the runs in tests/window/report/comments.html.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Tab } from "./support/browser.js";
import { cargo, scratch } from "./support/project.js";

test("the playtest report", async (t) => {
  const built = cargo(["build", "--workspace", "--example", "probes", "--message-format=json"]);
  const probes = built.split("\n").map((line) => line && JSON.parse(line).executable).findLast(Boolean);
  const comments = path.join(import.meta.dirname, "../window/report/comments.html");
  const cwd = fs.mkdtempSync(path.join(scratch, "report-"));
  execFileSync(probes, ["--report", comments], { cwd, env: { ...process.env, PROBE: "walk", XDG_DATA_HOME: cwd }, stdio: "pipe" });

  const tab = await Tab.open(t);
  const { page } = tab;
  await page.setViewport({ width: 1200, height: 1600 });
  await page.goto(pathToFileURL(path.join(cwd, "report.html")).href);
  const texts = (/** @type {string} */ selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent?.trim()));
  const column = (/** @type {number} */ number) => texts(`#level-1 tbody td:nth-child(${number})`);

  await t.test("names stay text, and runs are ranked and counted", async () => {
    assert.deepEqual(await texts("nav td:first-child"), ["Meadow", "<i>Void</i>", "Unplayed"]);
    assert.deepEqual(await column(1), ["1", "1", "3", "–", "–"]);
    assert.deepEqual(await column(2), ["<img src=x onerror=f()>", 'Ada & "Bo"', "Slow", "Slow", ""]);
    assert.deepEqual(await column(3), ["finished", "finished", "finished", "gave up", "lost"]);
    assert.deepEqual(await column(4), ["112", "112", "188", "100", "40"]);
    assert.deepEqual(await texts("#level-2 bdi"), ["</script>"]);
    assert.deepEqual(await texts("#level-1 .tiles b"), ["60%", "75%", "1", "0:01.86", "0:01.86"]);
    assert.deepEqual(await texts("#left-out td:nth-child(2)"), [
      "That code is cut short. Copy all of it.",
      "That code is for another game.",
      "That run makes the game panic.",
    ]);
  });

  await t.test("the map, the trails and the pins line up", async () => {
    await page.hover("#level-1 tr[data-run='2']");
    const map = await page.$eval("#level-1 .map img", (image) => image.getBoundingClientRect().toJSON());
    const { data, width } = await tab.screenshot("report");
    // The map is 128 pixels wide. This gives the strongest of red, green and blue at one of them.
    const hue = (/** @type {number} */ x, /** @type {number} */ y) => {
      const [left, top] = [map.x + (x * map.width) / 128, map.y + (y * map.width) / 128];
      const color = [...data.subarray(4 * (Math.floor(top) * width + Math.floor(left))).subarray(0, 3)];
      return "rgb"[color.indexOf(Math.max(...color))];
    };
    assert.equal([hue(90, 8), hue(90, 40), hue(124, 8), hue(90, 24), hue(64, 36)].join(""), "grbbb");
    const pins = await page.$$eval("#level-1 [data-runs]", (all) => all.map((pin) => pin.getAttribute("title")));
    assert.deepEqual(pins, [
      "died: 2 times in 2 runs, near (64, 44)",
      "lost: 1 time in 1 run, near (28, 4)",
      "gave up: 1 time in 1 run, near (32, 24)",
    ]);
    assert.equal((await page.$$("#level-1 .chosen path")).length, 1);
    await page.click("#level-1 label.grave");
    assert.equal(await page.$eval("#level-1 div.grave b", (pin) => pin.checkVisibility()), false);
  });
  assert.deepEqual(tab.errors, []);
});
