/**
 * Keeps the picture that is saved with the notebook up to date. The kernel updates that output by its display id, but
 * JupyterLab forgets all such ids when its page is reloaded. So the kernel also sends the output to the widget, and this
 * module writes it into the notebook's document. Other kinds of notebook do not show a widget their document.
 */

/** Returns a function that stops it. @param {import("./connection.js").Model} model */
export function followStill(model) {
  const name = model.get("_assets").still;
  /** @param {{ still?: Record<string, string> }} message */
  const write = ({ still }) => {
    if (!still) return;
    for (const { outputs } of model.widget_manager?.context?.model?.cells ?? [])
      for (let k = 0; k < (outputs?.length ?? 0); k++) {
        const html = String(outputs.get(k).data["text/html"]);
        if (html.includes(name) && html !== still["text/html"])
          outputs.set(k, { output_type: "display_data", data: still, metadata: {} });
      }
  };
  model.on("msg:custom", write);
  return () => model.off("msg:custom", write);
}
