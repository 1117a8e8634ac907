/** All the JavaScript that relies on behaviour that Streamlit does not promise to keep. See also ui/internals.py. */

const UPLOADER = "[data-testid=stFileUploader]";

/** @typedef {{ submitted: { id: string, edit: Edit } | null, upload: string | null }} PageData what ui/host.py hands to the board */

/**
 * Makes the function that Streamlit calls to draw the component. It keeps one element alive through all pages, and
 * calls `act` once that element is in place.
 *
 * Streamlit draws the component again after a change of page or of theme, though its data may be the same. After a click
 * in its navigation it has by then put the new page's path in the address, and has dropped the query.
 * @param {HTMLElement} element @param {(data: PageData) => void} act
 */
export function onPageDrawn(element, act) {
  return (/** @type {{ data: PageData, parentElement: HTMLElement }} */ { data, parentElement }) => {
    if (!parentElement.isConnected) return; // The visitor has already left that page.
    if (element.parentElement !== parentElement) parentElement.append(element);
    act(data);
  };
}

/** Streamlit's navigation reads the address only after Back or Forward, so this imitates the event that they send. */
export function showPageInAddress() {
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Community Cloud shows the app in a frame, and the address bar follows only this message. The query can hold the
 * user's data, so a page of another origin, for which `frameElement` is null, is not told.
 */
export function showQueryInOuterAddress() {
  if (frameElement)
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, "/");
}

/** Returns the address for links to the app. On Community Cloud it is that of the page around the frame. @param {URL} app */
export function publicAddress(app) {
  return frameElement ? app.href.replace(/\/~\/\+\/$/, "/") : app.href;
}

/** Calls `act` with the entry's state after a real Back or Forward, and not after the imitation. @param {(state: any) => void} act */
export function onBackOrForward(act) {
  addEventListener("popstate", ({ isTrusted, state }) => isTrusted && act(state));
}

/** Calls `act` when Streamlit has its connection back. It does not run the page again by itself. @param {() => void} act */
export function onReconnected(act) {
  const state = "data-test-connection-state";
  const changed = () => document.querySelector(`[${state}=CONNECTED]`) && act();
  new MutationObserver(changed).observe(document.body, { subtree: true, attributeFilter: [state] });
}

/**
 * The files that the visitor gave to Streamlit's uploader. A session loses its file when the server restarts or the
 * computer sleeps, although the uploader goes on showing it.
 */
export class Uploads {
  /** By name. @type {Map<string, File>} */
  #files = new Map();

  constructor() {
    /** @param {Event} event */
    const note = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const [file] = (event instanceof DragEvent ? event.dataTransfer?.files : input.files) ?? [];
      if (file && input.closest(UPLOADER)) this.#files.set(file.name, file);
    };
    for (const type of ["change", "drop"]) addEventListener(type, note, { capture: true });
  }

  /** Hands a file to the page's uploader once more, as if the visitor had chosen it. @param {string} name */
  repeat(name) {
    const [file, input] = [this.#files.get(name), document.querySelector(`${UPLOADER} input[type=file]`)];
    if (!file || !(input instanceof HTMLInputElement)) return;
    const chosen = new DataTransfer();
    chosen.items.add(file);
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

/** Streamlit passes on the background of .streamlit/config.toml as it is written there: #rrggbb. @param {HTMLElement} element */
export function hasDarkTheme(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  return parseInt(background.slice(1, 3), 16) < 128;
}
