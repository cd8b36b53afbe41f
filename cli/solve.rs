//! `gridwright solve`

use std::time::Duration;

use gridwright_check::Shortening;
use gridwright_formats::{FileError, Format, save_text};
use gridwright_rules::Code;
use gridwright_solver::sokoban::Metric;

use crate::options::{OutputFormat, Search, Selection, Shard, seconds};
use crate::output::{self, Solutions};
use crate::run::Run;
use crate::status::Outcome;

/// Print a solution for every level in the files and folders.
#[derive(clap::Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    search: Search,
    /// Use the whole time limit to find a Sokoban solution with the fewest of these, and prove it.
    #[arg(long, value_enum)]
    optimal: Option<Fewest>,
    /// The most time to spend on shortening each Sokoban solution.
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds, conflicts_with = "optimal")]
    shorten: Duration,
    /// Store new solutions in their packs. One that still wins is kept, unless --optimal beats it.
    #[arg(long)]
    write: bool,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Fewest {
    Pushes,
    Moves,
}

impl Solve {
    pub(crate) fn run(self) -> Outcome {
        let mut settings = self.search.settings();
        settings.shortening = match self.optimal {
            Some(Fewest::Pushes) => Shortening::Optimal(Metric::Pushes),
            Some(Fewest::Moves) => Shortening::Optimal(Metric::Moves),
            None => Shortening::For(self.shorten),
        };
        let mut run = Run::new(&self.selection, Shard::WHOLE, &self.search, &settings)?;
        for input in (0..run.inputs.len()).filter(|_| self.write) {
            if let Err(error) = store_solutions(&mut run, input) {
                output::error(&error);
                run.errors.push(error);
            }
        }
        output::print_run(&run, self.format, Solutions::Shown)?;
        Ok(run.status())
    }
}

fn store_solutions(run: &mut Run, index: usize) -> Result<(), FileError> {
    let input = &mut run.inputs[index];
    let mut stored = Vec::new();
    for (place, report) in run.reports.iter_mut().filter(|(place, _)| place.input == index) {
        if let Some(solution) = report.solution.as_ref().filter(|solution| !solution.is_stored) {
            let level = &mut input.pack.levels[place.level];
            level.solution = Some(solution.text.clone());
            level.seed = report.seed.or(level.seed);
            stored.push(report);
        }
    }
    if stored.is_empty() {
        return Ok(());
    }
    if input.format != Format::Toml {
        let cause = "solutions are stored in TOML packs only; `gridwright convert` makes one";
        return Err(FileError::new(&input.path, cause));
    }
    save_text(&input.path, &input.pack.write(Format::Toml).text)?;
    for report in stored {
        report.problems.retain(|problem| problem.code != Code::BrokenSolution);
    }
    Ok(())
}
