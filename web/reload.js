// Under `cargo web` only: hands saved assets to the game, shows build errors, and reloads after a
// rebuild with the play so far.

const RESUME_KEY = "tickquad-resume";
const LOOK_BACK_KEY = "tickquad-look-back";

/** What passes between this script and crates/base/src/platform/web/dev.rs. */
const develop = {
  /** @type {Bytes | undefined} The play from before a rebuild, until the game takes it. */
  resume: undefined,
  /** @type {Bytes | undefined} The play to carry over the next rebuild. */
  kept: undefined,
  /** @type {Bytes | undefined} The assets saved since the build, until the game takes them. */
  assets: undefined,
  /** @type {string | null} The server's name for the last of those. */
  assetsVersion: null,
  /** Whether the resume is to stop short of the panic, with the timeline open. */
  looksBack: false,
  isBuilding: false,
  isLeaving: false,
};

Object.assign(
  tickquadImports,
  /** @type {typeof tickquadImports} */ ({
    tickquad_resume() {
      const length = stage(develop.resume);
      develop.resume = undefined;
      return length;
    },
    tickquad_saved_assets() {
      const length = stage(develop.assets);
      develop.assets = undefined;
      return length;
    },
    tickquad_keep_play(pointer, length) {
      develop.kept = readBytes(pointer, length);
    },
    tickquad_looks_back: () => Number(develop.looksBack),
    tickquad_is_building: () => Number(develop.isBuilding),
    tickquad_is_leaving: () => Number(develop.isLeaving),
    tickquad_restart: () => void restart(),
  }),
);

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Makes one request of the database that holds the play. A state may not fit `sessionStorage`,
 * which has only this tab's key.
 * @param {(plays: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>} its result, once that is stored
 */
function askPlays(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(RESUME_KEY);
    opening.onupgradeneeded = () => opening.result.createObjectStore("plays");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("plays", "readwrite");
      const request = ask(transaction.objectStore("plays"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** Takes the play out of storage, so that a reload by hand starts afresh. */
async function takeKeptPlay() {
  try {
    const key = sessionStorage.getItem(RESUME_KEY);
    develop.looksBack = sessionStorage.getItem(LOOK_BACK_KEY) === "true";
    sessionStorage.removeItem(RESUME_KEY);
    sessionStorage.removeItem(LOOK_BACK_KEY);
    if (!key) return;
    const kept = await askPlays((plays) => {
      const request = plays.get(key);
      plays.delete(key);
      return request;
    });
    if (build.resume) develop.resume = kept;
    // If this build fails before it can play, the next one still resumes.
    develop.kept = develop.resume;
  } catch (error) {
    console.warn(`Cannot resume after a rebuild: ${describe(error)}`);
  }
}

/** @param {boolean} looksBack */
async function keepPlay(looksBack) {
  wasm_exports?.tickquad_keep?.();
  try {
    const key = String(Math.random());
    await askPlays((plays) => plays.put(develop.kept, key));
    sessionStorage.setItem(RESUME_KEY, key);
    sessionStorage.setItem(LOOK_BACK_KEY, String(looksBack));
  } catch (error) {
    console.warn(`Cannot resume after this rebuild: ${describe(error)}`);
  }
}

async function restart(looksBack = false) {
  // One more frame lets the game note its state, for the next build to take or to compare.
  develop.isLeaving = true;
  await Promise.race([new Promise(requestAnimationFrame), sleep(200)]);
  if (build.resume) await keepPlay(looksBack);
  location.reload();
}

/** @param {string | null} errors what the compiler printed, if the last build failed */
function showNews(errors) {
  showFailure();
  // The game plays on below.
  messageBox.style.maxHeight = errors !== null && !failure ? "50%" : "";
  if (errors !== null) {
    messageBox.textContent = errors;
    messageBox.hidden = false;
  } else if (failure) {
    messageBox.append(`\n\nSave a file to try again. ${build.resume ? "F9 looks back. " : ""}F5 starts afresh.`);
  }
}

/** @typedef {{ version: string, assets: string | null, building: boolean, error: string | null }} Status */

/**
 * Asks the server how things stand, and fetches the saved assets if they are new.
 * @returns {Promise<Status | undefined>} nothing if the server has stopped
 */
async function askServer() {
  try {
    /** @type {Status} */
    const status = await (await fetch("tickquad-status.json")).json();
    if (status.version === build.version && status.assets !== develop.assetsVersion) {
      develop.assets = await download("tickquad-assets");
      develop.assetsVersion = status.assets;
    }
    return status;
  } catch {
    return undefined;
  }
}

async function followBuilds() {
  let shown = "";
  await session.prepared;
  for (;;) {
    const assetsBefore = develop.assetsVersion;
    const status = await askServer();
    if (status && status.version !== build.version) break;
    // A game that has stopped cannot load them itself.
    if (failure && develop.assetsVersion !== assetsBefore) break;
    develop.isBuilding = status?.building ?? false;
    // A download clears the message, so new assets count as news too.
    const news = JSON.stringify([status?.error, status?.assets, Boolean(failure)]);
    if (status && news !== shown) {
      shown = news;
      showNews(status.error);
    }
    // With no answer the server has stopped, and may come back.
    await sleep(status ? 80 : 3000);
  }
  await restart();
}

// A stopped game hears no keys, and gl.js keeps F5 from the browser.
document.addEventListener("keydown", (event) => {
  if (failure && event.code === "F5") location.reload();
  if (failure && event.code === "F9" && build.resume) restart(true);
});

session.prepared = Promise.all([takeKeptPlay(), askServer()]);
followBuilds();
