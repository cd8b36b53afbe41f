//! Any goals, for one queue: every placement of each piece in turn, the best-looking first.

use std::num::NonZeroU32;

use gridwright_rules::blocks::{Advance, Piece, Position, Puzzle, Rank, State, Tile};
use rustc_hash::FxHashSet;

use super::features::{DELLACHERIE, worth};
use super::well::{Well, ones, without_rows};
use crate::Limit;
use crate::budget::Meter;

/// Each piece takes a frame of the stack.
pub(super) const MOST_PIECES: usize = 200;
const MOST_REMEMBERED: usize = 1 << 22;

#[derive(Clone, Copy)]
struct Node {
    well: Well,
    /// The rows that have garbage.
    garbage: u64,
    lines: u32,
    pieces: u32,
    rank: Rank,
    held: Option<Piece>,
    /// The queue's place of the piece in play.
    next: usize,
}

/// All that tells one node from another. The lines follow from the cells and the pieces.
type Key = ([u128; 2], u64, Rank, [u8; 3]);

struct Search<'a, 'm> {
    puzzle: &'a Puzzle,
    queue: &'a [Piece],
    painted_lines: u32,
    lost: FxHashSet<Key>,
    meter: &'a mut Meter<'m>,
}

/// Placements that win from `opening`, if any do while no time passes. The `queue` starts with the
/// piece in play.
pub(super) fn search(
    puzzle: &Puzzle,
    opening: &State,
    queue: &[Piece],
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Position>>, Limit> {
    let garbage = opening
        .stack()
        .rows()
        .iter()
        .rev()
        .fold(0, |rows, row| rows << 1 | u64::from(row.contains(&Tile::Garbage)));
    let node = Node {
        well: Well::of(opening.stack(), puzzle.width()),
        garbage,
        lines: opening.counts().lines,
        pieces: opening.counts().pieces,
        rank: opening.rank(),
        held: opening.held(),
        next: 0,
    };
    let held = meter.held();
    let mut search = Search {
        puzzle,
        queue,
        painted_lines: opening.counts().painted_lines,
        lost: FxHashSet::default(),
        meter,
    };
    let line = if search.has_hope(&node) { search.visit(&node)? } else { None };
    meter.release(meter.held() - held);
    Ok(line.map(|line| line.into_iter().rev().collect()))
}

impl Node {
    fn key(&self) -> Option<Key> {
        let (top, columns) = (self.well.top(), self.well.columns());
        let (left, right) = columns.split_at(columns.len() / 2);
        let pack =
            |half: &[u64]| half.iter().fold(0, |all, &column| all << top | u128::from(column));
        let small = [top as u8, self.next as u8, self.held.map_or(7, |piece| piece as u8)];
        (top * right.len() as u32 <= u128::BITS)
            .then(|| ([pack(left), pack(right)], self.garbage, self.rank, small))
    }

    fn empty_cells(&self, rows: u64) -> u32 {
        self.well.columns().iter().map(|column| (rows & !column).count_ones()).sum()
    }
}

impl Search<'_, '_> {
    /// A winning line, from its last piece back.
    fn visit(&mut self, node: &Node) -> Result<Option<Vec<Position>>, Limit> {
        self.meter.node()?;
        let mut children = Vec::new();
        for (piece, held, next) in self.choices(node) {
            for at in node.well.landings(self.puzzle, piece).iter() {
                let Some((child, cleared)) = self.after(Node { held, next, ..*node }, at) else {
                    continue;
                };
                if self.is_won(&child) {
                    return Ok(Some(vec![at]));
                }
                if self.has_hope(&child) && child.key().is_none_or(|key| !self.lost.contains(&key))
                {
                    children.push((worth(&child.well, at, cleared, &DELLACHERIE), at, child));
                }
            }
        }
        self.meter.work(300 + 20 * children.len())?;
        children.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, at, child) in &children {
            if let Some(mut line) = self.visit(child)? {
                line.push(*at);
                return Ok(Some(line));
            }
        }
        if let Some(key) = node.key().filter(|_| self.lost.len() < MOST_REMEMBERED) {
            self.meter.hold(2 * size_of::<Key>())?;
            self.lost.insert(key);
        }
        Ok(None)
    }

    /// Each piece that can be played, with what is held and what is next after it.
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
    fn after(&self, mut node: Node, at: Position) -> Option<(Node, u64)> {
        let rows = at.cells().map(|[_, y]| y as u32);
        if rows.iter().all(|&y| y >= self.puzzle.height().into())
            || self.rows_left(&node).is_some_and(|left| rows.iter().any(|&y| y >= left))
        {
            return None;
        }
        let cleared = node.well.lock(at);
        node.garbage = without_rows(node.garbage, cleared);
        (node.lines, node.pieces) = (node.lines + cleared.count_ones(), node.pieces + 1);
        let draft = self.puzzle.draft();
        if draft.goals.level.is_some() && matches!(draft.curve.advance, Advance::Lines(_)) {
            node.rank = self.puzzle.promoted(node.rank, cleared.count_ones().into());
        }
        Some((node, cleared))
    }

    /// The rows that a perfect clear may still use.
    fn rows_left(&self, node: &Node) -> Option<u32> {
        self.puzzle
            .draft()
            .goals
            .perfect_clear
            .map(|most| most.get().saturating_sub(self.painted_lines + node.lines))
    }

    fn is_won(&self, node: &Node) -> bool {
        let goals = self.puzzle.draft().goals;
        let reaches =
            |goal: Option<NonZeroU32>, count: u32| goal.is_none_or(|goal| count >= goal.get());
        (goals.perfect_clear.is_none() || node.well.top() == 0)
            && (!goals.garbage || node.garbage == 0)
            && reaches(goals.lines, node.lines)
            && reaches(goals.survive, node.pieces)
            && reaches(goals.level, node.rank.level.into())
    }

    /// Whether the pieces left have the cells that each goal needs. This never says no wrongly.
    fn has_hope(&self, node: &Node) -> bool {
        let (goals, width, top) =
            (self.puzzle.draft().goals, node.well.width as u64, node.well.top());
        let pieces = (self.queue.len() - node.next) as u64 + u64::from(node.held.is_some());
        let cells = 4 * pieces;
        let cheapest = |lines: u32| {
            let mut gaps: Vec<u64> =
                ones((1 << top) - 1).map(|y| node.empty_cells(1 << y).into()).collect();
            gaps.sort_unstable();
            gaps.iter().take(lines as usize).sum::<u64>()
                + u64::from(lines.saturating_sub(top)) * width
        };
        let can_fill = |rows: u32| {
            u64::from(rows) * width <= cells + u64::from(node.well.cells())
                && (rows > 48 || divides(&node.well, rows))
        };
        goals.survive.is_none_or(|goal| u64::from(goal.get()) <= u64::from(node.pieces) + pieces)
            && (!goals.garbage || u64::from(node.empty_cells(node.garbage)) <= cells)
            && self
                .rows_left(node)
                .is_none_or(|left| (top.max(1)..=left.min(top + cells as u32)).any(can_fill))
            && goals
                .lines
                .is_none_or(|goal| cheapest(goal.get().saturating_sub(node.lines)) <= cells)
    }
}

/// Whether the empty cells of the bottom `rows` come in fours, on each side of every seam that no
/// piece can cross. Cleared rows never bring two columns' cells side by side.
fn divides(well: &Well, rows: u32) -> bool {
    let (all, columns, mut empty) = ((1 << rows) - 1, well.columns(), 0);
    columns.iter().enumerate().all(|(x, column)| {
        empty += (all & !column).count_ones();
        empty % 4 == 0 || columns.get(x + 1).is_some_and(|next| all & !column & !next != 0)
    })
}
