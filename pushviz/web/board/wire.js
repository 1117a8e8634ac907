/** Undoes figures/render/wire.py. */

/** @param {string} text */
export function bytesOf(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** Replaces every packed array in `value` by a Float32Array, or by its bytes and shape, in place. @param {any} value @returns {any} */
export function unpack(value) {
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (typeof value.float32 === "string") return new Float32Array(bytesOf(value.float32).buffer);
  if (typeof value.uint8 === "string") return { bytes: bytesOf(value.uint8), shape: value.shape };
  for (const key of Object.keys(value)) value[key] = unpack(value[key]);
  return value;
}
