/**
 * What this browser stores. The parts of a scenario that are too large for the address bar stay for a month, under
 * their digests. The user's own work stays until they remove it.
 */

const KEPT_MS = 30 * 24 * 3600 * 1000;
const DATABASES = { parts: "pushviz", work: "pushviz-work" };

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Record<string, Promise<IDBDatabase>>} */
const opened = {};

/** @param {keyof DATABASES} name */
async function open(name) {
  if (!opened[name]) {
    const opening = indexedDB.open(DATABASES[name]);
    opening.onupgradeneeded = () => opening.result.createObjectStore(name).createIndex("time", "time");
    opened[name] = outcome(opening);
  }
  return (await opened[name]).transaction(name, "readwrite").objectStore(name);
}

/** Also deletes the parts that have not been used for a month. @param {Record<string, string>} overflow */
export async function save(overflow) {
  const store = await open("parts");
  const time = Date.now();
  for (const [digest, text] of Object.entries(overflow)) store.put({ text, time }, digest);
  const old = await outcome(store.index("time").getAllKeys(IDBKeyRange.upperBound(time - KEPT_MS)));
  for (const digest of old) store.delete(digest);
}

/** Returns those of the parts that are here. @param {string[]} digests @returns {Promise<Record<string, string>>} */
export async function load(digests) {
  const store = await open("parts");
  const found = await Promise.all(digests.map((digest) => outcome(store.get(digest))));
  return Object.fromEntries(digests.flatMap((digest, k) => (found[k] ? [[digest, found[k].text]] : [])));
}

/** Makes the whole change, or none of it. @param {WorkPatch} patch */
export async function saveWork({ added, removed }) {
  const store = await open("work");
  const now = Date.now();
  for (const key of removed) store.delete(key);
  Object.entries(added).forEach(([key, text], place) => store.put({ key, text, time: [now, place] }, key));
  await new Promise((oncomplete, onabort) => Object.assign(store.transaction, { oncomplete, onabort }));
}

/** Returns the most recent item first. @returns {Promise<Record<string, string>>} */
export async function loadWork() {
  const found = await outcome((await open("work")).index("time").getAll());
  return Object.fromEntries(found.reverse().map(({ key, text }) => [key, text]));
}
