//! Fits a model to the attempts and wins of some levels, by weighted least squares.

use super::model::Model;

/// Enough rounds for the few weights of a model to settle.
const ROUNDS: usize = 400;

/// A level's figures, what was seen in it, and how much that counts.
#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) figures: Vec<f64>,
    pub(crate) seen: f64,
    pub(crate) weight: f64,
}

/// Sums over the samples of each pair of the `count` values that `row` gives.
fn products(samples: &[Sample], count: usize, row: impl Fn(&Sample) -> Vec<f64>) -> Vec<Vec<f64>> {
    let mut sums = vec![vec![0.0; count]; count];
    for (own, weight) in samples.iter().map(|sample| (row(sample), sample.weight)) {
        for (line, one) in sums.iter_mut().zip(&own) {
            line.iter_mut().zip(&own).for_each(|(sum, other)| *sum += weight * one * other);
        }
    }
    sums
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// A constant and weights for log odds. The weights are drawn towards `prior`, as if so many `levels` agreed with it.
pub(crate) fn fit_formula(samples: &[Sample], prior: &[f64], levels: f64) -> (f64, Vec<f64>) {
    let total: f64 = samples.iter().map(|own| own.weight).sum();
    let mean = |value: &dyn Fn(&Sample) -> f64| {
        samples.iter().map(|own| own.weight * value(own)).sum::<f64>() / total
    };
    let (count, seen) = (prior.len(), mean(&|own| own.seen));
    let means = Vec::from_iter((0..count).map(|index| mean(&|own| own.figures[index])));
    let centred = |own: &Sample| {
        own.figures
            .iter()
            .zip(&means)
            .map(|(figure, mean)| figure - mean)
            .chain([own.seen - seen])
            .collect()
    };
    let (sums, mut weights) = (products(samples, count + 1, centred), prior.to_vec());
    for index in (0..ROUNDS).flat_map(|_| 0..count) {
        let line = &sums[index];
        let pull = line[index] * levels / samples.len() as f64 + 1e-6;
        let slope = line[count] - dot(line, &weights) + pull * (prior[index] - weights[index]);
        weights[index] += slope / (line[index] + pull);
    }
    (seen - dot(&weights, &means), weights)
}

/// The shares of attempts that go like each bot's, and that always win. None is negative, and those that are left
/// over never win.
pub(super) fn fit_mix(samples: &[Sample], usual: &Model) -> (f64, Vec<f64>) {
    let (bots, mut shares) = (usual.weights.len(), [&usual.weights[..], &[0.0; 2]].concat());
    let count = shares.len();
    let sums =
        products(samples, count + 1, |own| [&own.figures[..], &[1.0, 0.0, own.seen]].concat());
    let pairs = (0..count).flat_map(|one| (0..one).map(move |other| (one, other)));
    // Each step moves as much from one share to another as helps.
    for (one, other) in std::iter::repeat_n(pairs, ROUNDS).flatten() {
        let slope = |index: usize| sums[index][count] - dot(&sums[index], &shares);
        let curvature = sums[one][one] + sums[other][other] - 2.0 * sums[one][other] + 1e-6;
        let moved = ((slope(one) - slope(other)) / curvature).clamp(-shares[one], shares[other]);
        (shares[one], shares[other]) = (shares[one] + moved, shares[other] - moved);
    }
    (shares[bots], shares[..bots].into())
}
