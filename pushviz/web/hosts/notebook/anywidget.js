/**
 * What anywidget loads (notebook/board.py). It has no folder to import from, and a page that is already running cannot
 * be given an import map. So each module becomes a blob, with its neighbours' addresses written into it.
 */

/** @param {Record<string, string>} modules their code, by name @param {string} entry */
async function load(modules, entry) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @param {string} name @returns {string} */
  const addressOf = (name) => {
    if (name in addresses) return addresses[name];
    const code = modules[name].replace(/from "(pushviz\/.+?)"/g, (_, other) => `from "${addressOf(other)}"`);
    return (addresses[name] = URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  };
  const module = await import(addressOf(entry));
  Object.values(addresses).forEach(URL.revokeObjectURL);
  return module;
}

export default {
  /** This runs once for a board, whether or not it is in view. @param {{ model: import("./connection.js").Model }} widget */
  async initialize({ model }) {
    const { followStill } = await load(model.get("_assets").modules, "pushviz/hosts/notebook/still.js");
    return followStill(model);
  },

  /** @param {{ model: import("./connection.js").Model, el: HTMLElement }} view */
  async render({ model, el }) {
    const { render } = await load(model.get("_assets").modules, "pushviz/hosts/notebook/main.js");
    return render(model, el);
  },
};
