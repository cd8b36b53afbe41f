//! A level as it stood at one moment, with what has been worked out about it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use egui::mutex::Mutex;
use gridwright_art::Scene;
use gridwright_check::{Report, Settings, Verdict, apply_policy};
use gridwright_formats::Level;
use gridwright_rules::Problem;
use gridwright_solver::Control;

use crate::analysis::Analysis;

/// How long a check was allowed to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// A moment, as every level of the pack gets.
    Glance,
    /// As long as the command line takes by default.
    Full,
    /// Until it is stopped.
    Endless,
}

pub(crate) struct Revision {
    pub(crate) level: Level,
    /// What the level is called in lists.
    pub(crate) name: String,
    /// What a search of the list looks in.
    pub(crate) keywords: String,
    pub(crate) difficulty: OnceLock<Option<f32>>,
    pub(crate) analysis: Mutex<Option<Arc<dyn Analysis>>>,
    /// A crash while the level was analysed.
    pub(crate) fault: OnceLock<Problem>,
    checked: Mutex<Option<(Effort, Arc<Report>)>>,
    is_judged: AtomicBool,
    scene: OnceLock<Scene>,
}

impl Revision {
    pub(crate) fn new(level: Level) -> Arc<Self> {
        let name = match level.title.as_deref().map(str::trim) {
            None | Some("") => format!("Level {}", level.id),
            Some(title) => title.to_owned(),
        };
        Arc::new(Self {
            keywords: format!(
                "{name} {} {}",
                level.id,
                level.author.as_deref().unwrap_or_default()
            )
            .to_lowercase(),
            name: name.replace(char::is_control, " "),
            level,
            difficulty: OnceLock::new(),
            analysis: Mutex::default(),
            fault: OnceLock::new(),
            checked: Mutex::default(),
            is_judged: AtomicBool::new(false),
            scene: OnceLock::new(),
        })
    }

    /// The next revision, which keeps all that is known if only labels have changed.
    pub(crate) fn revised(&self, level: Level) -> Arc<Self> {
        let (old, next) = (&self.level, Self::new(level));
        let new = &next.level;
        if (&old.draft, &old.solution, old.seed, old.problems())
            == (&new.draft, &new.solution, new.seed, new.problems())
        {
            next.checked.lock().clone_from(&self.checked.lock());
            next.is_judged.store(self.is_judged.load(Relaxed), Relaxed);
            next.analysis.lock().clone_from(&self.analysis.lock());
            if let Some(&difficulty) = self.difficulty.get() {
                next.difficulty.get_or_init(|| difficulty);
            }
        }
        next
    }

    pub(crate) fn scene(&self) -> &Scene {
        self.scene.get_or_init(|| self.level.draft.as_ref().map(Scene::of).unwrap_or_default())
    }

    pub(crate) fn report(&self) -> Option<Arc<Report>> {
        self.checked.lock().as_ref().map(|(_, report)| Arc::clone(report))
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.checked.lock().as_ref().map(|(_, report)| report.verdict)
    }

    pub(crate) fn analysis(&self) -> Option<Arc<dyn Analysis>> {
        self.analysis.lock().clone()
    }

    /// Whether a check with `effort` could tell more than is known.
    pub(crate) fn would_gain_from(&self, effort: Effort) -> bool {
        let checked = self.checked.lock();
        checked.as_ref().is_none_or(|(spent, report)| {
            report.verdict == Verdict::Unknown && (*spent < effort || effort == Effort::Endless)
        })
    }

    /// Adds what the level's policy has to say, once.
    pub(crate) fn apply_policy(&self, control: &Control) {
        let Some(brief) =
            self.report().filter(|report| report.limit.is_none() && !self.is_judged.load(Relaxed))
        else {
            return;
        };
        let policy = self.level.policy();
        if policy.bounds.is_empty() && policy.no_shortcuts.is_none() {
            return;
        }
        let mut report = Report::clone(&brief);
        apply_policy(&self.level, &Settings::default(), control, &mut report);
        if !control.is_cancelled() && !self.is_judged.swap(true, Relaxed) {
            self.checked.lock().iter_mut().for_each(|(_, own)| *own = Arc::new(report.clone()));
        }
    }

    pub(crate) fn record(&self, effort: Effort, report: Report) {
        let mut checked = self.checked.lock();
        let is_news = |(spent, old): &(Effort, Arc<Report>)| {
            old.verdict == Verdict::Unknown
                && (report.verdict != Verdict::Unknown || *spent <= effort)
        };
        if checked.as_ref().is_none_or(is_news) {
            *checked = Some((effort, Arc::new(report)));
        }
    }
}
