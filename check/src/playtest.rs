use gridwright_formats::Level;
use gridwright_rules::blocks::{self, Blocks};
use gridwright_rules::match3::{self, Match3};
use gridwright_rules::{Draft, Genre};
use gridwright_solver::{self as solver, Bot, Control, Share};

/// A bot's games of one level, to which more can be added.
#[derive(Clone, Debug)]
pub struct Playtest(Inner);

#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each level, and it is seldom moved"
)]
enum Inner {
    Match3(match3::Puzzle, solver::match3::Playtest),
    Blocks(blocks::Puzzle, solver::blocks::Playtest),
}

/// What a [`Playtest`] has found, by genre.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Figures<'a> {
    /// Of a match-3 level.
    Match3(&'a solver::match3::Playtest),
    /// Of a blocks level.
    Blocks(&'a solver::blocks::Playtest),
}

impl Playtest {
    /// A playtest with no games yet, which will start at `seed`. There is none for an invalid level,
    /// or for a genre without bots.
    pub fn new(level: &Level, bot: Bot, seed: u64) -> Option<Self> {
        match level.draft.as_ref()? {
            Draft::Match3(draft) => {
                let puzzle = Match3::validate(draft).puzzle?;
                let figures = solver::match3::Playtest::new(&puzzle, bot, seed);
                Some(Self(Inner::Match3(puzzle, figures)))
            }
            Draft::Blocks(draft) => {
                let puzzle = Blocks::validate(draft).puzzle?;
                let figures = solver::blocks::Playtest::new(&puzzle, bot, seed);
                Some(Self(Inner::Blocks(puzzle, figures)))
            }
            Draft::Sokoban(_) => None,
        }
    }

    /// Plays more games on the current rayon pool. If it is cancelled, none of them counts.
    pub fn play(&mut self, games: u64, control: &Control) {
        match &mut self.0 {
            Inner::Match3(puzzle, figures) => figures.play(puzzle, games, control),
            Inner::Blocks(puzzle, figures) => figures.play(puzzle, games, control),
        }
    }

    /// Whether its games can be won at all, and are not endless.
    pub fn has_goals(&self) -> bool {
        match &self.0 {
            Inner::Match3(_, figures) => !figures.goals_left.is_empty(),
            Inner::Blocks(puzzle, _) => !puzzle.draft().goals.is_empty(),
        }
    }

    /// The games won, out of those played.
    pub fn wins(&self) -> Share {
        match &self.0 {
            Inner::Match3(_, figures) => figures.wins(),
            Inner::Blocks(_, figures) => figures.wins,
        }
    }

    /// All that has been found.
    pub fn figures(&self) -> Figures<'_> {
        match &self.0 {
            Inner::Match3(_, figures) => Figures::Match3(figures),
            Inner::Blocks(_, figures) => Figures::Blocks(figures),
        }
    }
}
