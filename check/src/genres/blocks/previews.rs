//! The share of a level's queues that can be won by what the previews show, and the demand on it.

use gridwright_formats::Demand;
use gridwright_rules::blocks::{Blocks, Draft, Rules};
use gridwright_rules::{Code, Genre};
use gridwright_solver::Limit;
use gridwright_solver::blocks::Previewed;

use crate::policy::{CostlyFigures, PolicyCheck};

pub(super) const DEMAND: Demand = Demand::MinSolvableWithPreviews;

/// The effort for a figure that no policy demands.
const REPORTED_NODES: u64 = 2_000_000;

/// It comes after the queues have been counted.
pub(super) fn apply_demand(draft: &Draft, check: &mut PolicyCheck<'_>) {
    let is_demanded = check.has_any(&[DEMAND]);
    if !is_demanded
        && (check.costly_figures != CostlyFigures::Always || check.report.queues.is_none())
    {
        return;
    }
    // The search takes far longer than counting the queues, so it is kept for levels that hide more than usual.
    let is_searched = is_demanded || draft.rules.previews < Rules::default().previews;
    let mut limits = check.settings.limits.clone();
    limits.time = None;
    let control = check.control.within(&limits);
    limits.nodes = (!is_demanded).then_some(if is_searched { REPORTED_NODES } else { 0 });
    let found = Blocks::validate(draft).puzzle.and_then(|puzzle| {
        Previewed::count(&puzzle, check.report.queues.as_ref(), &limits, &control)
    });
    check.report.previewed = found.filter(|own| is_searched || own.undecided == 0);
    let Some(found) = check.report.previewed else {
        if !draft.goals.is_empty() {
            check.undecided(&check.keys_of(&[DEMAND]), "this level's queues can't be searched");
        }
        return;
    };
    let fails =
        check.hold_to_bounds(Code::TooFewQueues, [Some(DEMAND), None], found.bounds(), || {
            found.to_string()
        });
    if !fails && check.policy.bounds.get(&DEMAND).is_some_and(|&least| found.bounds()[0] < least) {
        check.cut_short(&[DEMAND], control.reached().unwrap_or(Limit::Nodes));
    }
}
