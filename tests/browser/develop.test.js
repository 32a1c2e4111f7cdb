// `cargo web` and `cargo dev` while the author edits, and the builds that they refuse.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Tab, display } from "./support/browser.js";
import { BUILD_TIME, Probe } from "./support/project.js";
import { until } from "./support/wait.js";

/** @type {(probe: Probe, value: string | number) => void} */
const setBuild = (probe, value) => probe.edit("src/main.rs", /BUILD: u32 = .*;/, `BUILD: u32 = ${value};`);

/**
 * @param {import("node:test").TestContext} t
 * @param {string[]} flags
 */
async function cargoWeb(t, ...flags) {
  const probe = new Probe();
  const tab = await Tab.open(t);
  const { log } = probe.start(t, ["web", "--port", "0", ...flags]);
  const [url] = await log.line(/http:\/\/127\.0\.0\.1:\d+\//, BUILD_TIME);
  await tab.play(url);
  return { probe, tab };
}

test("cargo web resumes after a rebuild, and plays on through a compile error", async (t) => {
  const { probe, tab } = await cargoWeb(t);
  await tab.walk();
  setBuild(probe, '"<i>two</i>"');
  assert.match(await tab.message(BUILD_TIME), /^error.*mismatched types[^]*"<i>two<\/i>"/);
  await tab.screenshot("compile-error");
  const before = await tab.walk();

  setBuild(probe, 2);
  const after = await tab.frame(({ build, ticks }) => build === 2 && ticks > 0, BUILD_TIME);
  assert.equal(after.x, before.x);
  assert.ok(after.ticks >= before.ticks);
  assert.equal(await tab.shown(), "");

  await tab.page.evaluate(() => (document.title = "not reloaded"));
  probe.write("assets/note.txt", "edited");
  assert.equal((await tab.frame(({ note }) => note === "edited")).x, before.x);
  assert.equal(await tab.page.title(), "not reloaded", "an asset needs no rebuild");

  // The timeline: a loop over the last three seconds outlasts a rebuild.
  await tab.page.keyboard.press("F9");
  const end = await tab.frame(({ scale }) => scale < 2);
  await tab.page.keyboard.press("l");
  await tab.frame(({ ticks }) => ticks < end.ticks);
  setBuild(probe, 3);
  const lap = await tab.frame(({ build, ticks }) => build === 3 && ticks > end.ticks - 30, BUILD_TIME);
  await tab.frame(({ ticks, scale }) => ticks < lap.ticks && scale < 2);
  await tab.screenshot("timeline");

  await tab.page.reload();
  const afresh = await tab.settle();
  assert.deepEqual([afresh.x, afresh.note], [0, "edited"], "a reload by hand starts afresh");
  assert.deepEqual(tab.errors, []);
});

test("cargo web resumes at a panic once it is fixed, and past a broken asset", async (t) => {
  const { probe, tab } = await cargoWeb(t);
  const { x } = await tab.walk();
  await tab.page.keyboard.press("x");
  assert.match(await tab.message(), /cancelled/);
  await tab.page.keyboard.press("F9");
  assert.equal((await tab.frame(({ scale }) => scale < 2)).x, x, "the timeline, just before the panic");
  await tab.page.keyboard.press("F9");
  await tab.settle();
  await tab.page.keyboard.press("x");
  assert.match(await tab.message(), /cancelled/);
  setBuild(probe, 2);
  assert.equal((await tab.frame(({ build }) => build === 2, BUILD_TIME)).x, x);

  probe.write("assets/note.txt", Uint8Array.of(0xff));
  await tab.line(/not reloaded: note\.txt.*UTF-8/);
  setBuild(probe, 3);
  assert.match(await tab.message(BUILD_TIME), /note\.txt.*UTF-8/);
  probe.write("assets/note.txt", "mended");
  assert.equal((await tab.frame(({ note }) => note === "mended", BUILD_TIME)).x, x);

  // A playtester's download plays back to the same place.
  await tab.page.goto(`${tab.page.url()}?playtest`);
  const walked = await tab.walk();
  const devtools = await tab.page.createCDPSession();
  await devtools.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: probe.folder });
  const file = path.join(probe.folder, "play.replay");
  for (const ask of [() => tab.page.click("button"), () => tab.page.keyboard.press("F10")]) {
    fs.rmSync(file, { force: true });
    await ask();
    await until("the download", () => fs.existsSync(file) && fs.statSync(file).size > 0);
  }
  await tab.walk();
  probe.write("web/play.replay", fs.readFileSync(file));
  const url = new URL("play.replay", tab.page.url());
  await until("the site to have it", async () => (await fetch(url)).ok, BUILD_TIME);
  const viewer = await Tab.open(t);
  await viewer.page.goto(new URL("./?replay=play.replay", url).href);
  await viewer.frame(({ x }) => x === walked.x);
  await viewer.line(/^ticks=\d+ hash=/);
});

test("cargo web --no-resume starts afresh, and a game needs no sound", async (t) => {
  const { probe, tab } = await cargoWeb(t, "--no-resume", "--no-default-features");
  await tab.walk();
  setBuild(probe, 2);
  assert.equal((await tab.frame(({ build }) => build === 2, BUILD_TIME)).x, 0);
  assert.deepEqual(tab.errors, []);
});

/**
 * @param {import("node:test").TestContext} t
 * @param {Probe} probe
 * @param {string[]} flags
 */
async function cargoDev(t, probe = new Probe(), ...flags) {
  const env = { DISPLAY: await display() };
  const { log, child } = probe.start(t, ["dev", "--no-default-features", ...flags], env);
  /** @param {string[]} args */
  const xdotool = (...args) => execFileSync("xdotool", args, { env: { ...process.env, ...env }, timeout: 60_000 });
  const focus = () => xdotool("search", "--sync", "--onlyvisible", "--name", "^Probe$", "windowfocus", "--sync");
  const walk = async () => {
    const { x } = await log.frame(undefined, BUILD_TIME);
    focus();
    xdotool("keydown", "Right");
    await log.frame((frame) => frame.x > x + 5).finally(() => xdotool("keyup", "Right"));
    return log.settle();
  };
  return { probe, log, child, walk, xdotool, focus };
}

test("cargo dev resumes after a rebuild, and plays on through a compile error", async (t) => {
  const { probe, log, walk, xdotool, focus } = await cargoDev(t);
  await walk();
  setBuild(probe, '"two"');
  await log.line(/mismatched types/, BUILD_TIME);
  await log.line(/Waiting for the next change/);
  const before = await walk();

  setBuild(probe, 2);
  const after = await log.frame(({ build }) => build === 2, BUILD_TIME);
  assert.equal(after.x, before.x);
  assert.ok(after.ticks >= before.ticks);
  focus();
  xdotool("key", "F5");
  await log.frame(({ x }) => x === 0);
});

test("cargo dev outlives a panic, and resumes there once it is fixed", async (t) => {
  const { probe, log, walk, xdotool } = await cargoDev(t);
  const { x } = await walk();
  xdotool("key", "x");
  await log.line(/cancelled/);
  setBuild(probe, 2);
  assert.equal((await log.frame(({ build }) => build === 2, BUILD_TIME)).x, x);
});

test("cargo dev --no-resume starts afresh, after an edit outside the workspace too", async (t) => {
  const probe = new Probe();
  probe.write("rules/Cargo.toml", '[package]\nname = "rules"\nedition = "2024"\n');
  probe.write("rules/src/lib.rs", "pub const BUILD: u32 = 1;");
  probe.edit("Cargo.toml", "\n[dependencies]", '\n[dependencies]\nrules = { path = "rules" }');
  probe.edit("Cargo.toml", 'exclude = [', '$&"rules", ');
  setBuild(probe, "rules::BUILD");
  const { log, walk } = await cargoDev(t, probe, "--no-resume");
  await walk();
  probe.edit("rules/src/lib.rs", "1", "2");
  assert.equal((await log.frame(({ build }) => build === 2, BUILD_TIME)).x, 0);
});

test("cargo dev hands flags to the game, and ends when the game does", async (t) => {
  const { log, child } = await cargoDev(t, new Probe(), "--", "--ticks", "5");
  await log.line(/^ticks=5 hash=/, BUILD_TIME);
  await until("cargo dev to end", () => child.exitCode !== null);
  assert.equal(child.exitCode, 0);
});

test("a missing wasm target is answered with the command that adds it", () => {
  const probe = new Probe();
  // A rustc like the real one, but for an empty place where the target's libraries would be.
  probe.write("rustc", `#!/bin/sh\n[ "$2" = target-libdir ] && exec echo "$PWD/none"\nexec rustc "$@"\n`);
  fs.chmodSync(path.join(probe.folder, "rustc"), 0o755);
  const { status, stderr } = probe.run(["web", "--port", "0"], { RUSTC: path.join(probe.folder, "rustc") });
  assert.equal(status, 1);
  assert.match(stderr, /rustup target add wasm32-unknown-unknown/);
});

test("an import that no script provides names its crate, until the page adds a plugin", async (t) => {
  const probe = new Probe();
  probe.write("dice/Cargo.toml", '[package]\nname = "dice"\nedition = "2024"\n');
  probe.write("dice/src/lib.rs", 'unsafe extern "C" { safe fn dice_roll() -> u32; }\npub fn roll() -> u32 { dice_roll() }');
  probe.edit("Cargo.toml", "\n[dependencies]", '\n[dependencies]\ndice = { path = "dice" }');
  probe.edit("src/main.rs", "fn main() {", 'fn main() { miniquad::info!("rolled {}", dice::roll());');
  const { status, stderr } = probe.run(["web", "--port", "0"]);
  assert.equal(status, 1);
  assert.match(stderr, /imports `dice_roll`[^]*^dice v[^]*probe v/m);

  probe.write("web/my dice.js", 'miniquad_add_plugin({ name: "dice", version: 1, register_plugin: ({ env }) => (env.dice_roll = () => 4) });');
  probe.edit("web/index.html", "{{scripts}}", '{{scripts}}<script src="my dice.js"></script>');
  const tab = await Tab.open(t);
  const [url] = await probe.start(t, ["web", "--port", "0"]).log.line(/http:\S+/, BUILD_TIME);
  await tab.play(url);
  await tab.line(/^rolled 4/);
});

test("a tileset outside assets/ is caught before it ships", () => {
  const probe = new Probe();
  const tile = 'tilewidth="16" tileheight="16"';
  const layer = '<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>';
  probe.write("tiles.tsx", `<tileset ${tile} tilecount="1" columns="1"><image source="assets/icon.png" width="16" height="16"/></tileset>`);
  probe.write("assets/map.tmx", `<map version="1.10" orientation="orthogonal" width="1" height="1" ${tile}>\n<tileset firstgid="1" source="../tiles.tsx"/>\n${layer}\n</map>`);
  probe.edit("src/main.rs", /async fn load.*/, '$& assets.load::<tickquad::Map>("map.tmx").await?;');
  const { status, stderr } = probe.run(["dist", "web"]);
  assert.equal(status, 1);
  assert.match(stderr, /tiles\.tsx.*outside the assets folder/);
  assert.ok(!fs.existsSync(path.join(probe.folder, "dist")));
});
