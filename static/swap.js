// Turns the page on screen into one that the server has drawn, changing only what differs.
// An element that stays keeps its focus, selection, typed text, scroll and running animation.

import { find, findAll } from "./dom.js";

const IDENTITY = ["id", "name", "href", "data-card"];

/**
 * Show a page.
 * @param {string} html
 */
export function swap(html) {
  const next = new DOMParser().parseFromString(html, "text/html");
  const main = find("main");
  const nextMain = find("main", next);
  if (!main || !nextMain) throw new Error("The answer is not one of this site's pages.");
  document.title = next.title;
  for (const sheet of findAll("link[rel=stylesheet]", next)) {
    if (!find(`link[href="${sheet.getAttribute("href")}"]`)) document.head.append(sheet);
  }
  find("#not-played")?.remove();
  main.before(...findAll("#not-played", next));
  patch(main, nextMain);
  document.dispatchEvent(new Event("fairdeal:swap"));
}

/**
 * Give what two nodes must share for one to be patched into the other.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const value = node.matches("button, [type=radio]") && node.getAttribute("value");
  return [node.nodeName, node.classList[0], value, ...IDENTITY.map((name) => node.getAttribute(name))].join();
}

/**
 * @param {Node} old
 * @param {Node} next
 */
function patch(old, next) {
  if (!(old instanceof Element && next instanceof Element)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    // The player opens and closes panels, and only scripts set styles.
    if (name === "open" || name === "style") continue;
    const value = next.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  patchChildren(old, next);
}

/**
 * Children are added and removed but never moved, since a move would take their focus.
 * @param {Element} old
 * @param {Element} next
 */
function patchChildren(old, next) {
  const left = Array.from(old.childNodes);
  for (const child of Array.from(next.childNodes)) {
    const wanted = identity(child);
    // Text does not look ahead, or a new line of spacing would remove the element in its way.
    const candidates = child instanceof Element ? left : left.slice(0, 1);
    const place = candidates.findIndex((it) => identity(it) === wanted);
    if (place < 0) {
      old.insertBefore(child, left[0] ?? null);
      continue;
    }
    for (const passed of left.splice(0, place)) passed.remove();
    patch(left[0], child);
    left.shift();
  }
  for (const passed of left) passed.remove();
}
