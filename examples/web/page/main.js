import { shown } from "./address.js";
import { listGames } from "./catalogue.js";
import { byId } from "./dom.js";
import { followAddress as followGame, shownGame, startPlay } from "./play.js";
import { reveal } from "./reveal.js";
import { followAddress as followPosition, startStudy, study } from "./study.js";
import { guardTaps } from "./taps.js";

/** @param {boolean} isReturn Whether the user has come by Back or Forward. */
function followAddress(isReturn) {
  followGame(isReturn);
  followPosition();
  reveal(shown());
}

guardTaps();
startPlay(study);
startStudy(shownGame);
listGames();
const [arrival] = performance.getEntriesByType("navigation");
followAddress(arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward");
addEventListener("popstate", () => followAddress(true));
byId("to-solver", HTMLElement).addEventListener("click", () => {
  byId("study-title", HTMLElement).focus({ preventScroll: true });
  reveal("answer");
});
