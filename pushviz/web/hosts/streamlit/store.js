/** The parts of a scenario that are too large for the address bar. They stay in this browser, under their digests. */

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let database;

async function parts() {
  if (!database) {
    const opening = indexedDB.open("pushviz");
    opening.onupgradeneeded = () => opening.result.createObjectStore("parts").createIndex("time", "time");
    database = outcome(opening);
  }
  return (await database).transaction("parts", "readwrite").objectStore("parts");
}

/** Also lets go of what has not been used for a month. @param {Record<string, string>} overflow */
export async function save(overflow) {
  const store = await parts();
  const time = Date.now();
  for (const [digest, text] of Object.entries(overflow)) store.put({ text, time }, digest);
  const old = await outcome(store.index("time").getAllKeys(IDBKeyRange.upperBound(time - KEPT_MS)));
  for (const digest of old) store.delete(digest);
}

/** Those that are here. @param {string[]} digests @returns {Promise<Record<string, string>>} */
export async function load(digests) {
  const store = await parts();
  const found = await Promise.all(digests.map((digest) => outcome(store.get(digest))));
  return Object.fromEntries(digests.flatMap((digest, k) => (found[k] ? [[digest, found[k].text]] : [])));
}
