// The cost curves, and the small plot of a solver's population or temperature.

import { line, surface, write } from "./canvas.js";

/** @typedef {{ iteration: number, cost: number, best: number, temperature?: number }} Point */

const LABEL = { size: 11, colour: "quiet" };
const BINS = 30;

/**
 * The least of 10, 20, 30, 40, 60, 80, 100, 200 and so on that is no less.
 * @param {number} value
 */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return unit * ([1, 2, 3, 4, 6, 8].find((factor) => factor * unit >= value) ?? 10);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {{ points: Point[], restarts: number[] }[]} curves Those of solvers A and B.
 */
export function paintCurves(canvas, curves) {
  const on = surface(canvas);
  if (!on) {
    return;
  }
  const all = curves.flatMap(({ points }) => points);
  const last = roundUp(Math.max(0, ...all.map((point) => point.iteration)));
  const highest = roundUp(Math.max(0, ...all.map((point) => point.cost)));
  const [left, right, top, bottom] = [30, on.width - 22, 8, on.height - 46];
  const x = (/** @type {number} */ iteration) => left + ((right - left) * iteration) / last;
  const y = (/** @type {number} */ cost) => bottom - ((bottom - top) * cost) / highest;
  for (const share of [0, 0.5, 1]) {
    line(
      on,
      [
        [left, y(share * highest)],
        [right, y(share * highest)],
      ],
      "line",
      1,
    );
    write(on, share * highest, [left / 2 - 2, y(share * highest)], LABEL);
    write(on, (share * last).toLocaleString("en"), [x(share * last), bottom + 23], LABEL);
  }
  write(on, "Iterations", [x(last / 2), bottom + 38], LABEL);
  curves.forEach(({ points, restarts }, index) => {
    const [colour, base, end] = [["accent", "second"][index], bottom + 3 + 6 * index, points.at(-1)];
    on.pen.globalAlpha = 0.35;
    line(
      on,
      points.map((point) => [x(point.iteration), y(point.cost)]),
      colour,
      1,
    );
    on.pen.globalAlpha = 1;
    line(
      on,
      points.map((point) => [x(point.iteration), y(point.best)]),
      colour,
      2,
    );
    // Of the restarts that fall on one tenth of a pixel, one is drawn.
    for (const at of new Set(restarts.map((iteration) => Math.round(10 * x(iteration)) / 10))) {
      line(
        on,
        [
          [at, base],
          [at, base + 5],
        ],
        colour,
        0.75,
      );
    }
    if (end) {
      write(on, "AB"[index], [x(end.iteration) + 7 + 9 * index, y(end.best) - 5], {
        size: 12,
        colour,
        weight: 600,
      });
    }
  });
}

/**
 * A histogram.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} values
 * @param {[number, number]} range
 */
export function paintPopulation(canvas, values, [least, most]) {
  const on = surface(canvas);
  if (!on) {
    return;
  }
  const bins = values.every(Number.isInteger) ? Math.min(most - least + 1, 4 * BINS) : BINS;
  const counts = Array(bins).fill(0);
  values.forEach((value) => counts[Math.round(((bins - 1) * (value - least)) / (most - least || 1))]++);
  const [width, scale] = [on.width / bins, on.height / Math.max(...counts)];
  on.pen.fillStyle = on.colour("own");
  counts.forEach((count, bin) =>
    on.pen.fillRect(bin * width, on.height, 0.85 * width, -Math.ceil(count * scale)),
  );
  line(
    on,
    [
      [0, on.height],
      [on.width, on.height],
    ],
    "rule",
    2,
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Point[]} points
 */
export function paintTemperature(canvas, points) {
  const on = surface(canvas);
  if (!on) {
    return;
  }
  const hottest = Math.max(1e-9, ...points.map((point) => point.temperature ?? 0));
  const last = roundUp(points.at(-1)?.iteration ?? 0);
  /** @type {(point: Point) => [number, number]} */
  const place = ({ iteration, temperature = 0 }) => [
    (on.width * iteration) / last,
    on.height - 1 - ((on.height - 3) * temperature) / hottest,
  ];
  line(
    on,
    [
      [0, on.height],
      [on.width, on.height],
    ],
    "rule",
    2,
  );
  line(on, points.map(place), "own", 2);
}
