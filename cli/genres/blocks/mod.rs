//! Falling blocks on the command line.

mod bench;
mod generate;
mod playtest;

use std::error::Error;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use gridwright_check::{Playtest, Record, Verdict};
use gridwright_rules::Game;
use gridwright_rules::blocks::Blocks;
use serde_json::{Value, json};

use super::{BenchTable, Chart, CliGenre};
use crate::shared::generation::GenerationPlan;

impl CliGenre for Blocks {
    const HAS_BOTS: bool = true;
    const BENCH_TABLE: Option<BenchTable> =
        Some(BenchTable { extension: "tsv", heading: "", measure: bench::measure });

    fn remark(record: &Record) -> Option<String> {
        let queues = record.figures.get("unsolved_queues")?.as_array()?;
        let queues: Vec<&str> = queues.iter().filter_map(Value::as_str).collect();
        (record.verdict == Verdict::Solvable && !queues.is_empty())
            .then(|| format!("queues that can't be solved: {}", queues.join(", ")))
    }

    fn counts(game: &Game<Self>) -> Option<Value> {
        let (counts, level) = (game.state().counts(), game.state().rank().level);
        Some(json!({
            "pieces": counts.pieces,
            "lines": counts.lines,
            "score": counts.score,
            "t_spins": counts.t_spins,
            "level": level,
            "seconds": counts.time.as_secs_f64(),
        }))
    }

    fn chart(record: &Record) -> Option<Chart> {
        let levels = record.figures.get("survival")?.as_array()?;
        let points = levels.iter().filter_map(|pair| pair[0].as_f64().zip(pair[1].as_f64()));
        Some(Chart { subject: "survival by level", points: points.collect() })
    }

    fn playtest_fields(playtest: &Playtest) -> Option<Value> {
        playtest.figures_as().map(playtest::json)
    }

    fn playtest_lines(playtest: &Playtest) -> Option<Vec<String>> {
        Some(playtest::lines(playtest.figures_as()?, playtest.has_goals()))
    }

    fn add_generate_flags(command: Command) -> Command {
        generate::Flags::augment_args(command)
    }

    fn plan_generation(
        plan: &mut GenerationPlan<'_>,
        flags: &ArgMatches,
    ) -> Result<(), Box<dyn Error>> {
        generate::Flags::from_arg_matches(flags)?.apply(plan);
        Ok(())
    }
}
