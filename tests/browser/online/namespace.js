import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";

/** Chromium makes no calls over loopback alone. Both ends of this cable stay in the namespace. */
const NETWORK = `ip link set lo up
ip link add near type veth peer name far
ip address add 10.7.0.2/24 dev near
ip link set near up
ip link set far up
ip route add default via 10.7.0.1`;

const NO_UDP = "nft 'table inet game { chain out { type filter hook output priority 0; meta l4proto udp drop; }; }'";

/**
 * Runs a script of this folder in a new network namespace, from which nothing else can be reached.
 * @param {string} script
 * @param {string[]} args
 * @returns {string} what it printed
 */
export function inNamespace(script, args, { blocksUdp = false } = {}) {
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  const shell = ["sh", "-ec", `${NETWORK}\n${blocksUdp ? NO_UDP : ""}\nexec "$@"`, "sh"];
  const node = [process.execPath, "--test-reporter=spec", path.resolve(import.meta.dirname, script), ...args];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin`, NODE_TEST_CONTEXT: undefined };
  const { status, stdout, stderr } = spawnSync("unshare", ["--net", ...asRoot, ...shell, ...node], { env, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}
