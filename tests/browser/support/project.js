// The games under test, and the commands that build them.

import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { PNG } from "pngjs";
import { Log } from "./wait.js";

/** How long to wait for a build, in seconds. */
export const BUILD_TIME = 1800;

const here = path.resolve(import.meta.dirname, "..");
const root = path.resolve(process.env.GAME_DIR || path.join(here, "../.."));

/**
 * Runs cargo in the project, and gives what it printed.
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function cargo(args, env) {
  const options = { cwd: root, env: { ...process.env, ...env }, maxBuffer: 1 << 26, timeout: 1000 * BUILD_TIME };
  return execFileSync("cargo", args, { ...options, encoding: "utf8", stdio: "pipe" });
}

/** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
const metadata = JSON.parse(cargo(["metadata", "--format-version=1", "--no-deps"]));
const packages = metadata.packages.map(({ name, manifest_path }) => ({ name, folder: path.dirname(manifest_path) }));

/** The generated game, or each starter of this checkout. */
export const games = packages.filter(({ folder }) => fs.existsSync(path.join(folder, "game.toml")));

/** A folder for this process's files. Real projects have spaces in their paths too. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tickquad tests "));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Where the tests leave their screenshots. */
export const screenshots = path.join(metadata.target_directory, "screenshots");

/** @typedef {Record<string, Uint8Array>} Files */

/**
 * The two ways to build a package. Each compiles every dependency for each target that it is used
 * on, so a test keeps to the way that its target already has.
 * @type {{ flags: string[], env: Record<string, string> }[]}
 */
const [REAL, ROUGH] = [
  { flags: [], env: {} },
  { flags: ["--quick"], env: { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" } },
];

/**
 * Runs `cargo dist` for a starter. Only the package for Windows is rough.
 * @param {string} name
 * @param {"web" | "native" | "windows"} kind
 */
export function dist(name, kind) {
  const { flags, env } = kind === "windows" ? ROUGH : REAL;
  const printed = cargo(["dist", kind, ...flags, ...(process.env.GAME_DIR ? [] : ["-p", name])], env);
  return /** @type {string} */ (printed.match(/^Wrote (.*) \(/m)?.[1]);
}

/** @type {(zip: string) => Files} */
export const unzip = (zip) => unzipSync(fs.readFileSync(zip));

/**
 * A fresh project around probe/main.rs. Its `engine/` is a copy with the dates of the original, so
 * cargo builds that once for all probes and generated games. A test must not edit that copy.
 */
export class Probe {
  folder = fs.mkdtempSync(path.join(scratch, "probe-"));
  #env = { ...process.env, CARGO_TARGET_DIR: metadata.target_directory };
  #xtask = path.join(this.folder, "xtask");

  constructor(title = "Probe") {
    const library = process.env.GAME_DIR ? path.join(root, "engine") : root;
    for (const name of ["crates", "embed", "src", "web"]) {
      fs.cpSync(path.join(library, name), path.join(this.folder, "engine", name), { recursive: true, preserveTimestamps: true });
    }
    this.write("engine/Cargo.toml", fs.readFileSync(path.join(library, "Cargo.toml"), "utf8").split("{% comment %}")[0]);
    const profiles = fs.readFileSync(path.join(root, "Cargo.toml"), "utf8").match(/^\[profile[^]*?(?=^\[|$(?![^]))/gm);
    this.write("Cargo.toml", `[package]
name = "probe"
edition = "2024"
[features]
default = ["audio", "gamepad"]
audio = ["tickquad/audio"]
gamepad = ["tickquad/gamepad"]
[build-dependencies]
tickquad-embed = { path = "engine/embed" }
[dependencies]
macroquad = "0.4"
serde = { version = "1", features = ["derive"] }
tickquad = { path = "engine", default-features = false }
[workspace]
exclude = ["engine"]
${profiles?.join("") ?? ""}`);
    for (const name of ["Cargo.lock", ".cargo/config.toml", ".cargo/maths.toml", "web/index.html"]) {
      this.write(name, fs.readFileSync(path.join(root, name)));
    }
    this.write("build.rs", fs.readFileSync(path.join(games[0].folder, "build.rs")));
    this.write("src/main.rs", fs.readFileSync(path.join(here, "probe/main.rs")));
    const size = "width = 320\nheight = 180\ntick_rate = 60";
    this.write("game.toml", `title = ${JSON.stringify(title)}\nid = "probe"\nicon = "icon.png"\n${size}\n`);
    this.write("assets/icon.png", PNG.sync.write(new PNG({ width: 16, height: 16 })));
    this.write("assets/note.txt", "first");
    this.write("assets/tone.wav", tone());
    cargo(["build", "--package", "xtask"]);
    fs.copyFileSync(path.join(metadata.target_directory, "debug/xtask"), this.#xtask);
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} contents
   */
  write(name, contents) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, contents);
  }

  /**
   * @param {string} name
   * @param {string | RegExp} from
   * @param {string} to
   */
  edit(name, from, to) {
    const before = fs.readFileSync(path.join(this.folder, name), "utf8");
    assert.notEqual(before.replace(from, to), before);
    this.write(name, before.replace(from, to));
  }

  /**
   * Runs `cargo ARGS`, or the xtask itself for `dist` and `web`, to its end. Packages for the web
   * and for Windows are rough.
   * @param {string[]} args
   * @param {Record<string, string>} [env]
   */
  run(args, env) {
    const program = ["dist", "web"].includes(args[0]) ? this.#xtask : "cargo";
    const way = args[0] === "dist" && args[1] !== "native" ? ROUGH : REAL;
    const options = { cwd: this.folder, env: { ...this.#env, ...way.env, ...env } };
    return spawnSync(program, [...args, ...way.flags], { ...options, encoding: "utf8" });
  }

  distWeb() {
    const { status, stderr } = this.run(["dist", "web"]);
    assert.equal(status, 0, stderr);
    return unzip(path.join(this.folder, "dist/probe-web.zip"));
  }

  /**
   * Starts `cargo web` or `cargo dev`, until the test ends.
   * @param {import("node:test").TestContext} t
   * @param {string[]} args
   * @param {Record<string, string>} [env]
   */
  start(t, args, env) {
    const home = { XDG_DATA_HOME: fs.mkdtempSync(path.join(scratch, "saves-")) };
    const child = spawn(this.#xtask, args, { cwd: this.folder, env: { ...this.#env, ...home, ...env } });
    const closed = once(child, "close");
    t.after(() => (child.kill(), closed));
    const log = new Log();
    for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", (line) => log.add(line));
    return { log, child };
  }
}

/** A second of square wave, as an 8-bit mono WAV file. */
function tone() {
  const rate = 44100;
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....", "latin1");
  for (const [at, value] of [[4, 36 + rate], [24, rate], [28, rate], [40, rate]]) header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(Array.from({ length: rate }, (_, at) => (at % 100 < 50 ? 96 : 160)))]);
}
