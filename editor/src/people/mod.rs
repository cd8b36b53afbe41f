//! How people have fared in the pack's levels, and how they will.

mod panel;
mod sources;

use std::path::PathBuf;
use std::sync::Arc;

use gridwright_check::Verdict;
use gridwright_check::people::{Calibration, LevelPlays, Plays, Summary, calibrate, predict};
use gridwright_solver::{Control, Share};

pub(crate) use self::sources::{Source, holds_plays};
use crate::document::{CheckVersion, Document, Revision};
use crate::job::{Job, Pending};

/// What the sources hold.
struct Loaded {
    plays: Plays,
    errors: Vec<String>,
}

/// What people did in the current level.
struct OfLevel {
    plays: LevelPlays,
    summary: Summary,
    /// Sentences on what belongs to no level of the pack.
    strays: Vec<String>,
}

/// The document's version, the one level that is on show if there is one, and how far its check has got.
type Wanted = (CheckVersion, Option<usize>, u32);

#[derive(Default)]
pub(crate) struct People {
    sources: Vec<Source>,
    loaded: Option<Pending<Arc<Loaded>>>,
    of_level: Option<(Arc<Revision>, Pending<OfLevel>)>,
    /// The work on the predictions that are on show, and what it was started for.
    predicting: Option<(Wanted, Job)>,
    fitting: Option<Pending<Vec<Result<Calibration, String>>>>,
    /// What the last fit found.
    remarks: Vec<String>,
}

impl Loaded {
    fn tallies(&self, levels: &[Arc<Revision>]) -> (Vec<Share>, Vec<String>) {
        self.plays.tallies(&Vec::from_iter(levels.iter().map(|own| &own.level)))
    }
}

impl People {
    pub(crate) fn add(
        &mut self,
        context: &egui::Context,
        sources: impl IntoIterator<Item = Source>,
    ) {
        for source in sources {
            self.sources.retain(|own| *own != source);
            self.sources.push(source);
        }
        let sources = self.sources.clone();
        let load = move |_: &Control| {
            let mut plays = Plays::default();
            let errors = sources.iter().flat_map(|own| own.add_to(&mut plays)).collect();
            Ok(Arc::new(Loaded { plays, errors }))
        };
        (self.loaded, self.of_level) =
            ((!self.sources.is_empty()).then(|| Pending::start(context, load)), None);
    }

    /// The files and folders that the plays come from.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.sources.iter().filter_map(Source::path).collect()
    }

    pub(crate) fn has_sources(&self) -> bool {
        !self.sources.is_empty()
    }

    pub(crate) fn can_fit(&self) -> bool {
        self.fitting.is_none() && self.loaded().is_some_and(|own| !own.plays.is_empty())
    }

    fn loaded(&self) -> Option<&Arc<Loaded>> {
        self.loaded.as_ref()?.result.get()?.as_ref().ok()
    }

    pub(crate) fn start_fit(&mut self, context: &egui::Context, document: &Document) {
        let (Some(loaded), levels) = (self.loaded().cloned(), document.levels().to_vec()) else {
            return;
        };
        self.fitting = Some(Pending::start(context, move |control| {
            let all = levels.iter().map(|own| &own.level).zip(loaded.tallies(&levels).0);
            let wins = all.map(|(level, tallied)| {
                (level, loaded.plays.of_level(level, tallied, control).wins())
            });
            Ok(calibrate(&Vec::from_iter(wins), control))
        }));
    }

    /// Stores a fit that has ended in the pack, as one undo step.
    pub(crate) fn finish_fit(&mut self, document: &mut Document) {
        let Some(result) = self.fitting.as_ref().and_then(|own| own.result.get()).cloned() else {
            return;
        };
        let fits = result.unwrap_or_else(|crash| vec![Err(crash)]);
        if fits.iter().any(Result::is_ok) {
            document.edit_pack(None, |pack| {
                fits.iter().flatten().for_each(|fit| pack.set_calibration(fit.genre, &fit.table))
            });
        }
        let sentences = |fit: Result<Calibration, String>| {
            fit.map_or_else(|refusal| vec![refusal], |own| own.sentences())
        };
        (self.fitting, self.remarks) = (None, fits.into_iter().flat_map(sentences).collect());
        if self.remarks.is_empty() {
            self.remarks.push("None of the plays is of a level as it is now.".into());
        }
    }

    /// Has predictions made, for the level at `only` or else for all.
    pub(crate) fn predict(
        &mut self,
        context: &egui::Context,
        document: &Document,
        only: Option<usize>,
    ) {
        // A level's verdict may bring the solution that its prediction needs.
        let basis =
            (document.check_version(), only, document.current().map_or(0, |own| own.progress()));
        if self.predicting.as_ref().is_some_and(|(old, _)| *old == basis) {
            return;
        }
        let levels =
            only.map_or(document.levels(), |index| &document.levels()[index..=index]).to_vec();
        let context = context.clone();
        let job = Job::start(move |control| {
            for revision in levels
                .iter()
                .filter(|own| own.prediction.lock().as_ref().is_none_or(Result::is_err))
            {
                let report = revision.report();
                let solution = report
                    .as_ref()
                    .and_then(|own| own.solution.as_ref())
                    .map(|own| own.text.as_str());
                let prediction = match revision.verdict() {
                    Some(Verdict::Unsolvable) => Err("the level can't be won".into()),
                    _ => predict(revision.as_checked(), solution, control),
                };
                if control.is_cancelled() {
                    return;
                }
                *revision.prediction.lock() = Some(prediction);
                context.request_repaint();
            }
        });
        self.predicting = Some((basis, job));
    }

    /// What people did in the current level, once that is worked out.
    fn of_level(&mut self, context: &egui::Context, document: &Document) -> Option<&OfLevel> {
        let (loaded, current) = (Arc::clone(self.loaded()?), document.current()?);
        if self.of_level.as_ref().is_none_or(|(own, _)| !Arc::ptr_eq(own, current)) {
            let (levels, index) = (document.levels().to_vec(), document.selected());
            let work = Pending::start(context, move |control| {
                let ((tallies, strays), level) = (loaded.tallies(&levels), &levels[index].level);
                let plays = loaded.plays.of_level(level, tallies[index], control);
                Ok(OfLevel { summary: Summary::of(level, &plays, control), plays, strays })
            });
            self.of_level = Some((Arc::clone(current), work));
        }
        self.of_level.as_ref()?.1.result.get()?.as_ref().ok()
    }
}
