// Prints the time from saving an asset to its first frame under `cargo web`, in Chromium, for
// docs/performance.md.
//
// node tests/browser/measure.js

import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Tab } from "./support/browser.js";
import { BUILD_TIME, Probe } from "./support/project.js";

test("a saved asset", async (t) => {
  const probe = new Probe();
  const tab = await Tab.open(t);
  const [url] = await probe.start(t, ["web", "--port", "0"]).log.line(/http:\S+/, BUILD_TIME);
  await tab.play(url);
  const times = [];
  for (let save = 0; save < 15; save++) {
    // Uneven, so that the saves do not fall in step with a poll.
    await setTimeout(1000 + 37 * save);
    const start = performance.now();
    probe.write("assets/note.txt", `save ${save}`);
    await tab.frame(({ note }) => note === `save ${save}`);
    times.push(Math.round(performance.now() - start));
  }
  times.sort((a, b) => a - b);
  t.diagnostic(`shows in ${times[7]} ms (${times[0]} to ${times[14]})`);
});
