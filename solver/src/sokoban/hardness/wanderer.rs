//! A simulated person, who picks pushes that look good, and starts again when stuck.
//!
//! The idea of a biased walk through the positions is Jarušek and Pelánek's ("Difficulty Rating of Sokoban
//! Puzzle", 2010).

use gridwright_rules::Rng;
use rustc_hash::FxHashMap;

use super::positions::Positions;
use super::room::{Room, Square};
use crate::Control;

const PLAYERS: u32 = 400;
/// A player gives up after this many pushes.
const PATIENCE: u32 = 500;

// What each adds to the logarithm of a push's chance.
/// For each push by which the boxes look nearer to their targets, up to two.
const LOOKS_NEARER: f64 = 0.7;
/// If it really is a step towards a win.
const INSIGHT: f64 = 1.0;
const SAME_BOX: f64 = 1.0;
/// For each step between the box and the one that was pushed last.
const WALK: f64 = -0.2;

/// How likely an obviously losing push is, beside any other.
const CARELESSNESS: f64 = 0.1;
/// How many pushes a player makes in a lost position before noticing.
const BLIND_PUSHES: u32 = 1;

/// The mean of log₂(1 + restarts) over many players, or `None` if it is cancelled.
pub(super) fn restarts(
    room: &Room,
    positions: &Positions,
    start: Square,
    control: &Control,
) -> Option<f64> {
    let (nodes, mut rng) = (&positions.nodes, Rng::new(0));
    let mut chance = || (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
    let mut known_looks = vec![None; nodes.len()];
    let mut look = |index: usize| -> f64 {
        *known_looks[index]
            .get_or_insert_with(|| room.plain_pushes(&nodes[index].position.boxes).into())
    };
    let (mut sum, mut visits, mut weights) = (0.0, FxHashMap::<usize, f64>::default(), Vec::new());
    for _ in 0..PLAYERS {
        let (mut at, mut last_box, mut restarts, mut blind) = (0, start, 0, 0);
        visits.clear();
        for _ in 0..PATIENCE {
            let node = &nodes[at];
            if node.pushes_to_win == Some(0) || control.is_cancelled() {
                break;
            }
            *visits.entry(at).or_default() += 1.0;
            blind += u32::from(node.pushes_to_win.is_none());
            if node.pushes.is_empty() || blind > BLIND_PUSHES {
                (at, last_box, restarts, blind) = (0, start, restarts + 1, 0);
                continue;
            }
            // A blunder is seen at once. It counts as a restart, but loses no ground.
            let blunders = node.blunders as f64 / (node.blunders + node.pushes.len()) as f64;
            restarts += u32::from(chance() < CARELESSNESS * blunders);
            weights.clear();
            weights.extend(node.pushes.iter().map(|&([from, _], to)| {
                let is_progress =
                    nodes[to].pushes_to_win.is_some_and(|own| Some(own) < node.pushes_to_win);
                let appeal = LOOKS_NEARER * (look(at) - look(to)).clamp(-2.0, 2.0)
                    + INSIGHT * f64::from(u8::from(is_progress))
                    + SAME_BOX * f64::from(u8::from(from == last_box))
                    + WALK * f64::from(room.steps_between(from, last_box).min(100));
                // People avoid what they have tried.
                appeal.exp() / (1.0 + visits.get(&to).unwrap_or(&0.0)).powi(2)
            }));
            let mut left = chance() * weights.iter().sum::<f64>();
            let chosen = weights.iter().position(|weight| {
                left -= weight;
                left < 0.0
            });
            ([_, last_box], at) = node.pushes[chosen.unwrap_or(0)];
        }
        sum += f64::from(restarts + 1).log2();
    }
    (!control.is_cancelled()).then(|| sum / f64::from(PLAYERS))
}
