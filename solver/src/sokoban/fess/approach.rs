//! Heads for a given set of squares, by how many boxes stand on them and how far the others are.

use super::frontier::ranked;
use super::guide::{Features, Guide};
use crate::sokoban::board::{Bits, Distances, FAR, Matching, Maze, Shape, Square};

pub(super) struct Approach<const N: usize> {
    aim: Distances<N>,
    matching: Matching,
    is_matched: bool,
    /// What the other boxes cost if the lifted one takes each square of the aim.
    costs: Vec<i32>,
    /// Without a matching, each box counts the nearest square.
    rest_nearest: u32,
    rest_arrived: u32,
}

impl<const N: usize> Approach<N> {
    pub(super) fn new(aim: Distances<N>) -> Self {
        Self {
            aim,
            matching: Matching::default(),
            is_matched: false,
            costs: Vec::new(),
            rest_nearest: 0,
            rest_arrived: 0,
        }
    }
}

impl<const N: usize> Guide<N> for Approach<N> {
    fn enter(&mut self, boxes: &Bits<N>) -> usize {
        self.is_matched =
            self.aim.targets > 0 && self.matching.solve(&self.aim, boxes.into_iter()).is_some();
        self.aim.targets * self.aim.targets / 4
    }

    fn lift(&mut self, from: Square, rest: &Bits<N>) {
        self.rest_arrived = (*rest & self.aim.goals).len() as u32;
        if self.is_matched {
            self.matching.costs_without(&self.aim, from, &mut self.costs);
        } else {
            self.rest_nearest =
                rest.into_iter().map(|square| u32::from(self.aim.nearest[square].min(1000))).sum();
        }
    }

    fn assess(&self, _: &Maze<N>, _: &Bits<N>, to: Square, shape: Shape) -> Features {
        let (distance, is_astray) = if self.is_matched {
            let totals = self.aim.to_each_target(to).iter().zip(&self.costs);
            let least =
                totals.map(|(&own, others)| i32::from(own) + others).min().unwrap_or(0) as u32;
            (least, least >= FAR.into())
        } else {
            (self.rest_nearest + u32::from(self.aim.nearest[to].min(1000)), self.aim.targets > 0)
        };
        let progress = self.rest_arrived + u32::from(self.aim.goals.contains(to));
        let left = 1023u32.saturating_sub(progress);
        let rank = ranked([(is_astray.into(), 1), (shape.regions, 8), (left, 10), (distance, 18)]);
        Features { shape, progress, rank, ..Features::default() }
    }

    fn cell(&self, features: &Features) -> u64 {
        ranked([(features.progress, 16), (features.shape.regions, 16)])
    }

    /// The features say enough here: following them beats following advice.
    fn cost(&self) -> u16 {
        0
    }
}
