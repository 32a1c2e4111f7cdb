import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { scratch } from "../support/project.js";
import { Log } from "../support/wait.js";

const MANUAL = path.join(import.meta.dirname, "../../../docs/brokers.md");

/** mosquitto as the manual sets it up, with a certificate of its own. It needs a network namespace. */
export class Mosquitto {
  url = "wss://127.0.0.1:8884";
  #folder = fs.mkdtempSync(path.join(scratch, "mosquitto-"));
  /** With this, a native game trusts the certificate. */
  env = { SSL_CERT_FILE: path.join(this.#folder, "fullchain.pem") };
  /** @type {import("node:child_process").ChildProcess | undefined} */
  process;

  constructor() {
    const manual = fs.readFileSync(MANUAL, "utf8");
    const [config, rule] = [manual.match(/```text\n([^]*?)```/)?.[1], manual.match(/`(topic .*?)`/)?.[1]];
    assert.ok(config && rule);
    // It is root only inside the namespace, which may have no other user to change to.
    fs.writeFileSync(path.join(this.#folder, "game.conf"), `user root\n${config.replaceAll(/\/etc\/.*\//g, "")}`);
    fs.writeFileSync(path.join(this.#folder, "game.acl"), rule);
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker
      -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem`;
    execFileSync("openssl", request.split(/\s+/), { cwd: this.#folder, stdio: "pipe" });
  }

  async start() {
    const child = (this.process = spawn("mosquitto", ["-c", "game.conf"], { cwd: this.#folder }));
    const log = new Log();
    createInterface({ input: child.stderr }).on("line", (line) => log.add(line));
    await log.line(/mosquitto version .* running/, 20);
  }

  /** As in a crash, its clients are told nothing. */
  async stop() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "close");
  }
}
