/** A table. Rows past the leading ones wait behind a button, and a row may open the playground. */

import { button, make, setText } from "../dom.js";

export class TableView {
  #table = make("table");
  #more = button("", () => this.#unfold(!this.#isUnfolded));
  root = make("div", { className: "pv-table" }, this.#table, this.#more);
  /** @type {Table | undefined} */ #shown;
  /** @type {HTMLTableRowElement[]} */ #rows = [];
  #isUnfolded = false;

  /** @param {Send | null} send null where there is no server */
  constructor(send) {
    this.send = send;
  }

  /** @param {Table} table */
  show(table) {
    const opens = this.send && table.opens.length ? [make("th", {}, "Playground")] : [];
    const head = make("tr", {}, ...table.header.map((name) => make("th", {}, name)), ...opens);
    const focused = this.#rows.findIndex((row) => row.matches(":focus-within"));
    this.#shown = table;
    this.#rows = table.rows.map((_, k) => this.#row(table, k));
    this.#table.replaceChildren(make("thead", {}, head), make("tbody", {}, ...this.#rows));
    this.#unfold(this.#isUnfolded);
    this.#rows[focused]?.querySelector("button")?.focus();
  }

  /** @param {Table} table @param {number} k */
  #row({ header, rows, opens, unfinished, leading }, k) {
    const { send } = this;
    const fields = opens[k];
    // On a phone a row is a card, in which each cell needs its own label.
    const cells = rows[k].map((cell, column) => make("td", { "data-label": header[column] }, cell));
    if (send && opens.length) {
      const open = fields
        ? [button("Open", () => send({ do: "open", fields, title: rows[k].slice(0, 2).join(", ") }))]
        : [];
      cells.push(make("td", { className: "pv-open" }, ...open));
    }
    const row = make("tr", {}, ...cells);
    row.classList.toggle("pv-unfinished", unfinished.includes(k));
    row.classList.toggle("pv-first", leading !== null && k >= leading && rows[k][0] !== rows[k - 1][0]);
    return row;
  }

  /** @param {boolean} isUnfolded */
  #unfold(isUnfolded) {
    const folded = this.#rows.slice(this.#shown?.leading ?? Infinity);
    this.#isUnfolded = isUnfolded;
    for (const row of folded) row.hidden = !isUnfolded;
    this.#more.hidden = !folded.length;
    this.#more.ariaExpanded = String(isUnfolded);
    setText(this.#more, isUnfolded ? "Show fewer rows" : `Show ${folded.length} more: ${this.#shown?.rest}`);
  }
}
