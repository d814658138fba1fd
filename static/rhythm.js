// What a script can add to play.css: starting again after each move, true flight paths, and sound.

import { find, findAll, flags } from "./dom.js";

const SLIDE_MS = 200;

const sound = flags.contains("sound") ? import("./sound.js") : null;

/** @type {{ it: HTMLElement, from: { x: number, y: number } }[]} */
let oldPlaces = [];

/** Remember where the cards are, so that those that stay can slide to their new places. */
export function noteCardPlaces() {
  oldPlaces = findAll(".card").map((it) => ({ it, from: centre(it) }));
}

/** Play the page's animations and sounds from their start. */
export function playRhythm() {
  // Measuring while nothing is animated gives true places, and makes the browser drop the old
  // animations, which an element that was patched in place would otherwise not play again.
  flags.add("still");
  document.body.getBoundingClientRect();
  const flights = findAll("[data-from], [data-from] .fresh").map((it) => {
    const source = find(`#${it.closest("[data-from]")?.getAttribute("data-from")}`) ?? it;
    return { it, from: centre(source), to: centre(it) };
  });
  const slides = oldPlaces
    .filter(({ it }) => it.matches("main :not(.fresh)"))
    .map((old) => ({ ...old, to: centre(old.it) }));
  const duration = SLIDE_MS * Number(getComputedStyle(document.body).getPropertyValue("--pace"));
  // Everything is measured before anything is changed, so that the page is laid out only once.
  for (const { it, from, to } of slides) {
    const [x, y] = [from.x - to.x, from.y - to.y];
    if (duration && (x || y)) it.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, duration);
  }
  for (const { it, from, to } of flights) {
    it.style.setProperty("--from-x", `${from.x - to.x}px`);
    it.style.setProperty("--from-y", `${from.y - to.y}px`);
  }
  flags.remove("still");
  sound?.then((it) => it.playSounds());
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
