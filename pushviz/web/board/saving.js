/** Saving a file that the host has made, or has described for Plotly to draw. */

import { make } from "../dom.js";
import { bytesOf } from "./wire.js";

/** @param {BoardFile} file @param {Host} host */
export async function save({ name, content, drawing }, host) {
  if (!drawing) {
    const href = URL.createObjectURL(new Blob([bytesOf(content)]));
    make("a", { href, download: name }).click();
    return void setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const { figure, format, scale } = drawing;
  const { width, height } = figure.layout;
  try {
    // Plotly is large, so it loads only now.
    if (!("Plotly" in window)) {
      const src = await host.plotly;
      await new Promise((onload, onerror) => document.head.append(make("script", { src, onload, onerror })));
    }
    await Plotly.downloadImage(figure, { format, width, height, scale, filename: name.replace(/\.\w+$/, "") });
  } catch {
    throw new Error("The browser could not make that image. Try again, or try a smaller size.");
  }
}
