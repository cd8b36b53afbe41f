//! Replays a recorded attempt on the plain engine.

use gridwright_formats::{Attempt, Ending};
use gridwright_rules::{Game, Outcome};
use gridwright_solver::Control;

use crate::Solution;
use crate::checked::Checked;

/// An attempt may take this many moves to replay, counting those that are played again after each undo.
const MOST_STEPS: usize = 5_000_000;

/// An attempt that replays, and ends as it says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Replayed {
    /// The random name of whoever played.
    pub player: String,
    /// What the page recorded.
    pub attempt: Attempt,
    /// The game's seed.
    pub seed: u64,
    /// The moves that were not taken back. They need not win.
    pub line: Solution,
    /// The board after them.
    pub(super) rows: Vec<String>,
}

/// Plays an attempt, and shows `visit` the game at the end of each of its lines.
pub(super) fn play<G: Checked>(
    puzzle: &G::Puzzle,
    attempt: &Attempt,
    control: &Control,
    mut visit: impl FnMut(&Game<G>),
) -> Result<Game<G>, String> {
    let seed = attempt
        .seed
        .parse()
        .map_err(|_| format!("its seed, {:?}, is not a number", attempt.seed))?;
    let (mut game, mut steps) = (Game::<G>::new(puzzle.clone(), seed), 0);
    for (kept, text) in &attempt.lines {
        let moves = G::parse_moves(text).map_err(|error| error.to_string())?;
        if *kept > game.moves().len() {
            return Err(format!("it goes back to move {kept} of {}", game.moves().len()));
        }
        steps += kept + moves.len();
        if steps > MOST_STEPS || control.is_cancelled() {
            return Err("it takes over five million moves to replay".into());
        }
        game.seek(*kept);
        game.play_all(&moves).map_err(|error| error.to_string())?;
        visit(&game);
    }
    Ok(game)
}

pub(super) fn replay<G: Checked>(
    draft: &G::Draft,
    player: &str,
    attempt: &Attempt,
    control: &Control,
) -> Result<Replayed, String> {
    let puzzle = G::validate(draft).puzzle.ok_or("the level is invalid")?;
    let game = play::<G>(&puzzle, attempt, control, |_| {})?;
    let claimed = match attempt.ending {
        Ending::Won => Outcome::Won,
        Ending::Lost => Outcome::Lost,
        _ => Outcome::Playing,
    };
    if game.outcome() != claimed {
        return Err(format!(
            "it says \"{}\", but after its moves the game is {}",
            attempt.ending.name(),
            game.outcome().name()
        ));
    } else if !(0.0..1e7).contains(&attempt.seconds) {
        return Err(format!("it can't have taken {} seconds", attempt.seconds));
    }
    let (line, rows) = (G::solution(game.moves(), false), G::rows(game.state()));
    Ok(Replayed { player: player.into(), attempt: attempt.clone(), seed: game.seed(), line, rows })
}
