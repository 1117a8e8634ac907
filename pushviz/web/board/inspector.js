/** The strip that appears when a component is chosen: its mode's weight and proportion of the atoms, and deleting it. */

import { button, make, set, setEnabled, setText } from "../dom.js";
import { modeOf } from "../input/modes.js";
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
    this.atoms = share("Proportion of atoms", "weigh_atoms", 0);
    this.drop = button("Drop from atoms", () =>
      stage.send({ do: "weigh_atoms", index: stage.selectedComponent, share: 0 }),
    );
    this.match = button("Match the target", () => stage.send(set({ atom_weights: [] })));
    this.takeOne = button("One component", () => {
      stage.takesOneComponent = !stage.takesOneComponent;
      stage.selectComponent(stage.selectedComponent);
    });
    this.takeOne.title = "Move, stretch or delete one component of this mode, and not all of them.";
    this.remove = button("Delete", () => this.deleteSelection());
    const parts = [this.name, this.weight.root, this.atoms.root, this.drop, this.match, this.takeOne, this.remove];
    const close = button("Close", () => stage.deselect(), "close");
    this.root = make("div", { className: "pv-inspector", role: "group", hidden: true }, ...parts, close);
  }

  deleteSelection() {
    const { stage } = this;
    stage.send({ do: "delete", index: stage.selectedComponent, whole_mode: !stage.takesOneComponent });
    stage.deselect();
  }

  /** Shows the strip of the chosen component. Its sliders are left alone, since the user may be ahead of the replies. */
  update() {
    const { components, selectedComponent: index, scene } = this.stage;
    const component = components[index];
    this.root.hidden = !component;
    if (!component) return;
    const mode = modeOf(components, index);
    const name = mode.length > 1 ? `A mode of ${mode.length} components` : `Component ${index + 1}`;
    setText(this.name, (this.root.ariaLabel = name));
    setText(this.remove, mode.length > 1 && this.stage.takesOneComponent ? `Delete component ${index + 1}` : "Delete");
    this.takeOne.hidden = mode.length === 1;
    this.takeOne.ariaPressed = String(this.stage.takesOneComponent);
    this.root.style.borderColor = component.colour;
    setEnabled(this.drop, component.atomShare > 0);
    setEnabled(this.match, Boolean(scene.handles.isWrong));
  }

  /** Sets the sliders to the scene's shares. */
  showShares() {
    const { components, selectedComponent: index } = this.stage;
    if (!components[index]) return;
    this.weight.set(Math.round(100 * modeOf(components, index).reduce((total, k) => total + components[k].share, 0)));
    this.atoms.set(Math.round(100 * components[index].atomShare));
  }
}
