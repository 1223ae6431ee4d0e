//! Three-valued evaluation of a goal of which only some leaves are known.

use zrf_rules::Goal;

/// The truth of a goal, if the answers that `leaf` has settle it. `leaf` is asked about all but `and`, `or` and `not`.
pub fn partial_truth(goal: &Goal, leaf: &dyn Fn(&Goal) -> Option<bool>) -> Option<bool> {
    // The first operand that equals `decisive` gives the whole that value.
    let combine = |goals: &[Goal], decisive: bool| {
        let mut truth = Some(!decisive);
        for goal in goals {
            match partial_truth(goal, leaf) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => truth = None,
            }
        }
        truth
    };
    match goal {
        Goal::And(goals) => combine(goals, false),
        Goal::Or(goals) => combine(goals, true),
        Goal::Not(goal) => partial_truth(goal, leaf).map(|truth| !truth),
        _ => leaf(goal),
    }
}
