//! A game being played: seats, history, clocks, and what each seat may see.
