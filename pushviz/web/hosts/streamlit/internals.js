/** All the JavaScript that relies on behaviour that Streamlit does not promise to keep. See also ui/internals.py. */

/** @typedef {{ submitted: { id: string, edit: Edit } | null }} PageData what ui/host.py hands to the board */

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

/** Calls `act` with the entry's state after a real Back or Forward, and not after the imitation. @param {(state: any) => void} act */
export function onBackOrForward(act) {
  addEventListener("popstate", ({ isTrusted, state }) => isTrusted && act(state));
}

/** Streamlit passes on the background of .streamlit/config.toml as it is written there: #rrggbb. @param {HTMLElement} element */
export function hasDarkTheme(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  return parseInt(background.slice(1, 3), 16) < 128;
}
