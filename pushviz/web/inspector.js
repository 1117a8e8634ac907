/** The strip that appears when a component is chosen: its weight, its share of the atoms, and deleting it. */

import { button, make, setText } from "./dom.js";
import { Slider } from "./slider.js";

export class Inspector {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @param {string} label @param {string} action @param {number} low */
    const share = (label, action, low) =>
      new Slider({ label, low, high: 99, whole: true, suffix: "%" }, (value, dragging) =>
        stage.send({ do: action, index: stage.selectedComponent, share: value / 100 }, dragging),
      );
    this.name = make("strong");
    this.weight = share("Weight", "weigh", 1);
    this.atoms = share("Share of atoms", "weigh_atoms", 0);
    this.drop = button("Drop from atoms", () =>
      stage.send({ do: "weigh_atoms", index: stage.selectedComponent, share: 0 }),
    );
    this.mend = button("Match the target", () => stage.send({ do: "weigh_atoms", index: 0, share: null }));
    const parts = [
      this.name,
      this.weight.root,
      this.atoms.root,
      this.drop,
      this.mend,
      button("Delete", () => this.deleteComponent()),
    ];
    const close = button("Close", () => stage.selectComponent(-1), "close");
    this.root = make("div", { className: "pv-inspector", role: "group", hidden: true }, ...parts, close);
  }

  deleteComponent() {
    this.stage.send({ do: "delete", index: this.stage.selectedComponent });
    this.stage.selectComponent(-1);
  }

  update() {
    const component = this.stage.components[this.stage.selectedComponent];
    this.root.hidden = !component;
    if (!component) return;
    setText(this.name, (this.root.ariaLabel = `Component ${this.stage.selectedComponent + 1}`));
    this.root.style.borderColor = component.colour;
    this.weight.set(Math.round(100 * component.share));
    this.atoms.set(Math.round(100 * component.atomShare));
    this.drop.disabled = component.atomShare === 0;
    this.mend.hidden = !this.stage.scene.handles.isWrong;
  }
}
