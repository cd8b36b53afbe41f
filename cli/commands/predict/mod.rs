//! `gridwright predict`

mod report;

use std::path::PathBuf;
use std::time::Instant;

use gridwright_check::people::{
    Calibration, LevelPlays, Plays, Prediction, Summary, calibrate, predict,
};
use gridwright_check::{Gate, Record, Verdict};
use gridwright_formats::{FileError, Format, Level};
use gridwright_solver::Control;
use rayon::prelude::*;

use crate::shared::input::Input;
use crate::shared::interrupt::interruptible;
use crate::shared::options::{OutputFormat, Reading, Search};
use crate::shared::progress::Progress;
use crate::shared::results::Results;
use crate::shared::status::{Outcome, Status};
use crate::shared::{console, in_place};

/// Predict the share of people's attempts that will win each level, and report how people have fared.
#[derive(clap::Args)]
pub(crate) struct Predict {
    /// A level file.
    path: PathBuf,
    /// What shared pages have recorded, as files, folders of them or texts with codes, or tables with the columns level,
    /// attempts and wins. With enough of them, the prediction is fitted to these players.
    #[arg(long, value_name = "FILE", num_args = 1..)]
    plays: Vec<PathBuf>,
    /// Store that fit in the pack, for the editor, `tune`, policies and later predictions.
    #[arg(long, requires = "plays")]
    save: bool,
    /// Report only the level with this id. All levels are still used for the fit.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    search: Search,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

/// All that is found of one level.
struct Finding {
    /// There is none for a level that is proved unsolvable.
    prediction: Option<Result<Prediction, String>>,
    plays: LevelPlays,
    summary: Summary,
}

impl Predict {
    pub(crate) fn run(self) -> Outcome {
        let (started, mut input) = (Instant::now(), Input::read(&self.path, &self.reading)?);
        let mut chosen = Vec::from_iter(0..input.pack.levels.len());
        chosen.retain(|&index| {
            self.level.as_ref().is_none_or(|id| *id == input.pack.levels[index].id)
        });
        if let Some(id) = self.level.as_ref().filter(|_| chosen.is_empty()) {
            return Err(FileError::new(&self.path, format!("no level has the id {id:?}")).into());
        } else if self.save && input.format != Format::Toml {
            let cause = "--save needs a TOML pack; leave it out, and copy the lines that are printed into gridwright.toml";
            return Err(FileError::new(&self.path, cause).into());
        }
        self.search.start_threads()?;
        let control = interruptible()?;
        let mut sent = Plays::default();
        let unread = Vec::from_iter(self.plays.iter().flat_map(|path| sent.load(path)));
        let (mut plays, mut remarks) = replay(&sent, &input.pack.levels, &control);
        remarks.iter().for_each(|remark| console::diagnostic(remark.clone()));
        let is_saved = self.save && unread.is_empty();
        remarks.extend(unread.iter().map(ToString::to_string));
        unread.iter().for_each(console::error);
        let wins = Vec::from_iter(input.pack.levels.iter().zip(plays.iter().map(LevelPlays::wins)));
        let mut fits = Vec::new();
        for fit in calibrate(&wins, &control) {
            match fit {
                Ok(fit) => fits.push(fit),
                Err(refusal) => {
                    // A few friends' recordings are not meant for a fit.
                    if self.save || sent.has_tables() {
                        console::diagnostic(refusal.clone());
                    }
                    remarks.push(refusal);
                }
            }
        }
        if is_saved {
            self.store(&input, &fits)?;
        }
        let mut fitted = gridwright_formats::Policy::default();
        fitted.people.extend(fits.iter().map(|fit| (fit.genre, fit.table.clone())));
        input.pack.surround_policies(&Default::default(), &fitted);

        let progress = Progress::new(2 * chosen.len());
        let gate = Gate::new([(input.name.as_str(), &input.pack)]);
        let records =
            gate.check(&chosen, &self.search.settings(), None, &control, || progress.advance(1));
        let own_plays =
            Vec::from_iter(records.iter().map(|record| std::mem::take(&mut plays[record.index])));
        let find = |(record, plays): (&Record, LevelPlays)| {
            let level = &input.pack.levels[record.index];
            let prediction = (record.verdict != Verdict::Unsolvable)
                .then(|| predict(level, record.solution.as_deref(), &control));
            let summary = Summary::of(level, &plays, &control);
            progress.advance(1);
            Finding { prediction, plays, summary }
        };
        let findings: Vec<_> = records.par_iter().zip(own_plays).map(find).collect();
        drop(progress);
        let mut results = Results::new(records, Vec::new(), started.elapsed().as_secs_f64());
        results.interrupted = control.is_cancelled();
        let status = results.status().max(if self.save && fits.is_empty() {
            Status::Failed
        } else {
            Status::Passed
        });
        console::print(&match self.format {
            OutputFormat::Human => report::text(&results, &findings, &fits, is_saved),
            OutputFormat::Json => report::json(results, &findings, &fits, &remarks)?,
        })?;
        Ok(if unread.is_empty() { status } else { status.max(Status::Error) })
    }

    fn store(&self, input: &Input, fits: &[Calibration]) -> Result<(), FileError> {
        if !fits.is_empty() {
            let mut pack = input.pack.clone();
            fits.iter().for_each(|fit| pack.set_calibration(fit.genre, &fit.table));
            in_place::save(&mut in_place::open(input, &self.reading)?, &pack)?;
        }
        Ok(())
    }
}

/// Each level's plays, and a sentence for whatever was left out.
fn replay(plays: &Plays, levels: &[Level], control: &Control) -> (Vec<LevelPlays>, Vec<String>) {
    let (tallies, mut remarks) = plays.tallies(&Vec::from_iter(levels));
    let of_level = |(level, tallied)| plays.of_level(level, tallied, control);
    let all: Vec<_> = levels.par_iter().zip(tallies).map(of_level).collect();
    remarks.extend(all.iter().flat_map(|own| own.rejected.clone()));
    (all, remarks)
}
