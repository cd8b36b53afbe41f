//! Which queues can be won, for goals that are short enough to search.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gridwright_rules::blocks::{Blocks, Draft, Piece, Puzzle, State};
use gridwright_rules::{Genre, Outcome};

use super::clear::Extent;
use super::findings::Findings;
use super::line::Turn;
use super::state_space::StateSpace;
use super::well::Well;
use super::{beam, clear, costs, forward};
use crate::budget::{Budget, Meter};
use crate::{Limit, locked};

/// A level with at most this many pieces is searched before any bot plays it, and its difficulty
/// comes from the search.
pub(super) const SHORT_HORIZON: usize = Draft::MOST_PUZZLE_PIECES;
/// With up to this many pieces, one search for thousands of queues costs little more than a search
/// for one queue.
const FEW_PIECES: usize = 8;
/// The most orders of pieces that one batch of queues may have in all.
const MOST_ORDERS: u64 = 1 << 21;

pub(super) struct Exact<'a> {
    puzzle: &'a Puzzle,
    opening: State,
    well: Well,
    /// How many pieces at the start of a queue can matter.
    pub(super) horizon: usize,
    most_pieces: usize,
    /// Each set of rows that a perfect clear could fill, if the level can be decided by tiling.
    extents: Option<Vec<Extent>>,
}

/// The results of searching the queues of consecutive seeds.
#[derive(Default)]
pub(super) struct SeedResults {
    /// Whether each seed's queue can be won, up to the seed at which the search stopped.
    pub(super) solved: Vec<bool>,
    /// One seed, and the turns that win its queue.
    pub(super) win: Option<(u64, Vec<Turn>)>,
    /// The limit that stopped the search, if one did.
    pub(super) limit: Option<Limit>,
}

impl<'a> Exact<'a> {
    /// There is no exact search if a win could take more pieces than the search can handle.
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        Self::within(puzzle, usize::MAX)
    }

    /// Like [`Self::new`], for wins that lock at most `most_pieces` pieces.
    pub(super) fn within(puzzle: &'a Puzzle, most_pieces: usize) -> Option<Self> {
        let (opening, draft) = (Blocks::start(puzzle, 0), puzzle.draft());
        let (well, width) = (Well::of(opening.stack(), puzzle.width()), u64::from(puzzle.width()));
        let rows = draft
            .goals
            .perfect_clear
            .map(|rows| rows.get().saturating_sub(opening.counts().painted_lines));
        let pieces = |rows: u32| (u64::from(rows) * width).saturating_sub(well.cells().into()) / 4;
        let length = puzzle.queue().length().unwrap_or(usize::MAX);
        let most_pieces =
            rows.map_or(usize::MAX, |rows| pieces(rows) as usize).min(most_pieces).min(length);
        let horizon = most_pieces.saturating_add(draft.rules.hold.into()).min(length);
        if horizon > forward::MOST_PIECES {
            return None;
        }
        let extents = rows
            .filter(|_| {
                draft.goals.list().count() == 1 + usize::from(draft.goals.seconds.is_some())
            })
            .and_then(|rows| Extent::all(puzzle, &well, rows, most_pieces));
        Some(Self { puzzle, opening, well, horizon, most_pieces, extents })
    }

    /// Whether the goals are met before the first piece.
    pub(super) fn is_won(&self) -> bool {
        Blocks::outcome(self.puzzle, &self.opening) == Outcome::Won
    }

    pub(super) fn is_tiled(&self) -> bool {
        self.extents.is_some()
    }

    pub(super) fn queue(&self, seed: u64) -> Vec<Piece> {
        let mut queue = Vec::with_capacity(self.horizon);
        queue.extend(self.puzzle.queue().pieces(seed).take(self.horizon));
        queue
    }

    pub(super) fn space<'q>(&'q self, queue: &'q [Piece]) -> StateSpace<'q> {
        StateSpace::new(self.puzzle, &self.opening, queue, self.most_pieces)
    }

    /// Searches the queues of `count` seeds from `first`. If `is_one_enough`, it stops at a win.
    pub(super) fn search_seeds(
        &self,
        first: u64,
        count: u64,
        is_one_enough: bool,
        budget: &Budget<'_>,
    ) -> SeedResults {
        let threads = budget.threads().min(count as usize);
        let (next, is_over, batches) =
            (Mutex::new(0), AtomicBool::new(false), Mutex::new(Vec::new()));
        let take = || {
            let mut next = locked(&next);
            let start = *next;
            *next =
                count.min(start + self.batch(start, count.div_ceil(threads as u64), is_one_enough));
            Some(start..*next).filter(|batch| !batch.is_empty() && !is_over.load(Relaxed))
        };
        let work = || {
            while let Some(batch) = take() {
                let mut findings = Findings::new(batch.clone().count(), is_one_enough);
                let ended = self.search(first, batch.clone(), &mut findings, &mut budget.meter());
                is_over.fetch_or(ended.is_err() || findings.is_enough(), Relaxed);
                locked(&batches).push((batch.start, findings, ended));
            }
        };
        if threads > 1 {
            rayon::scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| work())))
        } else {
            work()
        }

        let (mut results, mut batches) =
            (SeedResults::default(), std::mem::take(&mut *locked(&batches)));
        batches.sort_by_key(|&(start, ..)| start);
        for (start, findings, ended) in batches {
            results.limit = results.limit.or(ended.err());
            results.solved.extend(findings.solved.iter().filter(|_| results.limit.is_none()));
            results.win = results.win.or(findings
                .win
                .map(|(index, line)| (first.wrapping_add(start + index as u64), line)));
        }
        results
    }

    /// How many queues to search together, once `done` have been taken. `share` is one thread's
    /// share of all the queues.
    fn batch(&self, done: u64, share: u64, is_one_enough: bool) -> u64 {
        let most =
            MOST_ORDERS >> if self.puzzle.draft().rules.hold { self.horizon.min(20) } else { 4 };
        match self.is_tiled() {
            false => 1,
            true if self.horizon <= FEW_PIECES + 1 && !is_one_enough => share.min(most),
            // Small batches come first, so that a search that is cut short has something to show.
            true => (done * 4).clamp(1, share.min(most)),
        }
    }

    fn search(
        &self,
        first: u64,
        batch: Range<u64>,
        findings: &mut Findings,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let queues: Vec<_> = batch.map(|index| self.queue(first.wrapping_add(index))).collect();
        meter.work(queues.len() * self.horizon * costs::DEAL_PIECE)?;
        let Some(extents) = &self.extents else {
            for (index, queue) in queues.iter().enumerate() {
                let space = self.space(queue);
                let line = match beam::quick_win(&space, meter)? {
                    None => forward::search(&space, meter)?,
                    found => found,
                };
                line.into_iter().for_each(|line| findings.solve(index, || line));
            }
            return Ok(());
        };
        extents.iter().try_for_each(|&extent| {
            if findings.is_enough() {
                Ok(())
            } else {
                clear::search(self.puzzle, &self.well, extent, &queues, findings, meter)
            }
        })
    }
}
