// What the audio graph really gives out, under `cargo web`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cuesGame, keep, listen, measure, peak, read, record, tone } from "./sound/ear.js";
import { Tab } from "./support/browser.js";
import { BUILD_TIME } from "./support/project.js";
import { until } from "./support/wait.js";

const TONES = [
  { what: "a short WAV loop at 22 kHz", cue: "music 22k.wav", hertz: 4000 },
  { what: "a WAV loop at 8 kHz", cue: "music 8k.wav", hertz: 3000 },
  { what: "a WAV loop at 96 kHz", cue: "music 96k.wav", hertz: 4000 },
  { what: "Ogg", cue: "music tone.ogg", hertz: 4000 },
  { what: "MP3", cue: "music tone.mp3", hertz: 4000 },
  { what: "an effect", cue: "play 2s.wav", hertz: 4000 },
  { what: "a lasting sound, quieter and to the right", cue: "keep 22k.wav 0.5 1 0.5", hertz: 4000, level: 0.125 },
  { what: "a lasting sound, higher", cue: "keep 2s.wav 1 1.5", hertz: 6000, purity: 30 },
  { what: "a long lasting sound, higher", cue: "keep 11s.wav 1 1.5", hertz: 1500 },
];
const CUES = [
  // Again and again, in case a busy machine misses an effect.
  ...TONES.flatMap(({ cue }, key) => [0, 150, 300, 450].map((tick) => `${key} ${tick} ${cue}`)),
  "l 0 music loop-tags.ogg",
  "k 0 keep loop-tags.ogg",
  ...["30 play flat.wav", "60 music flat.wav", "90 stop", "120 keep flat.wav"].map((cue) => `c ${cue}`),
  ...Array.from({ length: 200 }, (_, index) => `x ${index % 4} play 2s.wav ${1 + index / 100}`),
];

test("sound in a page", async (t) => {
  const probe = cuesGame();
  for (const name of ["tone.ogg", "tone.mp3", "loop-tags.ogg"]) probe.write(`assets/${name}`, read(`sounds/${name}`));
  probe.write("assets/cut.mp3", read("sounds/tone.mp3").subarray(0, 5000));
  probe.write("assets/8k.wav", tone(3000, 8000, 0.12));
  probe.write("assets/22k.wav", tone(4000, 22050, 0.1));
  probe.write("assets/96k.wav", tone(4000, 96000, 0.12));
  probe.write("assets/2s.wav", tone(4000, 11025, 2));
  probe.write("assets/11s.wav", tone(1000, 8000, 11));
  probe.write("assets/flat.wav", tone(0, 8000, 0.2));
  probe.write("assets/cues.txt", ["- 0 play 2s.wav", "- 30 stop", ...CUES].join("\n"));
  const { log } = probe.start(t, ["web", "--port", "0"]);
  const [url] = await log.line(/http:\S+/, BUILD_TIME);
  const tab = await Tab.open(t);
  await tab.page.setViewport({ width: 320, height: 180 });
  await tab.page.evaluateOnNewDocument(record);
  await tab.page.goto(url);
  await tab.line(/- 30 stop/, BUILD_TIME);

  const hush = async () => {
    await tab.page.keyboard.press("z");
    await until("silence", async () => peak((await listen(tab, 0.1)).samples) < 0.001);
  };
  /** @type {(hertz: number, level: number, purity: number) => Promise<import("./sound/ear.js").Heard>} */
  const hear = (hertz, level, purity) =>
    until(`${hertz} Hz`, async () => {
      const heard = await listen(tab, 0.6);
      const found = measure(heard, hertz);
      return found.purity > purity && Math.abs(found.level / level - 1) < 0.05 ? heard : undefined;
    });

  await t.test("an effect from before the first input is dropped, and only a damaged file is named", async () => {
    await tab.page.keyboard.press("z");
    assert.equal(peak((await listen(tab, 0.5)).samples), 0);
    assert.deepEqual(tab.lines.flatMap((line) => line.match(/\S+: it is [^.]*/) ?? []), ["cut.mp3: it is cut short"]);
    assert.equal(await tab.page.evaluate("navigator.audioSession.type"), "playback");
  });

  for (const [key, { what, hertz, level = 0.5, purity = 50 }] of TONES.entries()) {
    await t.test(`${what} is a pure tone`, async (t) => {
      await hush();
      await tab.page.keyboard.type(String(key));
      t.diagnostic(`${measure(await hear(hertz, level, purity), hertz).purity.toFixed(0)} dB`);
    });
  }

  for (const [key, what] of [["l", "music"], ["k", "a lasting sound"]]) {
    await t.test(`${what} repeats between its loop points`, async () => {
      await hush();
      await tab.page.keyboard.type(key);
      // The file has only one second of this tone, after one of another.
      await listen(tab, 1.1);
      await until("600 Hz", async () => measure(await listen(tab, 2), 600, 2).purity > 20);
    });
  }

  await t.test("no start or stop clicks", async () => {
    await hush();
    await tab.page.keyboard.press("c");
    await tab.line(/c 120 keep/);
    const seconds = Number(await tab.page.evaluate("heard.samples.length / heard.rate"));
    const heard = await listen(tab, seconds + 0.3);
    keep("clicks", heard);
    assert.ok(peak(heard.samples) > 0.49);
    const step = peak(heard.samples.slice(1).map((sample, at) => sample - heard.samples[at]));
    assert.ok(step < 0.02, `a step of ${step}`);
  });

  await t.test("fifty explosions a tick do not clip", async () => {
    await hush();
    await tab.page.keyboard.press("x");
    await tab.line(/x 3 play/);
    const heard = await listen(tab, 1);
    keep("explosions", heard);
    assert.ok(peak(heard.samples) > 0.6 && peak(heard.samples) < 1, `a peak of ${peak(heard.samples)}`);
  });

  await t.test("music plays through a stall, and a saved file takes its place", async () => {
    await hush();
    await tab.page.keyboard.press("0");
    await hear(4000, 0.5, 50);
    await listen(tab, 1.5); // By then the queue has grown.
    await tab.page.evaluate("for (const end = Date.now() + 1000; Date.now() < end; );");
    const heard = await listen(tab, 1.2);
    keep("stall", heard);
    assert.ok(measure(heard, 4000, 1.2).purity > 50);

    probe.write("assets/22k.wav", tone(1000, 22050, 0.1));
    await hear(1000, 0.5, 50);
    assert.deepEqual(tab.errors, []);
  });
});
