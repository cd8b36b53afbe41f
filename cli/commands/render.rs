//! `gridwright render`

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use gridwright_art::{Artwork, Picture, Theme, gif_in};
use gridwright_check::solve_for_export;
use gridwright_formats::FileError;
use gridwright_rules::{Game, Genre, Problem, with_draft};
use gridwright_solver::Control;

use crate::shared::input::Input;
use crate::shared::options::{OutputFormat, Reading, Search};
use crate::shared::outputs::Outputs;
use crate::shared::status::{Outcome, Status};
use crate::shared::{artwork, console};

/// Draw a level, a contact sheet of several, or a solution.
#[derive(clap::Args)]
pub(crate) struct Render {
    /// A level file.
    path: PathBuf,
    /// The file to write: .png or .svg, or .gif for a solution.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Take only the level with this id.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// A cell's side in pixels [default: up to 48, and less for large pictures]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..=512))]
    cell: Option<u16>,
    /// Use the dark theme.
    #[arg(long)]
    dark: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    search: Search,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Render {
    pub(crate) fn run(self) -> Outcome {
        let mut input = Input::read(&self.path, &self.reading)?;
        // A level may take a picture from another level's map.
        let artwork = artwork::load(&input.pack);
        let is_new =
            |own: &&Problem| input.pack.problems().iter().all(|known| known.message != own.message);
        artwork.problems().iter().filter(is_new).for_each(|problem| input.report(&problem.into()));
        input.keep(self.level.as_deref())?;
        let unreadable = input.pack.levels.iter().filter(|level| level.any_draft().is_none());
        let faults: Vec<_> = unreadable.flat_map(|level| level.problems()).collect();
        faults.iter().for_each(|problem| input.report(&(*problem).into()));
        let status = if faults.is_empty() { Status::Passed } else { Status::Failed };
        let scene = |level: &gridwright_formats::Level| {
            (artwork::scene(&artwork, level), level.title.clone().unwrap_or(level.id.clone()))
        };
        let scenes: Vec<_> = input.pack.levels.iter().map(scene).collect();

        let theme = if self.dark { Theme::Dark } else { Theme::Light };
        let cells = match &scenes[..] {
            [(only, _)] => f64::from(only.width.max(only.height)) * 2.0,
            _ => (scenes.len() as f64).sqrt().ceil() * 9.0,
        };
        let fitting = (2000.0 / cells).clamp(4.0, 48.0) as u32;
        let crisp = artwork
            .crisp_side()
            .filter(|&own| own <= fitting)
            .map_or(fitting, |own| fitting / own * own);
        let side = self.cell.unwrap_or(crisp as u16);
        let picture = || {
            if let [(only, _)] = &scenes[..] {
                Picture::of(only, theme, side)
            } else {
                Picture::sheet(&scenes, theme, side)
            }
        };
        let bytes = match self
            .output
            .extension()
            .and_then(|extension| extension.to_str())
            .map(str::to_ascii_lowercase)
            .as_deref()
        {
            Some("png") => picture().png().map_err(|error| FileError::new(&self.output, error))?,
            Some("svg") => picture().svg().into_bytes(),
            Some("gif") if scenes.len() > 1 => {
                return Err(
                    FileError::new(&self.path, "choose one of its levels with --level").into()
                );
            }
            Some("gif") => match self.solution(&mut input, &artwork, theme, side)? {
                Ok(bytes) => bytes,
                Err(status) => return Ok(status),
            },
            _ => {
                return Err(FileError::new(
                    &self.output,
                    "the name must end in .png, .svg or .gif",
                )
                .into());
            }
        };
        let mut outputs = Outputs::default();
        (outputs.files, outputs.levels) = (vec![(self.output.clone(), bytes)], scenes.len());
        outputs.write((&self.path, &self.reading), &self.output, self.format)?;
        Ok(status)
    }

    /// The solution of the pack's only level as a GIF. If there is no solution, the inner error is
    /// the status to exit with.
    fn solution(
        &self,
        input: &mut Input,
        artwork: &Arc<Artwork>,
        theme: Theme,
        side: u16,
    ) -> Result<Result<Vec<u8>, Status>, Box<dyn Error>> {
        input.pack.set_par(None);
        let report = solve_for_export(
            &input.name,
            &mut input.pack,
            &self.search.settings(),
            &Control::new(),
        )
        .remove(0);
        let level = &input.pack.levels[0];
        let Some((draft, moves)) = level.any_draft().zip(level.solution.as_ref()) else {
            console::error(FileError::new(
                &self.path,
                format!(
                    "level {} has no solution to show: it is {}",
                    level.id,
                    report.verdict.name()
                ),
            ));
            return Ok(Err(Status::of(&report).max(Status::Unknown)));
        };
        with_draft!(draft, |draft: G| {
            let mut game = Game::<G>::new(
                G::validate(draft).puzzle.ok_or("the level is invalid")?,
                level.seed.unwrap_or(0),
            );
            game.play_text(moves)?;
            Ok(Ok(gif_in(&artwork::costume(artwork, level), game, theme, side)
                .map_err(|error| FileError::new(&self.output, error))?))
        })
    }
}
