//! What `tune` asks of one level, and the way to reach it that works for every genre.

use clap::ArgMatches;
use gridwright_check::people::predict;
use gridwright_check::{Settings, check_level};
use gridwright_formats::Level;
use gridwright_solver::design::Purpose;
use gridwright_solver::{Bot, Control};

use crate::shared::level_edit::LevelEdit;
use crate::shared::status::Status;

/// A level whose difficulty ends up further than this from its target is reported as a failure.
const TOLERANCE: f64 = 0.5;
/// The same for a predicted win rate.
const RATE_TOLERANCE: f64 = 0.07;
/// How often a level is edited on its way to a predicted win rate.
const ROUNDS: usize = 5;
/// About how much difficulty goes with a fall of the predicted win rate from all to none.
const DIFFICULTY_PER_RATE: f64 = 6.0;

/// The targets for one level. At most one of `difficulty` and `win_rate` is given.
pub(crate) struct TuneRequest<'a> {
    pub(crate) difficulty: Option<f64>,
    pub(crate) win_rate: Option<f64>,
    /// The bot whose win rate is measured.
    pub(crate) bot: Bot,
    /// Whether the win rate is that which is predicted for people, and not that bot's.
    pub(crate) is_predicted: bool,
    pub(crate) settings: &'a Settings,
    /// The flags that genres have added to the command.
    pub(crate) flags: &'a ArgMatches,
}

/// Brings a level towards a difficulty by small edits, and then measures how near it came.
pub(crate) fn edit_to_difficulty(
    level: &mut Level,
    difficulty: f64,
    settings: &Settings,
    control: &Control,
) -> LevelEdit {
    let mut edit = LevelEdit::default();
    edit.apply_best(level, Purpose::Aim(difficulty), settings, control);
    let report = check_level(level, settings, control);
    match gridwright_check::difficulty(level, &report, &control.within(&settings.limits)) {
        Some(reached) if (reached - difficulty).abs() <= TOLERANCE => {}
        Some(reached) => edit.fail(
            Status::Failed,
            format!("its difficulty is {reached:.1}, and {difficulty:.1} was wanted"),
        ),
        None if report.solution.is_some() => {
            edit.fail(Status::Unknown, "not tuned: a limit ran out before it was measured".into());
        }
        None => edit.fail(Status::Failed, "not tuned: it is not known to be solvable".into()),
    }
    edit
}

/// Makes a level harder or easier, round after round, and keeps the version whose prediction comes nearest.
pub(crate) fn edit_to_prediction(
    level: &mut Level,
    wanted: f64,
    settings: &Settings,
    control: &Control,
) -> LevelEdit {
    let measure = |level: &Level| -> Result<(f64, f64), String> {
        let report = check_level(level, settings, control);
        let solution = report.solution.as_ref().ok_or("it is not known to be solvable")?;
        let difficulty =
            gridwright_check::difficulty(level, &report, control).ok_or("it has no difficulty")?;
        Ok((predict(level, Some(&solution.text), control)?.win_rate, difficulty))
    };
    let mut edit = LevelEdit::default();
    let (mut rate, mut difficulty) = match measure(level) {
        Ok(figures) => figures,
        Err(cause) => {
            edit.fail(Status::Failed, format!("not tuned: {cause}"));
            return edit;
        }
    };
    let mut stride = DIFFICULTY_PER_RATE;
    for _ in 0..ROUNDS {
        if (rate - wanted).abs() <= RATE_TOLERANCE / 2.0 {
            break;
        }
        let (mut next, mut step) = (level.clone(), LevelEdit::default());
        step.apply_best(
            &mut next,
            Purpose::Aim((difficulty + stride * (rate - wanted)).max(0.0)),
            settings,
            control,
        );
        match measure(&next) {
            Ok(figures) if (figures.0 - wanted).abs() < (rate - wanted).abs() => {
                (*level, (rate, difficulty)) = (next, figures);
                edit.changes.append(&mut step.changes);
            }
            Ok((own, _)) if (own - wanted) * (rate - wanted) > 0.0 => stride *= 1.5,
            _ => stride /= 2.0,
        }
    }
    edit.summary = Some(format!(
        "wanted {:.0}%; people are predicted to win {:.0}%",
        wanted * 100.0,
        rate * 100.0
    ));
    if (rate - wanted).abs() > RATE_TOLERANCE {
        edit.fail(Status::Failed, "no edit that was found reaches the wanted rate".into());
    }
    edit
}
