//! A level that has passed validation.

use std::ops::RangeInclusive;

use super::{
    Adaptation, CurveKind, Draft, Facing, LAST_LEVEL, Pace, Piece, Position, Queue, Rules, Surplus,
    Tile,
};
use crate::{Code, Problem, Validation};

const WIDTHS: RangeInclusive<u16> = 4..=16;
const HEIGHTS: RangeInclusive<u32> = 4..=40;

/// A blocks level that can be played.
#[derive(Clone, Debug)]
pub struct Puzzle {
    draft: Draft,
    queue: Queue,
    /// The pace of each level, from level 0.
    paces: Vec<Pace>,
}

/// A level, and the lines or microseconds gained toward the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rank {
    /// The level.
    pub level: u8,
    /// How much of the level's [length](Pace::length) is done.
    pub progress: u64,
}

impl Puzzle {
    pub(super) fn validate(draft: &Draft) -> Validation<Self> {
        let (board, rows, mut problems) = (&draft.board, draft.visible_rows(), Vec::new());
        if let Err(error) = board.check_size() {
            problems.push(error.into());
        } else if !WIDTHS.contains(&board.width()) {
            problems.push(Problem::new(
                Code::BadBoard,
                format!("the well is {} wide, and must be from 4 to 16", board.width()),
            ));
        }
        let mut above = board.find(|&tile| tile != Tile::Empty);
        above.retain(|cell| u32::from(board.height() - cell.y) > rows);
        if !above.is_empty() {
            problems.push(
                Problem::new(
                    Code::BadBoard,
                    format!("some cells are above the well's {rows} rows"),
                )
                .at(above),
            );
        }
        let queue = draft.queue.parse::<Queue>();
        let curve = &draft.curve;
        let faults =
            [
                (
                    "queue",
                    queue.as_ref().err().map(|cause| format!("the queue can't be read: {cause}")),
                ),
                (
                    "height",
                    (!HEIGHTS.contains(&rows))
                        .then(|| format!("the well is {rows} high, and must be from 4 to 40")),
                ),
                (
                    "goals",
                    draft.goals.level.filter(|level| level.get() > LAST_LEVEL.into()).map(
                        |level| format!("there is no level {level}; the last is {LAST_LEVEL}"),
                    ),
                ),
                (
                    "goals",
                    (draft.goals.seconds.is_some() && draft.goals.list().count() == 1).then(|| {
                        "`seconds` is the time within which the other goals must be met, and there are none".into()
                    }),
                ),
                ("curve", curve.adapt.and_then(Adaptation::fault)),
                (
                    "rules",
                    (draft.rules.previews > Rules::MOST_PREVIEWS)
                        .then(|| format!("at most {} next pieces can show", Rules::MOST_PREVIEWS)),
                ),
                (
                    "curve",
                    (curve.kind == CurveKind::Points && curve.points.is_empty())
                        .then(|| "the curve has no `points`".into()),
                ),
            ];
        problems.extend(
            faults
                .into_iter()
                .filter_map(|(key, fault)| Some(Problem::new(Code::BadValue, fault?).about(key))),
        );
        let puzzle = |queue| Self {
            draft: draft.clone(),
            queue,
            paces: (0..=LAST_LEVEL).map(|level| curve.pace(level)).collect(),
        };
        Validation::new(queue.ok().map(puzzle), problems)
    }

    /// The draft that it was made from.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The pieces that it deals.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    /// The well's columns.
    pub fn width(&self) -> u8 {
        self.draft.board.width() as u8
    }

    /// The well's visible rows.
    pub fn height(&self) -> u8 {
        self.draft.visible_rows() as u8
    }

    /// The speeds and delays at `level`.
    pub fn pace(&self, level: u8) -> Pace {
        self.paces[usize::from(level.min(LAST_LEVEL))]
    }

    /// Whether garbage rises at any level, or comes in bursts.
    pub fn has_rising_garbage(&self) -> bool {
        self.paces.iter().any(|pace| pace.garbage.is_some()) || !self.draft.curve.bursts.is_empty()
    }

    /// Where a piece appears: just above the visible rows, centred and rounded left.
    pub fn spawn(&self, piece: Piece) -> Position {
        let (width, left_of_pivot) = match piece {
            Piece::I => (4, 1),
            Piece::O => (2, 0),
            _ => (3, 1),
        };
        Position {
            piece,
            facing: Facing::Up,
            x: (self.width() as i8 - width) / 2 + left_of_pivot,
            y: self.height() as i8,
        }
    }

    /// The rank after `gain` more lines or microseconds, whichever the curve counts.
    pub fn promoted(&self, Rank { mut level, progress }: Rank, gain: u64) -> Rank {
        let mut progress = progress.saturating_add(gain);
        while level < LAST_LEVEL && progress >= self.pace(level).length {
            progress = if self.draft.curve.surplus == Surplus::Keep {
                progress - self.pace(level).length
            } else {
                0
            };
            level += 1;
        }
        Rank { level, progress }
    }
}
