// The pieces of shogi, xiangqi and shatranj that have no counterpart in chess. They use no Chinese
// characters, which many players cannot read and many machines have no font for.

import { oval } from "../svg.js";
import { bishop, plinth, rook, smallPlinth } from "./chess.js";
import {
  body,
  boldLine,
  figure,
  limb,
  line,
  pair,
  placed,
  star,
  symmetric,
  trim,
  turned,
} from "./layers.js";

/** A sun with a G. */
export const goldGeneral = figure(
  trim(star(50, 52, 12, 45, 33)),
  body(oval(50, 52, 29)),
  boldLine(6.5, "M61 41 C53 32 35 36 35 52 C35 70 62 73 63 54 L52 54"),
);

/** A shield with an S. */
export const silverGeneral = figure(
  body(symmetric("M50 11 C60 18 71 20 82 20 C84 56 74 79 50 92")),
  boldLine(6.5, "M61 37 C55 28 38 30 39 41 C40 52 61 47 61 59 C61 71 43 72 37 63"),
);

export const lance = figure(
  limb(6, "M50 44 L50 80"),
  turned("M50 3 C54 16 66 27 66 36 C66 43 58 46 54 50 L50 50"),
  turned("M50 49 L64 49 Q67 53.5 64 58 L50 58", trim),
  smallPlinth,
);

export const advisor = figure(
  turned("M50 52 L59 52 C66 60 70 70 71 80 L50 80"),
  body(pair("M62 26 L84 20 Q91 27 84 34 L62 31 Z")),
  body(oval(50, 42, 14)),
  turned("M50 10 C58 10 60 15 60 22 L65 24 L65 35 L50 35", trim),
  line("M41 57 L50 70 L59 57"),
  plinth,
);

export const fers = figure(
  turned("M50 54 L58 54 C58 66 61 74 66 80 L50 80"),
  turned("M50 20 L58 36 L73 25 L64 54 L50 54"),
  trim(oval(50, 17, 5), pair(oval(74, 22, 4.6))),
  turned("M50 52 L64 52 Q67 56.5 64 61 L50 61", trim),
  smallPlinth,
);

export const wazir = figure(
  turned("M50 52 L58 52 C58 66 61 74 66 80 L50 80"),
  turned("M50 15 C56 22 76 26 76 41 C76 51 64 56 50 56"),
  line("M27 38 Q42 38 50 52 Q58 38 73 38"),
  trim(oval(50, 35, 5, 7)),
  smallPlinth,
);

export const banner = figure(
  trim("M41 13 L84 13 L73 30 L84 47 L41 47 Z"),
  limb(5, "M40 11 L40 80"),
  plinth,
);

const coronet = trim(symmetric("M50 3 L57 14 L68 6 L65 25 L50 25"));

export const crownedRook = figure(coronet, placed(rook, 0.86, 0, 6));
export const crownedBishop = figure(placed(bishop, 0.86, 0, 6), coronet);
