// Prints the web's figures for long tracks in docs/performance.md, from a debug build in Chromium.
// It needs sox, lame and oggenc.
//
// node tests/browser/sound/measure.js

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { Tab } from "../support/browser.js";
import { BUILD_TIME } from "../support/project.js";
import { cuesGame, listen, measure, record } from "./ear.js";

// Noise takes all the bits, and so all the decoding, that the bit rate allows.
const TRACKS = `
  synth() { sox -V1 -r 48000 -c 2 -n -b 16 -t wav - synth "$@"; }
  synth 180 pinknoise vol 0.1 | lame --quiet -q 9 -b 128 - 0.mp3
  for n in $(seq 19); do cp 0.mp3 $n.mp3; done
  synth 420 sine 4000 vol 0.5 | oggenc -Q -q 10 -o long.ogg -`;

/** @param {Tab} tab @returns {Promise<number>} the megabytes in the largest page's process */
async function memory(tab) {
  await (await tab.page.createCDPSession()).send("HeapProfiler.collectGarbage");
  const session = await tab.page.browser().target().createCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  const sizes = pages.map(({ id }) => fs.readFileSync(`/proc/${id}/status`, "utf8").match(/VmRSS:\s*(\d+)/)?.[1]);
  return Math.round((Math.max(...sizes.map(Number)) * 1024) / 1e6);
}

const probe = cuesGame();
let bare = 0;
for (const hasTracks of [false, true]) {
  test(hasTracks ? "20 tracks of 3 minutes" : "no tracks", async (t) => {
    if (hasTracks) execFileSync("sh", ["-ec", TRACKS], { cwd: `${probe.folder}/assets` });
    probe.write("assets/cues.txt", "- 60 stop\nm 0 music 7.mp3\nl 0 music long.ogg\nl 0 seek 24000");
    const { log } = probe.start(t, ["web", "--port", "0"]);
    const [url] = await log.line(/http:\S+/, BUILD_TIME);
    const tab = await Tab.open(t);
    await tab.page.setViewport({ width: 320, height: 180 });
    await tab.page.evaluateOnNewDocument(record);
    await tab.page.goto(url, { timeout: 1000 * BUILD_TIME });
    await tab.line(/- 60 stop/, BUILD_TIME);
    await tab.page.keyboard.press("z");
    await listen(tab, 3);
    if (!hasTracks) return void (bare = await memory(tab));

    await tab.page.evaluate(`addEventListener("keydown", () => (heard.samples.length = 0), true)`);
    await tab.page.keyboard.press("m");
    const { rate, samples } = await listen(tab, 5);
    t.diagnostic(`from a key to the music: ${Math.round((1000 * samples.findIndex(Boolean)) / rate)} ms`);
    t.diagnostic(`memory: ${(await memory(tab)) - bare} MB more than with no tracks`);
    await tab.page.keyboard.press("l");
    t.diagnostic(`a 48 kHz Ogg track at 6:41: ${measure(await listen(tab, 2), 4000).purity.toFixed(0)} dB`);
  });
}
