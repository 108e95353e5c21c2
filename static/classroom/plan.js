/** In the seating plan, choosing a student who has a seat makes the two change places. */

import { part } from "../site/dom.js";

const seats = /** @type {NodeListOf<HTMLSelectElement>} */ (
  part(document, "plan").querySelectorAll("[name^=seat-]")
);
const holders = new Map([...seats].map((seat) => [seat, seat.value]));

for (const seat of seats) {
  seat.addEventListener("change", () => {
    const other = [...seats].find((each) => each !== seat && seat.value && each.value === seat.value);
    if (other) other.value = holders.get(seat) ?? "";
    for (const each of seats) holders.set(each, each.value);
  });
}
