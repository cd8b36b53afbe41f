//! The assistants' support for blocks: edits, difficulty and new puzzles.

mod new_puzzle;
mod pace;

use std::num::{NonZeroU32, NonZeroUsize};

use gridwright_rules::blocks::{Blocks, Decimal, Descent, Draft, Piece, Puzzle, Queue, Tile};
use gridwright_rules::{Cell, Genre, Problem, Rng};

use super::edit::Edit;
use super::proof::{Clock, QUICK_NODES, THOROUGH_NODES, prove, suggestion};
use super::{AnyRecipe, AnySuggestion, Design, Figures, GAMES, Proof, Purpose, Request};
use crate::blocks::{Playtest, difficulty, shorter_win};
use crate::{Bot, Control, Limits, Shorter};

/// A longer queue is not edited piece by piece.
const SHORT_QUEUE: usize = 30;
/// How many lower scores a repair tries.
const MOST_SCORES: u32 = 60;

impl Design for Blocks {
    const USUAL_SIZE: [u16; 2] = [10, 4];
    const USUAL_AMOUNT: usize = 4;

    fn usual_difficulties(pieces: f64) -> [f64; 3] {
        [0.35, 0.65, 0.95].map(|share| (share * pieces).min(10.0 * share))
    }

    fn edits(draft: &Draft, purpose: Purpose, _: &Control) -> Vec<Edit<Draft>> {
        let Ok(queue) = draft.queue.parse::<Queue>() else { return Vec::new() };
        let is_listed = queue.is_fixed() && queue.length() <= Some(SHORT_QUEUE);
        let mut edits =
            if is_listed { queue_edits(queue.pieces(0).collect(), purpose) } else { Vec::new() };
        if purpose == Purpose::Repair {
            edits.extend(goal_edits(draft));
        }
        if is_long_game(draft) {
            return edits;
        }
        if purpose == Purpose::Repair && !is_listed && queue.length().is_some() {
            edits.push(
                Edit::of_key(
                    "queue",
                    0,
                    "add any piece to the queue".into(),
                    |draft: &mut Draft| draft.queue += ",*",
                )
                .with_penalty(0.4),
            );
        }
        let board = &draft.board;
        let is_filled = |cell: Cell| board[cell] != Tile::Empty;
        let (filled, mut empty) =
            (board.find(|&tile| tile != Tile::Empty), board.find(|&tile| tile == Tile::Empty));
        empty.retain(|&cell| {
            purpose != Purpose::Simplify
                && (cell.y + 1 == board.height() || board.neighbours(cell).any(is_filled))
        });
        edits.extend(filled.iter().map(|&cell| {
            Edit::of_cells(
                &[cell],
                format!("clear the cell at {cell}"),
                move |draft: &mut Draft| draft.board[cell] = Tile::Empty,
            )
            .with_penalty(0.2)
        }));
        edits.extend(empty.iter().map(|&cell| {
            Edit::of_cells(&[cell], format!("fill the cell at {cell}"), move |draft: &mut Draft| {
                draft.board[cell] = Tile::Garbage
            })
            .with_penalty(0.2)
        }));
        // A perfect clear depends on the number of filled cells, which moving a cell keeps the
        // same.
        for &from in filled.iter().filter(|&&cell| {
            draft.goals.perfect_clear.is_some() && !board.neighbours(cell).all(is_filled)
        }) {
            edits.extend(empty.iter().map(|&to| {
                Edit::of_cells(
                    &[from, to],
                    format!("move the cell at {from} to {to}"),
                    move |draft: &mut Draft| draft.board.swap(from, to),
                )
                .with_penalty(0.02 * f64::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y)))
            }));
        }
        edits
    }

    fn adjustments(draft: &Draft, request: &Request, clock: &Clock<'_>) -> Vec<AnySuggestion> {
        let is_long = !draft.is_puzzle() && !draft.goals.is_empty();
        if is_long { pace::adjustments(draft, request, clock) } else { Vec::new() }
    }

    fn faults(puzzle: &Puzzle, _: &[Problem]) -> f64 {
        let (opening, Some(most)) = (Self::start(puzzle, 0), puzzle.draft().goals.perfect_clear)
        else {
            return 0.0;
        };
        let (rows, most) = (
            opening.stack().rows(),
            most.get().saturating_sub(opening.counts().painted_lines) as usize,
        );
        let cells =
            |rows: &[Vec<Tile>]| rows.iter().flatten().filter(|&&tile| tile != Tile::Empty).count();
        let (inside, above) = rows.split_at(rows.len().min(most));
        let spare = (inside.len().max(1)..=most)
            .take(4)
            .map(|height| (height * usize::from(puzzle.width()) - cells(inside)) % 4)
            .map(|spare| spare.min(4 - spare))
            .min();
        if puzzle.has_rising_garbage() { 0.0 } else { (cells(above) + spare.unwrap_or(0)) as f64 }
    }

    fn measure(proof: &Proof<Self>, first_seed: u64, control: &Control) -> Option<Figures> {
        let length = (proof.end()?.state().counts().pieces as usize, "piece");
        let search = control.part();
        let difficulty = difficulty(&proof.puzzle, proof.seed, &search);
        if let Some(limit) = search.reached() {
            control.job.record(limit);
            return None;
        }
        difficulty.map(|difficulty| Figures { difficulty, length, wins: None }).or_else(|| {
            let mut playtest = Playtest::new(&proof.puzzle, Bot::Skilled, first_seed);
            playtest.play(&proof.puzzle, GAMES, control);
            (playtest.wins.total > 0).then(|| Figures::of_games(playtest.wins, length))
        })
    }

    fn invent(recipe: &AnyRecipe, seed: u64, clock: &Clock<'_>) -> Option<AnySuggestion> {
        let rng = &mut Rng::new(seed);
        let attempt = |_| {
            let draft = new_puzzle::draft(recipe, rng)?;
            prove::<Self>(&draft, QUICK_NODES * recipe.amount as u64, false, clock).ok()?;
            let proof = prove::<Self>(&draft, THOROUGH_NODES, false, clock).ok()?;
            let figures = Self::measure(&proof, 0, &clock.timed)?;
            let takes_all = || {
                let limits = Limits {
                    time: None,
                    nodes: Some(THOROUGH_NODES),
                    threads: Some(NonZeroUsize::MIN),
                    ..Limits::default()
                };
                let shorter = shorter_win(&proof.puzzle, 0, recipe.amount, &limits, &clock.timed);
                matches!(shorter, Ok(Shorter::Impossible))
            };
            ((figures.difficulty - recipe.difficulty).abs() <= 0.5
                && figures.length.0 == recipe.amount
                && (draft.goals.perfect_clear.is_some() || takes_all()))
            .then(|| suggestion(draft, &proof, Some(figures)))
        };
        (0..100).take_while(|_| !clock.is_up()).find_map(attempt)
    }
}

fn queue_edits(pieces: Vec<Piece>, purpose: Purpose) -> Vec<Edit<Draft>> {
    let edit = |place: usize, description: String, piece: Option<Piece>| {
        let mut letters: Vec<char> = pieces.iter().copied().map(Piece::letter).collect();
        letters.splice(place..pieces.len().min(place + 1), piece.map(Piece::letter));
        Edit::of_key("queue", place, description, move |draft: &mut Draft| {
            draft.queue = letters.iter().collect()
        })
    };
    let mut edits = Vec::new();
    for (place, own) in pieces.iter().enumerate() {
        let name = format!("piece {}, {}", place + 1, own.letter());
        edits.extend(
            (purpose != Purpose::Repair).then(|| edit(place, format!("remove {name}"), None)),
        );
        let others =
            Piece::ALL.into_iter().filter(|other| other != own && purpose != Purpose::Simplify);
        edits.extend(others.map(|other| {
            edit(place, format!("change {name}, to {}", other.letter()), Some(other))
        }));
    }
    let added = Piece::ALL.into_iter().filter(|_| purpose != Purpose::Simplify);
    edits.extend(added.map(|piece| {
        edit(
            pieces.len(),
            format!("add {} as piece {}", piece.letter(), pieces.len() + 1),
            Some(piece),
        )
        .with_penalty(0.1)
    }));
    edits
}

/// Asks for less of the goals that are amounts.
fn goal_edits(draft: &Draft) -> Vec<Edit<Draft>> {
    let mut edits = Vec::new();
    if let Some(goal) = draft.goals.score.map(NonZeroU32::get) {
        // Points come in fifties.
        let (first, step) = ((goal - 1) / 50, (goal / 50).div_ceil(MOST_SCORES).max(1));
        for score in
            (1..=first).rev().step_by(step as usize).filter_map(|own| NonZeroU32::new(50 * own))
        {
            let change = move |draft: &mut Draft| draft.goals.score = Some(score);
            let penalty = 0.3 + 1.5 * f64::from(goal - score.get()) / f64::from(goal);
            edits.push(
                Edit::of_key("score", 0, format!("ask for {score} points"), change)
                    .with_penalty(penalty),
            );
        }
    }
    for (share, penalty) in [(0.9, 0.5), (0.75, 0.7), (0.5, 0.9), (0.25, 1.5)] {
        let seconds = draft.goals.seconds.and_then(|own| Decimal::new((own.get() / share).ceil()));
        edits.extend(seconds.map(|seconds| {
            let change = move |draft: &mut Draft| draft.goals.seconds = Some(seconds);
            Edit::of_key("seconds", 0, format!("allow {} s", seconds.get()), change)
                .with_penalty(penalty)
        }));
    }
    if draft.goals.has_spins() && draft.rules.drop == Descent::Hard {
        let change = |draft: &mut Draft| draft.rules.drop = Descent::Soft;
        edits.push(Edit::of_key("drop", 0, "allow soft drops".into(), change));
    }
    edits
}

/// Whether the level is changed by its curve, and not by its cells and pieces.
fn is_long_game(draft: &Draft) -> bool {
    let is_endless = draft.queue.parse::<Queue>().is_ok_and(|queue| queue.length().is_none());
    is_endless && !draft.is_puzzle()
}
