/** Tells a browser that is too old so. It is ES5 and no module, so that any browser can run it. */

// Safari has had both since 15.4, Chrome since 100 and Firefox since 98.
if (!(window.HTMLDialogElement && window.AbortSignal && "throwIfAborted" in AbortSignal.prototype)) {
  document.documentElement.className += " old-browser";
}
