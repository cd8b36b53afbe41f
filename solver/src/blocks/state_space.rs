//! A game as the searches play it: a piece at a time, from a known queue, while no time passes.

use std::num::NonZeroU32;

use gridwright_rules::blocks::{Advance, Piece, Puzzle, Rank, State, Tile};

use super::features::{DELLACHERIE, evaluate};
use super::line::Turn;
use super::node::Node;
use super::slots;
use super::tally::Tally;
use super::well::{Well, without_rows};

/// What each cell that the goals still need takes off a position's promise.
const CELL: f32 = 4.0;
/// About how many points a cell earns at level 1.
const POINTS_A_CELL: f32 = 40.0;

/// A turn, with the node that it leads to.
pub(super) struct Child {
    pub(super) turn: Turn,
    pub(super) node: Node,
    /// The rows that the turn cleared, one bit for each row.
    pub(super) cleared: u64,
}

/// The start, the moves and the goal test of one game with a known queue.
pub(super) struct StateSpace<'a> {
    puzzle: &'a Puzzle,
    queue: &'a [Piece],
    most_pieces: u32,
    painted_lines: u32,
    /// Whether a goal is about spins or points.
    is_tallied: bool,
    pub(super) start: Node,
}

impl<'a> StateSpace<'a> {
    /// The game from `state` on. `queue` starts with the piece in play, and at most `more_pieces`
    /// pieces may lock.
    pub(super) fn new(
        puzzle: &'a Puzzle,
        state: &State,
        queue: &'a [Piece],
        more_pieces: usize,
    ) -> Self {
        let (rows, counts) = (state.stack().rows().iter().rev(), state.counts());
        let goals = &puzzle.draft().goals;
        let start = Node {
            well: Well::of(state.stack(), puzzle.width()),
            garbage: rows.fold(0, |rows, row| rows << 1 | u64::from(row.contains(&Tile::Garbage))),
            lines: counts.lines,
            pieces: counts.pieces,
            rank: state.rank(),
            tally: Tally::of(goals, state),
            held: state.held(),
            next: 0,
        };
        let more_pieces = more_pieces.min(queue.len() + usize::from(start.held.is_some()));
        let most_pieces = counts.pieces + more_pieces as u32;
        let (painted_lines, is_tallied) = (counts.painted_lines, Tally::matters(goals));
        Self { puzzle, queue, most_pieces, painted_lines, is_tallied, start }
    }

    /// Calls `add` for each turn that doesn't lose at once and may lead to a win. If a turn wins,
    /// this stops and returns that turn.
    pub(super) fn expand(&self, node: &Node, mut add: impl FnMut(Child)) -> Option<Turn> {
        self.choices(node).find_map(|(piece, held, next)| {
            let (rest, fills_hold) =
                (Node { held, next, ..*node }, node.held.is_none() && held.is_some());
            self.place(&rest, piece, fills_hold, self.t_pieces(&rest), &mut add)
        })
    }

    /// [`Self::expand`] for one piece, after which at most `t_pieces` Ts are to come.
    pub(super) fn place(
        &self,
        node: &Node,
        piece: Piece,
        fills_hold: bool,
        t_pieces: usize,
        add: &mut impl FnMut(Child),
    ) -> Option<Turn> {
        let lock = |(at, spin)| {
            let turn = Turn { at, spin, fills_hold };
            let (after, cleared) = self.after(*node, turn)?;
            if self.is_won(&after) {
                return Some(turn);
            }
            if self.may_win_with(&after, t_pieces) {
                add(Child { turn, node: after, cleared });
            }
            None
        };
        if self.is_tallied && piece == Piece::T {
            node.well.spins(self.puzzle).find_map(lock)
        } else {
            node.well.landings(self.puzzle, piece).iter().map(|at| (at, None)).find_map(lock)
        }
    }

    /// How many pieces may be placed, if a goal is about spins or points. Otherwise 0.
    pub(super) fn tallied_pieces(&self) -> u32 {
        if self.is_tallied { self.most_pieces - self.start.pieces } else { 0 }
    }

    /// The Ts that are still to be played, if a goal depends on them.
    fn t_pieces(&self, node: &Node) -> usize {
        let left = if self.is_tallied { &self.queue[node.next..] } else { &[] };
        left.iter().chain(&node.held).filter(|&&piece| piece == Piece::T).count()
    }

    /// Each piece that can be played, with the held piece and the queue index that follow from
    /// playing it.
    fn choices(&self, node: &Node) -> impl Iterator<Item = (Piece, Option<Piece>, usize)> + use<> {
        let choices = match (self.queue.get(node.next).copied(), node.held) {
            (None, held) => [held.map(|held| (held, None, node.next)), None],
            (Some(piece), _) if !node.well.fits(self.puzzle.spawn(piece)) => [None, None],
            (Some(piece), held) => {
                let other = match held {
                    _ if !self.puzzle.draft().rules.hold || held == Some(piece) => None,
                    Some(held) => Some((held, Some(piece), node.next + 1)),
                    None => self
                        .queue
                        .get(node.next + 1)
                        .map(|&other| (other, Some(piece), node.next + 2)),
                };
                [Some((piece, held, node.next + 1)), other]
            }
        };
        choices.into_iter().flatten()
    }

    /// The node after a piece locks, and the rows that it clears, unless that loses the game.
    fn after(&self, mut node: Node, Turn { at, spin, .. }: Turn) -> Option<(Node, u64)> {
        let rows = at.cells().map(|[_, y]| y as u32);
        if rows.iter().all(|&y| y >= self.puzzle.height().into())
            || self.rows_left(&node).is_some_and(|left| rows.iter().any(|&y| y >= left))
        {
            return None;
        }
        let cleared = node.well.lock(at);
        node.garbage = without_rows(node.garbage, cleared);
        (node.lines, node.pieces) = (node.lines + cleared.count_ones(), node.pieces + 1);
        if self.is_tallied {
            node.tally.add(&self.puzzle.draft().goals, spin, cleared.count_ones(), node.rank.level);
        }
        if self.level_by_lines().is_some()
            || node.tally.points_due > 0 && self.levels_follow_lines()
        {
            node.rank = self.puzzle.promoted(node.rank, cleared.count_ones().into());
        }
        Some((node, cleared))
    }

    fn levels_follow_lines(&self) -> bool {
        matches!(self.puzzle.draft().curve.advance, Advance::Lines(_))
    }

    /// The level that the goals ask for, if levels are reached by clearing lines.
    fn level_by_lines(&self) -> Option<u8> {
        let level = self.puzzle.draft().goals.level.filter(|_| self.levels_follow_lines());
        level.map(|level| level.get() as u8)
    }

    pub(super) fn missing_spins(&self, node: &Node) -> [u64; 3] {
        self.puzzle.draft().goals.missing_spins(node.tally.spins).map(u64::from)
    }

    /// The rows that a perfect clear may still use.
    fn rows_left(&self, node: &Node) -> Option<u32> {
        self.puzzle
            .draft()
            .goals
            .perfect_clear
            .map(|most| most.get().saturating_sub(self.painted_lines + node.lines))
    }

    pub(super) fn is_won(&self, node: &Node) -> bool {
        let goals = self.puzzle.draft().goals;
        let reaches =
            |goal: Option<NonZeroU32>, count: u32| goal.is_none_or(|goal| count >= goal.get());
        (goals.perfect_clear.is_none() || node.pieces > 0 && node.well.top() == 0)
            && (!goals.garbage || node.garbage == 0)
            && reaches(goals.lines, node.lines)
            && reaches(goals.survive, node.pieces)
            && reaches(goals.level, node.rank.level.into())
            && (!self.is_tallied
                || node.tally.points_due == 0 && self.missing_spins(node) == [0; 3])
    }

    /// How good a position's stack looks. A higher value is better.
    pub(super) fn shape(child: &Child) -> f32 {
        evaluate(&child.node.well, child.turn.at, child.cleared, &DELLACHERIE)
    }

    /// Its shape, less a guess at what the goals of spins and points still take.
    pub(super) fn promise(&self, child: &Child) -> f32 {
        if !self.is_tallied {
            return Self::shape(child);
        }
        let (node, missing) = (&child.node, self.missing_spins(&child.node));
        let (spins, points) = (missing.iter().sum::<u64>(), node.tally.points_due as f32);
        // A further spin counts for more than the dearest slot.
        let later = spins as f32 * 4.0 * node.well.width as f32;
        let is_any_size = self.puzzle.draft().goals.t_spins_by_size == [None; 3];
        let sizes = missing.map(|count| count > 0 || is_any_size);
        let slot = || slots::cheapest(&node.well, sizes).likely.min(60) as f32;
        let next = match (spins, self.t_pieces(node)) {
            (1.., _) => slot(),
            (0, 1..) if points > 0.0 => slot() / 2.0,
            (0, _) => 0.0,
        };
        Self::shape(child) - CELL * (later + next + points / POINTS_A_CELL)
    }

    /// Its promise, less the cells that the other goals still take.
    pub(super) fn worth(&self, child: &Child) -> f32 {
        self.promise(child) - CELL * self.shortfall(&child.node) as f32
    }

    /// The fewest cells that could clear the garbage and the lines that the goals still lack.
    fn shortfall(&self, node: &Node) -> u64 {
        let goals = self.puzzle.draft().goals;
        let lines = goals.lines.map_or(0, |goal| goal.get().saturating_sub(node.lines));
        let levels = node.rank.level..self.level_by_lines().unwrap_or(0);
        let to_level: u64 = levels.map(|level| self.puzzle.pace(level).length).sum();
        let garbage = if goals.garbage { node.empty_cells(node.garbage) } else { 0 };
        node.cells_to_clear(to_level.saturating_sub(node.rank.progress).max(lines.into()))
            .max(garbage.into())
    }

    /// Whether a node that is not won has enough pieces left for the cells that each goal needs.
    /// This is never false for a node from which the game can be won.
    pub(super) fn may_win(&self, node: &Node) -> bool {
        self.may_win_with(node, self.t_pieces(node))
    }

    /// The same for any queue that has at most this many Ts left.
    pub(super) fn may_win_with(&self, node: &Node, t_pieces: usize) -> bool {
        let cells = 4 * u64::from(self.most_pieces - node.pieces);
        cells > 0
            && self.puzzle.draft().goals.survive.is_none_or(|goal| goal.get() <= self.most_pieces)
            && self.rows_left(node).is_none_or(|rows| node.can_be_emptied(rows, cells))
            && self.shortfall(node) <= cells
            && (!self.is_tallied || self.may_tally(node, cells, (t_pieces as u64).min(cells / 4)))
    }

    fn may_tally(&self, node: &Node, cells: u64, t_pieces: u64) -> bool {
        let (missing, most_lines) = (self.missing_spins(node), node.most_lines(cells));
        let lines: u64 = (1..).zip(missing).map(|(size, count)| size * count).sum();
        // With no line to spare, the very next clear has to be one of the missing spins.
        let has_slot = || {
            u64::from(slots::cheapest(&node.well, missing.map(|count| count > 0)).least) <= cells
        };
        let rank = if self.levels_follow_lines() {
            self.highest_rank(node.rank, most_lines)
        } else {
            node.rank
        };
        let most_points = node.tally.most_points(cells / 4, t_pieces, most_lines);
        missing.iter().sum::<u64>() <= t_pieces
            && most_points * u64::from(rank.level.max(1)) >= node.tally.points_due.into()
            && (lines == 0 || lines < most_lines || lines == most_lines && has_slot())
    }

    /// No clears of this many lines in all lead to a higher rank. One at a time, none of them is forgotten.
    fn highest_rank(&self, rank: Rank, lines: u64) -> Rank {
        (0..lines).fold(rank, |rank, _| self.puzzle.promoted(rank, 1))
    }
}
