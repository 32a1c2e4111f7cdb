// Two Chromiums and a native build play one match, with trouble in the middle of it. Run by inNamespace,
// with: the web zip, the executable, the ticks, "direct" or "relayed", and "restart" or "hidden tab".

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, launch } from "../support/browser.js";
import { host } from "../support/host.js";
import { unzip } from "../support/project.js";
import { until } from "../support/wait.js";
import { Mosquitto } from "./mosquitto.js";
import { nativeMonkey, oneResult } from "./players.js";

const [zip, game, ticks, way, trouble] = process.argv.slice(2);

/** In the page: counts the messages that come from the broker, and those that come directly. */
function countMessages() {
  const counts = { relayed: 0, direct: 0 };
  Object.assign(window, { counts });
  const { createDataChannel } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.createDataChannel = function (...values) {
    const channel = createDataChannel.apply(this, values);
    channel.addEventListener("message", () => counts.direct++);
    return channel;
  };
  window.WebSocket = class extends WebSocket {
    /** @param {ConstructorParameters<typeof WebSocket>} values */
    constructor(...values) {
      super(...values);
      this.addEventListener("message", () => counts.relayed++);
    }
  };
}

/** @param {Tab} tab */
const counts = async (tab) => /** @type {{ relayed: number, direct: number }} */ (await tab.page.evaluate("counts"));

/**
 * A browser each, since only the front tab gets frames.
 * @param {import("node:test").TestContext} t
 */
async function openBrowser(t) {
  // Nothing in the namespace answers mDNS.
  const browser = await launch("chromium", ["--ignore-certificate-errors", "--disable-features=WebRtcHideLocalIpsWithMdns"]);
  t.after(() => browser.close());
  const tab = new Tab(await browser.newPage());
  await tab.page.setViewport({ width: 320, height: 180 });
  await tab.page.evaluateOnNewDocument(countMessages);
  return tab;
}

/**
 * Waits for some seconds of play. Each other player that is relayed sends about 30 packets a second.
 * @param {Tab} tab
 */
async function letThemPlay(tab) {
  const wanted = (await counts(tab)).relayed + (way === "direct" ? 90 : 180);
  await until("some seconds of play", async () => (await counts(tab)).relayed > wanted);
}

/** @param {Tab} tab */
async function hide({ page }) {
  await page.browser().newPage();
  await until("a hidden tab", () => page.evaluate(() => document.hidden));
}

test(`the browsers are ${way}, with a ${trouble}`, async (t) => {
  const [broker, site] = [new Mosquitto(), await host(t, unzip(zip))];
  t.after(() => broker.stop());
  const [tabs] = await Promise.all([Promise.all([openBrowser(t), openBrowser(t)]), broker.start()]);
  const flags = { online: "a room", players: "3", ticks };
  const query = new URLSearchParams({ ...flags, broker: broker.url, monkey: "" });
  // The first makes the room, so it is the host whose tab is hidden.
  for (const tab of tabs) {
    await tab.page.goto(`${site.url}?${query}`);
    await until("the room", async () => (await counts(tab)).relayed > 3);
  }
  const players = [...tabs, nativeMonkey(t, game, broker, flags)];
  const finished = () => players.flatMap(({ lines }) => lines.filter((line) => line.startsWith("round ")));
  await letThemPlay(tabs[1]);

  if (trouble === "restart") {
    await broker.stop();
    await sleep(1000);
    assert.deepEqual(finished(), [], "the match was over before the broker came back");
    await broker.start();
  } else {
    await hide(tabs[0]);
    await letThemPlay(tabs[1]);
    await tabs[0].page.bringToFront();
    const { direct } = await counts(tabs[1]);
    await until("the first to play again", async () => (await counts(tabs[1])).direct > direct + 30);
    await hide(tabs[1]);
    assert.deepEqual(finished(), [], "the match was over before the second tab was hidden");
    players.splice(1, 1);
  }

  t.diagnostic(await oneResult(players));
  for (const tab of tabs) {
    const { direct } = await counts(tab);
    assert.ok(way === "direct" ? direct > 30 : direct === 0, `${direct} messages came directly`);
    assert.deepEqual(tab.errors.filter((error) => !error.startsWith("WebSocket connection")), []);
  }
});
