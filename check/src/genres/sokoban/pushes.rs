//! Demands on Sokoban's pushes and difficulty, which one search decides together.

use std::collections::VecDeque;

use gridwright_formats::Demand;
use gridwright_rules::sokoban::{Puzzle, Sokoban, Tile};
use gridwright_rules::{Code, Genre, Grid, counted};
use gridwright_solver::sokoban::{Measures, measure, polish};
use gridwright_solver::{Limit, Metric};

use crate::checked::Checked;
use crate::policy::shortcuts::{self, Shortcut};
use crate::policy::{PolicyCheck, figures};
use crate::{Estimate, Shortening, Solution, Verdict};

const PUSHES: [Demand; 2] = [Demand::MinPushes, Demand::MaxPushes];

pub(super) fn apply_demands(board: &Grid<Tile>, check: &mut PolicyCheck<'_>) {
    // A solution with the fewest moves may take more pushes, and stays if it was asked for.
    let is_to_be_stored = shortcuts::is_to_be_stored(check)
        && check.settings.shortening != Shortening::Optimal(Metric::Moves);
    let intended = shortcuts::intended(check);
    let needs_fewest = check.has_any(&PUSHES) || intended.is_some();
    let is_wanted = needs_fewest
        || is_to_be_stored
        || figures::wants_difficulty(check)
        || check.settings.measures_pushes && check.report.solution.is_some();
    let is_wanted = is_wanted && check.report.verdict != Verdict::Unsolvable;
    let Some(puzzle) = is_wanted.then(|| Sokoban::validate(board).puzzle).flatten() else {
        return figures::difficulty(check, |_| Ok(None));
    };

    let measures = measures(&puzzle, check);
    let difficulty = measures.as_ref().map(|measures| Some(Estimate::exact(measures.difficulty())));
    figures::difficulty(check, |_| difficulty.map_err(|&limit| limit));
    let fewest = |check: &mut PolicyCheck<'_>| FewestPushes::find(&puzzle, check, measures.clone());
    if is_to_be_stored {
        shortcuts::take_all(check, |check, known| fewest(check).against(known));
    }
    if needs_fewest {
        let fewest = fewest(check);
        fewest.hold_to_bounds(check);
        if let Some(intended) = &intended {
            shortcuts::report(check, intended, fewest.against(intended));
        }
    }
}

/// Measures the level, and narrows the report's bounds on the fewest pushes by what that shows.
fn measures(puzzle: &Puzzle, check: &mut PolicyCheck<'_>) -> Result<Measures, Limit> {
    let known = check.report.solution.as_ref().map_or("", |known| &known.text);
    let measures =
        measure(puzzle, &Sokoban::parse_moves(known).unwrap_or_default(), &check.control);
    if let (Ok(measures), Some([least, most])) = (&measures, &mut check.report.fewest_pushes) {
        (*least, *most) = (measures.least_pushes.max(*least), measures.pushes.min(*most));
    }
    check.report.measures = measures
        .as_ref()
        .ok()
        .map(|own| [own.box_lines as u64, own.box_changes as u64, own.effort]);
    measures
}

/// A lower bound on any solution's pushes: the sum of the steps from each box to its nearest target.
pub(super) fn lower_bound(board: &Grid<Tile>) -> usize {
    let mut is_reached = board.map(|tile| tile.has_target() || *tile == Tile::Wall);
    let mut queue =
        VecDeque::from_iter(board.find(|tile| tile.has_target()).into_iter().map(|cell| (cell, 0)));
    let (mut total, mut boxes) = (0, board.find(|&tile| tile == Tile::Box).len());
    while boxes > 0
        && let Some((cell, steps)) = queue.pop_front()
    {
        if board[cell] == Tile::Box {
            (total, boxes) = (total + steps, boxes - 1);
        }
        let fresh =
            board.neighbours(cell).filter(|&next| !std::mem::replace(&mut is_reached[next], true));
        queue.extend(fresh.map(|next| (next, steps + 1)));
    }
    total
}

/// What is known of a Sokoban level's fewest pushes.
struct FewestPushes {
    at_least: usize,
    best: Option<Solution>,
    /// The limit that cut the search short, if one did.
    limit: Option<Limit>,
}

impl FewestPushes {
    fn find(
        puzzle: &Puzzle,
        check: &mut PolicyCheck<'_>,
        measures: Result<Measures, Limit>,
    ) -> Self {
        let known = check.report.solution.clone();
        let searched = measures.and_then(|measures| {
            let own = (!measures.is_given).then(|| Sokoban::solution(&measures.solution, false));
            // The solver's solution depends on its threads, so it counts only if there is no other.
            let given = known.clone().filter(|known| known.is_stored || own.is_none());
            let best = given.into_iter().chain(own).min_by_key(|solution| solution.pushes);
            let fewest = Self { at_least: measures.least_pushes, best, limit: None };
            if measures.is_optimal { Ok(fewest) } else { fewest.polished(puzzle, check) }
        });
        // A search that was cut short is ignored, since how far it got depends on the machine.
        let fewest =
            searched.unwrap_or_else(|limit| Self { at_least: 0, best: known, limit: Some(limit) });
        if let (Some([least, most]), Some(pushes)) =
            (&mut check.report.fewest_pushes, fewest.pushes())
        {
            (*least, *most) = (fewest.at_least.max(*least), pushes.min(*most));
        }
        fewest
    }

    fn polished(self, puzzle: &Puzzle, check: &PolicyCheck<'_>) -> Result<Self, Limit> {
        let moves = self.best.as_ref().and_then(|best| Sokoban::parse_moves(&best.text).ok());
        let Some(moves) = moves else { return Ok(self) };
        let Some(polished) = polish(puzzle, &moves, &check.control)? else { return Ok(self) };
        let best = Sokoban::solution(&polished.moves, false);
        let at_least = best.pushes.filter(|_| polished.is_optimal).unwrap_or(self.at_least);
        Ok(Self { at_least, best: Some(best), limit: None })
    }

    fn pushes(&self) -> Option<usize> {
        self.best.as_ref()?.pushes
    }

    fn hold_to_bounds(&self, check: &mut PolicyCheck<'_>) {
        let (low, high) =
            (self.at_least as f64, self.pushes().map_or(f64::MAX, |pushes| pushes as f64));
        let range = match self.pushes() {
            Some(pushes) if pushes == self.at_least => None,
            Some(pushes) => Some(format!("the fewest pushes are from {low} to {pushes}")),
            None => Some(format!("any solution takes at least {}", counted(self.at_least, "push"))),
        };
        let exact = || format!("the level can be won in {}", counted(self.at_least, "push"));
        let finding = || range.clone().unwrap_or_else(exact);
        if check.hold_to_bounds(Code::PushesOutOfBounds, PUSHES.map(Some), [low, high], finding) {
            return;
        }
        let bound = |demand| check.policy.bounds.get(&demand).copied();
        let open = [
            bound(Demand::MinPushes).filter(|&least| low < least).map(|_| Demand::MinPushes),
            bound(Demand::MaxPushes).filter(|&most| high > most).map(|_| Demand::MaxPushes),
        ];
        let open = Vec::from_iter(open.into_iter().flatten());
        match self.limit {
            Some(limit) => check.cut_short(&open, limit),
            None => check.undecided(&check.keys_of(&open), &finding()),
        }
    }

    fn against(self, intended: &Solution) -> Shortcut {
        match self.best {
            Some(best) if best.pushes < intended.pushes => Shortcut::Found(best),
            _ if Some(self.at_least) >= intended.pushes => Shortcut::None,
            _ => Shortcut::Undecided,
        }
    }
}
