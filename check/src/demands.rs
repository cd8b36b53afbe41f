//! Holds a level to what its policy demands.

use gridwright_formats::Level;
use gridwright_rules::{Listed, with_draft};
use gridwright_solver::Control;

use crate::checked::Checked;
use crate::policy::{CostlyFigures, PolicyCheck, figures, games};
use crate::{Report, Settings, Verdict, guarded, people};

/// Adds to a level's report the figures that the settings or its policy ask for, and a problem for
/// each demand that it fails, whatever its verdict. A demand that is still undecided when the level's
/// time is up gets a warning. [`check_level`](crate::check_level) does this, unless it is to be brief.
pub fn apply_policy(level: &Level, settings: &Settings, control: &Control, report: &mut Report) {
    apply(level, settings, control, report, CostlyFigures::IfDemanded);
}

/// Whether [`apply_policy`] could find a problem in this level.
pub fn has_demands(level: &Level) -> bool {
    let has_own =
        level.any_draft().is_some_and(|draft| with_draft!(draft, |own: G| G::has_own_demands(own)));
    has_own || !level.policy().bounds.is_empty() || level.policy().no_shortcuts == Some(true)
}

pub(crate) fn apply(
    level: &Level,
    settings: &Settings,
    control: &Control,
    report: &mut Report,
    costly_figures: CostlyFigures,
) {
    let Some(draft) = level.any_draft() else { return };
    let mut check = PolicyCheck::new(level, settings, control, report, costly_figures);
    let crash = guarded(|| with_draft!(draft, |own: G| apply_each::<G>(own, &mut check)));
    let problems =
        check.finish().filter_map(|problem| level.policy().weigh(problem)).chain(crash.err());
    report.problems.extend(problems.filter(|_| !control.is_cancelled()));
    report.arrange(level);
}

fn apply_each<G: Checked + Listed>(draft: &G::Draft, check: &mut PolicyCheck<'_>) {
    figures::size(check, G::size(draft));
    if check.report.verdict != Verdict::Invalid {
        G::apply_solution_demands(draft, check);
        people::apply_demands::<G>(draft, check);
        // These two can use any amount of time, so they come last.
        games::play(check, |bot| G::playtest(draft, bot, 0));
        G::apply_own_demands(draft, check);
    }
}
