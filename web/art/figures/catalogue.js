import * as animals from "./animals.js";
import * as chess from "./chess.js";
import * as counters from "./counters.js";
import * as eastern from "./eastern.js";
import * as fighters from "./fighters.js";
import * as others from "./others.js";

/** @type {[import("./layers.js").Figure, string][]} */
const NAMES = [
  [chess.king, "king general"],
  [chess.queen, "queen"],
  [chess.rook, "rook castle tower chariot"],
  [chess.bishop, "bishop"],
  [chess.knight, "knight horse shogiknight"],
  [chess.pawn, "pawn soldier shogipawn"],
  [chess.archbishop, "archbishop cardinal princess knibis biskni"],
  [chess.chancellor, "chancellor marshall marshal empress aiwok kniroo rookni"],
  [chess.amazon, "amazon maharajah"],
  [chess.cannon, "cannon pao janggicannon"],
  [chess.commoner, "commoner mann"],
  [chess.centaur, "centaur"],
  [eastern.goldGeneral, "goldgeneral gold"],
  [eastern.silverGeneral, "silvergeneral silver"],
  [eastern.lance, "lance spear"],
  [eastern.advisor, "advisor adviser mandarin"],
  [eastern.fers, "fers ferz"],
  [eastern.wazir, "wazir vizier"],
  [eastern.banner, "banner flag"],
  [eastern.crownedRook, "dragonking bers"],
  [eastern.crownedBishop, "dragonhorse"],
  [others.warrior, "warrior viking attacker defender"],
  [others.wall, "wall brick"],
  [others.arrow, "arrow"],
  [others.duck, "duck"],
  [chess.gladiatrix, "gladiatrix gladiator guard"],
  [animals.monkey, "monkey ape"],
  [animals.panther, "panther leopard cat"],
  [animals.crab, "crab"],
  [animals.snake, "snake serpent"],
  [animals.tiger, "tiger"],
  [animals.crane, "crane"],
  [animals.dragon, "dragon"],
  [animals.mantis, "prayingmantis mantis"],
  [animals.wolf, "wolf"],
  [animals.eagle, "eagle falcon hawk"],
  [animals.kwagga, "kwagga quagga zebra"],
  [animals.elephant, "elephant alfil fil mastodon mammoth janggielephant fersalfil"],
  [animals.camel, "camel"],
  [fighters.shaolinMaster, "shaolinmaster"],
  [fighters.disciple, "disciple"],
  [fighters.ngMui, "ngmui"],
  [fighters.wingChun, "wingchun"],
  [fighters.bruceLee, "brucelee"],
  [fighters.superWingChun, "superwingchun"],
  [fighters.superLee, "superlee"],
  [counters.man, "man checker draught breakthrough runner"],
  [counters.crownedMan, "dame checkerking"],
  [counters.stone, "stone gostone marble ball immobile clobber"],
  [counters.disc, "disc disk counter piece"],
  [counters.peg, "peg"],
  [counters.cross, "x cross"],
  [counters.nought, "o nought"],
  [counters.threePointStrike, "threepointstrike"],
  [counters.fadingStrike, "fadingstrike"],
  [counters.qiBlast, "suicidalqiblast"],
  [counters.rebuttal, "swiftrebuttal"],
  [counters.tigerPaw, "graceofthetiger"],
  [counters.noAnswer, "noanswer"],
];

/** Figures by name, in lower case with the words run together. */
export const CATALOGUE = new Map(
  NAMES.flatMap(([figure, names]) => names.split(" ").map((name) => [name, figure])),
);
