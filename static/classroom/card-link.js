/** A card's QR code opens `/#card=CODE`. What follows the `#` reaches no server's log. */

function useCard() {
  const code = new URLSearchParams(location.hash.slice(1)).get("card");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  const form = /** @type {HTMLFormElement} */ (document.getElementById("first-code"));
  /** @type {HTMLInputElement} */ (form.elements.namedItem("code")).value = code;
  form.submit();
}

addEventListener("hashchange", useCard);
useCard();
