/** Draws a mark of images, with sharp pixels. */

/** @param {CanvasRenderingContext2D} ctx @param {Mark} mark @param {Float32Array} corners two an image */
export function paintImages(ctx, { rasters, palette, opacity }, corners) {
  if (!rasters?.bytes.length) return;
  const [count, rows, columns] = rasters.shape;
  const colours = palette.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255));
  const stack = new ImageData(columns, count * rows); // all the images, one below another
  rasters.bytes.forEach((place, k) => stack.data.set(colours[place], 4 * k));
  const source = new OffscreenCanvas(stack.width, stack.height);
  source.getContext("2d")?.putImageData(stack, 0, 0);
  ctx.save();
  ctx.globalAlpha = opacity;
  ctx.imageSmoothingEnabled = false;
  for (let k = 0; k < count; k++) {
    const [left, top, right, bottom] = corners.subarray(4 * k, 4 * k + 4).map(Math.round);
    ctx.drawImage(source, 0, k * rows, columns, rows, left, top, right - left, bottom - top);
  }
  ctx.restore();
}
