//! A level as it stood at one moment, with what has been worked out about it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::DerefMut;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use egui::mutex::Mutex;
use gridwright_check::people::Prediction;
use gridwright_check::{Estimate, Report, Verdict, has_demands};
use gridwright_formats::{Level, Pack, Policy};
use gridwright_rules::{Code, Likeness, Problem};

use toml::{Table, Value};

use crate::genre_traits::Analysis;

/// How long a check was allowed to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// About a second, which every level of the pack gets.
    Quick,
    /// As long as the command line takes by default.
    Full,
    /// Until the designer stops the search.
    Unlimited,
}

/// What checking a level has found so far.
#[derive(Clone)]
pub(crate) struct Checked {
    pub(crate) effort: Effort,
    pub(crate) report: Arc<Report>,
    /// How long a fresh search for the verdict takes, not counting the policy. It is not known at first
    /// if the search started from an earlier solution, which `check` won't have.
    pub(crate) search_time: Option<Duration>,
    /// Whether the report includes the problems that the policy finds.
    pub(crate) includes_policy: bool,
}

/// Winning moves, with their seed if the level involves chance.
pub(crate) type Win = (String, Option<u64>);

/// Each figure with its column's heading.
type Figures = Vec<(&'static str, Option<f64>)>;

/// How a search finds a named value.
pub(crate) fn keyword(name: &str, value: &Value) -> String {
    format!("{name}:{}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        .to_lowercase()
}

pub(crate) struct Revision {
    /// The level as it is saved, with its own policy and its pack's.
    pub(crate) level: Level,
    /// The level with the folder's policy added, if the folder has one.
    with_folder_policy: Option<Level>,
    /// What the level is called in lists.
    pub(crate) name: String,
    pub(crate) difficulty: OnceLock<Option<Estimate>>,
    /// The figures that were found with the difficulty.
    pub(crate) rated_figures: OnceLock<Figures>,
    /// It is made only once it is to be shown.
    pub(crate) prediction: Mutex<Option<Result<Prediction, String>>>,
    pub(crate) analysis: Mutex<Option<Arc<dyn Analysis>>>,
    /// The problem to show if the analysis of the level panicked.
    pub(crate) fault: OnceLock<Problem>,
    /// The designer's latest win on this board, which is kept after the game has ended.
    pub(crate) own_win: Mutex<Option<Win>>,
    checked: Mutex<Option<Checked>>,
    /// How often `checked` may have changed.
    checks: AtomicU32,
    /// A hash of its world's name, since comparing the names of a large pack takes too long for each frame.
    world_hash: u64,
    likeness: OnceLock<Option<Likeness>>,
    meta: OnceLock<Table>,
    keywords: OnceLock<String>,
}

impl Revision {
    /// The first revision of a level.
    pub(crate) fn new(mut level: Level, folder_policy: &Policy) -> Arc<Self> {
        // Whether an id is a duplicate depends on the other levels, so `Lineup` reports it.
        // Renaming clears the problem that was found when the file was read.
        if level.problems().iter().any(|problem| problem.code == Code::DuplicateId) {
            level.rename(level.id.clone());
        }
        let name = match level.title.as_deref().map(str::trim) {
            None | Some("") => format!("Level {}", level.id),
            Some(title) => title.to_owned(),
        };
        let with_folder_policy = (*folder_policy != Policy::default()).then(|| {
            let mut pack = Pack::default();
            pack.levels.push(level.clone());
            pack.surround_policies(folder_policy, &Policy::default());
            pack.levels.remove(0)
        });
        Arc::new(Self {
            checks: AtomicU32::new(0),
            world_hash: BuildHasherDefault::<DefaultHasher>::new().hash_one(&level.world),
            name: name.replace(char::is_control, " "),
            level,
            with_folder_policy,
            difficulty: OnceLock::new(),
            prediction: Mutex::default(),
            analysis: Mutex::default(),
            fault: OnceLock::new(),
            own_win: Mutex::default(),
            checked: Mutex::default(),
            likeness: OnceLock::new(),
            meta: OnceLock::new(),
            keywords: OnceLock::new(),
            rated_figures: OnceLock::new(),
        })
    }

    /// The next revision. It keeps the results of this one if only labels, such as the title, have
    /// changed.
    pub(crate) fn revised(&self, level: Level, folder_policy: &Policy) -> Arc<Self> {
        let next = Self::new(level, folder_policy);
        let (old, new) = (self.as_checked(), next.as_checked());
        if old.any_draft() != new.any_draft() {
            return next;
        }
        next.own_win.lock().clone_from(&self.own_win.lock());
        if (&old.solution, old.seed, old.problems(), old.policy())
            == (&new.solution, new.seed, new.problems(), new.policy())
        {
            next.checked.lock().clone_from(&self.checked.lock());
            next.prediction.lock().clone_from(&self.prediction.lock());
            next.analysis.lock().clone_from(&self.analysis.lock());
            if let Some(&difficulty) = self.difficulty.get() {
                next.difficulty.get_or_init(|| difficulty);
            }
            self.rated_figures
                .get()
                .inspect(|&figures| _ = next.rated_figures.set(figures.clone()));
        }
        next
    }

    /// The level as `gridwright check` would read it.
    pub(crate) fn as_checked(&self) -> &Level {
        self.with_folder_policy.as_ref().unwrap_or(&self.level)
    }

    pub(crate) fn shares_world_with(&self, other: &Self) -> bool {
        self.world_hash == other.world_hash
    }

    /// A number that grows whenever more is known of the level's check.
    pub(crate) fn progress(&self) -> u32 {
        self.checks.load(Ordering::Acquire) + u32::from(self.fault.get().is_some())
    }

    fn checked_mut(&self) -> impl DerefMut<Target = Option<Checked>> {
        let checked = self.checked.lock();
        self.checks.fetch_add(1, Ordering::Release);
        checked
    }

    pub(crate) fn meta(&self) -> &Table {
        self.meta.get_or_init(|| self.level.meta().unwrap_or_default())
    }

    /// The text that a search of the level list matches against.
    pub(crate) fn keywords(&self) -> &str {
        self.keywords.get_or_init(|| {
            let Level { id, author, world, notes, tags, .. } = &self.level;
            let labels = [&self.name, id]
                .into_iter()
                .chain([author, notes].into_iter().flatten())
                .map(|own| own.to_lowercase());
            let named =
                tags.iter().map(|tag| ("tag", tag)).chain(world.iter().map(|name| ("world", name)));
            let named = named.map(|(name, text)| keyword(name, &text.as_str().into()));
            Vec::from_iter(
                labels
                    .chain(named)
                    .chain(self.meta().iter().map(|(name, value)| keyword(name, value))),
            )
            .join(" ")
        })
    }

    /// The level's figures for a table, as far as they are known.
    pub(crate) fn figures(&self) -> Figures {
        let unrated = || Some(self.report()?.table_figures(self.level.any_draft()?));
        self.rated_figures.get().cloned().or_else(unrated).unwrap_or_default()
    }

    pub(crate) fn likeness(&self) -> Option<&Likeness> {
        self.likeness.get_or_init(|| self.level.any_draft()?.likeness()).as_ref()
    }

    pub(crate) fn checked(&self) -> Option<Checked> {
        self.checked.lock().clone()
    }

    pub(crate) fn report(&self) -> Option<Arc<Report>> {
        self.checked().map(|checked| checked.report)
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.checked.lock().as_ref().map(|checked| checked.report.verdict)
    }

    pub(crate) fn rated_difficulty(&self) -> Option<f64> {
        Some(self.difficulty.get()?.as_ref()?.value)
    }

    pub(crate) fn analysis(&self) -> Option<Arc<dyn Analysis>> {
        self.analysis.lock().clone()
    }

    /// The designer's latest win, unless that is the stored solution.
    pub(crate) fn unstored_win(&self) -> Option<Win> {
        self.own_win.lock().clone().filter(|(moves, _)| self.level.solution.as_ref() != Some(moves))
    }

    /// Whether a check with `effort` could tell more than is known.
    pub(crate) fn needs_check(&self, effort: Effort) -> bool {
        self.checked.lock().as_ref().is_none_or(|checked| {
            checked.report.verdict == Verdict::Unknown
                && (checked.effort < effort || effort == Effort::Unlimited)
        })
    }

    /// Records the report of a search, without the policy, unless a better report is known.
    pub(crate) fn record(&self, effort: Effort, report: Report) {
        self.record_timed(effort, Some(report.time), report);
    }

    /// The same for a search that started from an earlier solution.
    pub(crate) fn record_helped(&self, effort: Effort, report: Report) {
        let needed_no_help = report.solution.as_ref().is_none_or(|solution| solution.is_stored);
        self.record_timed(effort, needed_no_help.then_some(report.time), report);
    }

    pub(crate) fn record_search_time(&self, time: Duration) {
        if let Some(checked) = self.checked_mut().as_mut() {
            checked.search_time = Some(time);
        }
    }

    fn record_timed(&self, effort: Effort, search_time: Option<Duration>, report: Report) {
        let mut checked = self.checked_mut();
        let is_better = |old: &Checked| {
            old.report.verdict == Verdict::Unknown
                && (report.verdict != Verdict::Unknown || old.effort <= effort)
        };
        if checked.as_ref().is_none_or(is_better) {
            let includes_policy = !has_demands(self.as_checked());
            *checked =
                Some(Checked { effort, search_time, report: Arc::new(report), includes_policy });
        }
    }

    /// Replaces the report `brief` with one that includes the policy, unless a newer search has
    /// replaced it already.
    pub(crate) fn record_with_policy(&self, brief: &Arc<Report>, with_policy: Report) {
        if let Some(checked) =
            self.checked_mut().as_mut().filter(|checked| Arc::ptr_eq(&checked.report, brief))
        {
            (checked.report, checked.includes_policy) = (Arc::new(with_policy), true);
        }
    }
}
