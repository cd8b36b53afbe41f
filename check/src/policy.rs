//! Holds a level to what its policy demands.

use gridwright_formats::{Demand, Level, Policy};
use gridwright_rules::blocks::Blocks;
use gridwright_rules::{Code, Draft, Genre, Problem, counted, with_genre};
use gridwright_solver::blocks::Queues;
use gridwright_solver::{Bot, Control};

use crate::difficulty::estimate;
use crate::genres::Checked;
use crate::{Estimate, Figures, Playtest, Report, Settings, Verdict, guarded};

const GAMES: u64 = 400;
/// Shuffles bunch up in some games, so their interval comes from the spread between batches.
const BATCHES: u64 = 20;
/// Student's t at 95% for so many batches.
const T: f64 = 2.093;

/// Adds to a level's report the figures that the settings or its policy ask for, and a problem for
/// each demand that it fails. [`check_level`](crate::check_level) does this, unless it is to be brief.
pub fn apply_policy(level: &Level, settings: &Settings, control: &Control, report: &mut Report) {
    let Some(draft) = level.draft.as_ref().filter(|_| report.verdict != Verdict::Invalid) else {
        return;
    };
    let mut judge =
        Judge { level, policy: level.policy(), settings, control, report, problems: Vec::new() };
    let crash = guarded(|| {
        judge.size(draft);
        if judge.report.verdict == Verdict::Solvable {
            judge.solutions(draft);
            judge.difficulty();
            judge.games();
            judge.queues();
        }
    });
    let problems = judge
        .problems
        .into_iter()
        .filter_map(|problem| level.policy().weigh(problem))
        .chain(crash.err());
    report.problems.extend(problems.filter(|_| !control.is_cancelled()));
    report.arrange(level);
}

struct Judge<'a> {
    level: &'a Level,
    policy: &'a Policy,
    settings: &'a Settings,
    control: &'a Control,
    report: &'a mut Report,
    problems: Vec<Problem>,
}

impl Judge<'_> {
    fn has(&self, demands: &[Demand]) -> bool {
        demands.iter().any(|demand| self.policy.bounds.contains_key(demand))
    }

    /// A figure fails only if the whole of its interval does.
    fn bound(
        &mut self,
        code: Code,
        [least, most]: [Option<Demand>; 2],
        [low, high]: [f64; 2],
        finding: impl Fn() -> String,
    ) {
        let bound = |demand: Option<Demand>| {
            demand.and_then(|demand| Some((demand, *self.policy.bounds.get(&demand)?)))
        };
        let failed = bound(least)
            .filter(|&(_, least)| high < least)
            .or(bound(most).filter(|&(_, most)| low > most));
        self.problems.extend(failed.map(|(demand, bound)| {
            Problem::new(code, format!("{}, and `{}` is {bound}", finding(), demand.name()))
        }));
    }

    fn undecided(&mut self, message: String) {
        self.problems.push(Problem::new(Code::PolicyUndecided, message));
    }

    fn size(&mut self, draft: &Draft) {
        let [width, height] = with_genre!(draft, |draft: G| G::size(draft));
        self.bound(
            Code::SizeOutOfBounds,
            [Demand::MinWidth, Demand::MaxWidth].map(Some),
            [width.into(); 2],
            || format!("the level is {width} wide"),
        );
        self.bound(
            Code::SizeOutOfBounds,
            [Demand::MinHeight, Demand::MaxHeight].map(Some),
            [height.into(); 2],
            || format!("the level is {height} high"),
        );
    }

    fn solutions(&mut self, draft: &Draft) {
        let Some(known) = self.report.solution.clone() else { return };
        let bounds_pushes =
            known.pushes.is_some() && self.has(&[Demand::MinPushes, Demand::MaxPushes]);
        let forbids_shortcuts = known.is_stored && self.policy.no_shortcuts == Some(true);
        if !bounds_pushes && !forbids_shortcuts {
            return;
        }
        let seed = self.report.seed.unwrap_or(0);
        let best = with_genre!(draft, |draft: G| G::shortest(draft, &known, seed, self.control))
            .unwrap_or_else(|| known.clone());
        let ((length, unit), (stored, _)) = (best.extent(), known.extent());
        if forbids_shortcuts && length < stored {
            let shown =
                if best.text.len() <= 400 { format!(": {}", best.text) } else { String::new() };
            let message = format!(
                "the stored solution takes {}, and one of {length} wins{shown}",
                counted(stored, unit)
            );
            self.problems
                .push(Problem::new(Code::Shortcut, message).on_line(self.level.solution_line()));
        }
        if bounds_pushes {
            let interval = [if best.optimal.is_some() { length } else { 0 }, length]
                .map(|pushes| pushes as f64);
            self.bound(
                Code::PushesOutOfBounds,
                [Demand::MinPushes, Demand::MaxPushes].map(Some),
                interval,
                || format!("the level can be won in {}", counted(length, unit)),
            );
            if best.optimal.is_none()
                && self
                    .policy
                    .bounds
                    .get(&Demand::MaxPushes)
                    .is_some_and(|&most| length as f64 > most)
            {
                self.undecided(format!("the best solution found takes {length} pushes, above `max_pushes`, but there may be a shorter one"));
            }
        }
    }

    fn difficulty(&mut self) {
        if self.settings.rates_difficulty
            || self.has(&[Demand::MinDifficulty, Demand::MaxDifficulty, Demand::MaxDifficultyJump])
        {
            self.report.difficulty = estimate(self.level, self.report, self.control);
        }
        if let Some(Estimate { value, interval }) = self.report.difficulty {
            self.bound(
                Code::DifficultyOutOfBounds,
                [Demand::MinDifficulty, Demand::MaxDifficulty].map(Some),
                interval,
                || format!("the difficulty is {value:.2}"),
            );
        }
    }

    fn games(&mut self) {
        let bot = Bot::ALL
            .into_iter()
            .find(|bot| Some(bot.name()) == self.policy.bot)
            .unwrap_or(Bot::Skilled);
        let demanded = self
            .has(&[Demand::MinWinRate, Demand::MaxWinRate, Demand::MaxShuffles])
            .then(|| (bot, self.policy.games.map_or(GAMES, |games| games.get().into())));
        let Some((bot, games)) = demanded.or(self.settings.games) else { return };
        let Some(mut playtest) = Playtest::new(self.level, bot, 0) else { return };
        let mut totals = vec![(0, 0)];
        for batch in 1..=BATCHES {
            playtest.play(games * batch / BATCHES - playtest.wins().total, self.control);
            if let Figures::Match3(figures) = playtest.figures() {
                totals.push((figures.games, figures.shuffles));
            }
        }
        let wins = playtest.wins();
        if playtest.has_goals() {
            let [low, high] = wins.interval();
            let finding = || {
                format!(
                    "the {} bot wins {:.3} of {games} games (95% interval {low:.3} to {high:.3})",
                    bot.name(),
                    wins.rate()
                )
            };
            self.bound(
                Code::WinRateOutOfBounds,
                [Demand::MinWinRate, Demand::MaxWinRate].map(Some),
                [low, high],
                finding,
            );
        }
        totals.dedup();
        let means: Vec<f64> = totals
            .windows(2)
            .map(|pair| (pair[1].1 - pair[0].1) as f64 / (pair[1].0 - pair[0].0) as f64)
            .collect();
        if means.len() > 1 {
            let (count, mean) =
                (means.len() as f64, means.iter().sum::<f64>() / means.len() as f64);
            let spread = T
                * (means.iter().map(|own| (own - mean).powi(2)).sum::<f64>()
                    / (count - 1.0)
                    / count)
                    .sqrt();
            self.bound(
                Code::TooManyShuffles,
                [None, Some(Demand::MaxShuffles)],
                [mean - spread, mean + spread],
                || format!("the {} bot's games have {mean:.2} ± {spread:.2} shuffles", bot.name()),
            );
        }
        self.report.playtest = Some(playtest);
    }

    fn queues(&mut self) {
        // A brief check has not counted them.
        if let Some(Draft::Blocks(draft)) = &self.level.draft
            && self.report.queues.is_none()
            && self.has(&[Demand::MinSolvableQueues])
        {
            self.report.queues = Blocks::validate(draft)
                .puzzle
                .and_then(|puzzle| Queues::count(&puzzle, &self.settings.limits, self.control));
        }
        match self.report.queues.clone() {
            Some(queues) => {
                let interval = if queues.is_sample {
                    queues.share.interval()
                } else {
                    [queues.share.rate(); 2]
                };
                self.bound(
                    Code::TooFewQueues,
                    [Some(Demand::MinSolvableQueues), None],
                    interval,
                    || queues.to_string(),
                );
            }
            None if self.has(&[Demand::MinSolvableQueues])
                && matches!(&self.level.draft, Some(Draft::Blocks(draft)) if draft.goals.perfect_clear.is_some()) =>
            {
                self.undecided("the queues could not be counted within the limits".into());
            }
            None => {}
        }
    }
}
