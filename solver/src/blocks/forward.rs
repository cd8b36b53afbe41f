//! Depth-first search of one queue, for any goals. It tries every placement of each piece, starting
//! with the placement that evaluates best.

use rustc_hash::FxHashSet;

use super::costs;
use super::line::Turn;
use super::node::{Key, Node};
use super::state_space::{Child, StateSpace};
use crate::Limit;
use crate::budget::Meter;

/// The search recurses once for each piece, so this bounds its use of the call stack.
pub(super) const MOST_PIECES: usize = 200;
/// The most entries in the table of lost positions.
const MOST_REMEMBERED: usize = 1 << 22;

struct Search<'a, 'm> {
    space: &'a StateSpace<'a>,
    value: &'a dyn Fn(&Child) -> f32,
    lost: FxHashSet<Key>,
    meter: &'a mut Meter<'m>,
}

/// Returns turns that win, or `None` if no turns win without letting time pass.
pub(super) fn search(
    space: &StateSpace<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Turn>>, Limit> {
    search_by(space, &|child| space.promise(child), meter)
}

/// The same, trying first what has the highest `value`.
pub(super) fn search_by(
    space: &StateSpace<'_>,
    value: &dyn Fn(&Child) -> f32,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Turn>>, Limit> {
    if space.is_won(&space.start) {
        return Ok(Some(Vec::new()));
    }
    let held = meter.held();
    let mut search = Search { space, value, lost: FxHashSet::default(), meter };
    let line = if space.may_win(&space.start) { search.visit(&space.start)? } else { None };
    meter.release(meter.held() - held);
    Ok(line.map(|line| line.into_iter().rev().collect()))
}

impl Search<'_, '_> {
    /// Returns the turns of a win from `node` in reverse order, if there is a win.
    fn visit(&mut self, node: &Node) -> Result<Option<Vec<Turn>>, Limit> {
        self.meter.node()?;
        let mut children = Vec::new();
        let win = self.space.expand(node, |child| {
            if child.node.key().is_none_or(|key| !self.lost.contains(&key)) {
                children.push(((self.value)(&child), child));
            }
        });
        if let Some(turn) = win {
            return Ok(Some(vec![turn]));
        }
        self.meter.work(costs::EXPAND + costs::DEPTH_FIRST_CHILD * children.len())?;
        children.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (_, child) in &children {
            if let Some(mut line) = self.visit(&child.node)? {
                line.push(child.turn);
                return Ok(Some(line));
            }
        }
        if let Some(key) = node.key().filter(|_| self.lost.len() < MOST_REMEMBERED) {
            self.meter.hold(2 * size_of::<Key>())?;
            self.lost.insert(key);
        }
        Ok(None)
    }
}
