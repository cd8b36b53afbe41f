//! `gridwright export`

use std::path::PathBuf;

use gridwright_check::{Verdict, solve_for_export};
use gridwright_formats::{ExportOptions, Fewest, FileError, Format, Legend, export};
use gridwright_rules::Code;
use gridwright_solver::Control;

use crate::shared::console;
use crate::shared::input::Input;
use crate::shared::options::{OutputFormat, Reading, Search};
use crate::shared::outputs::Outputs;
use crate::shared::overwrite::protect_policy;
use crate::shared::parsers::one_of;
use crate::shared::status::{Outcome, Status};

/// Check levels, and write them in a flat form for a game to load.
#[derive(clap::Args)]
pub(crate) struct Export {
    /// A level file.
    path: PathBuf,
    /// The file to write: .toml or .json, or .tmx for Tiled.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Take only the level with this id.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// Count rows from the bottom.
    #[arg(long)]
    y_up: bool,
    /// The game's own letters to use in the exported `rows`, like W=wall,P=player.
    #[arg(long, value_name = "LEGEND")]
    row_legend: Option<Legend>,
    /// Write a file for each level, named OUT with the level's id added.
    #[arg(long)]
    split: bool,
    /// Make each level's par the proved fewest moves or pushes [default: as the pack's `par` says]
    #[arg(long, value_parser = one_of(Fewest::ALL.into(), Fewest::name))]
    par: Option<Fewest>,
    /// Also export levels whose verdict is unknown, or whose par is not proved, because a limit ran out.
    #[arg(long)]
    allow_unknown: bool,
    /// Also export levels that fail their check.
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    search: Search,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Export {
    pub(crate) fn run(self) -> Outcome {
        let extension = self
            .output
            .extension()
            .map(|extension| extension.to_ascii_lowercase())
            .unwrap_or_default();
        if !["toml", "json", "tmx"].iter().any(|known| extension == *known) {
            return Err(
                FileError::new(&self.output, "the name must end in .toml, .json or .tmx").into()
            );
        }
        protect_policy(&self.reading, &self.output)?;
        let mut input = Input::read(&self.path, &self.reading)?;
        input.keep(self.level.as_deref())?;
        input.pack.set_par(self.par.or(input.pack.par()));
        let settings = self.search.settings();
        self.search.start_threads()?;
        let reports = solve_for_export(&input.name, &mut input.pack, &settings, &Control::new());

        let mut status = Status::Passed;
        for (level, report) in input.pack.levels.iter().zip(&reports) {
            report
                .problems
                .iter()
                .filter(|problem| problem.is_error() || problem.code == Code::ParUnproved.name())
                .for_each(|problem| input.report(problem));
            let is_allowed = self.force || self.allow_unknown && !report.fails();
            let own = if report.lacks_proof_of_par() {
                Status::of(report).max(Status::Unknown)
            } else {
                Status::of(report)
            };
            if own != Status::Passed && !is_allowed || level.any_draft().is_none() {
                let verdict = match report.verdict {
                    Verdict::Solvable if report.fails() => "has an error".into(),
                    Verdict::Solvable => "has no proved par".into(),
                    other => format!("is {}", other.name()),
                };
                console::error(FileError::new(&self.path, format!("level {} {verdict}", level.id)));
                status = status.max(own);
            }
        }
        if status != Status::Passed && !self.force {
            console::diagnostic(
                "nothing was exported; --allow-unknown and --force overrule the check".into(),
            );
            return Ok(status);
        }

        let outputs = if extension == "tmx" {
            Outputs::of_pack(&input.pack, &self.output, Format::Tmx)?
        } else {
            let mut options = ExportOptions::default();
            // A TOML pack needs no legend to be read, so for a pack --legend gives the letters to
            // write.
            let shared = self.reading.legend.clone().filter(|_| input.format == Format::Toml);
            (options.is_y_up, options.is_split, options.legend) =
                (self.y_up, self.split, self.row_legend.or(shared).unwrap_or_default());
            input.pack.levels.retain(|level| level.any_draft().is_some());
            let mut outputs = Outputs::default();
            outputs.files = export(&input.pack, &self.output, &options)?
                .into_iter()
                .map(|(path, text)| (path, text.into_bytes()))
                .collect();
            outputs.levels = input.pack.levels.len();
            outputs
        };
        outputs.write((&self.path, &self.reading), &self.output, self.format)?;
        Ok(status)
    }
}
