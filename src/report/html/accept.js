// Ticks on the findings that are meant, and the one command that accepts them.

/** @param {Finding[]} findings @param {string} start The command, but for the ids. */
function offerToAccept(findings, start) {
  const command = make("input", { readOnly: true, ariaLabel: "The command that accepts the ticked findings" });
  const copy = make("button", {}, "Copy");
  const clear = make("button", {}, "Untick all");
  const bar = make("footer", {}, command, copy, clear);
  /** @type {HTMLInputElement[]} */
  const ticks = [];
  const storageKey = `ticks of ${location.pathname}`;
  const ticked = new Set(recall().split(" "));

  // A sandboxed page, as some build servers show it, may not use any storage.
  function recall() {
    try {
      return sessionStorage.getItem(storageKey) ?? "";
    } catch {
      return "";
    }
  }

  function update() {
    const ids = ticks.flatMap((tick) => (tick.checked ? [tick.value] : [])).join(" ");
    command.value = `${start} ${ids}`;
    copy.textContent = "Copy";
    bar.hidden = !ids;
    if (ids !== recall()) sessionStorage.setItem(storageKey, ids);
  }

  for (const { card, status } of findings) {
    const id = all(card, "span ~ code")[0]?.textContent;
    if (!id || status === "accepted") continue;
    const tick = make("input", { type: "checkbox", value: id, checked: ticked.has(id), autocomplete: "off", onchange: update });
    ticks.push(tick);
    card.lastElementChild?.append(make("label", {}, tick, " This is meant"));
  }
  // The newer clipboard interface is missing from a page that is served without HTTPS.
  copy.onclick = () => {
    command.select();
    copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  };
  clear.onclick = () => {
    for (const tick of ticks) tick.checked = false;
    update();
  };
  document.body.append(bar);
  update();
}

