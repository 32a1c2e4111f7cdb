// Crates that need wasm-bindgen or bring a miniquad plugin, all in one game, played from its zip.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { KINDS, Tab } from "./support/browser.js";
import { host } from "./support/host.js";
import { Probe } from "./support/project.js";
import { until } from "./support/wait.js";

const probe = new Probe();
// For the web alone, which saves building them again for the check of the assets.
probe.edit("Cargo.toml", "[workspace]", `[target.wasm32-unknown-unknown.dependencies]
chrono = "0.4"
egui-macroquad = { version = "0.17", default-features = false }
ehttp = "0.7"
hecs = "0.11"
js-sys = "0.3"
rand = "0.10"
wasm-bindgen = "0.2"
web-sys = { version = "0.3", features = ["Window"] }
web-time = "1"
[workspace]`);
probe.write("src/crates.rs", fs.readFileSync(path.join(import.meta.dirname, "crates/crates.rs")));
const inRepository = (/** @type {string} */ name) => fs.readFileSync(path.join(import.meta.dirname, "../..", name), "utf8");
probe.write("src/crates/things.rs", inRepository("examples/ecs/things.rs"));
probe.write("src/crates/churn.rs", inRepository("tests/library/ecs/churn.rs"));
const onWeb = '#[cfg(target_arch = "wasm32")]';
probe.edit("src/main.rs", "fn main() {", `${onWeb} mod crates;\n$& ${onWeb} crates::report();`);
probe.edit("src/main.rs", /draw_rectangle\(150.*/, `$& ${onWeb} crates::panel(frame);`);
const [door, hook, update] = fs.readFileSync(new URL("../../docs/outside.md", import.meta.url), "utf8").split("```rust\n").slice(1).map((rest) => rest.split("```")[0]);
probe.write("src/scores.rs", door.replace("https://example.com/", "").replace("struct Scores", "pub $&"));
probe.edit("src/main.rs", "fn main() {", `${onWeb} mod scores;\n${onWeb} use {scores::Scores, tickquad::Doors};\n$&`);
probe.edit("src/main.rs", "    fn hash(", `${onWeb} ${hook}$&`);
probe.edit("src/main.rs", "    x: i32,", "$& answer: String,");
probe.edit("src/main.rs", "            loaded,\n        } = self", "loaded, .. } = self");
const posting = update.replace("has_finished", "tick.input.pressed(Action::DOWN)").replace("self.score", "42");
probe.edit("src/main.rs", "tick.audio.play_music(tone);", `$& ${posting} if !self.answer.is_empty() { miniquad::info!("{}", std::mem::take(&mut self.answer)); }`);
const files = probe.distWeb();

// Apart from the rest, since egui happens to turn this feature on.
test("a missing feature is answered with the command that turns it on", () => {
  const dice = new Probe();
  dice.edit("Cargo.toml", "\n[dependencies]", '$&\nrand = "0.10"');
  const { status, stderr } = dice.run(["dist", "web"]);
  assert.equal(status, 1);
  const command = stderr.match(/^ {4}cargo (add .*)/m)?.[1] ?? assert.fail(stderr);
  assert.ok(fs.readFileSync(path.join(import.meta.dirname, "../../docs/crates.md"), "utf8").includes(command), command);
  for (const line of [command, "build --target wasm32-unknown-unknown --package rand"]) {
    const step = dice.run(line.split(" "));
    assert.equal(step.status, 0, step.stderr);
  }
});

for (const kind of KINDS) {
  test(`in ${kind}, each crate gets its answer from the browser`, async (t) => {
    const [site, tab] = [await host(t, files), await Tab.open(t, kind)];
    const rolls = new Set();
    for (const visit of [1, 2]) {
      tab.lines = [];
      await tab.play(site.url);
      const [, roll, now] = await tab.line(/^rand=(\d+) chrono=(\d+) js-sys=%C3%A9 web-sys=640 snippet=42$/);
      assert.equal(rolls.add(roll).size, visit);
      assert.ok(Math.abs(Number(now) - Date.now() / 1000) < 600, now);
      assert.ok(Number((await tab.line(/^waited (\d+)/))[1]) >= 40);
      assert.equal(tab.lines.filter((line) => line.startsWith("rand=")).length, 1, "main runs once");
    }
    assert.equal((await tab.line(/^hecs=(.*)/))[1], inRepository("tests/library/ecs/hash.txt").trim());
    await tab.walk();
    assert.deepEqual(tab.errors, []);
  });

  test(`in ${kind}, a click on egui's panel does not reach the game, and one beside it does`, async (t) => {
    const [site, tab] = [await host(t, files), await Tab.open(t, kind)];
    await tab.play(site.url);
    await tab.settle();
    // egui takes a long press for no click, and a loaded machine makes any press long.
    await until("egui to hear a click", async () => {
      await tab.page.mouse.click(70, 70, { delay: 100 });
      await tab.settle();
      return tab.lines.includes("pressed");
    });
    await until("the link to open", () => tab.page.evaluate(() => location.hash === "#pressed"));
    await tab.page.mouse.down();
    await tab.settle();
    await tab.screenshot(`egui-${kind}`);
    await tab.page.mouse.up();
    assert.ok(!tab.frames.some((frame) => frame.clicking));

    await tab.page.mouse.move(500, 200);
    await tab.settle();
    await tab.page.mouse.down();
    await tab.frame((frame) => frame.clicking);
    await tab.page.mouse.up();
    assert.deepEqual(tab.errors, []);
  });
}

test("the manual's door posts a score, and the answer reaches the game", async (t) => {
  const [site, tab] = [await host(t, { ...files, scores: "You are 3rd." }), await Tab.open(t)];
  await tab.play(site.url);
  const posted = tab.page.waitForRequest((request) => request.method() === "POST");
  await tab.page.keyboard.press("ArrowDown");
  assert.equal(await (await posted).fetchPostData(), "42");
  await tab.line(/^You are 3rd\.$/);
});

test("bindings that fail to download are reported in the page", async (t) => {
  const rest = Object.entries(files).filter(([name]) => !name.endsWith("game_bg.js"));
  const [site, tab] = [await host(t, Object.fromEntries(rest)), await Tab.open(t)];
  await tab.page.goto(site.url);
  assert.match(await tab.message(), /Could not download the scripts/);
});
