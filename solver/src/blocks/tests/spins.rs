//! Spins, points and previews, against the plain engine.

use std::num::NonZeroU32;

use gridwright_rules::blocks::{Advance, Blocks, Draft, Piece, Spin, Tile};
use gridwright_rules::{Genre, Grid, Rng};
use rayon::prelude::*;

use super::{is_solved, plain, puzzle, ragged, sorted};
use crate::Control;
use crate::blocks::well::Well;
use crate::blocks::{Previewed, Queues, spin_puzzle};
use crate::cases::{nodes, one_in, pick};

/// A ragged well, or one in which a spin is or nearly is to be had. The queue has a T.
pub(super) fn spin_board(rng: &mut Rng, pieces: usize) -> Draft {
    let lines = pick(rng, &[1, 2, 2, 3]);
    let (width, rows) =
        (pick(rng, &[4, 5, 5, 6, 6, 7]), spin_puzzle::least_rows(lines) + rng.below(2) as u16);
    let mut draft = ragged(rng, width, rows, pieces);
    let mut order = Vec::from_iter(draft.queue.chars().filter_map(Piece::from_letter));
    let built = (!one_in(rng, 6))
        .then(|| spin_puzzle::build(&puzzle(&draft), rows.into(), lines, pieces, rng))
        .flatten();
    if let Some((columns, own)) = built {
        draft.board = Grid::from_fn(width, rows, |cell| {
            let is_filled = columns[usize::from(cell.x)] >> (rows - 1 - cell.y) & 1 == 1;
            if is_filled != one_in(rng, 60) { Tile::Garbage } else { Tile::Empty }
        });
        order = own;
    }
    if !order.contains(&Piece::T) || one_in(rng, 5) {
        order[rng.below(pieces)] = Piece::T;
    }
    draft.queue = order.into_iter().map(Piece::letter).collect();
    draft
}

#[test]
fn each_landing_has_the_best_spin_that_keys_give() {
    let (rng, mut counts) = (&mut Rng::new(4), [0; 2]);
    for _ in 0..3000 {
        let puzzle = puzzle(&spin_board(rng, 1));
        let state = Blocks::start(&puzzle, 0);
        // A piece that locks above the well ends the game, and earns nothing.
        let is_inside =
            |cells: &[[i8; 2]; 4]| cells.iter().any(|&[_, y]| y < puzzle.height() as i8);
        let found = Well::of(state.stack(), puzzle.width()).spins(&puzzle);
        let mut fast = Vec::from_iter(
            found.map(|(at, spin)| (sorted(at), spin)).filter(|own| is_inside(&own.0)),
        );
        let mut plain = Vec::from_iter(
            plain::locks(&puzzle, &state).into_keys().rev().filter(|own| is_inside(&own.0)),
        );
        plain.dedup_by_key(|own| own.0);
        fast.sort_unstable_by(|one, other| other.cmp(one));
        assert_eq!(fast, plain, "{:?}", puzzle.draft());
        fast.iter()
            .filter_map(|own| own.1)
            .for_each(|spin| counts[usize::from(spin == Spin::Full)] += 1);
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

fn set_goals(rng: &mut Rng, draft: &mut Draft) {
    let (goals, one) = (&mut draft.goals, NonZeroU32::new(1));
    match rng.below(8) {
        0..=2 => goals.t_spins = NonZeroU32::new(pick(rng, &[1, 1, 1, 2])),
        3 | 4 => goals.t_spins_by_size[pick(rng, &[0, 1, 1, 2])] = one,
        5 => (goals.t_spins, goals.lines) = (one, NonZeroU32::new(2 + rng.below(2) as u32)),
        _ => {
            goals.score =
                NonZeroU32::new(pick(rng, &[100, 250, 400, 500, 800, 950, 1200, 1350, 1700, 2500]))
        }
    }
    if one_in(rng, 3) {
        draft.curve.advance = Advance::Lines(NonZeroU32::MIN);
    }
}

#[test]
fn verdicts_on_spins_and_points_are_those_of_trying_every_key() {
    let is_won = |&case: &u64| {
        let rng = &mut Rng::new(Rng::new(case).next_u64());
        let mut draft = spin_board(rng, if case % 16 == 0 { 3 } else { 2 });
        set_goals(rng, &mut draft);
        let puzzle = puzzle(&draft);
        let is_solved = is_solved(&puzzle);
        assert_eq!(is_solved, plain::can_win(&puzzle, &Blocks::start(&puzzle, 0)), "{draft:?}");
        is_solved
    };
    let solved = (0..2000).into_par_iter().filter(is_won).count();
    println!("{solved} of 2000 can be won");
    assert!((400..1600).contains(&solved), "{solved}");
}

#[test]
fn the_share_with_previews_is_that_of_the_best_play_by_sight() {
    let is_lower = |&case: &u64| {
        let rng = &mut Rng::new(Rng::new(case).next_u64());
        let mut draft = if case % 3 == 0 { spin_board(rng, 2) } else { ragged(rng, 4, 2, 1) };
        match case % 3 {
            0 => set_goals(rng, &mut draft),
            1 => draft.goals.lines = NonZeroU32::new(2),
            _ => draft.goals.perfect_clear = NonZeroU32::new(3),
        }
        let queues: &[&str] = if case % 12 > 9 {
            &["[JLO]p2,[IT]", "J,[SZ],[LT]", "[IJT]!"]
        } else {
            &["[JLT]p2", "[SZO],[TJ]", "L,*", "[IJ],[^S]"]
        };
        (draft.queue, draft.rules.previews) = (pick(rng, queues).into(), pick(rng, &[0, 0, 1]));
        let (puzzle, limits, control) = (puzzle(&draft), nodes(u64::MAX), Control::new());
        let queues = Queues::count(&puzzle, &limits, &control).unwrap();
        let foreseen = queues.share;
        let games = (0..foreseen.total).map(|seed| Blocks::start(&puzzle, seed)).collect();
        let wins = plain::wins_by_sight(&puzzle, games);
        let found = Previewed::count(&puzzle, Some(&queues), &limits, &control).unwrap();
        assert_eq!(
            (found.share.count, found.share.total, found.undecided),
            (wins, foreseen.total, 0),
            "{draft:?}"
        );
        let cut = Previewed::count(&puzzle, Some(&queues), &nodes(20), &control).unwrap();
        assert!((cut.share.count..=cut.share.count + cut.undecided).contains(&wins), "{draft:?}");
        wins < foreseen.count
    };
    let lower = (0..300).into_par_iter().filter(is_lower).count();
    assert!(lower > 10, "{lower}");
}
