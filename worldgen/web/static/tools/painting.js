// Paints a picture that comes as pixels and marks. `render/marks.py` describes them, and `render/image.py` paints them for files.

/**
 * @typedef {[number, number]} Pixel
 * @typedef {[number, number, number, number]} Box
 * @typedef {{ type: "Text", at: Pixel, text: string, font: { size_px: number, bold: boolean }, anchor: "lm" | "mm" | "rm",
 *   width_px: number, halo_px: number, halo: number[] }} Text
 * @typedef {{ type: "Fill", box: Box } | { type: "Plate", box: Box, radius_px: number, opacity: number }
 *   | { type: "Dot", at: Pixel, radius_px: number } | { type: "Line", points: Pixel[], width_px: number }
 *   | { type: "Polygon", points: Pixel[] }} Shape
 * @typedef {{ type: "Inset", picture: Picture, corner: Pixel, size: Pixel }} Inset
 * @typedef {{ width: number, height: number, background: number[] | null, png: string | null,
 *   marks: (Inset | (Text | Shape) & { colour: number[] })[] }} Picture
 */

const FAMILY = "worldgen pictures";
const MIDDLE_ABOVE_BASELINE = 0.346; // In ems, halfway between the font's ascent and its descent.
const ALIGNMENTS = /** @type {const} */ ({ lm: "left", mm: "center", rm: "right" });

// A browser fetches a font only once it is asked to load it.
const faces = Object.entries({ normal: "DejaVuSans", bold: "DejaVuSans-Bold" })
  .map(([weight, name]) => new FontFace(FAMILY, `url("${new URL(`../fonts/${name}.ttf`, import.meta.url)}")`, { weight }));
for (const face of faces) document.fonts.add(face);

/** @type {(colour: number[], opacity?: number) => string} */
const css = (colour, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;

/** @type {(pen: CanvasRenderingContext2D, mark: Text) => void} */
function paintText(pen, { at: [x, y], text, font, anchor, width_px: width, halo_px: haloWidth, halo }) {
  const baseline = y + Math.round(font.size_px * MIDDLE_ABOVE_BASELINE);
  pen.font = `${font.bold ? "bold" : "normal"} ${font.size_px}px "${FAMILY}"`;
  pen.textAlign = ALIGNMENTS[anchor];
  pen.strokeStyle = css(halo);
  pen.lineWidth = 2 * haloWidth;
  if (haloWidth) pen.strokeText(text, x, baseline, width);
  pen.fillText(text, x, baseline, width);
}

/** @type {(pen: CanvasRenderingContext2D, mark: Shape) => void} */
function paintShape(pen, mark) {
  pen.beginPath();
  if ("box" in mark) {
    const [left, top, right, bottom] = mark.box;
    pen.roundRect(left, top, right - left, bottom - top, mark.type === "Plate" ? mark.radius_px : 0);
  } else if (mark.type === "Dot") pen.arc(...mark.at, mark.radius_px, 0, 2 * Math.PI);
  else for (const point of mark.points) pen.lineTo(...point);
  if (mark.type !== "Line") return pen.fill();
  pen.lineWidth = mark.width_px;
  pen.stroke();
}

/** @type {(picture: Picture) => Promise<HTMLCanvasElement>} */
export async function painted({ width, height, background, png, marks }) {
  await Promise.all(faces.map((face) => face.load()));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.lineJoin = "round";
  pen.imageSmoothingQuality = "high";
  if (background) {
    pen.fillStyle = css(background);
    pen.fillRect(0, 0, width, height);
  }
  if (png) {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    pen.drawImage(image, 0, 0);
  }
  for (const mark of marks) {
    if (mark.type === "Inset") {
      pen.drawImage(await painted(mark.picture), ...mark.corner, ...mark.size);
      continue;
    }
    pen.fillStyle = pen.strokeStyle = css(mark.colour, mark.type === "Plate" ? mark.opacity : 1);
    if (mark.type === "Text") paintText(pen, mark);
    else paintShape(pen, mark);
  }
  return canvas;
}
