//! Checking a selection of levels, which `check` and `solve` share.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use gridwright_check::{Playtest, Report, Settings, check_levels};
use gridwright_formats::{FileError, Level};
use gridwright_solver::Control;

use crate::inputs::{self, Input};
use crate::options::{Search, Selection, Shard};
use crate::output::{self, Progress};
use crate::status::Status;

/// Where a level is among the inputs.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) input: usize,
    pub(crate) level: usize,
}

pub(crate) struct Run {
    pub(crate) inputs: Vec<Input>,
    /// In input order.
    pub(crate) reports: Vec<(Place, Report)>,
    /// One for each report, if bots have played.
    pub(crate) playtests: Vec<Option<Playtest>>,
    pub(crate) errors: Vec<FileError>,
    pub(crate) time: Duration,
}

impl Run {
    pub(crate) fn new(
        selection: &Selection,
        shard: Shard,
        search: &Search,
        settings: &Settings,
    ) -> Result<Self, Box<dyn Error>> {
        let started = Instant::now();
        let (inputs, errors) = inputs::read_all(selection);
        errors.iter().for_each(output::file_error);
        let mut chosen = Vec::new();
        for (input, Input { pack, .. }) in inputs.iter().enumerate() {
            let levels = pack.levels.iter().enumerate();
            let wanted = levels.filter(|(_, level)| selection.includes(level));
            chosen.extend(wanted.map(|(index, level)| (Place { input, level: index }, level)));
        }
        if let Some(id) =
            selection.level.as_ref().filter(|_| chosen.is_empty() && errors.is_empty())
        {
            return Err(format!("no level has the id {id:?}").into());
        }

        let (places, levels): (Vec<Place>, Vec<&Level>) = shard.pick(chosen.into_iter()).unzip();
        let progress = Progress::new(levels.len());
        let check = || check_levels(&levels, settings, &Control::new(), |_| progress.advance(1));
        let reports = places.into_iter().zip(search.thread_pool()?.install(check)).collect();
        Ok(Self { inputs, reports, playtests: Vec::new(), errors, time: started.elapsed() })
    }

    pub(crate) fn levels(&self) -> impl Iterator<Item = (&Path, &Level, &Report)> {
        self.reports.iter().map(|(place, report)| {
            let input = &self.inputs[place.input];
            (input.path.as_path(), &input.pack.levels[place.level], report)
        })
    }

    pub(crate) fn status(&self) -> Status {
        let levels = self.reports.iter().map(|(_, report)| Status::of(report));
        levels.chain(self.errors.iter().map(|_| Status::Trouble)).max().unwrap_or(Status::Passed)
    }
}
