/** Reads what export/recording/packs.py stored, loading each script when a part of it is first needed. */

import { make } from "../../dom.js";

export class Packs {
  /** @type {Map<string, Promise<any[]>>} */
  #loaded = new Map();

  /** @param {{ first: number, path?: string, parts?: unknown[] }[]} index a deck holds its parts, and a site their paths */
  constructor(index) {
    this.index = index;
  }

  /** The part that `value` stands for, or else `value` itself. Its own parts stay as they are. @param {any} value */
  async part(value) {
    const pack = typeof value?.$ === "number" && this.index.findLast(({ first }) => first <= value.$);
    return pack ? (pack.parts ?? (await this.#load(pack.path ?? "")))[value.$ - pack.first] : value;
  }

  /** A fresh copy, with every part in place. @param {any} value @returns {Promise<any>} */
  async whole(value) {
    const part = await this.part(value);
    if (part === null || typeof part !== "object") return part;
    const inner = await Promise.all(
      Object.values(part).map((child) => (typeof child === "object" ? this.whole(child) : child)),
    );
    return Array.isArray(part) ? inner : Object.fromEntries(Object.keys(part).map((name, k) => [name, inner[k]]));
  }

  /** @param {string} path */
  #load(path) {
    const parts =
      this.#loaded.get(path) ??
      new Promise((resolve, reject) => {
        const script = Object.assign(make("script", { src: path }), { parts: [] });
        script.onload = () => resolve(script.parts);
        script.onerror = () => {
          this.#loaded.delete(path);
          reject(new Error(`${path} did not load.`));
        };
        document.head.append(script);
      });
    this.#loaded.set(path, parts);
    return parts;
  }
}
