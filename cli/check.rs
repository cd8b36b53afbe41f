//! `gridwright check`

use crate::options::{OutputFormat, Search, Selection, Shard};
use crate::output::{self, Solutions};
use crate::run::Run;
use crate::status::{Outcome, Status};

/// Validate and solve every level in the files and folders.
#[derive(clap::Args)]
pub(crate) struct Check {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    search: Search,
    /// Pass even if a limit ran out for some level.
    #[arg(long)]
    allow_unknown: bool,
    /// Check only the Ith of N parts, counting from 1.
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Check {
    pub(crate) fn run(self) -> Outcome {
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let run = Run::new(&self.selection, shard, &self.search, &self.search.settings())?;
        output::print_run(&run, self.format, Solutions::Hidden)?;
        Ok(match run.status() {
            Status::Unknown if self.allow_unknown => Status::Passed,
            status => status,
        })
    }
}
