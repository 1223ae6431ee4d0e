// Pieces that stand in the way, and the men of games that are not chess.

import { oval } from "../svg.js";
import { plinth } from "./chess.js";
import { token } from "./counters.js";
import { body, figure, line, mark, pair, shade, symmetric, trim, turned } from "./layers.js";

export const wall = figure(
  body("M8 8 L92 8 L92 92 L8 92 Z"),
  shade("M8 84 L84 84 L84 8 L92 8 L92 92 L8 92 Z"),
  line(
    "M8 29 L92 29 M8 50 L92 50 M8 71 L92 71",
    "M36 8 L36 29 M64 8 L64 29 M36 50 L36 71 M64 50 L64 71",
    "M22 29 L22 50 M50 29 L50 50 M78 29 L78 50 M22 71 L22 92 M50 71 L50 92 M78 71 L78 92",
  ),
);

export const arrow = figure(
  token,
  mark("M27 27 L49 32 L43 38 L64 59 L72 59 L77 66 L68 68 L66 77 L59 72 L59 64 L38 43 L32 49 Z"),
);

export const duck = figure(
  trim("M26 28 L7 34 Q12 43 28 41 Z"),
  body(
    "M40 12 C54 12 61 25 56 37 C55 41 52 44 51 48 C64 52 78 50 90 40 C94 66 80 87 52 87",
    "C28 87 16 77 18 62 C19 54 25 49 30 45 C17 35 22 12 40 12 Z",
  ),
  shade("M90 40 C94 66 80 87 52 87 C40 87 31 84 26 80 C56 84 82 70 90 40 Z"),
  line("M42 62 C48 76 68 74 74 61"),
  mark(oval(36, 27, 3.2)),
);

/** A helmet over a round shield. */
export const warrior = figure(
  turned("M50 44 L62 44 C69 54 71 68 70 80 L50 80"),
  turned("M50 9 C60 14 67 24 67 36 L65 48 L50 48"),
  mark(pair("M53 36 L62 36 L61 41 L53 42 Z")),
  turned("M50 28 L67 28 L68 34 L50 34", trim),
  plinth,
  body(oval(50, 67, 17)),
  line(symmetric("M50 55 L50 67 L62 67 L50 67 L50 79")),
  trim(oval(50, 67, 5)),
);
