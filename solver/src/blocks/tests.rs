//! The tuned code against the plain engine, and against published counts.

mod bots;
mod plain;
mod played;
mod spins;

use std::num::NonZeroU32;

use gridwright_rules::blocks::{
    Blocks, CurveKind, Descent, Draft, Kicks, Piece, Position, Puzzle, Queue, Tile,
};
use gridwright_rules::{Genre, Grid, Rng};

use super::exact::Exact;
use super::well::Well;
use super::{Luck, Playtest, forward};
use crate::budget::Budget;
use crate::{Bot, Control, Limits, Verdict, solve};

fn puzzle(draft: &Draft) -> Puzzle {
    Blocks::validate(draft).puzzle.expect("a puzzle")
}

/// A random well with overhangs and floating cells, under random rules.
fn ragged(rng: &mut Rng, width: u16, rows: u16, pieces: usize) -> Draft {
    let density = 1 + rng.below(5);
    let mut draft = Draft::new(Grid::from_fn(width, rows, |_| {
        if rng.below(9) < density { Tile::Garbage } else { Tile::Empty }
    }));
    draft.queue = (0..pieces).map(|_| Piece::ALL[rng.below(7)].letter()).collect();
    draft.height = NonZeroU32::new(u32::from(rows).max(4) + rng.below(4) as u32);
    draft.rules.hold = rng.below(2) == 0;
    draft.rules.drop = if rng.below(4) == 0 { Descent::Hard } else { Descent::Soft };
    draft.rules.kicks =
        [Kicks::None, Kicks::Srs, Kicks::Srs, Kicks::SrsPlus, Kicks::SrsPlus][rng.below(5)];
    draft.rules.half_turns = rng.below(3) == 0;
    draft
}

fn sorted(at: Position) -> [[i8; 2]; 4] {
    let mut cells = at.cells();
    cells.sort_unstable();
    cells
}

fn is_solved(puzzle: &Puzzle) -> bool {
    match solve::<Blocks>(puzzle, 0, &Limits { time: None, ..Limits::default() }, &Control::new())
        .expect("a replay that wins")
        .verdict
    {
        Verdict::Solvable(_) => true,
        Verdict::Unsolvable(_) => false,
        other => panic!("{other:?}"),
    }
}

#[test]
fn landings_are_those_that_keys_reach() {
    let rng = &mut Rng::new(1);
    for case in 0..2000 {
        let puzzle = puzzle(&ragged(rng, 4 + case % 13, 1 + case % 9, 1));
        let state = Blocks::start(&puzzle, 0);
        let piece = state.falling().unwrap().piece;
        let mut fast: Vec<_> = Well::of(state.stack(), puzzle.width())
            .landings(&puzzle, piece)
            .iter()
            .map(sorted)
            .collect();
        let mut plain: Vec<_> =
            plain::locks(&puzzle, &state).into_keys().map(|(cells, _)| cells).collect();
        fast.sort_unstable();
        plain.dedup();
        assert_eq!(fast, plain, "{:?}", puzzle.draft());
    }
}

#[test]
fn verdicts_are_those_of_trying_every_key() {
    let (rng, mut solved) = (&mut Rng::new(2), 0);
    for case in 0..600 {
        let mut draft = ragged(rng, 4 + case % 2, 2 + case % 3, 2 + usize::from(case % 5 == 0));
        let count = NonZeroU32::new(1 + rng.below(3) as u32);
        match rng.below(5) {
            0 => draft.goals.lines = count,
            1 => draft.goals.garbage = true,
            2 => (draft.goals.survive, draft.goals.lines) = (count, NonZeroU32::new(1)),
            _ => draft.goals.perfect_clear = count.map(|count| count.saturating_add(1)),
        }
        let puzzle = puzzle(&draft);
        assert_eq!(
            is_solved(&puzzle),
            plain::can_win(&puzzle, &Blocks::start(&puzzle, 0)),
            "{draft:?}"
        );
        solved += usize::from(is_solved(&puzzle));
    }
    assert!((100..500).contains(&solved), "{solved}");
}

#[test]
fn tilings_solve_the_queues_that_the_forward_search_does() {
    let (rng, mut solved) = (&mut Rng::new(3), 0);
    for case in 0..300 {
        let mut draft = ragged(rng, 4 + case % 3, 2 + case % 2, 4);
        (draft.height, draft.goals.perfect_clear) = (None, NonZeroU32::new(4));
        draft.queue += ",*,[IOT]";
        let puzzle = puzzle(&draft);
        let (limits, control) = (Limits { time: None, ..Limits::default() }, Control::new());
        let (exact, budget) = (Exact::new(&puzzle).unwrap(), Budget::new(&limits, &control));
        let one_by_one = (0..21).map(|seed| {
            forward::search(&exact.space(&exact.queue(seed)), &mut budget.meter())
                .unwrap()
                .is_some()
        });
        let together = exact.search_seeds(0, 21, false, &budget).solved;
        assert!(exact.is_tiled());
        assert_eq!(together, one_by_one.collect::<Vec<_>>(), "{draft:?}");
        solved += usize::from(together.contains(&true));
    }
    assert!(solved > 20, "{solved}");
}

#[test]
fn better_bots_get_further_and_a_cliff_in_the_curve_shows() {
    let mut draft = Draft::new(Grid::from_fn(0, 0, |_| Tile::Empty));
    draft.curve.kind = CurveKind::Classic;
    let played = |draft: &Draft, bot| {
        let mut playtest = Playtest::new(&puzzle(draft), bot, 0);
        playtest.play(&puzzle(draft), 30, &Control::new());
        playtest
    };
    let levels = Bot::ALL.map(|bot| played(&draft, bot).top_out_level().unwrap());
    assert!(levels.is_sorted_by(|one, next| one < next), "{levels:?}");
    draft.curve.kind = CurveKind::Points;
    draft.curve.points = [(3, 0.5), (4, 0.01)]
        .map(|(level, seconds)| (level, gridwright_rules::blocks::Decimal::new(seconds).unwrap()))
        .into();
    draft.curve.lock_delay = draft.curve.points.clone();
    assert_eq!(played(&draft, Bot::Skilled).jumps(), [4]);
}

#[test]
fn the_bag_has_no_drought_past_twelve() {
    let (bag, chance) = (Luck::of(&Queue::bag()), Luck::of(&Queue::random()));
    assert_eq!((bag.longest_drought, bag.longest_run), (12, 2));
    assert!(
        chance.longest_drought > 40
            && (chance.repeats - 1.0 / 7.0).abs() < 0.01
            && (bag.repeats - 1.0 / 49.0).abs() < 0.003
    );
}

#[test]
#[ignore = "needs GRIDWRIGHT_CORPUS"]
fn placement_counts_are_the_published_ones() {
    fn leaves(puzzle: &Puzzle, well: &Well, queue: &[Piece]) -> usize {
        let below = |at| {
            let mut well = *well;
            well.lock(at);
            leaves(puzzle, &well, &queue[1..])
        };
        let landings = well.landings(puzzle, queue[0]);
        if queue.len() == 1 { landings.iter().count() } else { landings.iter().map(below).sum() }
    }
    let folder = std::env::var("GRIDWRIGHT_CORPUS").expect("GRIDWRIGHT_CORPUS");
    let table = std::fs::read_to_string(format!("{folder}/blocks/perft.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|row| row[0].len() <= 6)
        .collect();
    assert!(rows.len() > 5);
    for row in rows {
        let mut draft = Draft::new(Grid::from_fn(10, 1, |_| Tile::Empty));
        draft.height = row[1].parse().ok();
        let (puzzle, queue): (_, Vec<_>) =
            (puzzle(&draft), row[0].chars().filter_map(Piece::from_letter).collect());
        let well = Well::of(Blocks::start(&puzzle, 0).stack(), 10);
        assert_eq!(leaves(&puzzle, &well, &queue).to_string(), row[2], "{}", row[0]);
    }
}
