// The script of every page. It is optional: without it each move is a POST, a redirect and a GET.

import { installKeys } from "./keys.js";
import { installMoves } from "./moves.js";
import { installRhythm } from "./rhythm.js";
import { installTaps } from "./taps.js";

document.documentElement.classList.add("scripted");
installTaps();
installMoves();
installKeys();
installRhythm();
