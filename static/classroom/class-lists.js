/** A class's list of students, and importing one. */

for (const input of document.querySelectorAll("input")) {
  const { largest, tooLarge } = input.dataset;
  if (!largest || !tooLarge) continue;
  // The server refuses it too, but only once all of it has arrived.
  input.addEventListener("change", () => {
    const size = input.files?.[0]?.size ?? 0;
    input.setCustomValidity(size > Number(largest) ? tooLarge : "");
    input.reportValidity();
  });
}

const members = document.querySelector(".class-members");

function showButtonsForTicked() {
  const isAnyTicked = Boolean(members?.querySelector("input:checked"));
  members?.querySelectorAll(".with-ticked").forEach((each) => each.toggleAttribute("hidden", !isAnyTicked));
}

members?.addEventListener("change", showButtonsForTicked);
addEventListener("pageshow", showButtonsForTicked);
showButtonsForTicked();

/** @param {Element | null} within */
function boxesIn(within) {
  return [...(within?.querySelectorAll("input") ?? [])].filter((each) => each.name === "ticked");
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.addEventListener("click", () => {
    const boxes = boxesIn(button.closest("section"));
    const isAnyOut = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = isAnyOut;
  });
}

for (const row of document.querySelectorAll(".list-row")) {
  const [box] = boxesIn(row);
  const who = row.querySelector("select");
  // Whoever corrects a name, or says who it is, wants the row.
  row.addEventListener("input", (event) => {
    if (box && event.target !== box) box.checked = true;
    else if (who && !box?.checked) who.value = "";
  });

  // As in a spreadsheet, Enter and the arrows move up and down a column.
  row.addEventListener("keydown", (event) => {
    const { key, target, isComposing } = /** @type {KeyboardEvent} */ (event);
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step || isComposing || !(target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const column = document.querySelectorAll(`.list-row input[name^="${target.name.split("-")[0]}"]`);
    const shown = [...column].filter((each) => !each.closest("details:not([open])"));
    const next = shown[shown.indexOf(target) + step] ?? (step > 0 && document.getElementById("save"));
    if (next instanceof HTMLElement) next.focus();
  });
}
