//! What the commands need to know of each genre.

mod blocks;
mod match3;
mod script;
mod sokoban;

use std::error::Error;
use std::path::Path;

use clap::{ArgMatches, Command};
use gridwright_check::{Playtest, Record, Settings};
use gridwright_formats::{FileError, Level};
use gridwright_rules::{AnyGenre, Code, Game, Listed, with_any_genre, with_draft};
use gridwright_solver::{Bot, Control, Metric};
use serde_json::Value;

use crate::shared::generation::GenerationPlan;
use crate::shared::input::Input;
use crate::shared::level_edit::LevelEdit;
use crate::shared::table::Row;
use crate::shared::tuning::{TuneRequest, edit_to_difficulty, edit_to_prediction};
use crate::shared::wins::win_line;

/// A genre's part in the commands. Every item has a default, so `impl CliGenre for Name {}` is
/// enough for all commands to work with a genre.
pub(crate) trait CliGenre: Listed {
    /// The genre's name in a sentence.
    const LABEL: &'static str = Self::NAME;

    /// What `solve --optimal` can minimise.
    const METRICS: &'static [Metric] = &[];

    /// The problems for which `repair` edits a level even though it is solvable.
    const REPAIRABLE: &'static [Code] = &[];

    /// Writes out a game step by step, for `replay --waves`.
    const WAVES: Option<fn(Game<Self>) -> Value> = None;

    /// Whether bots play the genre. If `playtest` finds nothing to play, it names those they don't.
    const HAS_BOTS: bool = false;

    /// The kind of table that `bench` reads for this genre.
    const BENCH_TABLE: Option<BenchTable> = None;

    /// The text of a pack with this many small levels, for `bench --scale`. It uses the first genre
    /// that has one.
    const SCALE_PACK: Option<fn(usize) -> String> = None;

    /// A further remark on a checked level, for the human report and the HTML page.
    fn remark(_record: &Record) -> Option<String> {
        None
    }

    /// A JSON object with what a game has counted, for `replay`.
    fn counts(_game: &Game<Self>) -> Option<Value> {
        None
    }

    /// The chart of a bot's games on the HTML page.
    fn chart(_record: &Record) -> Option<Chart> {
        None
    }

    /// A JSON object with the fields that `playtest` reports besides the win rate.
    fn playtest_fields(_playtest: &Playtest) -> Option<Value> {
        None
    }

    /// The lines that `playtest` prints under a level.
    fn playtest_lines(playtest: &Playtest) -> Option<Vec<String>> {
        playtest.has_goals().then(|| vec![win_line(playtest.wins())])
    }

    /// The game that a bot plays with this seed, for `playtest --waves`.
    fn bot_game(_draft: &Self::Draft, _bot: Bot, _seed: u64) -> Option<Game<Self>> {
        None
    }

    /// The level as it is played with its boosters, if it has any.
    fn boosted(_draft: &Self::Draft) -> Option<Self::Draft> {
        None
    }

    /// How much of a level is luck, as JSON, for `playtest --luck`.
    fn luck(_draft: &Self::Draft, _first_seed: u64, _control: &Control) -> Option<Value> {
        None
    }

    /// The same for people, from a record that has those figures.
    fn luck_lines(_record: &Record) -> Option<Vec<String>> {
        None
    }

    /// Adds the genre's own flags to `generate`, which refuses them for other genres.
    fn add_generate_flags(command: Command) -> Command {
        command
    }

    /// Applies those flags to a plan, which has the common flags already.
    fn plan_generation(
        _plan: &mut GenerationPlan<'_>,
        _flags: &ArgMatches,
    ) -> Result<(), Box<dyn Error>> {
        Ok(())
    }

    /// Adds the genre's own flags to `tune`.
    fn add_tune_flags(command: Command) -> Command {
        command
    }

    /// Refuses a wrong combination of those flags, before any file is read.
    fn check_tune_flags(_flags: &ArgMatches) -> Result<(), Box<dyn Error>> {
        Ok(())
    }

    /// Tunes a level, given a copy of its draft. By default, small edits bring it to the requested
    /// difficulty, and it stays as it is if none is requested.
    fn tune(
        level: &mut Level,
        _draft: &Self::Draft,
        request: &TuneRequest<'_>,
        control: &Control,
    ) -> LevelEdit {
        if let Some(win_rate) = request.win_rate.filter(|_| request.is_predicted) {
            return edit_to_prediction(level, win_rate, request.settings, control);
        }
        let edit = |difficulty| edit_to_difficulty(level, difficulty, request.settings, control);
        request.difficulty.map(edit).unwrap_or_default()
    }

    /// Measures the genre's engine, for `bench` without a file.
    fn bench_engine() -> Result<Vec<Row>, Box<dyn Error>> {
        Ok(Vec::new())
    }

    /// Measures the genre's assistants, for `bench --design`. The inputs may hold other genres too.
    fn bench_assistants(_inputs: &[Input], _seed: u64) -> Vec<Row> {
        Vec::new()
    }

    /// The row of `bench --edits`.
    fn bench_edits(_levels: &[Level], _settings: &Settings) -> Option<Row> {
        None
    }

    /// The rows of `bench --workers`.
    fn bench_workers(_levels: &[Level], _settings: &Settings) -> Result<Vec<Row>, Box<dyn Error>> {
        Ok(Vec::new())
    }
}

/// A line chart of a share of games.
pub(crate) struct Chart {
    /// What the chart shows, like "win rate by move limit".
    pub(crate) subject: &'static str,
    /// Each point's x, in rising order, and its share from 0 to 1.
    pub(crate) points: Vec<(f64, f64)>,
}

/// A kind of file that holds benchmark cases with their known answers.
pub(crate) struct BenchTable {
    pub(crate) extension: &'static str,
    /// How its first line starts. The kind with the longest heading that fits is taken.
    pub(crate) heading: &'static str,
    pub(crate) measure: fn(&Path, &Settings) -> Result<Vec<Row>, FileError>,
}

/// Calls a function of [`CliGenre`] for the genre of a [`Record`]. The result is `None` if no genre
/// has the name that the record gives.
macro_rules! for_genre_of {
    ($record:expr, $function:ident($argument:expr)) => {
        gridwright_rules::AnyGenre::from_name(&$record.genre).and_then(|genre| {
            gridwright_rules::with_any_genre!(
                genre,
                |G| <G as $crate::genres::CliGenre>::$function($argument)
            )
        })
    };
}
pub(crate) use for_genre_of;

/// The labels of the genres that pass `test`, joined by "or".
pub(crate) fn labels(test: impl Fn(AnyGenre) -> bool) -> String {
    let chosen = AnyGenre::ALL.iter().filter(|&&genre| test(genre));
    Vec::from_iter(chosen.map(|&genre| with_any_genre!(genre, |G| G::LABEL))).join(" or ")
}

/// The level as it is played with its boosters, if it has any.
pub(crate) fn boosted(level: &Level) -> Option<Level> {
    let mut boosted = level.clone();
    boosted.set_draft(Some(with_draft!(level.any_draft()?, |own: G| Box::new(G::boosted(own)?))));
    Some(boosted)
}
