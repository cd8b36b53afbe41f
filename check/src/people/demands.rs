//! Demands on the share of people's attempts that are expected to win.

use gridwright_formats::Demand;
use gridwright_rules::{Code, Listed};

use super::model::predict_draft;
use crate::Verdict;
use crate::checked::Checked;
use crate::policy::PolicyCheck;

const BOUNDS: [Demand; 2] = [Demand::MinPredictedWinRate, Demand::MaxPredictedWinRate];

/// The prediction itself is held to the bounds. Its interval is so wide that hardly any level would fail by that.
pub(crate) fn apply_demands<G: Checked + Listed>(draft: &G::Draft, check: &mut PolicyCheck<'_>) {
    if !check.has_any(&BOUNDS) || check.report.verdict == Verdict::Unsolvable {
        return;
    }
    let (solution, control) =
        (check.report.solution.as_ref().map(|own| own.text.as_str()), check.control.part());
    match (predict_draft::<G>(draft, check.policy, solution, &control), control.reached()) {
        (Ok(prediction), _) => {
            let rate = prediction.win_rate;
            let finding = || format!("people are predicted to win {rate:.3} of their attempts");
            check.hold_to_bounds(Code::WinRateOutOfBounds, BOUNDS.map(Some), [rate; 2], finding);
        }
        (Err(_), Some(limit)) => check.cut_short(&BOUNDS, limit),
        (Err(cause), None) => check.undecided(&check.keys_of(&BOUNDS), &cause),
    }
}
