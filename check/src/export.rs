//! Makes a pack ready for an export.

use std::sync::OnceLock;

use gridwright_formats::Pack;
use gridwright_solver::Control;

use crate::{Gate, Note, Record, Settings, Shortening, par};

/// Checks a pack's levels, stores a solution in each that has none that wins, and works out their par.
/// The same levels always get the same solutions, however many threads there are and however fast they run.
pub fn solve_for_export(
    file: &str,
    pack: &mut Pack,
    settings: &Settings,
    control: &Control,
) -> Vec<Record> {
    solve_for_export_with(file, pack, settings, control, |_| {})
}

/// The same, with a call of `finished` as soon as each level has been checked by itself.
pub fn solve_for_export_with(
    file: &str,
    pack: &mut Pack,
    settings: &Settings,
    control: &Control,
    finished: impl Fn(&Record) + Sync,
) -> Vec<Record> {
    let mut settings = settings.clone();
    settings.limits.threads = Some(std::num::NonZeroUsize::MIN);
    settings.shortening = Shortening::Repeatable;
    let all = Vec::from_iter(0..pack.levels.len());
    let mut pars = Vec::from_iter(all.iter().map(|_| OnceLock::new()));
    let mut records =
        Gate::new([(file, &*pack)]).check_with(&all, &settings, None, control, |record| {
            let level = &pack.levels[record.index];
            pars[record.index]
                .get_or_init(|| par::of(level, record, pack.par(), &settings, control));
            finished(record);
        });
    for record in &mut records {
        let (level, (par, warning)) =
            (&mut pack.levels[record.index], pars[record.index].take().flatten().unzip());
        (level.solution, level.seed) = (record.solution.clone(), record.seed.or(level.seed));
        level.par = par;
        let warning =
            warning.flatten().and_then(|own| level.policy().weigh(own.on_line(level.line())));
        record.problems.extend(warning.as_ref().map(Note::from));
    }
    records
}
