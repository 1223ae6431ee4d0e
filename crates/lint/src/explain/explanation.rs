//! The answer to why a move is or is not legal.

use zrf_base::diagnostic::Span;
use zrf_syntax::{TokenKind, tokens};

const MAX_QUOTED_BYTES: usize = 40;

/// Why a move is not legal, or that it is. They are ordered by how near the move came to being legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The game has ended.
    GameOver,
    /// No such piece stands where the move starts.
    NoPiece,
    /// It is another player's or another piece's turn.
    Turn,
    /// The rules allow no pass here.
    NoPass,
    /// No block of the piece leads to such a move.
    NoBlock,
    /// A condition in a block fails.
    Condition,
    /// The turn asks for another move type.
    MoveType,
    /// The piece to drop or promote to is not in the store.
    NoStock,
    /// A move of a higher priority exists.
    Priority,
    /// It would leave a royal piece in check.
    Check,
    /// It would bring about what the rules forbid.
    Forbidden,
    /// A longer chain of captures is compulsory.
    LongerChain,
    /// A block adds the move, and the cause of its refusal was not found.
    Unknown,
    /// The move is legal.
    Legal,
}

impl Reason {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::GameOver => "game-over",
            Self::NoPiece => "no-piece",
            Self::Turn => "turn",
            Self::NoPass => "no-pass",
            Self::NoBlock => "no-block",
            Self::Condition => "condition",
            Self::MoveType => "move-type",
            Self::NoStock => "no-stock",
            Self::Priority => "priority",
            Self::Check => "check",
            Self::Forbidden => "forbidden",
            Self::LongerChain => "longer-chain",
            Self::Unknown => "unknown",
            Self::Legal => "legal",
        }
    }
}

/// Why one move is or is not legal.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The kind of cause.
    pub reason: Reason,
    /// The cause as a clause, or a legal move's notation.
    pub text: String,
    /// The execution path through the source that comes nearest to the move. It may be empty.
    pub path: Vec<TraceStep>,
}

/// A place in the source, and what happens there.
#[derive(Clone, Debug)]
pub struct TraceStep {
    /// The block, condition or `add`.
    pub span: Span,
    /// What happens there, in words.
    pub text: String,
    /// Whether this is what stops the move.
    pub is_obstacle: bool,
}

impl TraceStep {
    pub(super) fn new(span: &Span, text: String) -> Self {
        Self { span: span.clone(), text, is_obstacle: false }
    }

    /// The start of what is written there, on one line.
    pub fn code(&self) -> String {
        let (mut code, mut previous) = (String::new(), TokenKind::Open);
        for token in tokens(self.span.text()).filter(|token| token.kind != TokenKind::Comment) {
            if code.len() + token.text.len() > MAX_QUOTED_BYTES && token.kind != TokenKind::Close {
                return code.trim_end_matches([' ', '(']).to_owned() + " …";
            }
            if !token.gap.is_empty() && previous != TokenKind::Open && token.kind != TokenKind::Close {
                code.push(' ');
            }
            code.push_str(token.text);
            previous = token.kind;
        }
        code
    }
}
