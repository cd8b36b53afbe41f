//! The share of a level's queues that can be solved, and the demand on it.

use gridwright_formats::Demand;
use gridwright_rules::blocks::{Blocks, Draft};
use gridwright_rules::{Code, Genre};
use gridwright_solver::blocks::Queues;

use crate::Verdict;
use crate::policy::{CostlyFigures, PolicyCheck};

pub(super) fn apply_demand(draft: &Draft, check: &mut PolicyCheck<'_>) {
    const DEMAND: &[Demand] = &[Demand::MinSolvableQueues];
    let is_reported = check.costly_figures == CostlyFigures::Always;
    let is_wanted = check.has_any(&[DEMAND[0], super::previews::DEMAND])
        || is_reported && check.report.verdict == Verdict::Solvable;
    let mut limit = None;
    if check.report.queues.is_none() && is_wanted {
        let mut limits = check.settings.limits.clone();
        limits.time = None;
        let control = check.control.within(&limits);
        limits.nodes = None;
        check.report.queues = Blocks::validate(draft)
            .puzzle
            .and_then(|puzzle| Queues::count(&puzzle, &limits, &control));
        limit = control.reached();
    }
    let Some(queues) = check.report.queues.clone() else {
        match limit {
            Some(limit) => check.cut_short(DEMAND, limit),
            None if draft.is_puzzle() || draft.goals.has_spins() => {
                check.undecided(&check.keys_of(DEMAND), "this level's queues can't be searched");
            }
            None => {}
        }
        return;
    };
    let interval = match limit {
        // The queues that were tried before the limit are not a fair sample. If one of them has no
        // solution, that shows only that the share is below 1.
        Some(_) if queues.share.count < queues.share.total => [0.0, 1.0_f64.next_down()],
        Some(_) => [0.0, 1.0],
        None if queues.is_sample => queues.share.interval(),
        None => [queues.share.rate(); 2],
    };
    let demands = [Some(Demand::MinSolvableQueues), None];
    let fails = check.hold_to_bounds(Code::TooFewQueues, demands, interval, || queues.to_string());
    if let Some(limit) = limit {
        check.cut_short(if fails { &[] } else { DEMAND }, limit);
    }
}
