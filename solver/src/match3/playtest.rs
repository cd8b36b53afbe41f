//! The figures of a bot's games.

use std::collections::BTreeMap;

use gridwright_rules::Grid;
use gridwright_rules::match3::{Cap, EndBonus, Goal, Puzzle};

use crate::{Bot, Mix, Share};

/// The length of an endless game that has no move limit.
const ENDLESS_MOVES: u32 = 50;
/// The length of a game that has goals but no move limit.
pub(super) const MOST_MOVES: u32 = 500;
/// A game ends after this many moves, even if its move limit is higher.
const LONGEST_GAME: u32 = 10_000_000;
/// A loss is a near miss if this many more moves would have won.
const NEAR_MISS: u32 = 3;

/// What a bot did in the games of consecutive seeds. It doesn't depend on the number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playtest {
    /// Who played.
    pub bot: Bot,
    /// The first game's seed.
    pub seed: u64,
    /// The moves that a game may have.
    pub move_limit: u32,
    /// Games played.
    pub games: u64,
    /// Moves played in all games together.
    pub moves_played: u64,
    /// Waves in all games, counting the first wave of each swap.
    pub waves: u64,
    /// Pieces cleared in all games.
    pub pieces_cleared: u64,
    /// Dead boards that were shuffled or dealt anew, in all games.
    pub shuffles: u64,
    /// The number of legal moves, summed over all the positions in which a move was played.
    pub choices: u64,
    /// How many games reached a cap on waves, shuffles or deals, and one of the caps that was
    /// reached.
    pub capped: (u64, Option<Cap>),
    /// How many games took each number of moves to win. A game that isn't won within the move limit
    /// is played on, for as many moves as this list covers.
    pub moves_to_win: Vec<u64>,
    /// What was missing from each goal, over all lost games.
    pub goals_left: Vec<(Goal, u64)>,
    /// How many moves cleared a piece in each cell.
    pub clears: Grid<u64>,
    /// How many lost games left something that a goal needed in each cell.
    pub misses: Grid<u64>,
    /// How the lost games fell short of each goal, in the order of [`Self::goals_left`].
    pub shortfalls: Vec<Shortfall>,
    /// The games that a countdown ended.
    pub countdowns: Shortfall,
    /// The games that ended on a board with no move.
    pub dead_ends: Shortfall,
    /// How many wins reached each of the level's own scores for stars.
    pub stars_earned: Option<[u64; 3]>,
    /// What [`Self::stars`] adds for each move left at a win, if the level has no end bonus.
    pub assumed_bonus: Option<u32>,
    /// How many wins ended with each score. For an endless level, every game counts.
    pub(super) scores: BTreeMap<u64, u64>,
    /// A game that isn't won within the move limit is played on until it has this many moves.
    pub(super) horizon: u32,
    /// Who plays in place of [`Self::bot`].
    pub(super) mix: Option<Mix>,
}

/// The games that were lost in one way. A game can be lost in several.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall {
    /// The goal's name, or what else ended them.
    pub cause: String,
    /// How many there were.
    pub games: u64,
    /// In how many of them each cell was to blame.
    pub cells: Grid<u64>,
    /// The lowest of their seeds.
    pub seed: Option<u64>,
}

impl Shortfall {
    fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.seed = self.seed.into_iter().chain(other.seed).min();
        other.cells.iter().for_each(|(cell, count)| self.cells[cell] += count);
    }
}

impl Playtest {
    /// A playtest before its first game.
    pub fn new(puzzle: &Puzzle, bot: Bot, seed: u64) -> Self {
        let draft = puzzle.draft();
        let is_endless = draft.goals.is_empty();
        let move_limit = draft
            .move_limit
            .map_or(if is_endless { ENDLESS_MOVES } else { MOST_MOVES }, u32::from)
            .min(LONGEST_GAME);
        let horizon =
            if is_endless { 0 } else { move_limit.saturating_mul(2).clamp(60, MOST_MOVES) };
        let none = |cause: &str| Shortfall {
            cause: cause.into(),
            games: 0,
            cells: draft.board.map(|_| 0),
            seed: None,
        };
        let lacks_bonus =
            !is_endless && draft.move_limit.is_some() && draft.rules.end_bonus == EndBonus::None;
        Self {
            bot,
            seed,
            move_limit,
            games: 0,
            moves_played: 0,
            waves: 0,
            pieces_cleared: 0,
            shuffles: 0,
            choices: 0,
            capped: (0, None),
            moves_to_win: vec![0; horizon as usize + 1],
            goals_left: draft.goals.list().map(|goal| (goal, 0)).collect(),
            clears: draft.board.map(|_| 0),
            misses: draft.board.map(|_| 0),
            shortfalls: draft.goals.list().map(|goal| none(draft.goal_name(goal))).collect(),
            countdowns: none("countdown"),
            dead_ends: none("no move"),
            stars_earned: draft.stars.map(|_| [0; 3]),
            assumed_bonus: lacks_bonus.then_some(draft.rules.points.move_left),
            scores: BTreeMap::new(),
            horizon,
            mix: None,
        }
    }

    #[must_use]
    pub(crate) fn by(self, mix: Option<Mix>) -> Self {
        Self { mix, ..self }
    }

    /// Makes games end at the move limit, which is quicker but says nothing of higher limits.
    #[must_use]
    pub fn without_overtime(self) -> Self {
        Self { horizon: 0, ..self }
    }

    /// The games won within the move limit.
    pub fn wins(&self) -> Share {
        self.wins_within(self.move_limit)
    }

    /// The games that the bot would have won with a move limit of `moves`.
    pub fn wins_within(&self, moves: u32) -> Share {
        Share { count: self.moves_to_win.iter().take(moves as usize + 1).sum(), total: self.games }
    }

    /// Lost games that three more moves would have won.
    pub fn near_misses(&self) -> u64 {
        self.wins_within(self.move_limit.saturating_add(NEAR_MISS)).count - self.wins().count
    }

    /// The fewest moves within which this `share` of all games was won, ignoring the move limit.
    pub fn moves_for(&self, share: f64) -> Option<u32> {
        let mut won = 0;
        let is_enough = |&count: &u64| {
            won += count;
            won > 0 && won as f64 >= share * self.games as f64
        };
        self.moves_to_win.iter().position(is_enough).map(|moves| moves as u32)
    }

    /// Scores for one, two and three stars, which 95%, 50% and 15% of the wins reach.
    ///
    /// A better player wins sooner, so only a bonus for the moves left makes the score reward skill.
    /// A level with goals and no move limit has no such bonus, and gets no stars.
    pub fn stars(&self) -> Option<[u64; 3]> {
        let total: u64 = self.scores.values().sum();
        let score = |percent: u64| {
            let mut below = 0;
            let found = self.scores.iter().find(|&(_, count)| {
                below += count;
                below * 100 > total * percent
            });
            found.map(|(&score, _)| score)
        };
        Some([score(5)?, score(50)?, score(85)?])
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.moves_played += other.moves_played;
        self.waves += other.waves;
        self.pieces_cleared += other.pieces_cleared;
        self.shuffles += other.shuffles;
        self.choices += other.choices;
        self.capped = (self.capped.0 + other.capped.0, self.capped.1.or(other.capped.1));
        self.moves_to_win.resize(self.moves_to_win.len().max(other.moves_to_win.len()), 0);
        self.moves_to_win.iter_mut().zip(other.moves_to_win).for_each(|(own, more)| *own += more);
        self.goals_left.iter_mut().zip(other.goals_left).for_each(|(own, more)| own.1 += more.1);
        self.shortfalls.iter_mut().zip(&other.shortfalls).for_each(|(own, more)| own.absorb(more));
        self.countdowns.absorb(&other.countdowns);
        self.dead_ends.absorb(&other.dead_ends);
        let earned = self.stars_earned.iter_mut().flatten();
        earned.zip(other.stars_earned.iter().flatten()).for_each(|(own, more)| *own += more);
        for cell in self.clears.cells() {
            self.clears[cell] += other.clears[cell];
            self.misses[cell] += other.misses[cell];
        }
        other
            .scores
            .into_iter()
            .for_each(|(score, count)| *self.scores.entry(score).or_default() += count);
    }
}
