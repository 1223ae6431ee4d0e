//! Rewrites and mutates rule files, to test the equivalence check.
