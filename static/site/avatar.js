/** A little creature for each name. It is worked out from the name, so nothing is stored. */

import { svgElement } from "./dom.js";

const INK = "#221d3b";
const FURS = ["#ff8a7a", "#ffb648", "#ffdf5e", "#8fdc6e", "#4fd6c0", "#6fb9ff", "#b79bff", "#ff9ad5"];
const HEAD = "M24 12c11 0 19 7 19 17 0 11-8 16-19 16S5 40 5 29c0-10 8-17 19-17z";
const EARS = [
  "M7 24 7 4l15 10zM41 24V4L26 14z",
  `${circle(10, 13, 7)}${circle(38, 13, 7)}`,
  "M13 18C6 2 17-3 21 14zM35 18C42 2 31-3 27 14z",
  `M23 14V8h2v6z${circle(24, 6, 4)}`,
  "M13 17 14 6l6 5 4-9 4 9 6-5 1 11z",
  "M14 15C2 10-2 28 6 33zM34 15c12-5 16 13 8 18z",
];
const EYES = [
  { white: `${circle(17, 26, 5)}${circle(31, 26, 5)}`, dark: `${circle(18, 26, 2)}${circle(30, 26, 2)}` },
  { white: circle(24, 25, 7), dark: circle(24, 25, 3) },
  { white: "", dark: `${circle(16, 27, 2.4)}${circle(32, 27, 2.4)}` },
  { white: `${circle(17, 25, 6)}${circle(32, 27, 4)}`, dark: `${circle(18, 25, 2.4)}${circle(31, 27, 1.4)}` },
  { white: "", dark: "M11 23h26v2q0 6-6 6t-6-6h-2q0 6-6 6t-6-6z" },
];
const MOUTHS = [
  { d: "M18 35q6 6 12 0", fill: "none" },
  { d: "M18 35h12q-1 6-6 6t-6-6z", fill: "#fff" },
  { d: "M17 35q3.5 4 7 0 3.5 4 7 0", fill: "none" },
  { d: "M20 35h8q0 6-4 6t-4-6z", fill: "#e2445c" },
];
const ROBOT = [
  { d: `M24 13V7${circle(24, 5, 3)}M3 24h42v10H3z`, fill: "#f5b83d" },
  { d: "M13 13h22q6 0 6 6v19q0 6-6 6H13q-6 0-6-6V19q0-6 6-6z", fill: "#c5cede" },
  { d: "M13 20h22v11H13z", fill: INK },
  { d: `${circle(19, 25.5, 3.4)}${circle(29, 25.5, 3.4)}`, fill: "#62f0d8" },
  { d: "M17 35h14v5H17zM22 35v5M26 35v5", fill: "#fff" },
];

/**
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {boolean} [isComputer]
 */
export function drawAvatar(parent, name, isComputer = false) {
  const look = isComputer ? "robot" : String(hashOf(name));
  if (parent.dataset.look === look) return;
  parent.dataset.look = look;
  const picture = svgElement("svg", {
    viewBox: "0 0 48 48",
    "aria-hidden": "true",
    stroke: INK,
    "stroke-width": 1.8,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  });
  const shapes = isComputer ? ROBOT : creature(hashOf(name));
  picture.append(...shapes.filter((shape) => shape.d).map((shape) => svgElement("path", shape)));
  parent.replaceChildren(picture);
}

/** @param {number} hash */
function creature(hash) {
  /** @type {<Option>(options: Option[], shift: number) => Option} */
  const pick = (options, shift) => options[(hash >>> shift) % options.length];
  const fur = pick(FURS, 24);
  const eyes = pick(EYES, 8);
  return [
    { d: pick(EARS, 16), fill: fur },
    { d: HEAD, fill: fur },
    { d: eyes.white, fill: "#fff" },
    { d: eyes.dark, fill: INK },
    pick(MOUTHS, 3),
  ];
}

/** @param {string} name */
function hashOf(name) {
  let hash = 0;
  for (const letter of name) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function circle(x, y, radius) {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
}
