//! Chooses moves and solves positions.
