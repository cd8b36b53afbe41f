//! What a team demands of its levels: a `[check]` table.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use gridwright_rules::{AnyGenre, Code, Problem, Severity};

use crate::spelling::probably_meant;

/// A bound that a policy can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the keys")]
pub enum Demand {
    MinWidth,
    MaxWidth,
    MinHeight,
    MaxHeight,
    MinPushes,
    MaxPushes,
    MinDifficulty,
    MaxDifficulty,
    MinWinRate,
    MaxWinRate,
    MaxShuffles,
    MinSolvableQueues,
    MaxDifficultyJump,
    MaxMoves,
    MinPredictedWinRate,
    MaxPredictedWinRate,
    MinSolvableWithPreviews,
}

impl Demand {
    pub(crate) const KEYS: [(Self, &str); 17] = [
        (Self::MinWidth, "min_width"),
        (Self::MaxWidth, "max_width"),
        (Self::MinHeight, "min_height"),
        (Self::MaxHeight, "max_height"),
        (Self::MinPushes, "min_pushes"),
        (Self::MaxPushes, "max_pushes"),
        (Self::MinDifficulty, "min_difficulty"),
        (Self::MaxDifficulty, "max_difficulty"),
        (Self::MinWinRate, "min_win_rate"),
        (Self::MaxWinRate, "max_win_rate"),
        (Self::MaxShuffles, "max_shuffles"),
        (Self::MinSolvableQueues, "min_solvable_queues"),
        (Self::MaxDifficultyJump, "max_difficulty_jump"),
        (Self::MaxMoves, "max_moves"),
        (Self::MinPredictedWinRate, "min_predicted_win_rate"),
        (Self::MaxPredictedWinRate, "max_predicted_win_rate"),
        (Self::MinSolvableWithPreviews, "min_solvable_with_previews"),
    ];

    /// Its key in a `[check]` table.
    pub const fn name(self) -> &'static str {
        Self::KEYS[self as usize].1
    }
}

/// Demands on levels, and how much each kind of problem matters. The default demands nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Policy {
    /// The bounds that are set.
    pub bounds: BTreeMap<Demand, f64>,
    /// Whether a solution shorter than the stored one is a problem.
    pub no_shortcuts: Option<bool>,
    /// The name of the bot whose games are used to measure a level.
    pub bot: Option<&'static str>,
    /// How many games that bot plays.
    pub games: Option<NonZeroU32>,
    /// For each genre that has been fitted to the studio's own players, the numbers of its model.
    pub people: BTreeMap<AnyGenre, BTreeMap<String, f64>>,
    /// Overrides of the severity of problem codes. `None` allows the problem. If a code has several
    /// entries, the last one applies.
    pub severities: Vec<(Code, Option<Severity>)>,
}

impl Policy {
    /// The name of the file whose `[check]` table applies to the packs in its folder and below.
    pub const FILE: &str = "gridwright.toml";

    /// This policy, overridden by every setting that `nearer` has.
    #[must_use]
    pub fn under(&self, nearer: &Self) -> Self {
        Self {
            bounds: self
                .bounds
                .iter()
                .chain(&nearer.bounds)
                .map(|(&demand, &bound)| (demand, bound))
                .collect(),
            no_shortcuts: nearer.no_shortcuts.or(self.no_shortcuts),
            bot: nearer.bot.or(self.bot),
            games: nearer.games.or(self.games),
            people: self.people.clone().into_iter().chain(nearer.people.clone()).collect(),
            severities: [&self.severities[..], &nearer.severities].concat(),
        }
    }

    /// Sets the severity of the problems whose code is `name`. The name `warnings` stands for every
    /// code that is a warning by default.
    ///
    /// # Errors
    /// If there is no such code.
    pub fn set_severity(&mut self, name: &str, severity: Option<Severity>) -> Result<(), String> {
        if name == "warnings" {
            // These entries go first, so that an entry for a single code overrides them.
            let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
            self.severities.splice(..0, warnings.map(|&code| (code, severity)));
            return Ok(());
        }
        let names: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        let advice = || {
            probably_meant(name, &names)
                .map(|meant| format!("; did you mean {meant:?}?"))
                .unwrap_or_default()
        };
        let code = Code::from_name(name)
            .ok_or_else(|| format!("{name:?} is not the code of a problem{}", advice()))?;
        self.severities.push((code, severity));
        Ok(())
    }

    /// `problem` with the severity that this policy gives it, or `None` if the policy allows it.
    pub fn weigh(&self, mut problem: Problem) -> Option<Problem> {
        problem.severity = self
            .severities
            .iter()
            .rfind(|(code, _)| *code == problem.code)
            .map_or(Some(problem.severity), |&(_, severity)| severity)?;
        Some(problem)
    }
}
