//! Predicts the share of people's attempts at a level that will win.

use std::collections::BTreeMap;

use gridwright_formats::{Level, Policy};
use gridwright_rules::{AnyGenre, Listed, listed, with_any_genre, with_draft};
use gridwright_solver::{Bot, Control, Mix, Share};

use crate::checked::Checked;
use crate::formula::{BY_DIFFICULTY, Basis, Formula};

/// A prediction's interval holds 95% of a normal error.
const Z: f64 = 1.96;
const MOST_CAUSES: usize = 3;
/// A figure that takes less than this off the log odds is not named as a cause.
const LEAST_CAUSE: f64 = 0.1;
/// How much wider the interval is for a level that is larger than those that the formula was fitted to.
const ROUGHNESS: f64 = 1.5;
/// Without a calibration, players are taken to be this mix of the bots.
const USUAL_MIX: [f64; 4] = [0.0, 0.5, 0.5, 0.0];
/// The expert's games are some ten times slower, so it plays this fraction of the others'.
const EXPERT_FRACTION: u64 = 2;

/// What is expected of people in one level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The share of attempts that will win.
    pub win_rate: f64,
    /// Where that share lies for about 95% of levels. With [`Basis::Bots`], it only spans the bots' rates.
    pub interval: [f64; 2],
    /// What the prediction rests on.
    pub basis: Basis,
    /// Up to three things that make the level hard, the weightiest first.
    pub causes: Vec<String>,
}

/// A genre's model, in the order of [`keys`]: a constant, a weight for each figure, and the error.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) constant: f64,
    pub(super) weights: Vec<f64>,
    /// The standard error: in log odds for a formula, and as a share for a mix of bots.
    pub(super) error: f64,
}

/// The keys of a genre's table under `[check.people]`.
pub(super) fn keys(formula: Option<&Formula>) -> Vec<&'static str> {
    let (constant, weights) = match formula {
        Some(formula) => ("base", Vec::from_iter(formula.terms.iter().map(|term| term.name))),
        None => ("always", Bot::ALL.map(Bot::name).into()),
    };
    [constant].into_iter().chain(weights).chain(["error"]).collect()
}

pub(super) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Model {
    pub(super) fn usual(formula: Option<&Formula>) -> Self {
        match formula {
            Some(own) => Self {
                constant: own.base,
                weights: own.terms.iter().map(|term| term.weight).collect(),
                error: own.error,
            },
            None => Self { constant: 0.0, weights: USUAL_MIX.into(), error: 0.0 },
        }
    }

    /// The policy's calibration for a genre, if it has one.
    fn calibrated(
        policy: &Policy,
        genre: AnyGenre,
        formula: Option<&Formula>,
    ) -> Result<Option<Self>, String> {
        let (Some(table), keys) = (policy.people.get(&genre), keys(formula)) else {
            return Ok(None);
        };
        let name = format!("`[check.people.{}]`", genre.name());
        let numbers = Vec::from_iter(keys.iter().filter_map(|&key| table.get(key).copied()));
        let (&[constant, ref weights @ .., error], true) =
            (&numbers[..], [numbers.len(), table.len()] == [keys.len(); 2])
        else {
            let keys = Vec::from_iter(keys.iter().map(|key| format!("`{key}`")));
            return Err(format!("{name} must have just the keys {}", listed(&keys)));
        };
        let shares = &numbers[..numbers.len() - 1];
        if formula.is_none()
            && (shares.iter().any(|&share| share < 0.0) || shares.iter().sum::<f64>() > 1.01)
        {
            return Err(format!("the shares in {name} must be from 0, and add up to at most 1"));
        }
        Ok(Some(Self { constant, weights: weights.into(), error: error.abs() }))
    }

    pub(super) fn table(&self, formula: Option<&Formula>) -> BTreeMap<String, f64> {
        let numbers = [&self.constant].into_iter().chain(&self.weights).chain([&self.error]);
        let rounded = numbers.map(|number| (number * 1000.0).round() / 1000.0);
        keys(formula).into_iter().map(String::from).zip(rounded).collect()
    }

    /// Log odds for a formula, and a share for a mix of bots.
    pub(super) fn sum(&self, figures: &[f64]) -> f64 {
        self.constant
            + self.weights.iter().zip(figures).map(|(weight, own)| weight * own).sum::<f64>()
    }
}

/// The wins of each bot that `is_wanted`. The others play no games.
pub(super) fn bots_wins<G: Checked>(
    draft: &G::Draft,
    is_wanted: impl Fn(Bot) -> bool,
    control: &Control,
) -> Option<Vec<Share>> {
    let wins = |bot: Bot| {
        let mut playtest = G::playtest(draft, bot, 0).filter(crate::Playtest::has_goals)?;
        let games = G::PREDICTION_GAMES / if bot == Bot::Expert { EXPERT_FRACTION } else { 1 };
        is_wanted(bot).then(|| playtest.play(games, control));
        (!control.is_cancelled()).then(|| playtest.wins())
    };
    Bot::ALL.into_iter().map(wins).collect()
}

/// The bots that stand for people in this level, with the share of attempts that they make, and the share that
/// wins in any case. There is no mix in a genre without bots.
///
/// # Errors
/// If the level's policy has a calibration that is malformed.
pub fn bot_mix(level: &Level) -> Result<Option<(Mix, f64, f64)>, String> {
    let has_bots = |&genre: &AnyGenre| with_any_genre!(genre, |G| G::FORMULA.is_none());
    let Some(genre) = level.any_draft().map(|draft| draft.genre()).filter(has_bots) else {
        return Ok(None);
    };
    let model =
        Model::calibrated(level.policy(), genre, None)?.unwrap_or_else(|| Model::usual(None));
    let mix = Mix::new(Bot::ALL.map(|bot| model.weights[bot as usize]));
    Ok(mix.map(|mix| (mix, model.weights.iter().sum(), model.constant)))
}

/// Predicts from the calibration in the level's policy, or without one from what Gridwright knows. `solution` is
/// only needed for a level that is too hard for a search of fixed effort.
///
/// # Errors
/// Why there is no prediction.
pub fn predict(
    level: &Level,
    solution: Option<&str>,
    control: &Control,
) -> Result<Prediction, String> {
    let draft = level.any_draft().ok_or("the level can't be read")?;
    let solution = solution.or(level.solution.as_deref());
    crate::guarded(|| {
        with_draft!(draft, |own: G| predict_draft::<G>(own, level.policy(), solution, control))
    })
    .map_err(|crash| crash.message)?
}

pub(super) fn predict_draft<G: Checked + Listed>(
    draft: &G::Draft,
    policy: &Policy,
    solution: Option<&str>,
    control: &Control,
) -> Result<Prediction, String> {
    let calibrated = Model::calibrated(policy, G::GENRE, G::FORMULA)?;
    let basis = calibrated.as_ref().map(|_| Basis::Calibration);
    let puzzle = G::validate(draft).puzzle.ok_or("the level is invalid")?;
    // Bots don't think a puzzle through, so they lose many that people solve.
    let is_puzzle = basis.is_none() && G::is_puzzle(&puzzle);
    let figures = (G::FORMULA.is_some() || is_puzzle)
        .then(|| G::formula_figures(draft, solution, control))
        .flatten();
    let formula = G::FORMULA.or(figures.as_ref().map(|_| &BY_DIFFICULTY));
    let model = calibrated.unwrap_or_else(|| Model::usual(formula));
    let failure =
        |cause: &str| control.reached().map_or(cause, |limit| limit.explanation()).to_owned();
    let Some(formula) = formula else {
        let wins = bots_wins::<G>(draft, |bot| model.weights[bot as usize] > 0.0, control);
        return Ok(of_bots(
            &model,
            &wins.ok_or_else(|| failure("the level has no goals, so no game is won"))?,
            basis,
        ));
    };
    let (figures, is_rough) = figures
        .ok_or_else(|| failure("the level is too large to measure, or has no known solution"))?;
    let effects = formula.terms.iter().zip(&model.weights).zip(&figures);
    // A calibration may turn a figure's effect round, and then its words would not be true.
    let effects = effects.filter(|((term, weight), _)| term.weight * **weight > 0.0);
    let mut effects = Vec::from_iter(
        effects.map(|((term, weight), &own)| (weight * (own - term.easy), term, own)),
    );
    effects.retain(|&(effect, ..)| effect < -LEAST_CAUSE);
    effects.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (log_odds, spread) =
        (model.sum(&figures), Z * model.error * if is_rough { ROUGHNESS } else { 1.0 });
    let share = G::winnable_share(&puzzle, control);
    let luck = (share < 0.95)
        .then(|| format!("Only {:.0}% of its deals can be won at all.", share * 100.0));
    let causes = luck.into_iter().chain(effects.iter().map(|&(_, term, own)| (term.cause)(own)));
    Ok(Prediction {
        win_rate: share * logistic(log_odds),
        interval: [log_odds - spread, log_odds + spread].map(|own| share * logistic(own)),
        basis: basis.unwrap_or(formula.basis),
        causes: causes.take(MOST_CAUSES).collect(),
    })
}

fn of_bots(model: &Model, wins: &[Share], basis: Option<Basis>) -> Prediction {
    let win_rate = model.sum(&Vec::from_iter(wins.iter().map(|own| own.rate()))).min(1.0);
    let bounds = wins.iter().filter(|own| own.total > 0).flat_map(|own| own.interval());
    let interval = match basis {
        Some(_) => [-Z, Z].map(|side| (win_rate + side * model.error).clamp(0.0, 1.0)),
        None => bounds.fold([win_rate; 2], |[low, high], own| [low.min(own), high.max(own)]),
    };
    let played = Vec::from_iter(Bot::ALL.into_iter().zip(wins).filter(|(_, own)| own.total > 0));
    let mut causes = Vec::new();
    if let [(weak, few), .., (strong, many)] | [(weak @ strong, few @ many)] = played[..] {
        let [few, many] = [few, many].map(|own| own.rate() * 100.0);
        causes.extend((many < 70.0).then(|| {
            format!("Even the {} bot loses {:.0}% of its games.", strong.name(), 100.0 - many)
        }));
        causes.extend((many - few > 15.0).then(|| {
            format!(
                "It takes skill: the {} bot wins {few:.0}%, and the {} bot {many:.0}%.",
                weak.name(),
                strong.name()
            )
        }));
    }
    Prediction { win_rate, interval, basis: basis.unwrap_or(Basis::Bots), causes }
}
