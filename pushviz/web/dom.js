/** Small helpers for making elements. Text always goes in as text. */

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  download: "M12 4v11m-5-5l5 5 5-5M5 20h14",
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  rename: "M5 19l1-4L16 5l3 3L9 18z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  beside: "M4 6h6v12H4zM14 6h6v12h-6z",
  sweep: "M4 4v16h16M8 16c4 0 4-9 12-9",
  restart: "M6 5v14M18 5l-8 7 8 7",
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
  const element = make("button", { type: "button" }, label);
  element.onclick = () => element.ariaDisabled !== "true" && onclick();
  if (icon) setIcon(element, label, icon);
  return element;
}

/** The × of a row in a list. The next row takes its place, so a double click counts once. @param {string} label @param {() => void} onclick */
export function removeButton(label, onclick) {
  const element = button(label, onclick, "close");
  element.onclick = ({ detail: clicks }) => clicks < 2 && onclick();
  return element;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. @param {HTMLElement} element @param {boolean} isEnabled */
export function setEnabled(element, isEnabled) {
  element.ariaDisabled = String(!isEnabled);
  return element;
}

/** @param {string} label @param {Record<string, string>} titles by value @param {string} [value] */
export function dropdown(label, titles, value) {
  const options = Object.entries(titles).map(([key, title]) => make("option", { value: key }, title));
  const input = make("select", { "aria-label": label }, ...options);
  if (value) input.value = value;
  return { input, root: make("div", { className: "pv-select" }, make("span", { "aria-hidden": true }, label), input) };
}

/** A box that reports on Enter or when it is left. What is being typed is never overwritten. */
export class TextBox {
  /** @param {string} label @param {(text: string) => void} report */
  constructor(label, report) {
    const input = (this.input = make("input", { type: "text", "aria-label": label, autocomplete: "off" }));
    input.oninput = () => input.setAttribute("data-typing", "");
    input.onblur = input.onchange = () => {
      if (!input.hasAttribute("data-typing")) return;
      input.removeAttribute("data-typing");
      report(input.value);
    };
  }

  /** @param {string} text */
  show(text) {
    if (!this.input.hasAttribute("data-typing") && this.input.value !== text) this.input.value = text;
  }
}

/**
 * An update that keeps a row in `list` for each of its values. Rows are reused, so focus and typing survive.
 * @param {HTMLElement} list @param {(index: number) => Widget} makeRow
 */
export function keepRows(list, makeRow) {
  /** @type {Widget[]} */
  const rows = [];
  return (/** @type {unknown[]} */ values) => {
    const hadFocus = list.matches(":focus-within");
    for (const { root } of rows.splice(values.length)) root.remove();
    while (rows.length < values.length) {
      const row = makeRow(rows.length);
      rows.push(row);
      list.append(row.root);
    }
    rows.forEach((row, k) => row.update(values[k]));
    if (hadFocus && !list.matches(":focus-within")) [...list.querySelectorAll("button")].at(-1)?.focus();
  };
}

/**
 * Keys that nothing else has used, while `owner` is on the page. Keys in a box that is being typed in are its own.
 * @param {HTMLElement | Document} source @param {HTMLElement} owner @param {(event: KeyboardEvent) => void} act
 */
export function onKey(source, owner, act) {
  source.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("[data-typing], textarea");
    if (event instanceof KeyboardEvent && owner.isConnected && !event.defaultPrevented && !isTyping) act(event);
  });
}

/** As when the window moves to a projector, for as long as `owner` is on the page. @param {HTMLElement} owner @param {() => void} act */
export function onPixelRatioChange(owner, act) {
  const changed = () => {
    if (!owner.isConnected) return;
    act();
    onPixelRatioChange(owner, act);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}

/** The edit that chooses these settings. Null leaves one to the page again. @param {Record<string, unknown>} fields */
export const set = (fields) => ({ do: "set", fields });

/** @param {HTMLElement} element @param {string} label @param {keyof ICONS} icon */
export function setIcon(element, label, icon) {
  if (element.title === label) return;
  element.classList.add("pv-icon");
  element.title = element.ariaLabel = label;
  element.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
}

/** Leaves the page alone when nothing changes, which saves a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * The magnification at which pictures are drawn, so that they grow with the board's text. Their smallest text is 12
 * units high, and this makes it 13 px where the board's text is 14 px. @param {Element} element
 */
export function zoomOf(element) {
  return (parseFloat(getComputedStyle(element).fontSize) / 14) * (13 / 12);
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

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
