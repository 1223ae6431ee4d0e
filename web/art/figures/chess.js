// The orthodox pieces, and the fairy pieces that are made from their parts.

import { oval } from "../svg.js";
import {
  body,
  figure,
  line,
  mark,
  pair,
  placed,
  shade,
  symmetric,
  trim,
  turned,
} from "./layers.js";

export const plinth = turned("M50 80 L70 80 Q77 80 77 87 L77 90 L50 90");
export const smallPlinth = turned("M50 80 L65 80 Q72 80 72 87 L72 90 L50 90");

const band = turned("M50 71 L68 71 Q71 75.5 68 80 L50 80", trim);

export const pawn = figure(
  turned("M50 50 L57 50 C57 64 60 73 66 80 L50 80"),
  turned("M50 20 C57.5 20 63 25.5 63 33 C63 40.5 57.5 46 50 46"),
  turned("M50 45 L61 45 C66 45 66 53 61 53 L50 53"),
  smallPlinth,
);

export const rook = figure(
  turned("M50 36 L64 36 C64 54 65 68 69 80 L50 80"),
  turned("M50 16 L55.5 16 L55.5 25 L63 25 L63 16 L73 16 L73 33 L65 41 L50 41"),
  mark(symmetric("M50 51 Q53.5 51 53.5 55 L53.5 66 L50 66")),
  plinth,
);

const mitre = figure(
  turned("M50 62 L58 62 C58 70 61 76 66 80 L50 80"),
  turned("M50 17 C60 25 69 34 69 45 C69 53 65 58 60 61 L50 61"),
  turned("M50 60 L63 60 C68 60 68 68 63 68 L50 68"),
  body(oval(50, 13, 5)),
);

export const bishop = figure(mitre, mark("M58 27 L62 31.5 L51 47 L47.5 44.5 Z"), plinth);

export const queen = figure(
  turned("M50 16 L57 47 L68 22 L68 50 L84 33 C78 48 71 60 67 72 L50 72"),
  trim(oval(50, 13, 5), pair(oval(68.5, 19, 4.6), oval(85, 30, 4.6))),
  band,
  plinth,
);

export const king = figure(
  trim(symmetric("M50 5 L54 5 L54 12 L61 12 L61 20 L54 20 L54 34 L50 34")),
  turned("M50 40 C58 29 81 28 81 46 C81 56 71 62 67 72 L50 72"),
  line(pair("M61 45 C67 39 73 42 72 48 C71 53 65 57 62 63")),
  turned("M50 28 C57 28 59 34 58 42 L54 72 L50 72"),
  band,
  plinth,
);

/** A king without its cross. */
export const commoner = king.slice(1);

export const horseHead = figure(
  body(
    "M31 80 C31 67 44 62 47 49 C43 53 39 54 35 55 C32 58 31 62 26 62 C21 62 14 58 14 52",
    "C14 48 23 38 27 30 C29 25 33 22 37 20 L37 8 L48 17 C69 17 79 42 71 80 Z",
  ),
  shade("M48 17 C69 17 79 42 71 80 L60 80 C67 54 64 30 48 17 Z"),
  mark("M32 36 Q34 30 41 31 Q39 37 32 36 Z", oval(21, 52, 1.8)),
  line("M47 49 Q50 45 50 40"),
);

export const knight = figure(horseHead, plinth);

const smallHorse = placed(horseHead, 0.76, 1, -11);

export const chancellor = figure(
  smallHorse,
  turned("M50 54 L55 54 L55 61 L63 61 L63 52 L74 52 L74 66 L68 71 L69 80 L50 80"),
  plinth,
);

export const archbishop = figure(
  placed(mitre, 0.92, 17, 1),
  mark("M65 31 L69 31 L69 36 L74 36 L74 40 L69 40 L69 48 L65 48 L65 40 L60 40 L60 36 L65 36 Z"),
  placed(horseHead, 0.76, -12, 7),
  turned("M50 80 L77 80 Q84 80 84 87 L84 90 L50 90"),
);

export const amazon = figure(
  trim("M38 32 L31 11 L44 19 L52 5 L58 20 L72 14 L65 38 Z"),
  placed(horseHead, 0.86, 0, 4),
  band,
  plinth,
);

export const centaur = figure(
  trim(symmetric("M50 2 L54 2 L54 7 L60 7 L60 14 L54 14 L54 28 L50 28")),
  placed(horseHead, 0.86, 0, 6),
  plinth,
);

export const cannon = figure(
  body(oval(85, 60, 4.5)),
  body("M21 22 L74 43 C88 50 80 71 65 67 L14 37 Z"),
  shade("M16 32 L67 59 Q76 62 81 55 C80 63 74 69 65 67 L14 37 Z"),
  trim("M19 17 L27 20.5 L17.5 42 L10 38 Z"),
  plinth,
  body(oval(50, 62, 19)),
  line(oval(50, 62, 12.5), "M50 50 L50 74 M39.5 56 L60.5 68 M39.5 68 L60.5 56"),
  trim(oval(50, 62, 4.5)),
);

export const gladiatrix = figure(
  trim("M24 17 C40 2 72 3 83 29 C88 42 86 56 90 68 C78 66 72 56 70 44 L36 30 Z"),
  body(
    "M50 22 C64 22 72 32 72 45 C72 58 67 66 73 80 L52 80 L50 65 C44 73 34 77 22 77 L27 58",
    "L39 53 C45 49 42 43 36 44 L28 47 L19 57 L24 40 C27 29 37 22 50 22 Z",
  ),
  shade("M50 22 C64 22 72 32 72 45 C72 58 67 66 73 80 L62 80 C58 62 70 36 50 22 Z"),
  line("M31 36 Q46 32 53 42 Q56 52 50 65"),
  plinth,
);
