/** The course site as a host (export/site/). */

import { applyTheme } from "../../dom.js";
import { fromHash, onScreen, toHash } from "./choices.js";
import { play } from "./player.js";

/** @param {import("./player.js").Recording & { theme: Theme }} site */
export function show(site) {
  applyTheme(document.documentElement, site.theme);
  play(/** @type {HTMLElement} */ (document.querySelector("main")), site, { hasHistory: true, onShow: showMenu });
}

/** @param {import("./player.js").Frame} frame */
function showMenu({ position, screen, app = "", reply }) {
  document.title = `${reply.screen.heading} · pushviz`;
  for (const link of document.querySelectorAll(".pv-site a[href^='#']")) {
    link.ariaCurrent = link.textContent === screen.menu_entry ? "page" : null;
    const { key } = fromHash(link.getAttribute("href") ?? "");
    link.setAttribute("href", toHash(onScreen(key, position.choices)));
  }
  document.getElementById("app")?.setAttribute("href", app);
}
