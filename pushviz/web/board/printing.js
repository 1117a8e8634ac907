/**
 * A browser lays a page out for paper without running scripts, which would stretch the canvases. So the board takes a
 * fixed size just before, and redraws at once. css/print.css scales it to the sheet.
 */

/** @param {HTMLElement} root @param {() => void} redraw */
export function prepareForPrinting(root, redraw) {
  for (const type of ["beforeprint", "afterprint"])
    addEventListener(type, () => {
      root.classList.toggle("pv-printing", type === "beforeprint");
      redraw();
    });
}
