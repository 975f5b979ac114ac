// The first tap of a double tap may scroll the page or swap a button. The second must not press what has come there.

const DOUBLE_TAP_MS = 450;
const SAME_PLACE_PIXELS = 20;

/** @type {{ time: number, x: number, y: number, control: Element | null } | undefined} */
let last;

/** The board is one control, since its squares stay where they are.
 * @param {EventTarget | null} target */
function controlOf(target) {
  if (!(target instanceof Element)) return null;
  return target.closest("#board") ?? target.closest("label") ?? target.closest("a, button, input, summary");
}

/** @param {MouseEvent} event */
function guard(event) {
  const { timeStamp: time, clientX: x, clientY: y, detail } = event;
  // A click by a key has no place.
  if (detail === 0) return;
  const control = controlOf(event.target);
  if (last && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PIXELS) {
    if (control !== last.control && controlOf(document.elementFromPoint(last.x, last.y)) !== last.control) {
      event.preventDefault();
      return event.stopPropagation();
    }
  }
  last = { time, x, y, control };
}

export function guardTaps() {
  addEventListener("click", guard, { capture: true });
}
