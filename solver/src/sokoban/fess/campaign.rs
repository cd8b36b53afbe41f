//! A scout from one end that finds something to aim at, and a search from the other that does.

use super::approach::Approach;
use super::packing::Packing;
use super::plan::Plan;
use super::scatter::Scatter;
use super::search::Search;
use super::unpacking::Unpacking;
use crate::Limit;
use crate::budget::Meter;
use crate::sokoban::board::{Bits, Distances, Way};
use crate::sokoban::portfolio::{Commons, Progress, Strategy};

/// The work up to which a scout runs, in a turn that ends at `until`.
fn scouting_until(until: u64, meter: &Meter<'_>) -> u64 {
    meter.worked() + until.saturating_sub(meter.worked()) / 3
}

/// Finds a packing plan, and follows it. A plan that works does so quickly, so both start over,
/// each time with other preferences and a little more patience.
#[derive(Default)]
pub(crate) struct Planned<const N: usize> {
    scout: Option<Unpacking<N>>,
    main: Option<Search<N>>,
    round: u64,
    next_round: u64,
}

impl<const N: usize> Strategy<N> for Planned<N> {
    fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let scout = match &mut self.scout {
            Some(scout) => scout,
            none => none.insert(Unpacking::new(commons, self.round, meter)?),
        };
        scout.run(commons, scouting_until(until, meter), meter)?;
        if meter.worked() >= self.next_round {
            self.next_round = meter.worked() * 13 / 10;
            // An unfinished plan is better than none, and where no box can leave, there is no other.
            if scout.is_complete() || self.round.is_multiple_of(2) {
                meter.release(self.main.take().map_or(0, |old| old.held));
                let before = meter.held();
                let plan = Plan::new(commons, &scout.placements(), meter)?;
                let guide = Box::new(Packing::new(commons, plan, self.round, meter)?);
                self.main = Some(Search::new(commons, Way::Push, guide, meter.held() - before));
            }
            meter.release(self.scout.take().map_or(0, |old| old.held));
            self.round += 1;
        }
        self.main.as_mut().map_or(Ok(Progress::Paused), |main| main.run(commons, until, meter))
    }
}

/// Loosens the position at one end, and heads there from the other.
pub(crate) struct Meeting<const N: usize> {
    /// The main search's way.
    way: Way,
    scout: Option<Search<N>>,
    main: Option<(Bits<N>, Search<N>)>,
    next_review: u64,
}

impl<const N: usize> Meeting<N> {
    pub(crate) fn new(way: Way) -> Self {
        Self { way, scout: None, main: None, next_review: 0 }
    }
}

impl<const N: usize> Strategy<N> for Meeting<N> {
    fn run(
        &mut self,
        commons: &Commons<N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Progress, Limit> {
        let (maze, back) = (&commons.maze, self.way.reversed());
        let scout = match &mut self.scout {
            Some(scout) => scout,
            none => none.insert(Search::new(
                commons,
                back,
                Box::new(Scatter::new(commons, back, meter)?),
                0,
            )),
        };
        match scout.run(commons, scouting_until(until, meter), meter)? {
            Progress::Paused => {}
            settled => return Ok(settled),
        }
        // Taking a new aim costs the search so far, so it is done ever more rarely.
        if meter.worked() >= self.next_review {
            self.next_review = meter.worked() * 2;
            let aim = scout.best().unwrap_or(maze.goals(self.way));
            if self.main.as_ref().is_none_or(|(old, _)| *old != aim) {
                meter.release(self.main.take().map_or(0, |(_, old)| old.held));
                let before = meter.held();
                let distances =
                    Distances::new(maze, &mut commons.roamer.clone(), self.way, aim, meter)?;
                let guide = Box::new(Approach::new(distances));
                self.main =
                    Some((aim, Search::new(commons, self.way, guide, meter.held() - before)));
            }
        }
        self.main.as_mut().map_or(Ok(Progress::Paused), |(_, main)| main.run(commons, until, meter))
    }
}
