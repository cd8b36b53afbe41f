//! `gridwright merge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::options::Reporting;
use crate::output::{self, Detail};
use crate::results::Results;
use crate::run::Run;
use crate::status::Outcome;

/// Join the JSON reports of a check's shards into one.
#[derive(clap::Args)]
#[command(mut_arg("format", |format| format.default_value("json")))]
pub(crate) struct Merge {
    /// The reports.
    #[arg(required = true, value_name = "REPORT")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reporting: Reporting,
}

impl Merge {
    pub(crate) fn run(self) -> Outcome {
        let parts =
            self.paths.iter().map(|path| Results::load(path)).collect::<Result<Vec<_>, _>>()?;
        // A shard whose job was lost must not pass for one that had nothing to say.
        let shards: Vec<_> = parts.iter().filter_map(|part| part.shard).collect();
        if let Some(count) = shards.first().map(|shard| shard.count) {
            let numbers: BTreeSet<usize> = shards
                .iter()
                .filter(|shard| shard.count == count)
                .map(|shard| shard.number)
                .collect();
            if let Some(missing) = (1..=count).find(|number| !numbers.contains(number)) {
                return Err(format!("the report of shard {missing}/{count} is missing").into());
            }
            if parts.len() != count {
                return Err(format!("there are {} reports for {count} shards", parts.len()).into());
            }
        }
        let mut all = Results::new(Vec::new(), Vec::new(), 0.0);
        for mut part in parts {
            part.errors.retain(|error| !all.errors.contains(error));
            all.levels.append(&mut part.levels);
            all.errors.append(&mut part.errors);
            (all.seconds, all.interrupted) =
                (all.seconds + part.seconds, all.interrupted || part.interrupted);
        }
        if !shards.is_empty() {
            all.levels.sort_by_key(|record| record.index);
        }
        all.errors.iter().for_each(|error| {
            output::error(format!("{}: {}", output::place(&error.file, error.line), error.message))
        });
        all.changes = self
            .reporting
            .baseline()?
            .map(|old| crate::baseline::changes(&old, &all, !all.interrupted));
        let run = Run::of(all);
        output::print_run(
            &run,
            self.reporting.format,
            if self.reporting.quiet { Detail::Problems } else { Detail::Verdicts },
        )?;
        Ok(run.results.status(self.reporting.allow_unknown))
    }
}
