import { once } from "node:events";
import http from "node:http";
import path from "node:path";

/** @type {Record<string, string>} Hosts do not all know the type of a wasm file. */
const TYPES = { ".html": "text/html", ".png": "image/png", ".js": "text/javascript" };
const FOLDER = "/html/4711/my game/";

/**
 * Stands in for a jam site: `files` in a sub-folder, and all but pages cached for a year.
 * @param {import("node:test").TestContext} t
 * @param {Record<string, Uint8Array | string>} files
 */
export async function host(t, files) {
  const site = {
    files: { ...files },
    url: "",
    /** @type {string[]} */
    requests: [],
    /** @type {((response: http.ServerResponse, body: Uint8Array | string) => void) | undefined} */
    sendWasm: undefined,
  };
  const server = http.createServer((request, response) => {
    const wanted = decodeURIComponent(new URL(request.url ?? "", site.url).pathname);
    site.requests.push(wanted);
    const name = wanted.startsWith(FOLDER) ? wanted.slice(FOLDER.length) || "index.html" : "";
    const body = site.files[name];
    if (body === undefined) return void response.writeHead(404).end();
    if (name.endsWith(".wasm") && site.sendWasm) return site.sendWasm(response, body);
    response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
    response.setHeader("Cache-Control", name.endsWith(".html") ? "no-cache" : "max-age=31536000");
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  site.url = `http://127.0.0.1:${port}${encodeURI(FOLDER)}`;
  return site;
}

/**
 * A long page on another origin, with the game in an iframe and a comment box.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {string} allow the iframe's permissions policy
 */
export async function embed(t, url, allow = "autoplay; fullscreen; gamepad") {
  const page = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; height: 300vh">
    <iframe src="${url}" width="640" height="360" style="border: 0; display: block" allow="${allow}"></iframe>
    <input>`;
  return (await host(t, { "index.html": page })).url;
}
