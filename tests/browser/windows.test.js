// The Windows package, under Wine.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { display } from "./support/browser.js";
import { assertReport, buildProbe } from "./support/maths.js";
import { Probe, cargo, dist, games, scratch, unzip } from "./support/project.js";
import { Log, until } from "./support/wait.js";

const probe = new Probe();
const packed = probe.run(["dist", "windows"]);
assert.equal(packed.status, 0, packed.stderr);
const files = unzip(path.join(probe.folder, "dist/probe-windows.zip"));
fs.writeFileSync(path.join(scratch, "probe.exe"), files["probe.exe"]);

const env = {
  ...process.env,
  DISPLAY: await display(),
  WINEPREFIX: path.join(scratch, "wine"),
  WINEDEBUG: "-all",
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
};
/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });

// Rust imports this function, and Wine 8 lacks it.
fs.writeFileSync(path.join(scratch, "prng.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n");
run("x86_64-w64-mingw32-gcc", "-shared", "-o", "bcryptprimitives.dll", "prng.def");
const manager = spawn("openbox", [], { env, stdio: "ignore" });
// With no pipes, which Wine's background processes would hold open.
execFileSync("wineboot", ["--init"], { env, stdio: "ignore" });
const stopWine = () => ["--kill", "--wait"].forEach((flag) => spawnSync("wineserver", [flag], { env }));
after(() => (stopWine(), manager.kill()));

/**
 * Starts the game, until the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string[]} [command]
 * @param {Record<string, string>} [more] environment variables
 */
function start(t, command = ["probe.exe"], more = {}) {
  const child = spawn("wine", command, { cwd: scratch, env: { ...env, ...more } });
  const [log, exited] = [new Log(), once(child, "exit")];
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", (line) => log.add(line));
  t.after(() => (child.kill(), exited));
  return { log, child, exited };
}

/** The position and size of the window that has the focus, once it is the game's. */
const geometry = () =>
  until("the window", () => {
    const { stdout } = spawnSync("xdotool", ["getactivewindow", "getwindowname", "getwindowgeometry"], { env, encoding: "utf8" });
    return stdout.match(/^Probe\n[^]*Position: (\S+)[^]*Geometry: (\S+)/)?.slice(1).join(" ");
  });

test("the zip has a program with no console window, and its notices", () => {
  assert.deepEqual(Object.keys(files).sort(), ["THIRD-PARTY-LICENSES.txt", "probe.exe"]);
  const program = Buffer.from(files["probe.exe"]);
  const [subsystem, gui] = [program.readUInt16LE(program.readUInt32LE(0x3c) + 92), 2];
  assert.equal(subsystem, gui);
});

test("a replay recorded on Linux has the same hash, printed to a pipe", async (t) => {
  const { name } = games.find((game) => game.name === "jrpg") ?? games[0];
  fs.writeFileSync(path.join(scratch, "game.exe"), unzip(dist(name, "windows"))[`${name}.exe`]);
  const flags = ["--headless", "--monkey", "--seed", "3", "--ticks", "20000", "--record", path.join(scratch, "r")];
  const linux = cargo(["run", "-p", name, "--", ...flags]);
  const { log } = start(t, ["game.exe", "--headless", "--replay", "r"]);
  assert.equal((await log.line(/^ticks=.*/))[0], linux.trim());
});

for (const profile of /** @type {const} */ (["dev", "release"])) {
  test(`maths gives the same bits, in the profile ${profile}`, async (t) => {
    fs.copyFileSync(buildProbe(profile, "x86_64-pc-windows-gnu"), path.join(scratch, "maths.exe"));
    const { log } = start(t, ["maths.exe"]);
    await log.line(/^f64 constants/);
    assertReport(log.lines.join("\n"));
  });
}

test("it takes keys, saves, and comes back from fullscreen to where it was", async (t) => {
  const { log, exited } = start(t);
  await log.frame();
  await geometry();
  run("xdotool", "keydown", "d");
  await log.frame((frame) => frame.x > 5);
  run("xdotool", "keyup", "d", "key", "z", "getactivewindow", "windowsize", "700", "400", "windowmove", "200", "150");
  await log.frame((frame) => frame.confirms === 1);
  await until("the new size", async () => (await geometry()).endsWith(" 700x400"));
  await log.settle();

  const before = await geometry();
  run("xdotool", "key", "F11");
  await until("fullscreen", async () => (await geometry()).endsWith(" 1440x900"));
  await log.settle();
  run("xdotool", "key", "F11");
  await until(`the window at ${before}`, async () => (await geometry()) === before);
  await log.frame((frame) => !frame.fullscreen);
  run("xdotool", "key", "alt+F4");
  await exited;
  await start(t).log.frame((frame) => frame.loaded === 1);
});

test("with no OpenGL it says so in a dialog", async (t) => {
  const { child } = start(t, ["probe.exe"], { WINEDLLOVERRIDES: "opengl32=" });
  await geometry();
  // The dialog has the focus a moment before it takes keys.
  await until("the end", () => (run("xdotool", "key", "Return"), child.exitCode !== null));
  assert.equal(child.exitCode, 1);
});

for (const percent of [150, 175]) {
  test(`at ${percent}% the game fills its window`, async (t) => {
    const dpi = String(0.96 * percent);
    const key = "HKCU\\Control Panel\\Desktop";
    execFileSync("wine", ["reg", "add", key, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f"], { env, stdio: "ignore" });
    stopWine();
    await start(t, ["probe.exe", "--ticks", "5", "--screenshot", "window.png"]).exited;
    const { width, height, data } = PNG.sync.read(fs.readFileSync(path.join(scratch, "window.png")));
    const yellow = data.filter((red, at) => at % 4 === 0 && red > 200).length;
    assert.deepEqual([width, height, yellow], [1280, 720, (20 * 4) ** 2]);
  });
}
