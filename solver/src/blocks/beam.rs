//! A beam search of one queue, for wins that are too long to search exactly.

use rustc_hash::FxHashSet;

use super::costs;
use super::line::Turn;
use super::node::Key;
use super::state_space::{Child, StateSpace};
use crate::Limit;
use crate::budget::Meter;
use crate::shorter::Conclusion;

/// The widths that a quick try has, each with the fewest pieces that it is worth its time for.
const QUICK_WIDTHS: [(u32, usize); 3] = [(4, 16), (5, 256), (6, 2048)];

/// A turn, and the index of the link that holds the turn before it.
type Link = (Turn, Option<usize>);

/// Searches from a start that is not won, keeping the best `width` positions after each piece. It
/// proves that no win exists only if the beam had room for every position.
pub(super) fn search(
    space: &StateSpace<'_>,
    width: usize,
    meter: &mut Meter<'_>,
) -> Result<Conclusion<Turn>, Limit> {
    meter.hold(4 * width * (size_of::<Child>() + size_of::<Key>()))?;
    let mut beam = Vec::from_iter(space.may_win(&space.start).then_some((space.start, None)));
    let (mut links, mut is_complete) = (Vec::<Link>::new(), true);
    while !beam.is_empty() {
        let mut ranked = Vec::new();
        for (node, link) in beam.drain(..) {
            meter.node()?;
            let before = ranked.len();
            let win = space.expand(&node, |child| ranked.push((space.worth(&child), link, child)));
            if let Some(turn) = win {
                let back = std::iter::successors(Some((turn, link)), |&(_, before)| {
                    before.map(|before| links[before])
                });
                let mut line: Vec<Turn> = back.map(|(turn, _)| turn).collect();
                line.reverse();
                return Ok(Conclusion::Win(line));
            }
            meter.work(costs::EXPAND + costs::BEAM_CHILD * (ranked.len() - before))?;
            if ranked.len() > 2 * width {
                is_complete &= keep_best(&mut ranked, width);
            }
        }
        is_complete &= keep_best(&mut ranked, width);
        meter.hold(2 * ranked.len() * size_of::<Link>())?;
        for (_, link, child) in ranked {
            beam.push((child.node, Some(links.len())));
            links.push((child.turn, link));
        }
    }
    Ok(if is_complete { Conclusion::Impossible } else { Conclusion::Inconclusive })
}

/// Spins have to be built, and a few beams find how sooner than a depth-first search does.
pub(super) fn quick_win(
    space: &StateSpace<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Turn>>, Limit> {
    let held = meter.held();
    for (_, width) in
        QUICK_WIDTHS.into_iter().filter(|&(pieces, _)| space.tallied_pieces() >= pieces)
    {
        let found = search(space, width, meter)?;
        meter.release(meter.held() - held);
        match found {
            Conclusion::Win(line) => return Ok(Some(line)),
            Conclusion::Impossible => break,
            Conclusion::Inconclusive => {}
        }
    }
    Ok(None)
}

/// Drops duplicates, and keeps the best `width` positions. Returns whether every position fitted.
fn keep_best(ranked: &mut Vec<(f32, Option<usize>, Child)>, width: usize) -> bool {
    let mut seen = FxHashSet::default();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.retain(|(.., child)| child.node.key().is_none_or(|key| seen.insert(key)));
    let is_complete = ranked.len() <= width;
    ranked.truncate(width);
    is_complete
}
