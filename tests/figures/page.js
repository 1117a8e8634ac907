/** Draws one picture, and measures where its words went. */

import { Frame, NARROW, rectangles, stackedHeight } from "./draw/layout.js";
import { paintFlow, paintMap } from "./draw/overlay.js";
import { ChartView } from "./draw/chart.js";
import { paintScene } from "./draw/scene.js";
import { TableView } from "./draw/table.js";
import { unpack } from "./board/wire.js";

const main = document.querySelector("main");
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
let shown;

window.sent = [];
window.show = async (picture, theme, zoom) => {
  shown = { picture: unpack(picture), theme, zoom };
  main.style.fontSize = `${((14 * 12) / 13) * zoom}px`;
  main.style.colorScheme = theme.name;
  for (const [name, colour] of Object.entries(theme)) main.style.setProperty(`--pv-${name}`, colour);
  if (picture.kind === "scene") return main.replaceChildren(paint(shown));
  const body = picture.kind === "chart" ? new ChartView(picture, theme) : new TableView((edit) => window.sent.push(edit));
  main.replaceChildren(body.root);
  body.show(picture, theme);
  await nextFrame();
};

window.showPlotly = async ({ data, layout }) => {
  shown = { picture: {}, zoom: 1 };
  main.replaceChildren(document.createElement("div"));
  await Plotly.newPlot(main.firstChild, data, layout, { staticPlot: true });
};

function paint({ picture: scene, theme, zoom }, prepare = () => {}) {
  const width = innerWidth / zoom;
  const height = width < NARROW ? Math.ceil(stackedHeight(scene, width)) : innerHeight / zoom;
  const canvas = Object.assign(document.createElement("canvas"), { width: width * zoom, height: height * zoom });
  const ctx = canvas.getContext("2d", { willReadFrequently: true });
  ctx.scale(zoom, zoom);
  const frames = rectangles(scene, width, height).map(
    (box, k) => new Frame(scene.planes[k], scene.planes[k].window, box),
  );
  prepare(ctx, frames);
  const { map } = scene;
  const isCrossing = map?.t > 0 && !frames[0].mark("atoms");
  paintScene(ctx, scene, frames, width, theme, isCrossing, map?.t ?? 0);
  if (isCrossing) paintFlow(ctx, frames[0], frames.at(-1), map.t, theme);
  else if (map) paintMap(ctx, frames, map, map.probe, map.selected, theme);
  return canvas;
}

/** Every line of text with its box, its size and the share of that box that lies on data; and the picture's size. */
window.measure = () => {
  const labels = shown.picture.kind === "scene" ? canvasLabels() : pageLabels();
  return { labels, width: innerWidth, height: main.getBoundingClientRect().height };
};

/** The scene is drawn again without its words, and whatever is then under a word is data. */
function canvasLabels() {
  const labels = [];
  const canvas = paint(shown, (ctx, frames) => {
    ctx.strokeText = () => {};
    ctx.fillText = (text, x, y) => {
      const ink = ctx.measureText(text);
      const corners = [
        { x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent },
        { x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent },
      ].map((corner) => ctx.getTransform().transformPoint(corner));
      const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
      const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
      const isInPlane = frames.some((frame) => frame.holds([x, y]));
      if (text) labels.push({ text, box, isInPlane, size: parseFloat(ctx.font) * shown.zoom });
    };
  });
  const GRID_OPACITY = 80; // of 255; where two grid lines cross
  return labels.map((label) => {
    const [left, top, right, bottom] = label.box;
    const { data } = canvas.getContext("2d").getImageData(left, top, Math.ceil(right - left), Math.ceil(bottom - top));
    const inked = data.filter((value, k) => k % 4 === 3 && value > GRID_OPACITY).length;
    return { ...label, onData: inked / (data.length / 4) };
  });
}

/** A chart's data stay inside its axes, so a word covers data if it reaches in there. */
function pageLabels() {
  const axes = main.querySelector(".pv-plot-frame")?.getBoundingClientRect();
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  const labels = [];
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    if (!node.data.trim()) continue;
    range.setStart(node, 0);
    range.setEnd(node, node.data.trimEnd().length);
    const magnified = node.parentElement.ownerSVGElement?.getScreenCTM().a ?? 1;
    const size = parseFloat(getComputedStyle(node.parentElement).fontSize) * magnified;
    for (const { left, top, right, bottom } of range.getClientRects()) {
      const TICK = 3 * shown.zoom;
      const isInside =
        axes && right > axes.left + TICK && left < axes.right && bottom > axes.top && top < axes.bottom - TICK;
      labels.push({
        text: node.data,
        box: [left, top, right, bottom],
        size,
        isInPlane: false,
        onData: isInside ? 1 : 0,
      });
    }
  }
  return labels;
}
