//! `gridwright playtest`

use std::time::Instant;

use gridwright_formats::Level;
use gridwright_solver::{Bot, Control};

use crate::options::{OutputFormat, Search, Selection, Shard, bot};
use crate::output::{self, Progress, Solutions};
use crate::run::Run;
use crate::status::Outcome;

/// Check levels, and let a bot play them. A time limit that is given ends a level's games too.
#[derive(clap::Args)]
pub(crate) struct Playtest {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    search: Search,
    /// How many games to play of each level.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Who plays.
    #[arg(long, default_value = "skilled", value_parser = bot())]
    bot: Bot,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Playtest {
    pub(crate) fn run(self) -> Outcome {
        let (started, settings) = (Instant::now(), self.search.settings());
        let mut run = Run::new(&self.selection, Shard::WHOLE, &self.search, &settings)?;
        let progress = Progress::new(run.reports.len().saturating_mul(self.games as usize));
        let play = || {
            run.levels()
                .map(|(_, level, _)| self.play(level, settings.seed.unwrap_or(0), &progress))
                .collect()
        };
        run.playtests = self.search.thread_pool()?.install(play);
        run.time = started.elapsed();
        drop(progress);
        if run.playtests.iter().all(Option::is_none) && !run.reports.is_empty() {
            output::diagnostic(
                "no level was played: bots need a valid level that isn't Sokoban".into(),
            );
        }
        output::print_run(&run, self.format, Solutions::Hidden)?;
        Ok(run.status())
    }

    fn play(
        &self,
        level: &Level,
        seed: u64,
        progress: &Progress,
    ) -> Option<gridwright_check::Playtest> {
        let started = Instant::now();
        let mut playtest = gridwright_check::Playtest::new(level, self.bot, seed)?;
        let mut played = 0;
        while played < self.games {
            let batch =
                (played / 4).max(rayon::current_num_threads() as u64 * 8).min(self.games - played);
            playtest.play(batch, &Control::new());
            progress.advance(batch);
            played += batch;
            if self.search.time_limit.is_some_and(|limit| started.elapsed() > limit) {
                break;
            }
        }
        Some(playtest)
    }
}
