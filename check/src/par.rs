//! A level's par, which is the best win that is known, however careless its stored solution is.

use std::time::Instant;

use gridwright_formats::{Fewest, Level, Par};
use gridwright_rules::{Code, Problem, with_draft};
use gridwright_solver::{Control, Metric};

use crate::checked::Checked;
use crate::{Record, Settings, Shortening, Solution, check_level, guarded};

/// The work for a win of the solver's own, in a level that has a stored one. It is counted in nodes, so
/// that every machine finds the same.
const FRESH_NODES: u64 = 100_000;

/// The par of a level with this record, and a warning if the `wanted` proof was not found. A level with
/// chance has none, since its wins can't be compared.
pub(crate) fn of(
    level: &Level,
    record: &Record,
    wanted: Option<Fewest>,
    settings: &Settings,
    control: &Control,
) -> Option<(Par, Option<Problem>)> {
    let (draft, moves) =
        (level.any_draft()?, record.solution.as_ref().filter(|_| record.seed.is_none())?);
    let mut settings = settings.clone();
    settings.is_brief = true;
    let search = || {
        with_draft!(draft, |own: G| of_genre::<G>(
            own,
            moves,
            record.stored,
            wanted,
            &settings,
            control
        ))
    };
    guarded(search).ok().flatten()
}

fn of_genre<G: Checked + gridwright_rules::Listed>(
    draft: &G::Draft,
    moves: &str,
    is_stored: bool,
    wanted: Option<Fewest>,
    settings: &Settings,
    control: &Control,
) -> Option<(Par, Option<Problem>)> {
    let (puzzle, mut bare) = (G::validate(draft).puzzle?, Level::of("", Box::new(draft.clone())));
    let mut wins = vec![G::solution(&G::parse_moves(moves).ok()?, false)];
    if is_stored {
        let mut brief = settings.clone();
        brief.limits.nodes = Some(FRESH_NODES);
        let mut report = check_level(&bare, &brief, control);
        if report.solution.is_none() {
            report.solution = wins.first().cloned();
            G::refine(&puzzle, settings, Instant::now(), control, &mut report);
        }
        wins.extend(report.solution);
    }

    let count =
        |win: &Solution| if wanted == Some(Fewest::Pushes) { win.pushes } else { Some(win.moves) };
    let wanted = wanted.filter(|_| G::PROVES_SHORTEST && count(&wins[0]).is_some());
    let mut par = Par::default();
    if let Some(fewest) = wanted {
        let metric = if fewest == Fewest::Pushes { Metric::Pushes } else { Metric::Moves };
        let mut proving = settings.clone();
        proving.shortening = Shortening::Optimal(metric);
        bare.solution = wins.iter().min_by_key(|win| count(win)).map(|win| win.text.clone());
        // How far a search got without a proof depends on the machine, so it is not used.
        let proved = check_level(&bare, &proving, control)
            .solution
            .filter(|win| win.optimal == Some(metric));
        par.proved = proved.as_ref().map(|_| fewest);
        wins.extend(proved);
    }
    par.moves = wins.iter().map(|win| win.moves).min();
    par.pushes = wins.iter().filter_map(|win| win.pushes).min();
    par.pieces = wins.iter().filter_map(|win| win.pieces).min();
    let warning = wanted.filter(|_| par.proved.is_none()).map(|fewest| {
        let (name, best) = (fewest.name(), wins.iter().filter_map(count).min().unwrap_or(0));
        Problem::new(
            Code::ParUnproved,
            format!("par is to be the fewest {name}, and {best} could not be proved so in time"),
        )
    });
    Some((par, warning))
}
