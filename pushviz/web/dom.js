/** Small helpers for making elements. Text always goes in as text. */

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  download: "M12 4v11m-5-5l5 5 5-5M5 20h14",
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
};

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, any>} [properties] names with a hyphen, and `role`, become attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else Object.assign(element, { [name]: value });
  }
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => void} onclick @param {keyof ICONS} [icon] shown in place of the label */
export function button(label, onclick, icon) {
  const element = make("button", { type: "button", onclick }, label);
  if (icon) setIcon(element, label, icon);
  return element;
}

/** @param {HTMLElement} element @param {string} label @param {keyof ICONS} icon */
export function setIcon(element, label, icon) {
  if (element.title === label) return;
  element.className = "pv-icon";
  element.title = element.ariaLabel = label;
  element.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/** Leaves the page alone when nothing changes, which saves a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** How much larger than on a laptop everything is drawn. @param {Element} element */
export function zoomOf(element) {
  return parseFloat(getComputedStyle(element).fontSize) / 14;
}

/** @param {HTMLElement} element @param {Theme} theme */
export function applyTheme(element, theme) {
  if (element.dataset.theme === theme.name) return;
  element.dataset.theme = element.style.colorScheme = theme.name;
  for (const [name, colour] of Object.entries(theme)) element.style.setProperty(`--pv-${name}`, colour);
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} value @param {number} [digits] */
export const rounded = (value, digits = 3) => Number(value.toPrecision(digits));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
