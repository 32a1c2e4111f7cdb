// Float functions give the same bits on this system and in wasm, however they are built.
// windows.test.js has the same check under Wine.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { assertReport, buildProbe } from "./support/maths.js";

for (const profile of /** @type {const} */ (["dev", "release", "fast"])) {
  test(`maths on this system, in the profile ${profile}`, () => {
    assertReport(execFileSync(buildProbe(profile), { encoding: "utf8" }));
  });
}

for (const profile of /** @type {const} */ (["dev", "release"])) {
  test(`maths in wasm, in the profile ${profile}`, async () => {
    let printed = "";
    /** @type {(at: number, length: number) => void} */
    const print = (at, length) => {
      printed = Buffer.from(Object(instance.exports.memory).buffer, at, length).toString();
    };
    const wasm = fs.readFileSync(buildProbe(profile, "wasm32-unknown-unknown"));
    const { instance } = await WebAssembly.instantiate(wasm, { env: { print } });
    Object(instance.exports).main();
    assertReport(printed);
  });
}
