// Generated from `src/app/protocol`. Do not edit: run `UPDATE_GENERATED=1 cargo test --lib`.

/**
 * A version stamp. A later one is greater, even after a restart. It is a time, since a count would tell a guest
 * how many changes were kept from them.
 */
export type Stamp = number;

/**
 * Who chooses a player's moves.
 */
export type Seat = "person" | "computer" | "random";

/**
 * A change that the page asks for.
 */
export type Command = { "do": "open", game: number, variant: number | null, } | { "do": "variant", variant: number, } | { "do": "follow", kind: number, } | { "do": "reopen", id: string, } | { "do": "remove", id: string, } | { "do": "forget", collection: number, } | { "do": "restart" } | { "do": "play", position: Stamp, step: number, } | { "do": "takeScreen" } | { "do": "resign" } | { "do": "offerDraw" } | { "do": "answerDraw", accepts: boolean, } | { "do": "undo" } | { "do": "redo" } | { "do": "goTo", events: number, } | { "do": "review", events: number, } | { "do": "pause", isPaused: boolean, } | { "do": "hint" } | { "do": "moveNow" } | { "do": "solution" } | { "do": "seat", player: number, seat: Seat, } | { "do": "strength", strength: number, } | { "do": "moveTime", milliseconds: number, } | { "do": "clock", clock: GameClock | null, } | { "do": "flip", isFlipped: boolean, } | { "do": "pieceSet", set: number, } | { "do": "sound", isOn: boolean, } | { "do": "smartMoves", isOn: boolean, } | { "do": "beginEdit" } | { "do": "edit", stroke: EditAction, } | { "do": "endEdit", keep: boolean, };

/**
 * One use of a tool of the position editor.
 */
export type EditAction = { "tool": "put", square: number, owner: number, kind: number, } | { "tool": "erase", square: number, } | { "tool": "move", from: number, to: number, } | { "tool": "turn", player: number, } | { "tool": "store", owner: number, kind: number, count: number, } | { "tool": "castling", index: number, isOn: boolean, } | { "tool": "clear" } | { "tool": "reset" };

/**
 * Asks for the chooser's descriptions of some legal steps.
 */
export type ChoicesRequest = { position: Stamp, steps: Array<number>, };

/**
 * Asks why a move that was tried is not legal.
 */
export type WhyRequest = { position: Stamp,
/**
 * Null in a drop.
 */
from: number | null, to: number,
/**
 * The piece type that was to be dropped, if one was picked.
 */
kind: number | null, };

/**
 * The answer to a long poll. `scene` and `position` are null if the page has them, and all three parts if no game
 * is open.
 */
export type Update = { stamp: Stamp, scene: Scene | null, position: Position | null, status: Status | null,
/**
 * For how many milliseconds the running clock has run since `status` was made.
 */
elapsed: number, };

/**
 * What stays the same throughout a game.
 */
export type Scene = { stamp: Stamp, title: string,
/**
 * The titles of all the variants in the file.
 */
variants: Array<string>, variant: number, description: string | null, history: string | null, strategy: string | null, players: Array<Player>, kinds: Array<PieceType>,
/**
 * Only the visible ones.
 */
squares: Array<Square>,
/**
 * Pairs of squares that a direction joins.
 */
links: Array<[number, number]>,
/**
 * Null for a ZRF game, whose sort of board the page has to infer.
 */
boardLook: BoardLook | null,
/**
 * In a ZRF game, the squares that each side is to reach.
 */
goals: Array<Area>,
/**
 * In a ZRF game, the zones that all sides share.
 */
zones: Array<Zone>, pieceStyle: PieceStyle,
/**
 * The names of the marks that pieces can carry.
 */
marks: Array<string>, hasSecrets: boolean,
/**
 * Whether captured pieces go to the captor's store.
 */
hasHands: boolean,
/**
 * The number of piece sets that the game has.
 */
sets: number,
/**
 * The board's picture for each piece set, or none at all.
 */
boards: Array<Picture>,
/**
 * The media index of the sound for each occasion, such as `capture`.
 */
sounds: Partial<Record<string, number>>, isSelectionScreen: boolean, hasSolution: boolean, flipping: Flipping, animatesCaptures: boolean, animatesDrops: boolean, showsMoveList: boolean, };

/**
 * What turns when the board is flipped.
 */
export type Flipping = "whole" | "squares" | "never";

/**
 * The shape and the markings of a board.
 */
export type BoardLook = { style: BoardStyle,
/**
 * By square. The points of a graph and extra squares are left out.
 */
grid: Partial<Record<number, GridPlace>>, files: Array<string>, ranks: Array<string>, levels: Array<string>, wrapsFiles: boolean, wrapsRanks: boolean,
/**
 * The steps of tracks and other named links.
 */
links: Array<Link>, lines: Array<[number, number]>,
/**
 * Whether a board of points has a line between all neighbours, besides `lines`.
 */
joinsNeighbours: boolean, shades: Array<Area>,
/**
 * Those that a player has to connect.
 */
edges: Array<Area>, stars: Array<number>, river: Array<number>, };

export type BoardStyle = "chequered" | "plain" | "points" | "pits";

export type PieceStyle = "figures" | "wedges" | "discs";

/**
 * The indices are those of the labels.
 */
export type GridPlace = { file: number, rank: number, level: number, shape: CellShape,
/**
 * 0 for light, 1 for dark and 2 for the colour between.
 */
tone: number, };

export type CellShape = "square" | "flatHexagon" | "pointyHexagon" | "triangleUp" | "triangleDown";

export type Link = { from: number, to: number,
/**
 * Null if every player has it.
 */
owner: number | null, };

export type Area = { owner: number | null, squares: Array<number>, };

/**
 * How a type of piece is drawn. For a ZRF game, only dice and walls are known.
 */
export type PieceLook = { figure: string | null, letter: string | null,
/**
 * The type of which it is the promoted form.
 */
promotedFrom: number | null,
/**
 * The type of a single piece, if it stands for a stack.
 */
stackOf: number | null,
/**
 * The height of the stack that it stands for, or its value as the face of a die.
 */
number: number | null,
/**
 * Whether it only stands in the way.
 */
isWall: boolean,
/**
 * Whether the author has not declared it, as with a higher stack or the face of a die.
 */
isGenerated: boolean, };

/**
 * A score or a counter.
 */
export type Tally = {
/**
 * Null if it belongs to the game as a whole.
 */
player: number | null, label: string, value: string, };

export type Player = {
/**
 * As in the rules.
 */
name: string,
/**
 * As shown.
 */
label: string,
/**
 * Selects the colour of drawn pieces, if the name is not a colour.
 */
colour: number,
/**
 * The colour that a definition gives its pieces, whatever its name.
 */
chosenColour: string | null,
/**
 * The way that it faces, in degrees clockwise from the top of the board.
 */
facing: number, team: string | null,
/**
 * Whether it can win or lose, and so has a seat.
 */
isSide: boolean,
/**
 * Whether it is a side that is no real player, such as a referee.
 */
isReferee: boolean, isDice: boolean,
/**
 * Whether its pieces start at the top of the board.
 */
wantsFlip: boolean, };

export type PieceType = {
/**
 * As in the rules.
 */
name: string,
/**
 * As shown.
 */
label: string, notation: string | null, look: PieceLook,
/**
 * The type that stands for all those whose pictures are the same for every owner.
 */
representative: number,
/**
 * By owner, where other types have the same picture for that owner.
 */
aliases: Partial<Record<number, Alias>>,
/**
 * If it is secret, the type that others see in its place.
 */
seenAs: number | null, isDummy: boolean,
/**
 * Whether it is drawn if its picture is missing. A dummy is, if it has a picture that is not meant to be blank.
 */
isDrawn: boolean, help: string | null, description: string | null,
/**
 * On a selection screen, the name of the game that it opens.
 */
opens: string | null,
/**
 * By owner, one for each piece set.
 */
pictures: Partial<Record<number, Array<Picture>>>, };

/**
 * How a piece is named when other types share its picture, so that the name does not give it away.
 */
export type Alias = {
/**
 * The type that stands for all those with this picture for this owner.
 */
kind: number,
/**
 * What other players call it.
 */
label: string,
/**
 * What its owner calls it.
 */
ownLabel: string, };

/**
 * A square, with its rectangle in the pixels of the rules.
 */
export type Square = { id: number, name: string, left: number, top: number, right: number, bottom: number, role: SquareRole, };

export type Picture = {
/**
 * As the rules name it.
 */
file: string,
/**
 * Null if the file is missing or cannot be decoded.
 */
bitmap: Bitmap | null, };

export type Bitmap = {
/**
 * Its media index.
 */
index: number, width: number, height: number, };

/**
 * What changes with each step.
 */
export type Position = { stamp: Stamp, pieces: Array<PlacedPiece>, stores: Array<StoredPieces>, tallies: Array<Tally>,
/**
 * The player to move.
 */
mover: number, isInChain: boolean,
/**
 * The squares of the mover's royal pieces, if that player is in check.
 */
checked: Array<number>, outcome: Outcome | null,
/**
 * Empty unless a human has a choice.
 */
steps: Array<Step>,
/**
 * The step that led here.
 */
last: LastStep | null,
/**
 * Where the last turn of a side took place.
 */
lastSquares: Array<number>,
/**
 * That turn in words, a step at a time.
 */
lastTurn: Array<string>,
/**
 * The sides that have just had to pass a whole turn.
 */
lostTurns: Array<number>,
/**
 * The number of steps and edits before this position.
 */
played: number,
/**
 * That number, plus those that can be redone.
 */
events: number,
/**
 * The index in the whole move list of the first of `lines`.
 */
firstLine: number,
/**
 * The part of the move list that is near this position.
 */
lines: Array<MoveListLine>,
/**
 * Null unless the editor is open.
 */
editor: Editor | null, };

export type Piece = { owner: number, kind: number, };

export type PlacedPiece = { square: number, owner: number, kind: number,
/**
 * Indices into the scene's.
 */
marks: Array<number>,
/**
 * In a ZRF game, the height of the stack that it stands for.
 */
height: number | null, };

/**
 * Pieces that are off the board, to be dropped.
 */
export type StoredPieces = { owner: number, kind: number, count: number,
/**
 * Whether the count means nothing to a player: it cannot run out, or only the rules draw on it.
 */
isInternal: boolean, };

export type Outcome = { result: GameResult,
/**
 * The winners or losers: one player, the members of a team, or nobody in a draw.
 */
players: Array<number>,
/**
 * Why the game has ended, as a sentence.
 */
reason: string | null,
/**
 * The squares that meet the winning condition, such as the four in a row.
 */
squares: Array<number>, };

export type GameResult = "win" | "loss" | "draw";

/**
 * A legal step. One with neither `from` nor `targets` can be played only from a list.
 */
export type Step = { text: string, brief: string,
/**
 * The square of the piece to pick up, if a visible piece makes the step.
 */
from: number | null, to: number | null,
/**
 * The squares on which a click means this step.
 */
targets: Array<number>, drop: Piece | null,
/**
 * What a piece that stays on `from` puts on `to`, such as an arrow.
 */
places: Piece | null, isPass: boolean,
/**
 * The name of the power that it spends.
 */
power: string | null,
/**
 * The attributes that the moving piece loses.
 */
lostAttributes: Array<number>,
/**
 * Whether it changes squares other than `from` and `to`.
 */
hasSideEffects: boolean, };

export type LastStep = {
/**
 * For the animation.
 */
travels: Array<Travel>, sound: StepSound | null, };

/**
 * The movement of one piece.
 */
export type Travel = { from: number, to: number, };

export type StepSound = "move" | "drop" | "capture" | "change";

export type MoveListLine = { number: number,
/**
 * Null for an edit.
 */
player: number | null, text: string, brief: string,
/**
 * Whether it is a forced pass, or touches only dummy pieces and hidden squares.
 */
isInvisible: boolean, };

/**
 * What can change while the position does not.
 */
export type Status = {
/**
 * By player.
 */
seats: Array<Seat>,
/**
 * The player whose view this is. Null for a spectator.
 */
viewer: number | null,
/**
 * Whether the page has only a seat, and no say over the game.
 */
isGuest: boolean,
/**
 * For the host of a game over a network, by player: the link to that seat.
 */
links: Array<string | null>,
/**
 * The player who has to take the screen before the game goes on. Until then it shows a spectator's view.
 */
handOver: number | null,
/**
 * By player, in milliseconds. There are none in a game without clocks.
 */
clocks: Array<number>, runningClock: number | null,
/**
 * The sides that have offered or accepted a draw.
 */
drawOffers: Array<number>,
/**
 * Whether the computer has just turned one down.
 */
isDrawDeclined: boolean,
/**
 * Whether the whole record of the game may be shown, which it may not while it holds secrets.
 */
isRecordOpen: boolean,
/**
 * The id of this game among the recent ones.
 */
recentId: string | null, task: Task | null, isPaused: boolean, showsSolution: boolean,
/**
 * Whether there are changes that autosaving has failed to keep.
 */
isUnsaved: boolean,
/**
 * About how the game was opened.
 */
warning: Array<ErrorMessage> | null, autosaveError: Array<ErrorMessage> | null,
/**
 * The unfinished game by the same rules, until a move is made in this one.
 */
resumable: RecentGame | null,
/**
 * The variant after this one, once a human has won.
 */
nextLevel: number | null,
/**
 * The index of the suggested step.
 */
hint: number | null,
/**
 * Whether the search has found no reason for it.
 */
isHintAGuess: boolean, report: SearchReport | null,
/**
 * Why the game cannot go on.
 */
error: Array<ErrorMessage> | null,
/**
 * Null until the user has flipped the board.
 */
isFlipped: boolean | null, pieceSet: number, strength: number,
/**
 * In milliseconds.
 */
moveTime: number, clock: GameClock | null, hasSound: boolean, hasSmartMoves: boolean, };

/**
 * What happens next if the user does nothing.
 */
export type Task = "anyStep" | "think" | "advise" | "solution" | "nextLevel";

/**
 * The state of the running search, or the result of the last.
 */
export type SearchReport = {
/**
 * Whose point of view the score has.
 */
player: number, depth: number, nodes: number, score: string,
/**
 * The start of the principal variation.
 */
line: Array<string>, };

export type ErrorMessage = { message: string,
/**
 * The file, line and column.
 */
place: string | null, advice: string | null, };

/**
 * A step, described for the chooser.
 */
export type Choice = {
/**
 * A phrase for each thing that it does.
 */
phrases: Array<string>,
/**
 * What tells it from another step with the same phrases.
 */
detail: string | null, travels: Array<Travel>,
/**
 * The pieces that stand where they did not before.
 */
arrived: Array<PlacedPiece>,
/**
 * The squares that it empties.
 */
emptied: Array<number>, };

/**
 * Why a move is not legal.
 */
export type Explanation = {
/**
 * A clause that can follow "because".
 */
text: string, obstacles: Array<Obstacle>, };

/**
 * A place in the rules that prevents a move.
 */
export type Obstacle = { place: string,
/**
 * The start of the rule's source text.
 */
code: string, text: string, };

export type Library = { recent: Array<RecentGame>,
/**
 * The most recently added first.
 */
collections: Array<Collection>,
/**
 * False while rule files are still being read.
 */
isStocked: boolean, };

/**
 * The samples, a folder, a zip or an uploaded file.
 */
export type Collection = { id: number, name: string, isUpload: boolean, games: Array<LibraryEntry>, };

export type LibraryEntry = { id: number,
/**
 * The name of the game as a whole.
 */
title: string,
/**
 * The title of the default variant, if that is another.
 */
opens: string | null,
/**
 * Relative to its collection.
 */
path: string, variants: Array<string>,
/**
 * Why it cannot be played.
 */
error: string | null, };

/**
 * An autosaved game.
 */
export type RecentGame = { id: string, title: string,
/**
 * The name of its rule file.
 */
file: string, steps: number,
/**
 * Null if the game is unfinished.
 */
result: string | null,
/**
 * In milliseconds since 1970.
 */
modified: number, };

export type UploadResult = {
/**
 * Whether it has opened a game, or would. A zip of several is only added to the library.
 */
isOpen: boolean,
/**
 * The first game that it has added to the library.
 */
game: number | null, };

/**
 * The query of an upload, whose body is the file.
 */
export type UploadQuery = { name: string, purpose: UploadPurpose,
/**
 * Whether the body holds several files: a line of JSON with the path and the size of each, and then their bytes.
 */
folder: boolean, };

export type UploadPurpose = "open" | "check" | "add";

/**
 * The time that each side has for the whole game.
 */
export type GameClock = { baseMs: number,
/**
 * What each move adds.
 */
incrementMs: number, };

export type Zone = { name: string, squares: Array<number>, };

/**
 * What a square is for, which decides how it is drawn if the game's own picture is not.
 */
export type SquareRole = "board" | "tray" | "layer" | "helper";

export type Editor = { castlings: Array<CastlingRight>,
/**
 * Each type that a side could have in store, also if it has none.
 */
stores: Array<StoredPieces>,
/**
 * Why no game could reach the position, a sentence each.
 */
warnings: Array<string>, };

export type CastlingRight = { label: string, isOn: boolean,
/**
 * Whether its two pieces stand where it needs them.
 */
isPossible: boolean, };

/**
 * Work on the open game that changes nothing.
 */
export type JobRequest = { "job": "convert", format: string, isLossy: boolean, allowsUnproved: boolean, limits: ProofLimits, } | { "job": "compare", game: number, variant: number | null, limits: ProofLimits, } | { "job": "analyse", milliseconds: number, } | { "job": "pgn" };

export type ProofLimits = { seconds: number, ignoresRepetition: boolean, ignoresMoveLimit: boolean, };

export type ConversionReport = { headline: string,
/**
 * Null if it is not converted.
 */
text: string | null, extension: string,
/**
 * What is and is not proved, or else what could be tried.
 */
notes: Array<string>,
/**
 * Why it is not converted.
 */
reasons: Array<ErrorMessage>, };

export type ComparisonReport = { headline: string,
/**
 * A line for the players, the squares or the pieces, if they are not all matched by name.
 */
matching: Array<string>, notes: Array<string>, scenes: [Scene, Scene], differences: Array<Difference>, };

/**
 * A game at whose end two rule sets differ.
 */
export type Difference = { rule: string, summary: string,
/**
 * Where in the two files, a sentence each.
 */
citations: Array<string>,
/**
 * For each side, the last positions of the game.
 */
positions: [Array<Position>, Array<Position>],
/**
 * For each side, where the step starts and ends that has no match in the last position, if there is one.
 */
unmatched: [[number | null, number] | null, [number | null, number] | null],
/**
 * For each side, the bytes of a saved game.
 */
saves: [Array<number>, Array<number>], };

/**
 * One step of an analysed game.
 */
export type Assessment = {
/**
 * The number of steps and edits before it.
 */
event: number, number: number, player: number, text: string, score: string,
/**
 * What the first side can expect after it, from 0 to 1. Null if the search cannot tell.
 */
expectation: number | null, judgement: string | null,
/**
 * The text and the score of a better step.
 */
better: [string, string] | null, };
