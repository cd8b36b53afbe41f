//! Each case of the Sokoban rules.

use gridwright_rules::sokoban::Sokoban;
use gridwright_rules::{Code, Game, Genre, Grid, Outcome, Problem};

fn problems(rows: &[&str]) -> Vec<Problem> {
    Sokoban::validate(&Grid::parse(rows).expect("a board")).problems
}

fn game(rows: &[&str]) -> Game<Sokoban> {
    Game::new(Sokoban::validate(&Grid::parse(rows).expect("a board")).puzzle.expect("a puzzle"), 0)
}

#[test]
fn wrong_counts_are_errors_that_give_the_counts() {
    for (row, message) in [
        ("$.", "the level has 0 players, and needs 1"),
        ("@$+", "the level has 2 players, and needs 1"),
        ("@", "the level has 0 boxes and 0 targets, and needs at least one of each"),
        ("@$$.", "the level has 2 boxes and 1 target, and needs equally many"),
    ] {
        let found = &problems(&[row])[0];
        assert_eq!((found.message.as_str(), found.is_error()), (message, true));
    }
}

#[test]
fn an_open_edge_is_a_warning_and_acts_as_a_wall() {
    assert_eq!(problems(&["#####", "#@$.#", "#####"]), []);
    assert_eq!(problems(&["#####", "#@$.#", "# ###"])[0].code, Code::OpenEdge);
    let mut open = game(&[".@$"]);
    assert!(open.play_text("u").is_err());
    assert!(open.play_text("r").is_err());
}

#[test]
fn short_rows_are_padded_with_floor() {
    let mut padded = game(&["#", "@$."]);
    padded.play_text("rur").unwrap();
    assert_eq!(Sokoban::rows(padded.state()), ["# @", "  *"]);
}

#[test]
fn a_box_stops_at_walls_and_boxes_and_is_never_pulled() {
    for row in ["@$#.", "@$$.."] {
        let mut blocked = game(&[row]);
        assert!(blocked.play_text("r").is_err());
        assert_eq!(Sokoban::rows(blocked.state()), [row]);
    }
    let mut away = game(&[" @$."]);
    away.play_text("l").unwrap();
    assert_eq!(Sokoban::rows(away.state()), ["@ $."]);
}

#[test]
fn targets_outlast_what_stood_on_them() {
    let mut left = game(&["+*  $"]);
    left.play_text("rr").unwrap();
    assert_eq!(Sokoban::rows(left.state()), ["..@$$"]);
}

#[test]
fn solutions_ignore_case_expand_counts_and_are_written_with_capitals() {
    let mut played = game(&["@ $  ."]);
    played.play_text("R 3\nr").unwrap();
    assert_eq!((played.moves_text().as_str(), played.outcome()), ("rRRR", Outcome::Won));
}

#[test]
fn an_illegal_move_is_named_by_its_number() {
    let error = game(&["@$."]).play_text("rr").unwrap_err();
    assert_eq!(error.to_string(), "move 2 (r) is illegal: the box is against a wall");
}
