// A solver's cells, with its shares for each digit if it keeps any. The engine's lines lie over them.

import { surface, write } from "./canvas.js";

/** @import { Position } from "../../ninefold/ninefold.js" */
/** @import { Surface } from "./canvas.js" */
/** @typedef {{ digits: number[], clashing: number[], shares?: number[][], zone: number[] }} Scene */

/** A cell shows one digit alone from this share on. */
const SETTLED = 0.97;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Position} puzzle
 * @param {Scene} scene
 */
export function paintGrid(canvas, { box, givens }, { digits, clashing, shares, zone }) {
  const on = surface(canvas);
  if (!on) {
    return;
  }
  const side = box[0] * box[1];
  const size = on.width / side;
  givens.forEach((given, index) => {
    const [x, y] = [(index % side) * size, Math.floor(index / side) * size];
    const own = given ? undefined : shares?.[index];
    const isOpen = own !== undefined && own.filter((share) => share > 1 - SETTLED).length > 1;
    const isClashing = !given && !isOpen && clashing.includes(index);
    on.pen.fillStyle = on.colour(zone.includes(index) ? "house" : isClashing ? "bad-wash" : "paper");
    on.pen.fillRect(x, y, size, size);
    if (isOpen) {
      paintShares(on, own, [x, y], size);
    } else if (given || digits[index]) {
      const style = {
        size: 0.56 * size,
        colour: given ? "ink" : isClashing ? "bad" : "own",
        weight: given ? 600 : 400,
      };
      write(on, given || digits[index], [x + size / 2, y + size / 2], style);
    }
  });
}

/**
 * Each digit has the place of its pencil mark, and a disc whose area is its share.
 * @param {Surface} on
 * @param {number[]} shares
 * @param {[number, number]} corner
 * @param {number} size
 */
function paintShares({ pen, colour }, shares, [x, y], size) {
  const columns = Math.ceil(Math.sqrt(shares.length));
  const pitch = size / (columns + 0.5);
  pen.beginPath();
  shares.forEach((share, index) => {
    const [across, down] = [index % columns, Math.floor(index / columns)].map(
      (place) => (place + 0.75) * pitch,
    );
    pen.moveTo(x + across, y + down);
    pen.arc(x + across, y + down, 0.62 * pitch * Math.sqrt(share), 0, 2 * Math.PI);
  });
  pen.fillStyle = colour("own");
  pen.fill();
}
