//! `tune` for match-3: brings a level to a win rate, and lists its fair seeds.

use std::ops::RangeInclusive;

use gridwright_check::people::bot_mix;
use gridwright_formats::Level;
use gridwright_rules::match3::{Draft, Match3};
use gridwright_rules::{Genre, counted};
use gridwright_solver::Control;
use gridwright_solver::design::{Tuning, tune};
use gridwright_solver::match3::fair_seeds;

use crate::shared::level_edit::LevelEdit;
use crate::shared::status::Status;
use crate::shared::tuning::TuneRequest;

const USUAL_WIN_RATE: f64 = 0.5;
/// The default range of move limits when --change allows other values to be adjusted.
const USUAL_MOVES: RangeInclusive<u32> = 15..=40;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Flags {
    /// Leave each match-3 level's move limit as it is, and make the smallest change to its board and goals.
    #[arg(long, conflicts_with_all = ["min_moves", "max_moves"])]
    keep_moves: bool,
    /// What else may change in a match-3 level, so that its move limit stays between --min-moves
    /// and --max-moves [default: nothing, or with --keep-moves goals,board,weights]
    #[arg(long, value_enum, value_name = "WHAT", value_delimiter = ',')]
    change: Vec<Adjustable>,
    /// The lowest move limit to set [default: 1, or with --change 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=500))]
    min_moves: Option<u32>,
    /// The highest move limit to set [default: 500, or with --change 40]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=500))]
    max_moves: Option<u32>,
    /// List this many fair seeds in each match-3 level. On its own, this changes nothing else.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    fair_seeds: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Adjustable {
    /// The goals' counts.
    Goals,
    /// The number of colours.
    Colors,
    /// Layers and blockers.
    Board,
    /// The weights of the colours that enter.
    Weights,
}

impl Flags {
    pub(super) fn check(&self) -> Result<(), &'static str> {
        match self.min_moves.zip(self.max_moves) {
            Some((least, most)) if least > most => Err("--min-moves is above --max-moves"),
            _ => Ok(()),
        }
    }

    fn only_lists_seeds(&self, request: &TuneRequest<'_>) -> bool {
        let shapes_tuning = self.keep_moves
            || !self.change.is_empty()
            || self.min_moves.or(self.max_moves).is_some();
        self.fair_seeds.is_some()
            && !shapes_tuning
            && request.win_rate.or(request.difficulty).is_none()
    }

    fn tuning(&self, win_rate: f64, request: &TuneRequest<'_>) -> Tuning {
        let mut tuning =
            if self.keep_moves { Tuning::keeping_moves(win_rate) } else { Tuning::new(win_rate) };
        let usual = if self.change.is_empty() { tuning.moves.clone() } else { USUAL_MOVES };
        // A default bound moves if it would otherwise cross the bound that was given.
        let (least, most) = usual.into_inner();
        let least = self.min_moves.unwrap_or(least.min(self.max_moves.unwrap_or(most)));
        tuning.moves = least..=self.max_moves.unwrap_or(most.max(least));
        tuning.bot = request.bot;
        tuning.seed = request.settings.seed.unwrap_or(0);
        tuning.time = request.settings.limits.time;
        if !self.change.is_empty() {
            tuning.may_scale_goals = self.change.contains(&Adjustable::Goals);
            tuning.may_recolor = self.change.contains(&Adjustable::Colors);
            tuning.may_repaint = self.change.contains(&Adjustable::Board);
            tuning.may_reweigh = self.change.contains(&Adjustable::Weights);
        }
        tuning
    }
}

pub(super) fn run(
    level: &mut Level,
    draft: &Draft,
    flags: &Flags,
    request: &TuneRequest<'_>,
    control: &Control,
) -> LevelEdit {
    let mut edit = LevelEdit::default();
    if draft.goals.is_empty() {
        edit.summary = Some("it is endless".into());
        return edit;
    }
    if !flags.only_lists_seeds(request) {
        reach_win_rate(level, draft, flags, request, control, &mut edit);
    }
    // Seeds that were fair say nothing of a level that has changed.
    let stale = Some(draft.fair_seeds.len()).filter(|&count| count > 0 && !edit.changes.is_empty());
    if let Some((count, draft)) = flags
        .fair_seeds
        .map(usize::from)
        .or(stale)
        .zip(level.any_draft_mut().and_then(|own| own.downcast_mut::<Match3>()))
    {
        list_fair_seeds(draft, count, request.settings.seed.unwrap_or(0), control, &mut edit);
    }
    edit
}

fn reach_win_rate(
    level: &mut Level,
    draft: &Draft,
    flags: &Flags,
    request: &TuneRequest<'_>,
    control: &Control,
    edit: &mut LevelEdit,
) {
    let of_difficulty = request.difficulty.map(|difficulty| 1.0 - difficulty / 10.0);
    let of_level = draft.target_win_rate.map(|percent| f64::from(percent) / 100.0);
    let win_rate = of_difficulty.or(request.win_rate).or(of_level).unwrap_or(USUAL_WIN_RATE);
    let mut tuning = flags.tuning(win_rate, request);
    // Only the attempts that go like a bot's depend on the level. The others always win, or never do.
    let (mut like_bots, mut always) = (1.0, 0.0);
    if request.is_predicted {
        match bot_mix(level)
            .and_then(|mix| mix.ok_or("in the calibration, no attempt depends on the level".into()))
        {
            Ok(own) => (tuning.mix, like_bots, always) = (Some(own.0), own.1, own.2),
            Err(cause) => return edit.fail(Status::Failed, format!("not tuned: {cause}")),
        }
        tuning.win_rate = ((win_rate - always) / like_bots).clamp(0.0, 1.0);
    }
    let percent = |rate: f64| 100.0 * (always + like_bots * rate);
    tuning.pinned.clone_from(&level.pinned);
    match tune(draft, &tuning, control) {
        Some(tuned) => {
            edit.apply(level, tuned.level.into());
            let [low, high] = tuned.confirmed.interval().map(percent);
            let (wanted, rate, games) =
                (win_rate * 100.0, percent(tuned.confirmed.rate()), tuned.confirmed.total);
            let winners = match request.is_predicted {
                true => "people are predicted to win".into(),
                false => format!("the {} bot wins", request.bot.name()),
            };
            edit.summary = Some(format!(
                "wanted {wanted:.0}%; {winners} {rate:.1}% of {games} fresh games, 95% interval {low:.1} to {high:.1}"
            ));
            if !tuned.is_in_reach || (percent(tuning.win_rate) - wanted).abs() > 2.0 {
                let means =
                    if flags.keep_moves { "change that is allowed" } else { "move limit in range" };
                edit.fail(Status::Failed, format!("no {means} reaches the wanted rate"));
            }
        }
        None if control.reached().is_some() => edit.fail(Status::Unknown, "not tuned".into()),
        None => {
            edit.fail(Status::Failed, "not tuned: it is invalid, or the bot never wins it".into())
        }
    }
}

fn list_fair_seeds(
    draft: &mut Draft,
    count: usize,
    first_seed: u64,
    control: &Control,
    edit: &mut LevelEdit,
) {
    let puzzle = Match3::validate(draft).puzzle;
    let seeds =
        puzzle.map(|puzzle| fair_seeds(&puzzle, count, first_seed, control)).unwrap_or_default();
    if seeds.len() < count {
        let status = if control.is_cancelled() { Status::Unknown } else { Status::Failed };
        edit.fail(status, format!("only {} of {count} fair seeds were found", seeds.len()));
    }
    if seeds != draft.fair_seeds && !seeds.is_empty() {
        edit.changes.push(format!("list {}", counted(seeds.len(), "fair seed")));
        draft.fair_seeds = seeds;
    }
}
