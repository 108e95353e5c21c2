/** Spares the teacher a slow network's mishaps while importing a list. */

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
