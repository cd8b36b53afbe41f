//! The fewest keys that take a piece to a place.

use std::collections::VecDeque;

use super::{Move, Position, Rules, Spin, Stack};

const KEYS: [Move; 7] = [
    Move::Clockwise,
    Move::Anticlockwise,
    Move::Flip,
    Move::Left,
    Move::Right,
    Move::Sink,
    Move::Down,
];

/// Key presses that lock a piece on the cells of `goal`, with the `spin` if one is given. Single-row drops are used
/// only if needed.
pub(super) fn keys(
    stack: &Stack,
    [start, goal]: [Position; 2],
    spin: Option<Spin>,
    rules: Rules,
) -> Option<Vec<Move>> {
    [&KEYS[..KEYS.len() - 1], &KEYS]
        .into_iter()
        .find_map(|allowed| fewest_of(allowed, stack, [start, goal], spin, rules))
}

fn fewest_of(
    allowed: &[Move],
    stack: &Stack,
    [start, goal]: [Position; 2],
    spin: Option<Spin>,
    rules: Rules,
) -> Option<Vec<Move>> {
    // A pivot is always in the well, and under row 64.
    let place =
        |at: Position| (at.y as usize * stack.width() + at.x as usize) * 4 + at.facing as usize;
    let columns = |at: Position| at.cells().into_iter().map(|[x, _]| i32::from(x)).sum::<i32>();
    let (mut came_by, mut pending) = (vec![None; 64 * stack.width() * 4], VecDeque::from([start]));
    let (mut at, mut keys) = 'search: loop {
        let at = pending.pop_front()?;
        if spin.is_none() && columns(at) == columns(goal) && stack.landing(at).covers(goal) {
            break (at, vec![Move::Drop]);
        }
        for (index, &key) in (0u8..).zip(allowed) {
            let Some((next, arrival)) = stack.after(at, key, rules) else { continue };
            if spin.is_some()
                && next == goal
                && stack.landing(next) == goal
                && stack.spin(next, arrival) == spin
            {
                break 'search (at, vec![key, Move::Drop]);
            }
            if next != start && came_by[place(next)].is_none() {
                came_by[place(next)] = Some((at, index));
                pending.push_back(next);
            }
        }
    };
    while let Some((before, key)) = came_by[place(at)] {
        keys.insert(0, KEYS[usize::from(key)]);
        at = before;
    }
    Some(keys)
}
