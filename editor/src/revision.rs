//! A level as it stood at one moment, with what has been worked out about it.

use std::sync::{Arc, OnceLock};

use egui::mutex::Mutex;
use gridwright_art::Scene;
use gridwright_check::{Report, Verdict};
use gridwright_formats::Level;

/// How long a check was allowed to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// A moment, as every level of the pack gets.
    Glance,
    /// As long as the command line takes by default.
    Full,
}

pub(crate) struct Revision {
    pub(crate) level: Level,
    checked: Mutex<Option<(Effort, Arc<Report>)>>,
    scene: OnceLock<Scene>,
}

impl Revision {
    pub(crate) fn new(level: Level) -> Arc<Self> {
        Arc::new(Self { level, checked: Mutex::default(), scene: OnceLock::new() })
    }

    /// What the level is called in lists.
    pub(crate) fn name(&self) -> String {
        match self.level.title.as_deref().map(str::trim) {
            None | Some("") => format!("Level {}", self.level.id),
            Some(title) => title.replace(char::is_control, " "),
        }
    }

    pub(crate) fn scene(&self) -> &Scene {
        self.scene.get_or_init(|| self.level.draft.as_ref().map(Scene::of).unwrap_or_default())
    }

    pub(crate) fn report(&self) -> Option<Arc<Report>> {
        self.checked.lock().as_ref().map(|(_, report)| Arc::clone(report))
    }

    /// Whether a check with `effort` could tell more than is known.
    pub(crate) fn would_gain_from(&self, effort: Effort) -> bool {
        can_improve(self.checked.lock().as_ref(), effort)
    }

    pub(crate) fn record(&self, effort: Effort, report: Report) {
        let mut checked = self.checked.lock();
        let is_open = checked.as_ref().is_none_or(|(_, old)| old.verdict == Verdict::Unknown);
        if can_improve(checked.as_ref(), effort) || is_open && report.verdict != Verdict::Unknown {
            *checked = Some((effort, Arc::new(report)));
        }
    }
}

fn can_improve(checked: Option<&(Effort, Arc<Report>)>, effort: Effort) -> bool {
    checked.is_none_or(|(spent, report)| report.verdict == Verdict::Unknown && *spent < effort)
}
