/** The widgets of the Share panel. */

import { button, dropdown, keepRows, make, removeButton, setEnabled, setIcon, setText, TextBox } from "../dom.js";

const BACKGROUNDS = { light: "Light", dark: "Dark" };
const SIZES = {
  1920: "Slide, 1920 × 1080",
  3840: "Slide, 3840 × 2160",
  column: "Paper column, 3.25 in",
  text: "Paper text, 5.5 in",
};

/** @type {WidgetFactory} */
export function link({ label }, context) {
  const input = make("input", { type: "text", readOnly: true, "aria-label": label, onfocus: () => input.select() });
  const copy = button("Copy link", () => context.whenSettled(() => copyText(input.value, input, context)));
  copy.className = "pv-primary";
  return { root: make("div", { className: "pv-link" }, input, copy), update: (value) => (input.value = value) };
}

/** @type {WidgetFactory} */
export function code({ label }, context) {
  const text = make("pre", { tabIndex: 0, role: "group", "aria-label": label }); // so that the keyboard can scroll it
  const copy = button("Copy", () => context.whenSettled(() => copyText(text.textContent, text, context)));
  const root = make("details", { className: "pv-code" }, make("summary", {}, label), text, copy);
  return { root, update: (value) => setText(text, value) };
}

/**
 * Loads a scenario file, or a lesson with any scenario files that its views name. Its value is the largest size in bytes.
 * @type {WidgetFactory}
 */
export function file({ label, value: largest }, { send, say }) {
  const accept = ".json,.md,.markdown,application/json,text/markdown";
  const input = make("input", { type: "file", accept, multiple: true, hidden: true, "aria-label": label });
  input.onchange = async () => {
    const files = [...(input.files ?? [])];
    const lessons = files.filter(({ name }) => /\.(md|markdown)$/i.test(name));
    const [main, ...more] = lessons.length ? lessons : files;
    input.value = "";
    if (more.length) return say("Choose one scenario file, or one lesson with the scenario files that it names.", true);
    if (files.reduce((sum, { size }) => sum + size, 0) > largest)
      return say(`A scenario file may be at most ${largest / 1e6} MB.`, true);
    try {
      const contents = await Promise.all(files.map(async (each) => [each.name, await inBase64(each)]));
      const { [main?.name]: content, ...beside } = Object.fromEntries(contents);
      if (main) send({ do: "load", name: main.name, content, beside });
    } catch {
      say("The browser could not read that file.", true);
    }
  };
  return {
    root: make(
      "span",
      {},
      button(label, () => input.click()),
      input,
    ),
    update() {},
  };
}

/** The user's own targets, samples and lessons. Each can be opened or removed. @type {WidgetFactory} */
export function ownWork({ label }, { send }) {
  const list = make("div", { className: "pv-group" });
  const update = keepRows(list, () => {
    let key = "";
    const use = button("", () => use.ariaPressed === "true" || send({ do: "reuse", key }));
    const remove = removeButton("Remove", () => send({ do: "remove", key }));
    return {
      root: make("span", { className: "pv-item" }, use, remove),
      update(item) {
        key = item.key;
        setText(use, item.label);
        use.ariaPressed = String(item.is_in_use);
        setIcon(remove, `Remove ${item.label}`, "close");
      },
    };
  });
  return { root: make("fieldset", { className: "pv-work" }, make("legend", {}, label), list), update };
}

/** @type {WidgetFactory} */
export function pins(_, { send }) {
  const root = make("ol", { className: "pv-pins" });
  /** @param {number} index @returns {Widget} */
  const row = (index) => {
    const about = make("small");
    const box = new TextBox(`Title of slide ${index + 1}`, (caption) => send({ do: "title_pin", index, caption }));
    Object.assign(box.input, { placeholder: "Title for this view", maxLength: 300 });
    const pairBox = new TextBox(`Title of the pair ${index} and ${index + 1}`, (caption) =>
      send({ do: "title_pin", index, caption, of_pair: true }),
    );
    Object.assign(pairBox.input, { placeholder: "Title over both halves", maxLength: 300 });
    /** @param {number | null} to */
    const moveTo = (to) => () => send({ do: "move_pin", index, to });
    const up = button(`Move slide ${index + 1} up`, moveTo(index - 1), "up");
    const down = button(`Move slide ${index + 1} down`, moveTo(index + 1), "down");
    const remove = removeButton(`Remove slide ${index + 1}`, moveTo(null));
    const beside = button(
      `Put slide ${index + 1} beside the one before it`,
      () => send({ do: "pair_pin", index, beside: beside.ariaPressed !== "true" }),
      "beside",
    );
    return {
      root: make("li", {}, about, box.input, beside, up, down, remove, pairBox.input),
      update(pin) {
        setText(about, `${index + 1}. ${pin.about}${pin.beside ? `, beside ${index}` : ""}`);
        beside.ariaPressed = String(pin.beside);
        setEnabled(beside, index > 0);
        box.show(pin.caption);
        pairBox.show(pin.pair_title);
        pairBox.input.hidden = !pin.beside;
        setEnabled(up, index > 0);
        setEnabled(down, index < root.children.length - 1);
      },
    };
  };
  return { root, update: keepRows(root, row) };
}

/** @type {WidgetFactory} */
export function figureFiles({ options, value }, { send, figures, fileStyle }) {
  const figure = dropdown("Figure", Object.fromEntries(options.map((option) => [option.value, option.label])));
  const background = lasting(fileStyle, "Background", { ...BACKGROUNDS, transparent: "Transparent" }, figures().theme);
  const size = lasting(fileStyle, "Size", SIZES);
  const { parts, buttons } = formatButtons(value, (format) => {
    const style = { background: background.input.value, width: Number(size.input.value) || size.input.value };
    send({ do: "export", what: "figure", figure: figure.input.value, format, ...style });
  });
  const update = () => {
    const traits = [figure.input.value, figures().kindOf(figure.input.value)];
    buttons.forEach(
      (element, k) => (element.hidden = value[k].only.length && !traits.some((it) => value[k].only.includes(it))),
    );
  };
  figure.input.onchange = update;
  return { root: make("div", { className: "pv-form" }, figure.root, background.root, size.root, ...parts), update };
}

/** Its options are the decks that can be made, the likeliest first. @type {WidgetFactory} */
export function deckFiles({ options, value }, { send, figures, fileStyle }) {
  const slides = dropdown("Slides", Object.fromEntries(options.map((option) => [option.value, option.label])));
  const background = lasting(fileStyle, "Background", BACKGROUNDS, figures().theme);
  const { parts } = formatButtons(value, (format) =>
    send({ do: "export", what: "deck", slides: slides.input.value, format, background: background.input.value }),
  );
  return { root: make("div", { className: "pv-form" }, slides.root, background.root, ...parts), update() {} };
}

/**
 * A dropdown whose choice survives when its widget is made again, as it is by the first pin or by closing the panel.
 * @param {Record<string, string>} memory @param {string} label @param {Record<string, string>} titles @param {string} [usual]
 */
function lasting(memory, label, titles, usual) {
  const key = Object.keys(titles).join();
  const made = dropdown(label, titles, memory[key] ?? usual);
  made.input.addEventListener("change", () => (memory[key] = made.input.value));
  return made;
}

/** A button for each format, and the reasons why some cannot be made. @param {Format[]} formats @param {(format: string) => void} request */
function formatButtons(formats, request) {
  const buttons = formats.map(({ name, label, missing }) =>
    setEnabled(
      button(label, () => request(name)),
      !missing,
    ),
  );
  const reasons = [...new Set(formats.map(({ missing }) => missing).filter(Boolean))];
  const notes = reasons.map((reason) => make("p", { className: "pv-note" }, reason));
  return { buttons, parts: [make("div", { className: "pv-group" }, ...buttons), ...notes] };
}

/** @param {File} chosen @returns {Promise<string>} */
function inBase64(chosen) {
  return new Promise((resolve, onerror) => {
    const reader = Object.assign(new FileReader(), { onerror });
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(chosen);
  });
}

/** On plain HTTP browsers keep the clipboard from pages. @param {string} text @param {HTMLElement} shown @param {Context} context */
async function copyText(text, shown, { say }) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.");
  } catch {
    if (shown instanceof HTMLInputElement) shown.select();
    else getSelection()?.selectAllChildren(shown);
    say("The text is selected. Copy it with Ctrl+C, or ⌘C on a Mac.");
  }
}
