// Safari's engine, through WebKitGTK's WebDriver. Puppeteer cannot drive it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { display } from "./browser.js";
import { scratch, screenshots } from "./project.js";
import { Log, until } from "./wait.js";

/** WebDriver cannot read the console, so the page keeps it. */
const EAR = `<script>
  const logged = (window.logged = []);
  for (const kind of ["log", "info", "warn", "error"]) console[kind] = (line) => logged.push([kind, String(line)]);
  addEventListener("error", (event) => logged.push(["error", event.message]));
</script>`;

/** @type {(files: import("./project.js").Files) => Record<string, Uint8Array | string>} */
export const overheard = (files) => ({
  ...files,
  "index.html": Buffer.from(files["index.html"]).toString().replace("<head>", `<head>${EAR}`),
});

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {net.AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

export class WebKit extends Log {
  /** @type {string[]} */
  errors = [];
  url = "";

  /**
   * A browser that closes when the test ends.
   * @param {import("node:test").TestContext} t
   */
  static async open(t) {
    const [browser, port] = [new WebKit(), await freePort()];
    const home = fs.mkdtempSync(path.join(scratch, "webkit-"));
    const env = { ...process.env, DISPLAY: await display(), HOME: home, NO_AT_BRIDGE: "1" };
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
    await once(driver, "spawn");
    t.after(() => fetch(browser.url, { method: "DELETE" }).finally(() => driver.kill()));
    browser.url = `http://127.0.0.1:${port}`;
    await until("the driver", () => fetch(`${browser.url}/status`).catch(() => undefined));
    // A dialog then fails the next command.
    const alwaysMatch = { unhandledPromptBehavior: "ignore" };
    const { sessionId } = await browser.send("/session", { capabilities: { alwaysMatch } });
    browser.url += `/session/${sessionId}`;
    return browser;
  }

  /**
   * @param {string} command
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async send(command, body) {
    const response = await fetch(this.url + command, body && { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  }

  /** @param {string} url */
  goto(url) {
    this.frames.length = this.lines.length = 0;
    return this.send("/url", { url });
  }

  /**
   * Takes in what the page logs until `check` gives something.
   * @template T
   * @param {() => T} check
   */
  listen(check) {
    return until(`${check}`, async () => {
      const logged = await this.send("/execute/sync", { script: "return window.logged?.splice(0) ?? []", args: [] });
      for (const [kind, line] of logged) kind === "error" ? this.errors.push(line) : this.add(line);
      return check();
    });
  }

  /** @type {(type: "keyDown" | "keyUp", value: string) => Promise<void>} */
  key = (type, value) => this.send("/actions", { actions: [{ type: "key", id: "keys", actions: [{ type, value }] }] });

  /**
   * @param {number} x
   * @param {number} y
   */
  click(x, y) {
    const actions = [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }];
    return this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** @param {string} name */
  async screenshot(name) {
    fs.mkdirSync(screenshots, { recursive: true });
    fs.writeFileSync(path.join(screenshots, `${name}.png`), await this.send("/screenshot"), "base64");
  }
}
