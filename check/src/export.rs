use gridwright_formats::Pack;
use gridwright_solver::Control;

use crate::{Gate, Record, Settings, Shortening};

/// Checks a pack's levels, and stores a solution in each that has none that wins. The same levels
/// always get the same solutions, however many threads there are and however fast they run.
pub fn solve_for_export(
    file: &str,
    pack: &mut Pack,
    settings: &Settings,
    control: &Control,
) -> Vec<Record> {
    let mut settings = settings.clone();
    settings.limits.threads = Some(std::num::NonZeroUsize::MIN);
    settings.shortening = Shortening::Repeatable;
    let all = Vec::from_iter(0..pack.levels.len());
    let records = Gate::new([(file, &*pack)]).check(&all, &settings, None, control, || {});
    for record in &records {
        let level = &mut pack.levels[record.index];
        (level.solution, level.seed) = (record.solution.clone(), record.seed.or(level.seed));
    }
    records
}
