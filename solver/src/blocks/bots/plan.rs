//! A bot's choice of keys for one piece.

use std::time::Duration;

use gridwright_rules::blocks::{Blocks, Event, Move, Pace, Position, Puzzle, Spin, State};
use gridwright_rules::{Genre, Rng};

use super::profile::Profile;
use crate::blocks::taste::Taste;
use crate::blocks::well::{Well, shapes};

/// How many of the best places under overhangs a bot thinks through.
const MOST_TUCKS: usize = 3;

/// Where a bot expects a piece to be, as the piece falls between keys.
#[derive(Clone, Copy)]
struct Prediction {
    at: Position,
    since_fall: Duration,
    rested: Duration,
}

/// The keys before a plain drop: perhaps a hold, then turns, then steps to one side.
#[derive(Clone, Copy, Default)]
struct PlainDrop {
    holds: bool,
    turns: &'static [Move],
    steps: i8,
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    profile: &'a Profile,
    state: &'a State,
    well: Well,
    pace: Pace,
}

/// The keys up to the drop, for the best place that the bot expects to reach at the current speed.
pub(super) fn keys(puzzle: &Puzzle, profile: &Profile, state: &State, rng: &mut Rng) -> Vec<Move> {
    let Some(falling) = state.falling() else { return Vec::new() };
    let (rules, well) = (puzzle.draft().rules, Well::of(state.stack(), puzzle.width()));
    let planner = Planner { puzzle, profile, state, well, pace: state.pace(puzzle) };
    let next = || state.next_pieces(puzzle).next().filter(|_| rules.previews > 0);
    let other = state
        .held()
        .or_else(next)
        .filter(|&other| rules.hold && profile.holds && other != falling.piece);
    let fresh = |at| Prediction { at, since_fall: Duration::ZERO, rested: Duration::ZERO };
    let other = other.map(|piece| puzzle.spawn(piece)).filter(|&at| well.fits(at));
    let starts = [Some(fresh(falling)), other.map(|at| planner.wait(fresh(at)))];

    let Some(weights) = profile.weights else {
        return planner.best_drop(starts, |_| rng.below(1 << 20) as f32).1;
    };
    let taste = Taste::new(puzzle, state, weights, profile.spins);
    let (value, keys) = planner.best_drop(starts, |at| taste.of(&well, at, None));
    let mut tucks = Vec::new();
    for start in starts.iter().flatten().filter(|_| profile.spins && well.has_overhang()) {
        for (at, spin) in well.spun_landings(puzzle, start.at.piece) {
            let own =
                (spin.is_some() || !well.is_open_above(at)).then(|| taste.of(&well, at, spin));
            tucks.extend(own.filter(|&own| own > value).map(|own| (own, at, spin)));
        }
    }
    tucks.sort_by(|one, other| other.0.total_cmp(&one.0));
    tucks
        .into_iter()
        .take(MOST_TUCKS)
        .find_map(|(_, at, spin)| planner.tuck(at, spin))
        .unwrap_or(keys)
}

impl Planner<'_> {
    /// `starts` are the piece in play, and the one that a hold would bring.
    fn best_drop(
        &self,
        starts: [Option<Prediction>; 2],
        mut value: impl FnMut(Position) -> f32,
    ) -> (f32, Vec<Move>) {
        let half: &[Move] = if self.puzzle.draft().rules.half_turns {
            &[Move::Flip]
        } else {
            &[Move::Clockwise; 2]
        };
        let (all, mut best) = (
            [&[], &[Move::Clockwise][..], &[Move::Anticlockwise], half],
            (f32::MIN, PlainDrop::default()),
        );
        for (holds, start) in [false, true].into_iter().zip(starts.into_iter().flatten()) {
            for turns in all.into_iter().take([0, 1, 3, 0, 4][shapes(start.at.piece).len()]) {
                let turned = turns.iter().try_fold(start, |piece, &key| self.predict(piece, key));
                for (key, step) in [(Move::Left, -1), (Move::Right, 1)] {
                    let (mut piece, mut steps) = (turned, 0);
                    while let Some(now) = piece {
                        if (steps, step) != (0, 1) {
                            let own = value(now.at.moved([0, -self.well.room_under(now.at)]));
                            if own > best.0 {
                                best = (own, PlainDrop { holds, turns, steps });
                            }
                        }
                        (piece, steps) = (self.predict(now, key), steps + step);
                    }
                }
            }
        }
        let (value, PlainDrop { holds, turns, steps }) = best;
        let side = if steps < 0 { Move::Left } else { Move::Right };
        let steps = std::iter::repeat_n(side, steps.unsigned_abs().into());
        (
            value,
            holds
                .then_some(Move::Hold)
                .into_iter()
                .chain(turns.iter().copied())
                .chain(steps)
                .collect(),
        )
    }

    /// The keys to a place under an overhang, if they still get there when the piece falls between them.
    fn tuck(&self, goal: Position, spin: Option<Spin>) -> Option<Vec<Move>> {
        let mut keys = self.state.keys_to_spin(self.puzzle, goal, spin)?;
        keys.pop();
        let (mut state, mut events) = (self.state.clone(), Vec::new());
        let pause = Move::Wait(self.profile.key_interval);
        let locked =
            keys.iter().flat_map(|&key| [key, pause]).chain([Move::Drop]).find_map(|key| {
                _ = Blocks::step(self.puzzle, &mut state, key, &mut events);
                events
                    .drain(..)
                    .find_map(|event| if let Event::Locked(at) = event { Some(at) } else { None })
            });
        locked?.covers(goal).then_some(keys)
    }

    /// Where the piece will be when the key after `key` is pressed, unless `key` would fail.
    fn predict(&self, mut piece: Prediction, key: Move) -> Option<Prediction> {
        let (at, draft) = (piece.at, self.puzzle.draft());
        piece.at = match key.turns(at.facing) {
            _ if piece.rested >= self.pace.lock => None,
            None => Some(at.moved([if key == Move::Left { -1 } else { 1 }, 0]))
                .filter(|&at| self.well.fits(at)),
            Some(facing) => {
                let tries = draft.rules.kicks.tries(at.piece, at.facing, facing).iter();
                tries
                    .map(|&kick| Position { facing, ..at }.moved(kick))
                    .find(|&at| self.well.fits(at))
            }
        }?;
        if draft.curve.resets() > 0 {
            piece.rested = Duration::ZERO;
        }
        Some(self.wait(piece))
    }

    fn wait(&self, piece: Prediction) -> Prediction {
        let time = piece.since_fall + Duration::from_millis(self.profile.key_interval.into());
        let (room, fall) = (self.well.room_under(piece.at), self.pace.fall);
        let rows = (time.as_micros() as u64 / fall.as_micros() as u64).min(room as u64) as i8;
        let (at, spare) = (piece.at.moved([0, -rows]), time - fall * rows as u32);
        let rested = if rows == 0 { piece.rested } else { Duration::ZERO };
        if rows == room {
            Prediction { at, since_fall: Duration::ZERO, rested: rested + spare }
        } else {
            Prediction { at, since_fall: spare, rested }
        }
    }
}
