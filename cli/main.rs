//! The `gridwright` command line.

mod commands;
mod genres;
mod reports;
mod shared;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::commands::{
    bench, check, convert, export, generate, init, merge, playtest, predict, render, repair,
    replay, share, solve, tune,
};
use crate::shared::{console, options, status};

/// Checks, solves, repairs, generates and converts grid puzzles.
///
/// Exit status: 0 all passed; 1 a level is unsolvable, is invalid or has an error; 2 wrong usage,
/// or a file that can't be read; 3 nothing failed, but a verdict is unknown.
#[derive(Parser)]
#[command(name = "gridwright", version)]
enum Command {
    Init(init::Init),
    Check(check::Check),
    Solve(solve::Solve),
    Replay(replay::Replay),
    Playtest(playtest::Playtest),
    Share(share::Share),
    Predict(predict::Predict),
    Convert(convert::Convert),
    Export(export::Export),
    Render(render::Render),
    Generate(generate::Generate),
    Repair(repair::Repair),
    Tune(tune::Tune),
    Merge(merge::Merge),
    Bench(bench::Bench),
    /// Print a script that gives a shell tab completion for these commands.
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    // On Windows the shell doesn't expand wildcards, so the program has to.
    let command = Command::parse_from(wild::args_os());
    let format = match &command {
        Command::Check(check) => check.reporting.format,
        Command::Merge(merge) => merge.reporting.format,
        Command::Solve(solve) => solve.format,
        Command::Playtest(playtest) => playtest.format,
        _ => options::Format::Human,
    };
    let result = match command {
        Command::Init(init) => init.run(),
        Command::Check(check) => check.run(),
        Command::Solve(solve) => solve.run(),
        Command::Replay(replay) => replay.run(),
        Command::Playtest(playtest) => playtest.run(),
        Command::Share(share) => share.run(),
        Command::Predict(predict) => predict.run(),
        Command::Convert(convert) => convert.run(),
        Command::Export(export) => export.run(),
        Command::Render(render) => render.run(),
        Command::Generate(generate) => generate.run(),
        Command::Repair(repair) => repair.run(),
        Command::Tune(tune) => tune.run(),
        Command::Merge(merge) => merge.run(),
        Command::Bench(bench) => bench.run(),
        Command::Completions { shell } => completions(shell),
    };
    let status = result.unwrap_or_else(|error| {
        reports::print_failure(&*error, format);
        status::Status::Error
    });
    ExitCode::from(status.code())
}

fn completions(shell: clap_complete::Shell) -> status::Outcome {
    let mut completions = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "gridwright", &mut completions);
    console::print(&String::from_utf8_lossy(&completions))?;
    Ok(status::Status::Passed)
}
