/**
 * A little creature for each name. A *look* has a digit each for the fur, the ears, the hat and the
 * extra. Where it has a dash or nothing, fur and ears go by the name, and nothing is worn.
 */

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
const HATS = [
  [],
  [{ d: "M11 17q1-11 13-11t13 11zM30 17h15v-3h-9", fill: "#e2445c" }],
  [{ d: "M16 15 24 2l8 13z", fill: "#4fd6c0" }, { d: circle(24, 3.5, 2.5), fill: "#ffdf5e" }],
  [{ d: "M13 15q0-10 11-10t11 10zM5 15h38v3H5z", fill: "#b9824a" }, { d: "M13 12h22v3H13z", fill: INK }],
  [{ d: "M14 15Q22 2 33 1q-3 7 1 14zM6 15h36v3H6z", fill: "#6a58e0" }, { d: circle(25, 10, 1.8), fill: "#ffdf5e" }],
  [{ d: "M13 16 11 4l7 5 6-7 6 7 7-5-2 12z", fill: "#f5b83d" }],
];
const EXTRAS = [
  [],
  [{ d: `${circle(16, 26, 6.5)}${circle(32, 26, 6.5)}M22.5 26h3M5 25h4M39 25h4`, fill: "none" }],
  [{ d: "m24 43-9-4v8zl9-4v8z", fill: "#e2445c" }],
  [{ d: "M24 32q-6-2-12 3 8 3 12-1 4 4 12 1-6-5-12-3z", fill: INK }],
  [{ d: "m39 33 2 4 5 1-4 3 1 5-4-2-4 2 1-5-4-3 5-1z", fill: "#f5b83d" }],
];
const ROBOT = [
  { d: `M24 13V7${circle(24, 5, 3)}M3 24h42v10H3z`, fill: "#f5b83d" },
  { d: "M13 13h22q6 0 6 6v19q0 6-6 6H13q-6 0-6-6V19q0-6 6-6z", fill: "#c5cede" },
  { d: "M13 20h22v11H13z", fill: INK },
  { d: `${circle(19, 25.5, 3.4)}${circle(29, 25.5, 3.4)}`, fill: "#62f0d8" },
  { d: "M17 35h14v5H17zM22 35v5M26 35v5", fill: "#fff" },
];

/** @type {Map<string, string>} */
let looks = new Map();

/** @param {Record<string, string>} byName For those who have chosen one. */
export function setLooks(byName) {
  looks = new Map(Object.entries(byName));
}

/**
 * @param {HTMLElement} parent
 * @param {string} name
 * @param {boolean} [isComputer]
 * @param {string} [look]
 */
export function drawAvatar(parent, name, isComputer = false, look = looks.get(name) ?? "") {
  const drawn = isComputer ? "robot" : `${hashOf(name)}${look}`;
  if (parent.dataset.look === drawn) return;
  parent.dataset.look = drawn;
  const picture = svgElement("svg", {
    viewBox: "0 0 48 48",
    "aria-hidden": "true",
    stroke: INK,
    "stroke-width": 1.8,
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
  });
  const shapes = isComputer ? ROBOT : creature(hashOf(name), look);
  picture.append(...shapes.filter((shape) => shape.d).map((shape) => svgElement("path", shape)));
  parent.replaceChildren(picture);
}

/**
 * @param {number} hash
 * @param {string} look
 */
function creature(hash, look) {
  /** @type {<Option>(options: Option[], shift: number) => Option} */
  const pick = (options, shift) => options[(hash >>> shift) % options.length];
  const [furNumber, earsNumber, hatNumber, extraNumber] = [...look].map(Number);
  const fur = FURS[furNumber] ?? pick(FURS, 24);
  const eyes = pick(EYES, 8);
  return [
    { d: EARS[earsNumber] ?? pick(EARS, 16), fill: fur },
    { d: HEAD, fill: fur },
    { d: eyes.white, fill: "#fff" },
    { d: eyes.dark, fill: INK },
    pick(MOUTHS, 3),
    ...(HATS[hatNumber] ?? []),
    ...(EXTRAS[extraNumber] ?? []),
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
