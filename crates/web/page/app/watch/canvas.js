// A canvas that is sharp on any screen, and has the page's colours.

/** @typedef {{ pen: CanvasRenderingContext2D, width: number, height: number, colour: (name: string) => string }} Surface */

/**
 * Clears it. A hidden canvas gives nothing.
 * @param {HTMLCanvasElement} canvas
 * @returns {Surface | undefined}
 */
export function surface(canvas) {
  const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
  if (!pen || width === 0) {
    return undefined;
  }
  [canvas.width, canvas.height] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  pen.scale(devicePixelRatio, devicePixelRatio);
  [pen.textAlign, pen.lineJoin] = ["center", "round"];
  const [style, known] = [getComputedStyle(canvas), new Map()];
  const colour = (/** @type {string} */ name) =>
    known.get(name) ?? known.set(name, style.getPropertyValue(`--${name}`)).get(name);
  return { pen, width, height, colour };
}

/**
 * Writes with the text's middle at that height.
 * @param {Surface} on
 * @param {string | number} text
 * @param {[number, number]} at
 * @param {{ size: number, colour: string, weight?: number }} style
 */
export function write({ pen, colour }, text, [x, y], style) {
  pen.font = `${style.weight ?? 400} ${style.size}px system-ui, sans-serif`;
  pen.fillStyle = colour(style.colour);
  pen.fillText(String(text), x, y + 0.35 * style.size);
}

/**
 * @param {Surface} on
 * @param {[number, number][]} points
 * @param {string} colour
 * @param {number} width
 */
export function line(on, points, colour, width) {
  on.pen.beginPath();
  points.forEach(([x, y]) => on.pen.lineTo(x, y));
  [on.pen.strokeStyle, on.pen.lineWidth] = [on.colour(colour), width];
  on.pen.stroke();
}
