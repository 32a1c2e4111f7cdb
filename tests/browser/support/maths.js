// Builds a tiny program that prints what every float function gives. It needs no package of npm's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "../../..");
const folder = path.join(root, "target/tmp/maths");
const quoted = (/** @type {string} */ name) => JSON.stringify(path.join(root, name));

/** @type {(text: string) => string[]} */
const lines = (text) => text.trim().split(/\r?\n/);

/** Checks what the program printed. */
export function assertReport(/** @type {string} */ printed) {
  const expected = lines(fs.readFileSync(path.join(root, "tests/library/maths/expected.txt"), "utf8"));
  const different = expected.filter((line) => !lines(printed).includes(line));
  assert.deepEqual(different, []);
}

const MANIFEST = `[package]
name = "maths"
edition = "2024"
[lib]
path = ${quoted("crates/base/src/maths.rs")}
[[bin]]
name = "probe"
path = ${quoted("tests/library/maths/probe.rs")}
[dependencies]
libm = "0.2"
[workspace]
[profile.dev]
debug = false
incremental = false
[profile.release]
opt-level = "z"
lto = true
codegen-units = 1
[profile.fast]
inherits = "release"
opt-level = 3
lto = false
`;

/** @type {(profile: "dev" | "release" | "fast", target?: string) => string} the program's path */
export function buildProbe(profile, target) {
  // A package for each target, since the tests of two may run at once.
  const manifest = path.join(folder, target ?? "host", "Cargo.toml");
  fs.mkdirSync(path.dirname(manifest), { recursive: true });
  fs.writeFileSync(manifest, MANIFEST);
  fs.copyFileSync(path.join(root, "Cargo.lock"), path.join(manifest, "../Cargo.lock"));
  const options = ["--manifest-path", manifest, "--profile", profile, ...(target ? ["--target", target] : [])];
  // From the root, for the flags in its .cargo/.
  const output = execFileSync("cargo", ["build", "--quiet", "--message-format=json-render-diagnostics", ...options], {
    cwd: root,
    encoding: "utf8",
  });
  return lines(output).flatMap((line) => JSON.parse(line).executable ?? [])[0];
}
