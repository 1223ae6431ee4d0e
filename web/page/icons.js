// Line icons in a 24 x 24 box.

import { svg } from "../art/svg.js";

/** @type {Record<string, string>} */
const PATHS = {
  board: "M4 4h16v16H4zM12 4v16M4 12h16",
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  erase: "M9 19l-5-5L14 4l7 7-8 8zM8 10l7 7M13 19h7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  hand: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  hint: "M9 17v-2a6 6 0 1 1 6 0v2zM10 21h4",
  library: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  more: "M4 12h2M11 12h2M18 12h2",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  open: "M3 19V5h6l2 3h10v11z",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M12 5v14M5 12h14",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  undo: "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, [
    svg("path", { d: PATHS[name] }),
  ]);
}

/** Gives each element the icon that its `data-icon` names. */
export function addIcons() {
  for (const element of document.querySelectorAll("[data-icon]")) {
    element.prepend(icon(element.getAttribute("data-icon") ?? ""));
  }
}
