// Prints the time from the end of a build to the first frame of the resumed game, after ten minutes
// of play with 3,000 enemies, and then with a grid of 4 MB too. Then it prints how long a step
// of the timeline takes with that state in its panel, and the native game's peak of memory.
//
// node tests/browser/measure-resume.js

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, display } from "./support/browser.js";
import { BUILD_TIME, Probe } from "./support/project.js";
import { until } from "./support/wait.js";

const probe = new Probe();
const horde = fs.readFileSync(path.join(import.meta.dirname, "../window/horde.rs"), "utf8");
probe.write("src/main.rs", horde.replace('Config::new("probe")', "tickquad::config!()"));
// The ten minutes are a replay, which the timeline takes over at its end.
const replay = path.join(probe.folder, "web/long.replay");
const recorded = probe.run(["run", "--", "--headless", "--monkey", "--ticks", "36000", "--record", replay]);
assert.equal(recorded.status, 0, recorded.stderr);
let build = 1;

/**
 * @param {import("node:test").TestContext} t
 * @param {import("./support/wait.js").Log} game its frames
 * @param {import("./support/wait.js").Log} builds the output of the xtask
 * @param {(key: string) => unknown} press
 */
async function measure(t, game, builds, press) {
  await game.frame(undefined, BUILD_TIME);
  for (const key of ["F9", "End"]) await game.frame().then(() => press(key));
  await game.frame(({ ticks }) => ticks === 36_000);
  await press("F9");
  for (const what of ["3,000 enemies", "and a 4 MB grid"]) {
    const times = [];
    for (let round = 0; round < 3; round++) {
      const { x } = await game.settle();
      builds.lines = [];
      probe.edit("src/main.rs", /BUILD: u32 = .*;/, `BUILD: u32 = ${++build};`);
      await until("the build", () => builds.lines.some((line) => line.includes("Finished")), BUILD_TIME);
      const built = performance.now();
      const first = await game.frame((frame) => frame.build === build);
      times.push(Math.round(performance.now() - built));
      assert.ok(first.x === x && first.ticks > 36_000, JSON.stringify({ x, first }));
    }
    t.diagnostic(`${what}: back in ${times.sort((a, b) => a - b).join(", ")} ms`);
    await press("Enter");
    await game.frame((frame) => Object(frame).cells > 0);
  }
  await press("F9");
  await sleep(3000);
  const { ticks } = await game.frame();
  const started = performance.now();
  for (let step = 1; step <= 5; step++) {
    await press("ArrowLeft");
    await game.frame((frame) => frame.ticks === ticks - step);
  }
  await game.frame();
  t.diagnostic(`a step back, with the panel open: ${Math.round((performance.now() - started) / 5)} ms`);
}

test("cargo dev", async (t) => {
  const env = { DISPLAY: await display(), CARGO_TERM_QUIET: "false" };
  const { log, child } = probe.start(t, ["dev", "--", "--replay", replay], env);
  /** @param {string} key */
  const press = (key) => {
    const focus = ["search", "--sync", "--onlyvisible", "--name", "^Probe$", "windowfocus", "--sync"];
    execFileSync("xdotool", [...focus, "key", key.replace("Enter", "Return").replace("Arrow", "")], { env: { ...process.env, ...env } });
  };
  await measure(t, log, log, press);
  const game = execFileSync("pgrep", ["--parent", String(child.pid), "probe"], { encoding: "utf8" }).trim();
  t.diagnostic(`memory at the peak: ${fs.readFileSync(`/proc/${game}/status`, "utf8").match(/VmHWM:\s*(.*)/)?.[1]}`);
});

test("cargo web", async (t) => {
  const tab = await Tab.open(t);
  const { log } = probe.start(t, ["web", "--port", "0"], { CARGO_TERM_QUIET: "false" });
  const [url] = await log.line(/http:\S+/, BUILD_TIME);
  await tab.page.goto(`${url}?replay=long.replay`);
  await measure(t, tab, log, (key) => tab.page.keyboard.press(/** @type {"F9"} */ (key)));
});
