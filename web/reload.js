// Under `cargo web` only: shows build errors, and reloads after a rebuild with the play so far.

const RESUME_KEY = "tickquad-resume";

/** Takes the play out of storage, so that a reload by hand starts afresh. */
function takeKeptPlay() {
  try {
    const kept = sessionStorage.getItem(RESUME_KEY);
    sessionStorage.removeItem(RESUME_KEY);
    if (kept && build.resume) session.resume = Uint8Array.from(kept, (byte) => byte.charCodeAt(0));
  } catch (error) {
    console.warn(`Cannot resume after a rebuild: ${describe(error)}`);
  }
}

function keepPlay() {
  wasm_exports?.tickquad_keep?.();
  const play = session.resume ?? failure?.replay ?? session.kept;
  try {
    if (play) sessionStorage.setItem(RESUME_KEY, Array.from(play, (byte) => String.fromCharCode(byte)).join(""));
  } catch (error) {
    console.warn(`Cannot resume after this rebuild: ${describe(error)}`);
  }
}

/** @param {string} log what cargo printed */
function showBuildError(log) {
  // eslint-disable-next-line no-control-regex -- the terminal's colour and link codes
  const plain = log.replace(/\x1b\[[\d;]*m|\x1b\]8;.*?\x1b\\/g, "");
  messageBox.textContent = plain.slice(Math.max(0, plain.search(/^error/m)));
  messageBox.hidden = false;
}

async function followBuilds() {
  /** @type {string | null} */
  let shown = null;
  for (;;) {
    /** @type {{ version: string, error: string | null } | undefined} */
    const status = await fetch("tickquad-status.json")
      .then((response) => response.json())
      .catch(() => undefined);
    if (status && status.version !== build.version) break;
    if (status && status.error !== shown) {
      shown = status.error;
      if (shown === null) showFailure();
      else showBuildError(shown);
    }
    // With no answer the server has stopped, and may come back.
    await new Promise((wake) => setTimeout(wake, status ? 200 : 3000));
  }
  if (build.resume) keepPlay();
  location.reload();
}

takeKeptPlay();
followBuilds();
