/** Streamlit as a host (ui/host.py). One board outlives every page change and every rerun of the script. */

import { AddressBar } from "./address.js";
import { mount } from "../../board/board.js";
import { make } from "../../dom.js";
import { Connection } from "./connection.js";
import {
  hasDarkTheme,
  onBackOrForward,
  onPageDrawn,
  onReconnected,
  publicAddress,
  showPageInAddress,
  Uploads,
} from "./internals.js";
import { SavedWork } from "./work.js";

await dropCredentials();
const app = new URL("../../../../", import.meta.url); // this file is served at pushviz/web/hosts/streamlit/
/** @param {string} path */
const served = (path) => new URL(`pushviz/${path}`, app);
const bar = new AddressBar(app);
const styled = new Promise((onload) =>
  document.head.append(make("link", { rel: "stylesheet", href: served("web/css/board.css"), onload })),
);
/** @type {ReturnType<typeof mount> | undefined} */
let board;
const work = new SavedWork(() => board?.refresh());
const [kept] = await Promise.all([bar.read(), work.refresh()]);
const connection = new Connection(served("live"), kept, work);
await styled;

const element = make("div");
let isDark = false;
let isFirstReply = true;
let submittedId = "";
const uploads = new Uploads();
/** The name of the file that the page's form is showing. @type {string | null} */
let uploadInUse = null;
/** The page and section in the address bar; empty while the board is catching up with the browser. */
let place = "";

/** @type {Host} */
const host = {
  async send(request, warn) {
    const sync = (await work.refresh()) ? [{ do: "sync", work: work.texts }] : [];
    const reply = await connection.send({ ...request, edits: [...sync, ...request.edits] }, warn);
    if (isFirstReply && reply.notices.some((notice) => notice.is_error)) bar.preserve(connection.kept);
    if (reply.work) reply.notices.push(...(await work.write(reply.work)));
    isFirstReply = false;
    return reply;
  },
  isDark: () => isDark,
  isLive: true,
  ownsPage: true,
  address: publicAddress(app),
  plotly: served("plotly.min.js").href,
  onSettled({ screen }) {
    const before = place;
    place = `${screen.page}#${screen.place}`;
    const isNewPage = screen.page !== bar.page;
    if (before === place || !(before || isNewPage)) return bar.replace(connection.kept);
    if (before) bar.push(connection.kept);
    else bar.redirect(connection.kept);
    if (isNewPage) showPageInAddress();
  },
};

/**
 * A page opened as `user:password@host` may not change its address to one without them, and passes them on to every
 * relative link. So it is opened again without them. The browser remembers them for the server.
 */
async function dropCredentials() {
  const opened = new URL(document.URL);
  if (!opened.username && !opened.password) return;
  location.replace(Object.assign(opened, { username: "", password: "" }));
  await new Promise(() => {}); // nothing else starts on the page that is being left
}

/** The browser has gone to another address. @param {Edit} edit */
function follow(edit) {
  place = "";
  board?.send(edit);
}

// Back and Forward move between screens, and the user's choices stay as they are.
onBackOrForward((state) => {
  if (state?.isUnread) location.reload();
  else follow({ do: "return", page: bar.page, query: location.search.slice(1) });
});

// The server may be a new one, which has neither the visitor's undo history nor their file.
onReconnected(() => {
  board?.refresh();
  if (uploadInUse) uploads.repeat(uploadInUse);
});

/** The loader in ui/host.py calls this function. */
export const render = onPageDrawn(element, ({ submitted, upload }) => {
  uploadInUse = upload;
  isDark = hasDarkTheme(element);
  board ??= mount(element, host);
  if (bar.page !== connection.kept.page) {
    bar.replace({ ...connection.kept, page: bar.page });
    follow({ do: "visit", page: bar.page });
  }
  if (submitted && submitted.id !== submittedId) {
    submittedId = submitted.id;
    board.send(submitted.edit);
    element.scrollIntoView({ block: "nearest" });
  }
  board.refresh();
});
