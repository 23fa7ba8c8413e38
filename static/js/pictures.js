// Save a drawing as SVG or PNG.

import { element } from "./dom.js";

const SHARPNESS = 3; // about 300 dpi at the size on screen
const MAX_SIDE = 16000; // Browsers refuse larger canvases.

function save(blob, fileName) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `url` is that of an SVG with a width and a height, and with its own styles and fonts. */
export async function saveAsPng(url, fileName) {
  const image = element("img", { src: url });
  await image.decode();
  const scale = Math.min(SHARPNESS, MAX_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  save(await canvas.convertToBlob(), `${fileName}.png`);
}

/** `fileName` has no extension, and `format` is "svg" or "png". */
export async function savePicture(svg, fileName, format) {
  const blob = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (format === "svg") save(blob, `${fileName}.svg`);
  else await saveAsPng(URL.createObjectURL(blob), fileName);
}
