//! The pieces and variants that are built into Fairy-Stockfish.

use zrf_base::diagnostic::{Origin, Result, Span};

use super::ini::{self, Section};

/// Stands for a file name in messages.
const FILE_NAME: &str = "the built-in variants of Fairy-Stockfish";

pub(super) const PAWN: &str = "pawn";
pub(super) const KING: &str = "king";
/// It may not hop over or capture another such cannon, which is not modelled.
pub(super) const JANGGI_CANNON: &str = "janggiCannon";
/// With a number after it, the name of a type whose moves the section gives.
pub(super) const CUSTOM_PIECE: &str = "customPiece";
pub(super) const MAX_CUSTOM_PIECES: usize = 25;
/// Without the double step, promotion and capture en passant.
pub(super) const PAWN_MOVES: &str = "fmWfcF";

/// The name and the moves of each type, in the program's own order.
pub(super) const PIECE_TYPES: [(&str, &str); 37] = [
    (PAWN, PAWN_MOVES),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
    (JANGGI_CANNON, "pR"),
    (KING, "K"),
];

/// What every section starts from. It has no pieces.
const DEFAULTS: &str = "[defaults]
maxFile = 8
maxRank = 8
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1
promotionRegionWhite = *8
promotionRegionBlack = *1
doubleStepRegionWhite = *2
doubleStepRegionBlack = *7
castlingKingsideFile = g
castlingQueensideFile = c
castlingKingFile = e
castlingRank = 1
nMoveRule = 50
";

/// The variants that a section may inherit from. Each has a line: its heading, and its options separated by `;`.
const VARIANTS: &str = "\
[chess] pawn=p; knight=n; bishop=b; rook=r; queen=q; king=k; promotionPieceTypes=qrbn
[normal:chess]
[fairy:chess] silver=s; fers=f; archbishop=a; chancellor=c; commoner=m
[nocastle:chess] castling=false; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
[torpedo:chess] doubleStepRegionWhite=*; doubleStepRegionBlack=*
[berolina:chess] customPiece1=p:mfFcfeWimfnA; pawnTypes=p
[pawnsideways:chess] customPiece1=p:fsmWfceFifmnD; pawnTypes=p
[legan:chess] customPiece1=p:mflFcflW; promotionPawnTypes=p; nMoveRuleTypes=p; doubleStep=false; \
  promotionRegionWhite=a5 a6 a7 a8 b8 c8 d8; promotionRegionBlack=e1 f1 g1 h1 h2 h3 h4; \
  startFen=knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK w - - 0 1
[misere:chess] checkmateValue=win
[kingofthehill:chess] flagPiece=k; flagRegion=d4 e4 d5 e5
[amazon:chess] queen=-; amazon=a; promotionPieceTypes=arbn; startFen=rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1
[almost:chess] queen=-; chancellor=c; promotionPieceTypes=crbn; startFen=rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1
[chigorin:chess] chancellor=c; promotionPieceTypesWhite=crn; promotionPieceTypesBlack=qrb; \
  startFen=rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq - 0 1
[knightmate:chess] knight=-; commoner=m; king=k:N; promotionPieceTypes=mqrb; \
  startFen=rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq - 0 1
[nightrider:chess] customPiece1=n:NN; promotionPieceTypes=qrbn
[grasshopper:chess] customPiece1=g:gQ; promotionPieceTypes=qrbng; doubleStep=false; \
  startFen=rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq - 0 1
[newzealand:chess] rookni=r; kniroo=n; castlingRookPieces=r; promotionPieceTypes=qrbn
[extinction:chess] king=-; commoner=k; castlingKingPiece=k; promotionPieceTypes=kqrbn; extinctionValue=loss; extinctionPieceTypes=kqrbnp
[kinglet:extinction] promotionPieceTypes=k; extinctionPieceTypes=p
[threekings:chess] king=-; commoner=k; castlingKingPiece=k; extinctionValue=loss; extinctionPieceTypes=k; extinctionPieceCount=2; \
  startFen=knbqkbnk/pppppppp/8/8/8/8/PPPPPPPP/KNBQKBNK w - - 0 1
[giveaway:extinction] extinctionValue=win; extinctionPieceTypes=*; stalemateValue=win; mustCapture=true
[antichess:giveaway] castling=false; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
[shatranj:chess] alfil=b; fers=q; promotionPieceTypes=q; doubleStep=false; castling=false; stalemateValue=loss; nMoveRule=70; \
  extinctionValue=loss; extinctionPieceTypes=*; extinctionPieceCount=1; extinctionClaim=true; extinctionOpponentPieceCount=2; \
  startFen=rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1
[chaturanga:shatranj] extinctionValue=none; startFen=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1
[makruk:chess] bishop=-; queen=-; silver=s; fers=m; promotionPieceTypes=m; doubleStep=false; castling=false; nMoveRule=0; \
  promotionRegionWhite=*6 *7 *8; promotionRegionBlack=*1 *2 *3; countingRule=makruk; \
  startFen=rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1
[gardner:chess] maxFile=5; maxRank=5; promotionRegionWhite=*5; doubleStep=false; castling=false; \
  startFen=rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1
[losalamos:chess] maxFile=6; maxRank=6; bishop=-; promotionRegionWhite=*6; promotionPieceTypes=qrn; doubleStep=false; \
  castling=false; startFen=rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1
[capablanca:chess] maxFile=10; archbishop=a; chancellor=c; promotionPieceTypes=acqrbn; castlingKingsideFile=i; \
  startFen=rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1
[gothic:capablanca] startFen=rnbqckabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQCKABNR w KQkq - 0 1
[embassy:capablanca] castlingKingsideFile=h; castlingQueensideFile=b; \
  startFen=rnbqkcabnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNBQKCABNR w KQkq - 0 1
[janus:chess] maxFile=10; archbishop=j; promotionPieceTypes=jqrbn; castlingKingsideFile=i; castlingQueensideFile=b; \
  startFen=rjnbkqbnjr/pppppppppp/10/10/10/10/PPPPPPPPPP/RJNBKQBNJR w KQkq - 0 1
[centaur:chess] maxFile=10; centaur=c; promotionPieceTypes=cqrbn; castlingKingsideFile=i; \
  startFen=rcnbqkbncr/pppppppppp/10/10/10/10/PPPPPPPPPP/RCNBQKBNCR w KQkq - 0 1
[modern:chess] maxFile=9; maxRank=9; archbishop=m; promotionPieceTypes=mqrbn; promotionRegionWhite=*9; doubleStepRegionBlack=*8; \
  startFen=rnbqkmbnr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBMKQBNR w KQkq - 0 1
[chancellor:chess] maxFile=9; maxRank=9; chancellor=c; promotionPieceTypes=cqrbn; promotionRegionWhite=*9; doubleStepRegionBlack=*8; \
  startFen=rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1
[breakthrough] breakthrough=p; doubleStep=false; castling=false; stalemateValue=loss; flagPiece=p; flagRegionWhite=*8; \
  flagRegionBlack=*1; startFen=pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w 0 1
[minixiangqi] maxFile=7; maxRank=7; rook=r; horse=n; cannon=c; soldier=p; king=k:W; doubleStep=false; castling=false; \
  mobilityRegionWhiteKing=c1 d1 e1 c2 d2 e2 c3 d3 e3; mobilityRegionBlackKing=c5 d5 e5 c6 d6 e6 c7 d7 e7; \
  stalemateValue=loss; flyingGeneral=true; perpetualCheckIllegal=true; startFen=rcnkncr/p1ppp1p/7/7/7/P1PPP1P/RCNKNCR w - - 0 1
";

/// The built-in variants that are not modelled.
const UNMODELLED_VARIANTS: &str = "\
3check 5check ai-wok amazons armageddon asean ataxx atomar atomic bughouse cambodian capahouse caparandom checkshogi \
chessgi clobber clobber10 codrus coregal courier crazyhouse dobutsu dragon duck euroshogi fischerandom flipello \
flipello10 flipersi fox-and-hounds georgian gorogoro grand gustav3 hoppelpoppel horde isolation isolation7x7 janggi \
janggicasual janggimodern janggitraditional jesonmor joust judkins karouk koedem kyotoshogi loop losers makpong manchu \
micro mini minishogi nocheckatomic okisakishogi omicron opulent paradigm pawnback perfect petrified placement \
pocketknight raazuvaa racingkings seirawan shako shatar shogi shoshogi shouse sittuyin snailtrail sortofalmost spartan \
suicide supply tencubed torishogi troitzky wolf xiangqi yarishogi";

pub(super) fn defaults() -> Result<Vec<Section>> {
    ini::sections(&Origin::file(FILE_NAME.into(), DEFAULTS.into()))
}

pub(super) fn variants() -> Result<Vec<Section>> {
    ini::sections(&Origin::file(FILE_NAME.into(), VARIANTS.replace("] ", "]\n").replace("; ", "\n")))
}

/// Whether a span is in the text above, and not in the user's file.
pub(super) fn contains(span: &Span) -> bool {
    span.file_name() == FILE_NAME
}

pub(super) fn is_variant_name(name: &str) -> bool {
    let modelled = VARIANTS.lines().filter_map(|line| line.strip_prefix('[')?.split([':', ']']).next());
    modelled.chain(UNMODELLED_VARIANTS.split(' ')).any(|own| own == name)
}
