// What the server sends. `src/web/view` writes it. Players, kinds and steps are named by their index.

/**
 * @typedef {object} Scene What stays the same throughout a game.
 * @property {number} stamp
 * @property {string} title
 * @property {string[]} variants
 * @property {number} variant
 * @property {string | null} description
 * @property {string | null} history
 * @property {string | null} strategy
 * @property {Player[]} players
 * @property {Kind[]} kinds
 * @property {Square[]} squares those that can be seen
 * @property {[number, number][]} links
 * @property {number} sets how many piece sets the game has
 * @property {Picture[]} boards one for each set, or none
 * @property {Record<string, number | undefined>} sounds the media index for each occasion
 * @property {boolean} isSelectionScreen
 * @property {boolean} hasSolution
 * @property {"whole" | "squares" | "never"} flipping
 * @property {boolean} animatesCaptures
 * @property {boolean} animatesDrops
 * @property {boolean} showsMoveList
 */

/**
 * @typedef {object} Player
 * @property {string} name as in the rules
 * @property {string} label as shown
 * @property {number} colour
 * @property {boolean} isSide
 * @property {boolean} isDice
 * @property {boolean} wantsFlip
 */

/**
 * @typedef {object} Kind
 * @property {string} name as in the rules
 * @property {string} label as shown
 * @property {string | null} notation
 * @property {number} namesake the kind that stands for all with the same pictures
 * @property {Record<number, Guise | undefined>} guises by owner, where other kinds have its picture
 * @property {boolean} isDummy
 * @property {string | null} help
 * @property {string | null} description
 * @property {string | null} opens
 * @property {Record<number, Picture[] | undefined>} pictures by owner, one for each set
 */

/**
 * @typedef {object} Guise What a piece passes for.
 * @property {number} kind the one that stands for all that have this picture for this owner
 * @property {string} label as an onlooker would call it
 * @property {string} ownLabel as its owner would
 */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Box & {id: number, name: string, isLoose: boolean}} Square */
/** @typedef {{index: number, width: number, height: number}} Bitmap */
/** @typedef {{file: string, bitmap: Bitmap | null}} Picture */
/** @typedef {{owner: number, kind: number}} Figure */
/** @typedef {Figure & {square: number}} Piece */
/** @typedef {{from: number, to: number}} Travel */

/**
 * @typedef {object} Position What changes with each step.
 * @property {number} stamp
 * @property {Piece[]} pieces
 * @property {(Figure & {count: number})[]} stores
 * @property {number} mover
 * @property {boolean} isInChain
 * @property {number[]} checked
 * @property {{result: "win" | "loss" | "draw", player: number | null, squares: number[]} | null} outcome
 * @property {Step[]} steps none unless a person is to choose
 * @property {{travels: Travel[], sound: string | null} | null} last the step that led here
 * @property {number[]} lastSquares where the last step that could be seen took place
 * @property {number} played steps and edits so far
 * @property {number} events those, and the ones that can be redone
 * @property {number} firstLine
 * @property {Line[]} lines
 * @property {boolean} isEditing
 * @property {number[]} exposed the sides that the edited board has in check out of turn
 */

/**
 * @typedef {object} Step
 * @property {string} text
 * @property {string} brief
 * @property {number | null} from the square of the piece to pick up, if one in sight makes the step
 * @property {number | null} to
 * @property {number[]} targets the squares on which a click means this step
 * @property {Figure | null} drop
 * @property {boolean} isPass
 * @property {number[]} spends the attributes that the piece loses by it
 * @property {boolean} doesMore whether it changes squares other than its ends
 */

/** @typedef {{number: number, player: number | null, text: string, brief: string, isDummy: boolean}} Line */
/** @typedef {"person" | "computer" | "random"} Seat */
/** @typedef {{player: number, depth: number, nodes: number, score: string, line: string[]}} Report */
/** @typedef {{message: string, place: string | null, advice: string | null}[]} Fault */

/**
 * @typedef {object} Status What changes while the board does not.
 * @property {Seat[]} seats
 * @property {"anyStep" | "think" | "advise" | "solution" | "nextLevel" | null} task
 * @property {boolean} isPaused
 * @property {boolean} showsSolution
 * @property {boolean} isUnsaved only if the game could not save itself
 * @property {Fault | null} warning
 * @property {Fault | null} autosaveFault
 * @property {RecentGame | null} resumable
 * @property {number | null} nextLevel
 * @property {number | null} hint
 * @property {Report | null} report
 * @property {Fault | null} fault
 * @property {boolean | null} isFlipped
 * @property {number} pieceSet
 * @property {number} strength
 * @property {number} moveTime
 * @property {boolean} hasSound
 * @property {boolean} hasSmartMoves
 */

/**
 * @typedef {object} RecentGame A game that has saved itself.
 * @property {string} id
 * @property {string} title
 * @property {string} file
 * @property {number} steps
 * @property {string | null} result
 * @property {number} changed in milliseconds since 1970
 */

/** @typedef {{scene: Scene, position: Position, status: Status}} Game */

/**
 * @typedef {object} Choice A step, described for the chooser.
 * @property {string[]} words
 * @property {string | null} detail its full text, if the words fit another step too
 * @property {Travel[]} travels
 * @property {Piece[]} arrived
 * @property {number[]} emptied
 */

/** @typedef {{id: number, title: string, path: string, variants: string[], fault: string | null}} Entry */
/** @typedef {{recent: RecentGame[], shelves: {name: string, games: Entry[]}[], isStocked: boolean}} Library */

/**
 * @typedef {object} Attempt A move that was tried and refused.
 * @property {number | null} from `null` in a drop
 * @property {number} to
 * @property {number} [kind] the type that was to be dropped
 */

/**
 * @typedef {object} Reason Why a move is not legal.
 * @property {string} text
 * @property {{place: string, code: string, text: string}[]} obstacles the rules in its way
 */

export {};
