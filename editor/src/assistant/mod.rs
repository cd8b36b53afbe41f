//! Suggestions for the current level, which are searched for on other threads.

mod search;

pub(crate) use search::{MOST_SUGGESTIONS, Search};

use std::sync::Arc;

use egui::mutex::Mutex;
use gridwright_art::Scene;
use gridwright_check::guarded;
use gridwright_formats::Pack;
use gridwright_rules::with_draft;
use gridwright_solver::design::AnySuggestion;

use crate::commands::{Shape, Task};
use crate::document::Revision;
use crate::genre_traits::Assisted;
use crate::job::Job;
use crate::skin::Looks;

/// Whether the level's genre has this task, and the task could help the level as it is.
pub(crate) fn is_offered(task: Task, revision: &Revision) -> bool {
    revision.level.any_draft().is_some_and(|draft| {
        with_draft!(draft, |own: G| {
            G::TASKS.contains(&task) && G::is_useful(task, own, revision.report().as_deref())
        })
    })
}

/// A suggestion, with its board ready to be drawn.
pub(crate) struct Offer {
    pub(crate) suggestion: AnySuggestion,
    pub(crate) scene: Scene,
}

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub(crate) offers: Vec<Arc<Offer>>,
    pub(crate) is_finished: bool,
    /// Why the search failed, as by a panic.
    pub(crate) error: Option<String>,
}

/// One search on one revision of a level.
pub(crate) struct Assistant {
    pub(crate) search: Search,
    pub(crate) revision: Arc<Revision>,
    /// What is being generated, if anything is.
    pub(crate) shape: Option<Shape>,
    /// The offers that have been added to the pack.
    pub(crate) kept: Vec<Arc<Offer>>,
    /// The findings that are on the screen. See [`Self::refresh`].
    pub(crate) shown: Findings,
    pub(crate) hovered: Option<Arc<Offer>>,
    latest: Arc<Mutex<Findings>>,
    job: Job,
}

impl Assistant {
    /// `header` is the level's pack, without its levels.
    pub(crate) fn start(
        context: &egui::Context,
        revision: &Arc<Revision>,
        header: Arc<Pack>,
        search: Search,
    ) -> Self {
        let recipe = revision
            .level
            .any_draft()
            .filter(|_| search.task.generates())
            .map(|draft| search.recipe(&revision.level, draft, &header));
        let shape = recipe.map(|own| Shape { size: own.size, amount: own.amount });
        let latest = Arc::new(Mutex::new(Findings::default()));
        let (findings, context, own) = (Arc::clone(&latest), context.clone(), Arc::clone(revision));
        let job = Job::start(move |control| {
            let publish = |suggestions: &[AnySuggestion]| {
                let offer = |suggestion: &AnySuggestion| {
                    let scene = Scene::of_any(&*suggestion.draft);
                    Arc::new(Offer { scene, suggestion: suggestion.clone() })
                };
                findings.lock().offers = suggestions.iter().map(offer).collect();
                context.request_repaint();
            };
            let work = || {
                guarded(|| search.run(&own.level, &header, control, &publish))
                    .map_err(|crash| crash.message)
            };
            // A separate pool starts at once, however busy the other searches are.
            let ended = rayon::ThreadPoolBuilder::new()
                .build()
                .map_err(|error| error.to_string())
                .and_then(|pool| pool.install(work));
            let mut findings = findings.lock();
            (findings.is_finished, findings.error) = (true, ended.err());
            context.request_repaint();
        });
        let (revision, shown) = (Arc::clone(revision), Findings::default());
        Self { search, revision, shape, kept: Vec::new(), shown, hovered: None, latest, job }
    }

    /// An offer's board in the game's art. A change to the level keeps its decoration.
    pub(crate) fn dressed(&self, offer: &Offer, looks: &Looks) -> Scene {
        let level = Some(&self.revision.level).filter(|_| !self.search.task.adds_level());
        looks.costume(level, &*offer.suggestion.draft).dress(offer.scene.clone())
    }

    pub(crate) fn has_kept(&self, offer: &Offer) -> bool {
        self.kept.iter().any(|own| *own.suggestion.draft == *offer.suggestion.draft)
    }

    pub(crate) fn stop(&self) {
        self.job.control.cancel();
    }

    /// Shows the latest findings. While the pointer is over the offers, those that are shown stay
    /// where they are and new ones are added at the end, so that a click can't hit the wrong one.
    pub(crate) fn refresh(&mut self, is_pointed_at: bool) {
        let mut latest = self.latest.lock().clone();
        if is_pointed_at {
            latest.offers.retain(|new| {
                self.shown.offers.iter().all(|old| *old.suggestion.draft != *new.suggestion.draft)
            });
            latest.offers.splice(..0, self.shown.offers.drain(..));
            latest.offers.truncate(MOST_SUGGESTIONS);
        }
        self.shown = latest;
    }
}
