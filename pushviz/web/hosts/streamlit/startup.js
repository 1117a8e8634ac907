/**
 * Loads the page again when a script or a stylesheet fails before the board has started, and says so if that keeps
 * happening. A browser remembers a failed module until the page is reloaded, so importing it again would not help.
 *
 * This file imports nothing. The server writes it into the page itself, where no request for it can fail.
 */

/** @type {any} */ (window).pushvizStartup ??= (() => {
  const KEY = "pushviz-reloads";
  const PAUSES_MS = [300, 1000, 3000]; // before each reload
  let isWatching = true;

  /** Returns the number of reloads so far. Without storage they cannot be counted, so none is made. */
  function takeCount() {
    try {
      const count = Number(sessionStorage.getItem(KEY));
      sessionStorage.removeItem(KEY);
      return count;
    } catch {
      return PAUSES_MS.length;
    }
  }

  function explain() {
    const [message, button] = [document.createElement("div"), document.createElement("button")];
    button.textContent = "Try again";
    button.onclick = () => location.reload();
    button.style.cssText = "display: block; margin: 1em auto; padding: 0.4em 1em; font: inherit";
    message.setAttribute("role", "alert");
    message.style.cssText = `position: fixed; inset: 0; z-index: 9999999; padding: 30vh 2em 0; text-align: center;
      font: 1.2rem system-ui, sans-serif; color-scheme: light dark; background: Canvas; color: CanvasText`;
    message.append("A part of pushviz did not load. The server may be busy, or the connection may be down.", button);
    document.documentElement.append(message);
  }

  const reloads = takeCount();
  function failed() {
    if (!isWatching) return;
    isWatching = false;
    if (reloads >= PAUSES_MS.length) return explain();
    sessionStorage.setItem(KEY, String(reloads + 1));
    setTimeout(() => location.reload(), PAUSES_MS[reloads]);
  }

  const NEEDED = "script[type=module], link[rel=stylesheet], link[rel=modulepreload]";
  addEventListener("error", ({ target }) => target instanceof Element && target.matches(NEEDED) && failed(), true);
  addEventListener("vite:preloadError", failed); // Streamlit's bundler reports a failed import by this event.
  return { failed, succeeded: () => (isWatching = false) };
})();
