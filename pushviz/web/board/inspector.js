/** The strip that appears when a component is chosen: its mode's weight and share of the atoms, and deleting it. */

import { button, make, set, setEnabled, setText } from "../dom.js";
import { Slider } from "../controls/slider.js";

export class Inspector {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @param {string} label @param {string} action @param {number} low */
    const share = (label, action, low) =>
      new Slider(label, { low, high: 99, is_whole: true, suffix: "%" }, (value, isDragging) =>
        stage.send({ do: action, index: stage.selectedComponent, share: Number(value) / 100 }, isDragging),
      );
    this.name = make("strong");
    this.weight = share("Weight", "weigh", 1);
    this.atoms = share("Share of atoms", "weigh_atoms", 0);
    this.drop = button("Drop from atoms", () =>
      stage.send({ do: "weigh_atoms", index: stage.selectedComponent, share: 0 }),
    );
    this.mend = button("Match the target", () => stage.send(set({ atom_weights: [] })));
    this.remove = button("Delete", () => this.deleteComponent());
    const parts = [this.name, this.weight.root, this.atoms.root, this.drop, this.mend, this.remove];
    const close = button("Close", () => this.#close(), "close");
    this.root = make("div", { className: "pv-inspector", role: "group", hidden: true }, ...parts, close);
  }

  deleteComponent() {
    this.stage.send({ do: "delete", index: this.stage.selectedComponent });
    this.#close();
  }

  update() {
    const { components, selectedComponent: index, scene } = this.stage;
    const component = components[index];
    this.root.hidden = !component;
    if (!component) return;
    const mode = components.filter(({ group }, k) => k === index || (group === component.group && group >= 0));
    const name = mode.length > 1 ? `A mode of ${mode.length} components` : `Component ${index + 1}`;
    setText(this.name, (this.root.ariaLabel = name));
    setText(this.remove, mode.length > 1 ? `Delete component ${index + 1}` : "Delete");
    this.root.style.borderColor = component.colour;
    this.weight.set(Math.round(100 * mode.reduce((total, { share }) => total + share, 0)));
    this.atoms.set(Math.round(100 * component.atomShare));
    setEnabled(this.drop, component.atomShare > 0);
    setEnabled(this.mend, Boolean(scene.handles.isWrong));
  }

  #close() {
    this.stage.root.focus({ preventScroll: true });
    this.stage.selectComponent(-1);
  }
}
