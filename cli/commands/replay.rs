//! `gridwright replay`

use std::path::PathBuf;

use gridwright_formats::{FileError, Level, save_text};
use gridwright_rules::{Game, Problem, ReplayError, counted, with_any_genre, with_draft};
use serde::Serialize;

use crate::genres::{self, CliGenre};
use crate::shared::console;
use crate::shared::input::Input;
use crate::shared::options::{OutputFormat, Reading};
use crate::shared::overwrite::{protect_input, protect_policy};
use crate::shared::status::{Outcome, Status};

/// Play moves on a level and print the board.
#[derive(clap::Args)]
pub(crate) struct Replay {
    /// A level file.
    path: PathBuf,
    /// The level's id, if the file has several.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    /// The moves, like "ruRR" or "2,1-2,2 0,0-1,0" [default: the stored solution]
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// The seed to play with, in a level that uses chance [default: the level's seed, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a match-3 game's boards to this JSON file, wave by wave and with the refills.
    #[arg(long, value_name = "FILE")]
    waves: Option<PathBuf>,
    /// Play a match-3 level with its boosters.
    #[arg(long)]
    boosters: bool,
    #[command(flatten)]
    reading: Reading,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

#[derive(Serialize)]
struct Ending {
    board: Vec<String>,
    outcome: &'static str,
    /// Why the moves stopped early.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<serde_json::Value>,
}

impl Replay {
    pub(crate) fn run(self) -> Outcome {
        let input = Input::read(&self.path, &self.reading)?;
        let level = self.choose(&input.pack.levels)?;
        let lacks_boosters =
            || FileError::new(&self.path, format!("level {} has no `boosters`", level.id));
        let boosted =
            self.boosters.then(|| genres::boosted(level).ok_or_else(lacks_boosters)).transpose()?;
        let level = boosted.as_ref().unwrap_or(level);
        if let Some(draft) = level.any_draft() {
            with_draft!(draft, |own: G| {
                self.write_waves::<G>(level, own)?;
                self.play::<G>(&input, level, own)
            })
        } else if self.waves.is_some() {
            Err(self.no_waves().into())
        } else {
            Ok(refuse(&input, level, level.problems()))
        }
    }

    fn no_waves(&self) -> FileError {
        let genres = genres::labels(|genre| with_any_genre!(genre, |G| G::WAVES.is_some()));
        FileError::new(&self.path, format!("--waves needs a {genres} level"))
    }

    /// If the level or the moves are faulty, this writes nothing, and the replay itself reports the
    /// fault.
    fn write_waves<G: CliGenre>(&self, level: &Level, draft: &G::Draft) -> Result<(), FileError> {
        let Some(path) = &self.waves else { return Ok(()) };
        let waves = G::WAVES.ok_or_else(|| self.no_waves())?;
        protect_input(&self.path, path)?;
        protect_policy(&self.reading, path)?;
        let Some(puzzle) = G::validate(draft).puzzle else { return Ok(()) };
        let mut game = Game::new(puzzle, self.seed.or(level.seed).unwrap_or(0));
        match game
            .play_text(self.moves.as_ref().or(level.solution.as_ref()).map_or("", String::as_str))
        {
            Ok(()) => {
                let mut game = waves(game);
                game["level"] = level.id.as_str().into();
                save_text(path, &format!("{game:#}\n"))
            }
            Err(_) => Ok(()),
        }
    }

    fn choose<'a>(&self, levels: &'a [Level]) -> Result<&'a Level, FileError> {
        let chosen = match (&self.level, levels) {
            (Some(id), _) => {
                let found = levels.iter().find(|level| level.id == *id);
                found.ok_or_else(|| format!("no level has the id {id:?}"))
            }
            (None, [only]) => Ok(only),
            (None, _) => {
                Err(format!("choose one of its {} with --level", counted(levels.len(), "level")))
            }
        };
        chosen.map_err(|cause| FileError::new(&self.path, cause))
    }

    fn play<G: CliGenre>(&self, input: &Input, level: &Level, draft: &G::Draft) -> Outcome {
        let validation = G::validate(draft);
        let Some(puzzle) = validation.puzzle else {
            return Ok(refuse(input, level, &validation.problems));
        };
        let moves = self.moves.as_ref().or(level.solution.as_ref());
        let moves = moves.ok_or_else(|| {
            FileError::new(&self.path, "the level has no stored solution; give --moves")
        })?;
        let mut game = Game::<G>::new(puzzle, self.seed.or(level.seed).unwrap_or(0));
        let error = match game.play_text(moves) {
            Err(ReplayError::Text(error)) => return Err(error.into()),
            played => played.err().map(|error| error.to_string()),
        };

        let ending = Ending {
            board: G::rows(game.state()),
            outcome: game.outcome().name(),
            error,
            counts: G::counts(&game),
        };
        console::print(&match self.format {
            OutputFormat::Human => format!("{}\n{}\n", ending.board.join("\n"), ending.outcome),
            OutputFormat::Json => serde_json::to_string(&ending)? + "\n",
        })?;
        let Some(error) = ending.error else { return Ok(Status::Passed) };
        console::error(FileError::new(&self.path, format!("level {}: {error}", level.id)));
        Ok(Status::Failed)
    }
}

fn refuse(input: &Input, level: &Level, problems: &[Problem]) -> Status {
    for problem in problems.iter().filter(|problem| problem.is_error()) {
        input.report(&(&problem.clone().on_line(problem.line.or(level.line()))).into());
    }
    Status::Failed
}
