//! Checking a selection of levels, which `check`, `solve` and `playtest` share.

use std::error::Error;
use std::time::Instant;

use gridwright_check::{Cache, Gate, Playtest, Record, Settings};
use gridwright_formats::Level;
use gridwright_solver::Control;

use crate::inputs::{self, Input};
use crate::options::{Selection, Shard};
use crate::output::{self, Progress};
use crate::results::{Results, Trouble};

pub(crate) struct Run {
    pub(crate) inputs: Vec<Input>,
    /// For each level of the inputs: which input it is in, and where.
    pub(crate) places: Vec<(usize, usize)>,
    pub(crate) results: Results,
    /// One for each of the results' levels, if bots have played.
    pub(crate) playtests: Vec<Option<Playtest>>,
}

impl Run {
    pub(crate) fn new(
        selection: &Selection,
        shard: Option<Shard>,
        settings: &Settings,
        cache: Option<&Cache>,
        control: &Control,
    ) -> Result<Self, Box<dyn Error>> {
        let started = Instant::now();
        let (inputs, errors) = inputs::read_all(selection);
        errors.iter().for_each(output::file_error);
        let places: Vec<_> = inputs
            .iter()
            .enumerate()
            .flat_map(|(input, own)| (0..own.pack.levels.len()).map(move |level| (input, level)))
            .collect();
        let mut chosen = Vec::from_iter(0..places.len());
        chosen.retain(|&index| {
            selection.includes(&inputs[places[index].0].pack.levels[places[index].1])
        });
        if let Some(id) =
            selection.level.as_ref().filter(|_| chosen.is_empty() && errors.is_empty())
        {
            return Err(format!("no level has the id {id:?}").into());
        }

        let chosen: Vec<usize> = shard.unwrap_or(Shard::WHOLE).pick(chosen.into_iter()).collect();
        let progress = Progress::new(chosen.len());
        let gate = Gate::new(inputs.iter().map(|input| (input.name.as_str(), &input.pack)));
        let records = gate.check(&chosen, settings, cache, control, || progress.advance(1));
        let mut results = Results::new(
            records,
            errors.iter().map(Trouble::from).collect(),
            started.elapsed().as_secs_f64(),
        );
        (results.shard, results.interrupted) = (shard, control.is_cancelled());
        Ok(Self { inputs, places, results, playtests: Vec::new() })
    }

    /// Results whose files are not at hand.
    pub(crate) fn of(results: Results) -> Self {
        Self { inputs: Vec::new(), places: Vec::new(), results, playtests: Vec::new() }
    }

    pub(crate) fn source(&self, record: &Record) -> Option<(&Input, &Level)> {
        self.places
            .get(record.index)
            .map(|&(input, level)| (&self.inputs[input], &self.inputs[input].pack.levels[level]))
    }
}

/// A handle that Ctrl-C cancels. A second Ctrl-C ends the program at once.
pub(crate) fn interruptible() -> std::io::Result<Control> {
    let control = Control::new();
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, control.flag())?;
        signal_hook::flag::register(signal, control.flag())?;
    }
    Ok(control)
}
