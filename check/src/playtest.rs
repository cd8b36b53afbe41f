use gridwright_formats::Level;
use gridwright_rules::match3::{self, Match3};
use gridwright_rules::{Draft, Genre};
use gridwright_solver::{self as solver, Bot, Control, Share};

/// A bot's games of one level, to which more can be added.
#[derive(Clone, Debug)]
pub struct Playtest(Inner);

#[derive(Clone, Debug)]
enum Inner {
    Match3(match3::Puzzle, solver::match3::Playtest),
}

/// What a [`Playtest`] has found, by genre.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Figures<'a> {
    /// Of a match-3 level.
    Match3(&'a solver::match3::Playtest),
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
            Draft::Sokoban(_) => None,
        }
    }

    /// Plays the next `games` on the current rayon pool. If it is cancelled, none of them count.
    pub fn play(&mut self, games: u64, control: &Control) {
        match &mut self.0 {
            Inner::Match3(puzzle, figures) => figures.play(puzzle, games, control),
        }
    }

    /// The games won, out of those played.
    pub fn wins(&self) -> Share {
        match &self.0 {
            Inner::Match3(_, figures) => figures.wins(),
        }
    }

    /// All that has been found.
    pub fn figures(&self) -> Figures<'_> {
        match &self.0 {
            Inner::Match3(_, figures) => Figures::Match3(figures),
        }
    }
}
