//! The genre interface holds a game with a clock: a fuse that burns a cell a second.

use std::time::Duration;

use gridwright_rules::sokoban::Tile;
use gridwright_rules::{Game, Genre, Grid, IllegalMove, MoveTextError, Outcome, Validation};

struct Fuse;

impl Genre for Fuse {
    type Tile = Tile;
    type Draft = Grid<Tile>;
    type Puzzle = u16;
    type State = u16;
    type Move = char;
    type Event = ();

    const MOVE_SEPARATOR: &'static str = "";

    fn board(draft: &Grid<Tile>) -> &Grid<Tile> {
        draft
    }
    fn board_mut(draft: &mut Grid<Tile>) -> &mut Grid<Tile> {
        draft
    }
    fn validate(draft: &Grid<Tile>) -> Validation<u16> {
        Validation::new(Some(draft.width()), Vec::new())
    }
    fn has_chance(_: &u16) -> bool {
        false
    }
    fn start(length: &u16, _: u64) -> u16 {
        *length
    }
    fn step(_: &u16, left: &mut u16, burn: char, _: &mut Vec<()>) -> Result<char, IllegalMove> {
        *left = left.checked_sub(1).ok_or(IllegalMove("it has burnt down"))?;
        Ok(burn)
    }
    fn timed_move(_: &u16, left: &u16) -> Option<(Duration, char)> {
        (*left > 0).then_some((Duration::from_secs(1), '.'))
    }
    fn outcome(_: &u16, left: &u16) -> Outcome {
        if *left == 0 { Outcome::Lost } else { Outcome::Playing }
    }
    fn rows(left: &u16) -> Vec<String> {
        vec!["#".repeat((*left).into())]
    }
    fn parse_moves(text: &str) -> Result<Vec<char>, MoveTextError> {
        Ok(text.chars().collect())
    }
}

#[test]
fn time_is_recorded_as_moves_that_replay_without_a_clock() {
    let mut game = Game::<Fuse>::new(3, 0);
    assert_eq!(game.wait(Duration::from_millis(2500)), Duration::from_millis(500));
    let mut replay = Game::<Fuse>::new(3, 0);
    replay.play_text(&game.moves_text()).unwrap();
    assert_eq!((game.state(), replay.state()), (&1, &1));
}
