//! Fits a genre's model to a studio's own players, and says how well it does on levels that it has not seen.

use std::collections::BTreeMap;

use gridwright_formats::Level;
use gridwright_rules::{AnyGenre, counted, with_any_genre, with_draft};
use gridwright_solver::{Control, Share};
use rayon::prelude::*;

use super::fit::{Sample, fit_formula, fit_mix};
use super::model::{Model, bots_wins, logistic};
use crate::checked::Checked;
use crate::formula::Formula;

/// A fit needs so many levels, with so many attempts at each.
const LEAST_LEVELS: usize = 10;
const LEAST_ATTEMPTS: u64 = 10;
/// The levels are divided into at most this many parts, which are left out in turn.
const FOLDS: usize = 20;
/// Gridwright's own weights count for as much as this many of the studio's levels.
const PRIOR_LEVELS: f64 = 20.0;
/// The variance that a level has about any model, as a share and in log odds. It keeps a level with very many
/// attempts from outweighing the rest.
const LEVEL_VARIANCE: [f64; 2] = [0.001, 0.3];
/// People disagree with the model if they are this far from it: in standard errors, and as a share.
const DISAGREEMENT: [f64; 2] = [3.0, 0.1];

/// A genre's model, fitted to a studio's players.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// The genre whose levels it is for.
    pub genre: AnyGenre,
    /// What `[check.people.GENRE]` is to hold.
    pub table: BTreeMap<String, f64>,
    /// How many levels it was fitted to.
    pub levels: usize,
    /// The mean distance between a level's win rate and the prediction of a fit that left it out.
    pub left_out_error: f64,
    /// The same for the prediction without any calibration.
    pub usual_error: f64,
    /// The worst come first.
    pub disagreements: Vec<Disagreement>,
}

/// A level in which people fare otherwise than the other levels lead one to expect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Disagreement {
    /// The level's id.
    pub level: String,
    /// How people fared.
    pub wins: Share,
    /// The prediction of a fit that left the level out.
    pub expected: f64,
}

impl Calibration {
    /// What a designer is told of it, a sentence at a time.
    pub fn sentences(&self) -> Vec<String> {
        let [error, usual] = [self.left_out_error, self.usual_error].map(|own| own * 100.0);
        let head = format!(
            "The {} model is fitted to {}. On levels left out it is {error:.1} points off on average, against {usual:.1} without the fit.",
            self.genre.name(),
            counted(self.levels, "level"),
        );
        let disagreement = |Disagreement { level, wins, expected }: &Disagreement| {
            let [seen, expected] = [wins.rate(), *expected].map(|own| own * 100.0);
            format!(
                "Level {level} disagrees, and is kept out of the fit: people win {seen:.0}% of {} attempts, and the other levels suggest {expected:.0}%.",
                wins.total
            )
        };
        [head].into_iter().chain(self.disagreements.iter().map(disagreement)).collect()
    }
}

/// A win rate on a model's own scale, and its variance from chance alone.
fn observed(wins: Share, formula: Option<&Formula>) -> (f64, f64) {
    let [won, lost] = [wins.count, wins.total - wins.count].map(|count| count as f64 + 0.5);
    match formula {
        Some(_) => ((won / lost).ln(), 1.0 / won + 1.0 / lost),
        None => (wins.rate(), won * lost / (won + lost).powi(3)),
    }
}

fn figures(level: &Level, control: &Control) -> Option<Vec<f64>> {
    with_draft!(level.any_draft()?, |own: G| match G::FORMULA {
        Some(_) => Some(G::formula_figures(own, level.solution.as_deref(), control)?.0),
        None =>
            Some(bots_wins::<G>(own, |_| true, control)?.iter().map(|own| own.rate()).collect()),
    })
}

/// Fits each genre that has attempts among these levels, on the current rayon pool. A genre that is not fitted
/// gets the reason instead.
pub fn calibrate(
    levels: &[(&Level, Share)],
    control: &Control,
) -> Vec<Result<Calibration, String>> {
    let of_genre = |&genre: &AnyGenre| {
        let is_own = |(level, wins): &&(&Level, Share)| {
            wins.total > 0 && level.any_draft().is_some_and(|own| own.genre() == genre)
        };
        let own = Vec::from_iter(levels.iter().filter(is_own).copied());
        (!own.is_empty()).then(|| calibrate_genre(genre, own, control))
    };
    AnyGenre::ALL.iter().filter_map(of_genre).collect()
}

fn calibrate_genre(
    genre: AnyGenre,
    mut levels: Vec<(&Level, Share)>,
    control: &Control,
) -> Result<Calibration, String> {
    let formula = with_any_genre!(genre, |G| G::FORMULA);
    let refusal = |count: usize| {
        let name = genre.name();
        let has = if count == 1 { "is" } else { "are" };
        format!(
            "The {name} model is not fitted. That takes {LEAST_LEVELS} levels that can be measured, with {LEAST_ATTEMPTS} attempts or more at each, and there {has} {count}."
        )
    };
    levels.retain(|(_, wins)| wins.total >= LEAST_ATTEMPTS && wins.count <= wins.total);
    if levels.len() < LEAST_LEVELS {
        return Err(refusal(levels.len()));
    }
    let sample = |&(level, wins): &(&Level, Share)| {
        let (seen, variance) = observed(wins, formula);
        let weight = 1.0 / (variance + LEVEL_VARIANCE[usize::from(formula.is_some())]);
        Some(((level.id.clone(), wins), Sample { figures: figures(level, control)?, seen, weight }))
    };
    let (levels, samples): (Vec<_>, Vec<_>) = levels.par_iter().filter_map(sample).unzip();
    if control.is_cancelled() {
        return Err("The fit was stopped.".into());
    } else if samples.len() < LEAST_LEVELS {
        return Err(refusal(samples.len()));
    }

    let usual = Model::usual(formula);
    let fit = |samples: &[Sample]| {
        let (constant, weights) = match formula {
            Some(_) => fit_formula(samples, &usual.weights, PRIOR_LEVELS),
            None => fit_mix(samples, &usual),
        };
        Model { constant, weights, error: 0.0 }
    };
    let fit_without = |is_out: &dyn Fn(usize) -> bool| {
        let kept = samples.iter().enumerate().filter(|&(index, _)| !is_out(index));
        fit(&Vec::from_iter(kept.map(|(_, own)| own.clone())))
    };
    // Each level's prediction by a fit that has seen neither it nor the odd levels.
    let left_out = |odd: &[usize]| {
        let without = |fold| fit_without(&|index| index % FOLDS == fold || odd.contains(&index));
        let folds = Vec::from_iter((0..FOLDS.min(samples.len())).map(without));
        Vec::from_iter(
            samples.iter().zip(folds.iter().cycle()).map(|(own, model)| model.sum(&own.figures)),
        )
    };
    let rate = |sum: f64| if formula.is_some() { logistic(sum) } else { sum };
    let variance = |index: usize| observed(levels[index].1, formula).1;
    let distance = |index: usize, sum: f64| (rate(sum) - levels[index].1.rate()).abs();
    let (all, first) = (Vec::from_iter(0..samples.len()), left_out(&[]));

    // The median miss is not swayed by the very levels that disagree.
    let (mut odd, first_miss) =
        (all.clone(), |index: usize| (first[index] - samples[index].seen).abs());
    odd.sort_by(|&one, &other| first_miss(other).total_cmp(&first_miss(one)));
    let spread = 1.48 * first_miss(odd[samples.len() / 2]);
    odd.retain(|&index| {
        first_miss(index) > DISAGREEMENT[0] * spread.max(variance(index).sqrt())
            && distance(index, first[index]) > DISAGREEMENT[1]
    });
    let expected = left_out(&odd);
    let mean = |indices: &[usize], value: &dyn Fn(usize) -> f64| {
        indices.iter().copied().map(value).sum::<f64>() / indices.len() as f64
    };
    let disagreement = |index: usize| Disagreement {
        level: levels[index].0.clone(),
        wins: levels[index].1,
        expected: rate(expected[index]),
    };
    let usual_levels = Vec::from_iter(all.iter().copied().filter(|index| !odd.contains(index)));
    let squares = mean(&usual_levels, &|index| (expected[index] - samples[index].seen).powi(2));
    // With few attempts most of the miss is chance, and the model's own part can't be told from none.
    let error = (squares - mean(&usual_levels, &variance)).max(squares / 4.0).sqrt();
    Ok(Calibration {
        genre,
        table: Model { error, ..fit_without(&|index| odd.contains(&index)) }.table(formula),
        levels: samples.len(),
        left_out_error: mean(&all, &|index| distance(index, expected[index])),
        usual_error: mean(&all, &|index| distance(index, usual.sum(&samples[index].figures))),
        disagreements: odd.iter().copied().map(disagreement).collect(),
    })
}
