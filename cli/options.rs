//! Options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use gridwright_check::Settings;
use gridwright_formats::{Legend, Level, ReadOptions};
use gridwright_solver::Bot;

/// Which levels to take.
#[derive(Args)]
pub(crate) struct Selection {
    /// Level files, and folders to search for them.
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Take only the level with this id.
    #[arg(long, value_name = "ID")]
    pub(crate) level: Option<String>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}

/// What a file doesn't tell by itself.
#[derive(Args)]
pub(crate) struct Reading {
    /// The files' encoding, like gbk or shift_jis [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What other letters, tile names or tile ids stand for, like X=wall,o=box.
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) legend: Option<Legend>,
}

impl Reading {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.encoding, options.legend) =
            (self.encoding.clone(), self.legend.clone().unwrap_or_default());
        options
    }
}

impl Selection {
    pub(crate) fn includes(&self, level: &Level) -> bool {
        self.level.as_ref().is_none_or(|id| *id == level.id)
    }
}

/// What a search may spend.
#[derive(Args)]
pub(crate) struct Search {
    /// The time for each level [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
    /// The most positions to expand for each level.
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// The memory for all searches together [default: 2048]
    #[arg(long, value_name = "MIB")]
    memory_limit: Option<NonZeroUsize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The first game to try in a level with chance [default: the level's seed, or 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Search {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.seed = self.seed;
        settings.limits.time = self.time_limit.or(settings.limits.time);
        settings.limits.nodes = self.node_limit;
        if let Some(mebibytes) = self.memory_limit {
            settings.limits.memory = mebibytes.get().saturating_mul(1 << 20);
        }
        settings
    }

    pub(crate) fn thread_pool(&self) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, like 10 or 0.5")
}

pub(crate) fn bot() -> impl TypedValueParser<Value = Bot> {
    let named =
        |name: String| Bot::ALL.into_iter().find(|bot| bot.name() == name).ok_or("no such bot");
    PossibleValuesParser::new(Bot::ALL.map(Bot::name)).try_map(named)
}

/// How results are printed.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum OutputFormat {
    #[default]
    Human,
    Json,
}

/// One of several equal parts of the work.
#[derive(Clone, Copy)]
pub(crate) struct Shard {
    /// From 1.
    number: usize,
    count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    /// Levels are dealt round, since a pack's hard ones tend to stand together.
    pub(crate) fn pick<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.number - 1).step_by(self.count)
    }
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected I/N with I from 1 to N, like 2/4"),
        }
    }
}
