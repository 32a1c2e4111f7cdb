// The clipboard and the date, with tests/window/door_probe.rs as the game, in a jam site's frame.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Tab } from "./support/browser.js";
import { embed } from "./support/host.js";
import { BUILD_TIME, Probe } from "./support/project.js";
import { until } from "./support/wait.js";

/** @type {(tab: Tab, count: number) => Promise<{ heard: string[], today: string }>} */
const hear = (tab, count) => /** @type {any} */ (tab.frame((/** @type {any} */ frame) => frame.heard.length === count));

test("a frame with no permissions copies, and takes a paste by keys and by its box", async (t) => {
  const probe = new Probe();
  probe.write("src/main.rs", fs.readFileSync(new URL("../window/door_probe.rs", import.meta.url)));
  const [url] = await probe.start(t, ["web", "--port", "0"]).log.line(/http:\/\/127\.0\.0\.1:\d+\//, BUILD_TIME);
  const tab = await Tab.open(t);
  await tab.play(await embed(t, url));
  const { keyboard, mouse } = tab.page;
  const paste = () => keyboard.press("v", { commands: ["Paste"] });
  const frame = tab.page.frames()[1];
  const showsBox = () => frame.evaluate(() => document.querySelector("dialog")?.open ?? false);
  assert.ok(Date.now() - Date.parse((await hear(tab, 0)).today) < 25 * 3600 * 1000);

  await mouse.click(300, 300, { delay: 50 });
  await until("the box", showsBox);
  await tab.screenshot("paste-box");
  await keyboard.type("typed");
  await frame.click("dialog button");
  await hear(tab, 1);

  await keyboard.press("ArrowRight");
  await tab.settle();
  assert.equal(await showsBox(), false);
  await paste();
  await hear(tab, 2);

  await keyboard.press("ArrowLeft");
  await until("the box", showsBox);
  await paste();
  assert.deepEqual((await hear(tab, 3)).heard, ["typed", "copied é", "copied é"]);
  assert.equal(await showsBox(), false);

  await tab.page.focus("input");
  await paste();
  assert.equal(await tab.page.$eval("input", (input) => input.value), "copied é");
});
