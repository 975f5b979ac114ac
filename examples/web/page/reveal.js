// Scrolls to the game or to the answer.

import { byId } from "./dom.js";

/** @import { Section } from "./address.js" */

/** The section that is held in view until the user acts, since the game above the box may yet grow.
 * @type {Section | undefined} */
let held;

/** @param {Section} section */
export function reveal(section) {
  held = section;
  if (section === "answer") byId("study", HTMLElement).scrollIntoView();
  else scrollTo(0, 0);
}

history.scrollRestoration = "manual";
new ResizeObserver(() => held === "answer" && reveal(held)).observe(byId("play", HTMLElement));
for (const type of ["pointerdown", "keydown", "wheel"]) {
  addEventListener(type, () => (held = undefined), { capture: true, passive: true });
}
