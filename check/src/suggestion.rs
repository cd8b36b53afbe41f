use gridwright_formats::Level;
use gridwright_rules::{Game, Genre, Outcome, with_genre};
use gridwright_solver::design::Suggestion;

/// Makes a level what was suggested. Its stored solution stays if it still wins, and is else replaced.
pub fn apply_suggestion(level: &mut Level, suggestion: &Suggestion) {
    let wins = |moves: &String| {
        with_genre!(&suggestion.draft, |draft: G| G::validate(draft).puzzle.is_some_and(|puzzle| {
            let mut game = Game::<G>::new(puzzle, level.seed.unwrap_or(0));
            game.play_text(moves).is_ok() && game.outcome() == Outcome::Won
        }))
    };
    if !level.solution.as_ref().is_none_or(wins) {
        (level.solution, level.seed) =
            (suggestion.solution.clone(), suggestion.seed.or(level.seed));
    }
    level.draft = Some(suggestion.draft.clone());
}
