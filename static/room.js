// The script of a room. It is optional: without it the page reloads while its player waits.

import { installAnnouncing } from "./room-announce.js";
import { installCountdown } from "./room-countdown.js";
import { installDealing } from "./room-deal.js";
import { installLink } from "./room-link.js";
import { installPolling } from "./room-poll.js";

installLink();
installDealing();
installAnnouncing();
installCountdown();
installPolling();
