use gridwright_formats::Pack;
use gridwright_solver::Control;

use crate::{Report, Settings, Shortening, check_levels};

/// Checks a pack's levels, and stores a solution in each that has none that wins. The same levels
/// always get the same solutions, however many threads there are and however fast they run.
pub fn solve_for_export(pack: &mut Pack, settings: &Settings, control: &Control) -> Vec<Report> {
    let mut settings = settings.clone();
    settings.limits.threads = Some(std::num::NonZeroUsize::MIN);
    (settings.shortening, settings.is_brief) = (Shortening::Repeatable, true);
    let reports = check_levels(&pack.levels.iter().collect::<Vec<_>>(), &settings, control, |_| {});
    for (level, report) in pack.levels.iter_mut().zip(&reports) {
        level.solution = report.solution.as_ref().map(|solution| solution.text.clone());
        level.seed = report.seed.or(level.seed);
    }
    reports
}
