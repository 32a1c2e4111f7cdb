// Browsers, and tabs that remember what they logged.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { screenshots } from "./project.js";
import { Log, until } from "./wait.js";

/** @typedef {"chromium" | "firefox"} Kind */
/** @type {Kind[]} */
export const KINDS = ["chromium", "firefox"];

/** @type {Partial<Record<Kind, import("puppeteer-core").Browser>>} */
const browsers = {};
/** @type {{ name: string, server: import("node:child_process").ChildProcess } | undefined} */
let xvfb;

after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  xvfb?.server.kill();
});

/** An X display of the tests' own, so that their key presses reach nothing else. */
export async function display() {
  if (!xvfb) {
    const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]);
    await once(server, "spawn");
    const [number] = await once(server.stdout, "data");
    xvfb = { name: `:${String(number).trim()}`, server };
  }
  return xvfb.name;
}

/**
 * @param {string} setting an environment variable that may name the program
 * @param {string[]} names
 */
function program(setting, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = process.env[setting] ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  assert.ok(found, `${names[0]} is not on PATH: install it, or set ${setting}`);
  return found;
}

/**
 * Neither browser can look up a host, so a page that loads from elsewhere fails.
 * @param {Kind} kind
 * @param {string[]} [flags] more of Chromium's
 */
export async function launch(kind, flags = []) {
  if (kind === "chromium") {
    const args = [
      // For WebGL alone: the page itself is drawn in software, which is quicker.
      "--use-angle=swiftshader-webgl",
      "--enable-unsafe-swiftshader",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      "--autoplay-policy=document-user-activation-required",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...flags,
    ];
    return puppeteer.launch({ executablePath: program("CHROMIUM", ["chromium", "google-chrome"]), args });
  }
  return puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", ["firefox-esr", "firefox"]),
    headless: false, // Headless, it has no WebGL.
    env: { ...process.env, DISPLAY: await display(), MOZ_ENABLE_WAYLAND: "0" },
    extraPrefsFirefox: { "webgl.force-enabled": true, "network.dns.disabled": true },
  });
}

export class Tab extends Log {
  /** @type {string[]} */
  errors = [];

  /**
   * A tab that closes when the test ends.
   * @param {import("node:test").TestContext} t
   * @param {Kind} [kind]
   */
  static async open(t, kind = "chromium") {
    const page = await (browsers[kind] ??= await launch(kind)).newPage();
    t.after(() => page.close());
    await page.setViewport({ width: 640, height: 400 });
    return new Tab(page);
  }

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    super();
    this.page = page;
    page.on("console", (message) => {
      this.add(message.text());
      if (message.type() === "error") this.errors.push(message.text());
    });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("dialog", (dialog) => (this.errors.push(dialog.message()), dialog.dismiss()));
  }

  /**
   * Opens a page with the probe game, and waits for its first frame.
   * @param {string} url
   */
  async play(url) {
    await this.page.goto(url);
    return this.frame();
  }

  /**
   * Holds a key until the probe has moved right or left.
   * @param {"ArrowRight" | "ArrowLeft"} [key]
   */
  async walk(key = "ArrowRight") {
    const { x } = await this.frame();
    await this.page.keyboard.down(key);
    await this.frame((frame) => (key === "ArrowRight" ? frame.x > x + 5 : frame.x < x - 5));
    await this.page.keyboard.up(key);
    return this.settle();
  }

  /** The message that the page shows, or "". */
  shown() {
    return this.page.$eval("#message", (box) => (box.checkVisibility() && box.textContent) || "");
  }

  message(seconds = 60) {
    // A page that is reloading cannot be asked.
    return until("a message in the page", () => this.shown().catch(() => ""), seconds);
  }

  /** @param {string} [name] to keep it under target/screenshots */
  async screenshot(name) {
    const png = Buffer.from(await this.page.screenshot({ captureBeyondViewport: false }));
    if (name) {
      fs.mkdirSync(screenshots, { recursive: true });
      fs.writeFileSync(path.join(screenshots, `${name}.png`), png);
    }
    return PNG.sync.read(png);
  }
}

/**
 * The pixels that differ between two screenshots.
 * @param {PNG} before
 * @param {PNG} after
 */
export function changes(before, after) {
  const points = [];
  for (let at = 0; at < before.width * before.height; at++) {
    if (before.data.readUInt32LE(4 * at) === after.data.readUInt32LE(4 * at)) continue;
    points.push({ x: at % before.width, y: Math.floor(at / before.width) });
  }
  return points;
}
