//! The positions that a person may get into, and how far each is from a win.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::room::{Position, Room, Square};
use crate::Control;

/// Exploring stops when the pushes tried, times the board's squares, reach this.
const MOST_WORK: usize = 20_000_000;

pub(super) struct Node {
    pub(super) position: Position,
    /// The pushes that don't obviously lose: the box's old and new square, and the node that each leads to.
    pub(super) pushes: Vec<([Square; 2], usize)>,
    /// How many other pushes there are.
    pub(super) blunders: usize,
    pub(super) pushes_to_win: Option<u32>,
}

pub(super) struct Positions {
    /// The start comes first.
    pub(super) nodes: Vec<Node>,
    pub(super) is_complete: bool,
}

impl Positions {
    /// Explores outwards from the positions of a solution. Returns `None` if it is cancelled.
    pub(super) fn around(room: &Room, solution: &[Position], control: &Control) -> Option<Self> {
        let (mut nodes, mut indices) = (Vec::<Node>::new(), FxHashMap::default());
        let mut index_of = |nodes: &mut Vec<Node>, position: Position| {
            *indices.entry(position).or_insert_with_key(|position| {
                let pushes_to_win = room.is_won(position).then_some(0);
                nodes.push(Node {
                    position: position.clone(),
                    pushes: Vec::new(),
                    blunders: 0,
                    pushes_to_win,
                });
                nodes.len() - 1
            })
        };
        solution.iter().for_each(|position| _ = index_of(&mut nodes, position.clone()));
        let (mut next, mut work) = (0, 0);
        while next < nodes.len() && (work < MOST_WORK || next < solution.len()) {
            if control.is_cancelled() {
                return None;
            }
            if nodes[next].pushes_to_win.is_none() {
                for (push, after) in room.pushes(&nodes[next].position) {
                    work += room.squares();
                    match after.map(|position| index_of(&mut nodes, position)) {
                        Some(index) => nodes[next].pushes.push((push, index)),
                        None => nodes[next].blunders += 1,
                    }
                }
            }
            next += 1;
        }
        let mut positions = Self { is_complete: next == nodes.len(), nodes };
        positions.count_pushes_to_win();
        Some(positions)
    }

    fn count_pushes_to_win(&mut self) {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.pushes.iter().for_each(|&(_, to)| sources[to].push(index));
        }
        let wins = (0..self.nodes.len()).filter(|&index| self.nodes[index].pushes_to_win.is_some());
        let mut open = VecDeque::from_iter(wins.map(|index| (index, 0)));
        while let Some((index, pushes)) = open.pop_front() {
            for &source in &sources[index] {
                self.nodes[source].pushes_to_win.get_or_insert_with(|| {
                    open.push_back((source, pushes + 1));
                    pushes + 1
                });
            }
        }
    }

    pub(super) fn winnable_share(&self) -> f64 {
        let winnable = self.nodes.iter().filter(|node| node.pushes_to_win.is_some());
        winnable.count() as f64 / self.nodes.len() as f64
    }
}
