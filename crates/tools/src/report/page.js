// The report's switches, its zoom, and the trail of the row that is pointed at.

for (const figure of document.querySelectorAll("figure")) {
  const view = /** @type {HTMLElement} */ (figure.querySelector(".view"));
  figure.addEventListener("input", (event) => {
    const { type, value, checked } = /** @type {HTMLInputElement} */ (event.target);
    if (type === "checkbox") {
      figure.querySelector(`[data-layer=${value}]`)?.classList.toggle("off", !checked);
      return;
    }
    const x = (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth;
    const y = (view.scrollTop + view.clientHeight / 2) / view.scrollHeight;
    view.style.setProperty("--zoom", String(2 ** Number(value)));
    view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
  });
}

for (const section of document.querySelectorAll("section:has(.ranking)")) {
  const ranking = /** @type {HTMLElement} */ (section.querySelector(".ranking"));
  const rowOf = (/** @type {Event} */ event) => /** @type {Element} */ (event.target).closest("tr[data-run]");

  /** Shows one run over the rest: that of `row`, or else the one that was clicked. */
  const show = (/** @type {Element | null} */ row) => {
    const run = (row ?? ranking.querySelector(".kept"))?.getAttribute("data-run");
    for (const map of section.querySelectorAll(".map")) {
      // A copy on a layer of its own, so that a thousand trails are not painted again.
      const chosen = /** @type {Element} */ (map.querySelector(".chosen"));
      const trails = map.querySelectorAll(`g:not(.off) [data-run="${run}"]`);
      chosen.setAttribute("viewBox", map.querySelector("svg")?.getAttribute("viewBox") ?? "");
      chosen.replaceChildren(...[...trails].map((trail) => trail.cloneNode()));
      map.classList.toggle("one", Boolean(run));
      for (const pin of map.querySelectorAll(".own")) pin.classList.remove("own");
      for (const pin of map.querySelectorAll(`[data-runs~="${run}"]`)) pin.classList.add("own");
    }
  };

  for (const name of ["pointerover", "focusin"]) ranking.addEventListener(name, (event) => show(rowOf(event)));
  for (const name of ["pointerleave", "focusout"]) ranking.addEventListener(name, () => show(null));
  ranking.addEventListener("click", (event) => {
    const kept = ranking.querySelector(".kept");
    kept?.classList.remove("kept");
    if (rowOf(event) !== kept) rowOf(event)?.classList.add("kept");
  });
}
