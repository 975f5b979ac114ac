import { shown } from "./address.js";
import { listGames } from "./catalogue.js";
import { followAddress as followGame, startPlay } from "./play.js";
import { reveal } from "./reveal.js";
import { followAddress as followPosition, startStudy, study } from "./study.js";

function followAddress() {
  followGame();
  followPosition();
  reveal(shown());
}

startPlay(study);
startStudy();
listGames();
followAddress();
addEventListener("popstate", followAddress);
