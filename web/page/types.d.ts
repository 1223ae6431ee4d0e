// Generated from `src/web/protocol`. Do not edit: run `UPDATE_GENERATED=1 cargo test --bin zrf`.

/**
 * A version stamp. A later one is greater, even after the server is restarted.
 */
export type Stamp = number;

/**
 * Who chooses a player's moves.
 */
export type Seat = "person" | "computer" | "random";

/**
 * A change that the page asks for.
 */
export type Command = { "do": "open", game: number, variant: number | null, } | { "do": "variant", variant: number, } | { "do": "follow", kind: number, } | { "do": "reopen", id: string, } | { "do": "remove", id: string, } | { "do": "restart" } | { "do": "play", position: Stamp, step: number, } | { "do": "undo" } | { "do": "redo" } | { "do": "goTo", events: number, } | { "do": "pause", isPaused: boolean, } | { "do": "hint" } | { "do": "moveNow" } | { "do": "solution" } | { "do": "seat", player: number, seat: Seat, } | { "do": "strength", strength: number, } | { "do": "moveTime", milliseconds: number, } | { "do": "flip", isFlipped: boolean, } | { "do": "pieceSet", set: number, } | { "do": "sound", isOn: boolean, } | { "do": "smartMoves", isOn: boolean, } | { "do": "beginEdit" } | { "do": "edit", stroke: EditAction, } | { "do": "endEdit", keep: boolean, };

/**
 * One use of a tool of the position editor.
 */
export type EditAction = { "tool": "put", square: number, owner: number, kind: number, } | { "tool": "erase", square: number, } | { "tool": "move", from: number, to: number, } | { "tool": "clear" } | { "tool": "reset" };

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
export type Update = { stamp: Stamp, scene: Scene | null, position: Position | null, status: Status | null, };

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
boardLook: BoardLook | null, pieceStyle: PieceStyle,
/**
 * The names of the marks that pieces can carry.
 */
marks: Array<string>,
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
 * How a type of piece is drawn. For a ZRF game, all of it is empty.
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
 * Whether its count in store is not worth showing, since there are enough to fill the board.
 */
isPlentiful: boolean,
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
isSide: boolean, isDice: boolean,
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
aliases: Partial<Record<number, Alias>>, isDummy: boolean, help: string | null, description: string | null,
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
export type Square = { id: number, name: string, left: number, top: number, right: number, bottom: number,
/**
 * Whether it lies apart from the board, like a square that the author keeps a counter on.
 */
isOffBoard: boolean, };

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
 * Where the last visible step took place.
 */
lastSquares: Array<number>,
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
lines: Array<MoveListLine>, isEditing: boolean,
/**
 * The sides that are in check on the edited board, though it is not their turn.
 */
checkedOutOfTurn: Array<number>, };

export type Piece = { owner: number, kind: number, };

export type PlacedPiece = { square: number, owner: number, kind: number,
/**
 * Indices into the scene's.
 */
marks: Array<number>, };

/**
 * Pieces that are off the board, to be dropped.
 */
export type StoredPieces = { owner: number, kind: number, count: number, };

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
seats: Array<Seat>, task: Task | null, isPaused: boolean, showsSolution: boolean,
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
hint: number | null, report: SearchReport | null,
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
moveTime: number, hasSound: boolean, hasSmartMoves: boolean, };

/**
 * What the server does next if the user does nothing.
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
 * Its full notation, if another step has the same phrases.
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
 * False while the server is still reading rule files.
 */
isStocked: boolean, };

/**
 * The samples, a folder, a zip or an uploaded file.
 */
export type Collection = { name: string, games: Array<LibraryEntry>, };

export type LibraryEntry = { id: number, title: string,
/**
 * Relative to its collection.
 */
path: string, variants: Array<string>,
/**
 * Why the file cannot be read.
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
 * False for a zip of several games, which is only added to the library.
 */
isOpen: boolean, stamp: Stamp, };
