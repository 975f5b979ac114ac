import { startPlay } from "./play.js";
import { startStudy, study } from "./study.js";

const address = new URLSearchParams(location.search);
startPlay(address, study);
startStudy(address);
