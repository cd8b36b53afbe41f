//! Spins, points, further turns, and games that answer their player.

use std::num::NonZeroU32;

use gridwright_rules::blocks::*;
use gridwright_rules::{Game, Genre, Grid, Outcome};

const DOUBLE: &[&str] = &["####......", "###...####", "####.#####"];

fn played(
    rows: &[&str],
    queue: &str,
    change: impl FnOnce(&mut Draft),
    moves: &str,
) -> Game<Blocks> {
    let mut draft = Draft::new(Grid::parse(rows).expect("a board"));
    draft.queue = queue.into();
    change(&mut draft);
    let mut game = Game::new(Blocks::validate(&draft).puzzle.expect("a puzzle"), 0);
    game.play_text(moves).expect("legal moves");
    game
}

fn named(rows: &[&str], moves: &str) -> String {
    let award = played(rows, "T", |draft| draft.rules.half_turns = true, moves).state().award();
    award.map(|own| format!("{own} {}", own.points)).unwrap_or_default()
}

#[test]
fn a_spin_is_a_last_turn_among_three_corners() {
    assert_eq!(named(DOUBLE, "cw sink cw drop"), "T-spin double 1200");
    assert_eq!(named(DOUBLE, "cw sink cw 600ms"), "T-spin double 1200");
    assert_eq!(named(DOUBLE, "cw drop"), "Single 100");
    // The wall gives two corners.
    assert_eq!(named(&[".#########"], "left left left sink cw drop"), "Mini T-spin single 200");
    assert_eq!(named(&[".#########"], "cw left left left left drop"), "Single 100");
    assert_eq!(named(&[".########."], "left left left sink cw drop"), "Mini T-spin 100");
    let triple = ["##........", "#.........", "#.########", "#..#######", "#.########"];
    assert_eq!(named(&triple, "sink left left cw drop"), "T-spin triple 1600");
    // Only one corner is filled at which the T points, but it came by the last kick.
    let kicked = ["##........", "#.........", "#.########", "#..#######", "#..#######"];
    assert_eq!(named(&kicked, "sink left left cw drop"), "T-spin double 1200");
    assert_eq!(named(&["####.#####"], "flip drop"), "Single 100");
}

#[test]
fn points_follow_the_level_combos_and_difficult_clears_in_a_row() {
    let (mut streak, full) = (Streak::default(), Some(Spin::Full));
    let pieces = [
        (None, 4, 1),
        (full, 2, 1),
        (full, 0, 1),
        (Some(Spin::Mini), 1, 2),
        (None, 3, 2),
        (None, 4, 0),
        (None, 0, 1),
        (None, 2, 1),
    ];
    let points = pieces
        .map(|(spin, lines, level)| streak.award(spin, lines, level).map_or(0, |own| own.points));
    assert_eq!(points, [800, 1800 + 50, 400, 2 * 300, 2 * (500 + 50), 800 + 100, 0, 300]);
}

#[test]
fn goals_count_full_spins_by_size_and_within_the_time() {
    let outcome = |change: fn(&mut Goals), moves| {
        played(DOUBLE, "T", |draft| change(&mut draft.goals), moves).outcome()
    };
    const ONE: Option<NonZeroU32> = NonZeroU32::new(1);
    let spin = "cw sink cw drop";
    assert_eq!(outcome(|goals| goals.t_spins = ONE, spin), Outcome::Won);
    assert_eq!(outcome(|goals| goals.t_spins = ONE, "cw drop"), Outcome::Lost);
    assert_eq!(outcome(|goals| goals.t_spins_by_size[1] = ONE, spin), Outcome::Won);
    assert_eq!(outcome(|goals| goals.t_spins_by_size[0] = ONE, spin), Outcome::Lost);
    assert_eq!(outcome(|goals| goals.score = NonZeroU32::new(1200), spin), Outcome::Won);
    assert_eq!(outcome(|goals| goals.score = NonZeroU32::new(1201), spin), Outcome::Lost);
    let timed = |goals: &mut Goals| (goals.t_spins, goals.seconds) = (ONE, Decimal::new(1.5));
    assert_eq!(outcome(timed, "1500ms cw sink cw drop"), Outcome::Won);
    assert_eq!(outcome(timed, "1501ms"), Outcome::Lost);
    let mini = played(
        &[".#########"],
        "T",
        |draft| draft.goals.t_spins = ONE,
        "left left left sink cw drop",
    );
    assert_eq!(mini.outcome(), Outcome::Lost);
}

#[test]
fn the_further_kicks_are_the_published_ones() {
    use Facing::*;
    let kicks = |kicks: Kicks, piece, from, to| {
        let tries = kicks.tries(piece, from, to);
        Vec::from_iter(tries[1..].iter().map(|[x, y]| [x - tries[0][0], y - tries[0][1]]))
    };
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Up, Right), [[1, 0], [-2, 0], [-2, -1], [1, 2]]);
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Up, Left), [[-1, 0], [2, 0], [2, -1], [-1, 2]]);
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Right, Up), [[-1, 0], [2, 0], [-1, -2], [2, 1]]);
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Down, Right), [[-2, 0], [1, 0], [-2, 1], [1, -2]]);
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Left, Down), [[1, 0], [-2, 0], [1, 2], [-2, -1]]);
    assert_eq!(kicks(Kicks::SrsPlus, Piece::I, Left, Right), [[-1, 0]]);
    assert_eq!(kicks(Kicks::Srs, Piece::S, Right, Left), [[1, 0], [1, 2], [1, 1], [0, 2], [0, 1]]);
    assert!(
        kicks(Kicks::Srs, Piece::I, Up, Down).is_empty()
            && kicks(Kicks::None, Piece::T, Up, Down).is_empty()
    );
    assert_eq!(Kicks::SrsPlus.tries(Piece::J, Down, Left), Piece::J.kicks(Down, Left));
    assert!(played(&[], "T", |_| {}, "").play(Move::Flip).is_err());
    let turned = |queue, moves| {
        played(&[], queue, |draft| draft.rules.half_turns = true, moves).state().falling()
    };
    assert!(
        ["I", "O", "L"].into_iter().all(|queue| turned(queue, "flip") == turned(queue, "cw cw"))
    );
}

#[test]
fn the_speed_rises_while_the_stack_is_low_and_falls_near_the_top() {
    let after = |drops| {
        let game = played(
            &[],
            &"O".repeat(12),
            |draft| draft.curve.adapt = Some(Adaptation::default()),
            &"drop ".repeat(drops),
        );
        (game.state().speed(), game.state().pace(game.puzzle()).fall.as_micros())
    };
    assert_eq!(
        [0, 3, 5, 6, 9].map(after),
        [(100, 1_000_000), (106, 943_396), (106, 943_396), (86, 1_162_790), (50, 2_000_000)]
    );
}

#[test]
fn bursts_wait_out_their_warning_and_cleared_lines_cancel_them() {
    let after = |moves| {
        let script = |draft: &mut Draft| {
            draft.curve.bursts =
                [Burst::new(2.0, 3), Burst::new(5.0, 1)].into_iter().flatten().collect()
        };
        let game = played(&["###....###"], "IOOOO", script, moves);
        let holes =
            game.state().stack().rows()[..].iter().take(game.state().counts().risen as usize);
        let holes =
            Vec::from_iter(holes.map(|row| row.iter().position(|&tile| tile == Tile::Empty)));
        assert!(holes.iter().all(|&hole| hole == holes[0]), "a burst has one hole");
        (game.state().incoming(game.puzzle()), game.state().counts().risen)
    };
    assert_eq!(after("1999ms"), ([0, 0], 0));
    assert_eq!(after("2000ms left drop"), ([3, 0], 0));
    assert_eq!(after("5000ms left drop"), ([0, 0], 3));
    assert_eq!(after("5000ms drop"), ([2, 2], 0));
    assert_eq!(after("7000ms drop drop"), ([1, 0], 2));
    assert_eq!(after("drop 9000ms"), ([7, 3], 0));
}
