//! Checks levels on other threads. The current level comes first, and the rest of the pack is
//! checked in the background.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridwright_check::{Report, Settings, apply_policy, check_level, guarded};
use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, Genre, with_draft};
use gridwright_solver::{Bot, Control, Experience, Limit, remember};
use rayon::prelude::*;

use crate::document::{CheckVersion, Document, Effort, Revision};
use crate::genre_traits::{Analysed, Analysis};
use crate::job::Job;

/// The check and analysis of the current level.
struct CurrentCheck {
    revision: Arc<Revision>,
    job: Job,
    is_searching: Arc<AtomicBool>,
}

/// The check of the other levels.
struct OthersCheck {
    /// The document's version and its current level, when this was last found to be up to date.
    basis: (CheckVersion, usize),
    levels: Vec<Arc<Revision>>,
    _job: Job,
}

impl OthersCheck {
    /// Whether no level but the current one has changed, as in each frame of a stroke.
    fn applies_to(&self, document: &Document) -> bool {
        let (levels, current) = (document.levels(), document.selected());
        let is_same = |index| index == current || Arc::ptr_eq(&levels[index], &self.levels[index]);
        self.basis == (document.check_version(), current)
            || (self.basis.1, self.levels.len()) == (current, levels.len())
                && (0..levels.len()).all(is_same)
    }
}

pub(crate) struct Checker {
    context: egui::Context,
    bot: Bot,
    current: Option<CurrentCheck>,
    /// What the search after the next edit starts from, and the index of the level that it is for.
    experience: Experience,
    experienced_level: Option<usize>,
    others_check: Option<OthersCheck>,
    /// Half of the cores, which leaves the rest to the current level and the interface.
    background_pool: Option<Arc<rayon::ThreadPool>>,
}

impl Checker {
    pub(crate) fn new(context: &egui::Context) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from).div_ceil(2);
        let background_pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
        Self {
            context: context.clone(),
            bot: Bot::Skilled,
            current: None,
            experience: Experience::new(),
            experienced_level: None,
            others_check: None,
            background_pool,
        }
    }

    /// Starts the checks that the document now needs, and cancels those that are out of date.
    pub(crate) fn sync(&mut self, document: &Document) {
        if self.current.as_ref().map(|current| Arc::as_ptr(&current.revision))
            != document.current().map(Arc::as_ptr)
        {
            let has_experience =
                self.experienced_level.replace(document.selected()) == Some(document.selected());
            if !has_experience {
                self.experience = Experience::new();
            }
            self.current = document
                .current()
                .map(|revision| self.check_current(revision, Effort::Full, has_experience));
        }
        let basis = (document.check_version(), document.selected());
        match self.others_check.as_mut().filter(|own| own.applies_to(document)) {
            Some(own) => own.basis = basis,
            None => {
                let (levels, _job) = (document.levels().to_vec(), self.check_others(document));
                self.others_check = Some(OthersCheck { basis, levels, _job });
            }
        }
    }

    /// The number of positions tried so far, while the current level is being searched.
    pub(crate) fn progress(&self) -> Option<u64> {
        self.current
            .as_ref()
            .filter(|current| current.is_searching.load(Relaxed))
            .map(|current| current.job.control.nodes())
    }

    pub(crate) fn stop(&mut self) {
        if let Some(current) = &self.current {
            current.is_searching.store(false, Relaxed);
            current.job.control.cancel();
        }
    }

    pub(crate) fn keep_searching(&mut self) {
        self.current = self
            .current
            .as_ref()
            .map(|current| self.check_current(&current.revision, Effort::Unlimited, true));
    }

    pub(crate) fn bot(&self) -> Bot {
        self.bot
    }

    pub(crate) fn set_bot(&mut self, bot: Bot) {
        (self.bot, self.current) = (bot, None);
    }

    fn check_current(
        &self,
        revision: &Arc<Revision>,
        effort: Effort,
        has_experience: bool,
    ) -> CurrentCheck {
        let is_searching = Arc::new(AtomicBool::new(revision.needs_check(effort)));
        let (own, searching, context, bot) =
            (Arc::clone(revision), Arc::clone(&is_searching), self.context.clone(), self.bot);
        let experience = self.experience.clone();
        let is_helped = has_experience && revision.level.any_draft().is_some_and(uses_experience);
        let job = Job::start(move |control| {
            let publish = |analysis: Arc<dyn Analysis>| {
                if !control.is_cancelled() {
                    *own.analysis.lock() = Some(analysis);
                    context.request_repaint();
                }
            };
            if searching.load(Relaxed) {
                let experienced = control.with_experience(&experience);
                let report = check_level(own.as_checked(), &settings(effort), &experienced);
                // A search that the designer stopped is recorded, so that it doesn't start again.
                // One that was cancelled because another level is shown is not.
                match (report.limit, searching.load(Relaxed)) {
                    (Some(Limit::Cancelled), true) => return,
                    (Some(Limit::Cancelled), false) => own.record(effort.max(Effort::Full), report),
                    _ if is_helped => own.record_helped(effort, report),
                    _ => own.record(effort, report),
                }
                searching.store(false, Relaxed);
                context.request_repaint();
            }
            own.guard(|| remember_solution(&own, &experience));
            std::thread::scope(|scope| {
                scope.spawn(|| {
                    time_fresh_search(&own, control);
                    context.request_repaint();
                });
                add_policy_problems(&own, control);
                context.request_repaint();
                if let Some((draft, report)) = own.level.any_draft().zip(own.report()) {
                    own.guard(|| {
                        with_draft!(draft, |draft: G| G::analyse(
                            draft, &report, bot, control, &publish
                        ))
                    });
                }
            });
            rate(&own, control);
            context.request_repaint();
        });
        CurrentCheck { revision: Arc::clone(revision), job, is_searching }
    }

    fn check_others(&self, document: &Document) -> Job {
        let others =
            document.levels().iter().enumerate().filter(|&(index, _)| index != document.selected());
        let levels: Vec<_> = others
            .map(|(_, revision)| revision)
            .filter(|revision| {
                revision.difficulty.get().is_none()
                    || revision.checked().is_none_or(|checked| {
                        !checked.includes_policy || checked.search_time.is_none()
                    })
            })
            .cloned()
            .collect();
        let (context, background_pool) = (self.context.clone(), self.background_pool.clone());
        Job::start(move |control| {
            let each = |work: fn(&Revision, &Control)| {
                levels.iter().take_while(|_| !control.is_cancelled()).par_bridge().for_each(
                    |revision| {
                        work(revision, control);
                        context.request_repaint_after(Duration::from_millis(100));
                    },
                );
            };
            let others_check = || {
                [check_quickly, add_policy_problems, time_fresh_search, rate]
                    .into_iter()
                    .for_each(each)
            };
            background_pool.map_or_else(others_check, |pool| pool.install(others_check));
        })
    }
}

impl Revision {
    fn guard(&self, work: impl FnOnce()) {
        if let Err(crash) = guarded(work) {
            self.fault.get_or_init(|| crash);
        }
    }
}

fn settings(effort: Effort) -> Settings {
    let mut settings = Settings::default();
    settings.is_brief = true;
    match effort {
        Effort::Quick => {
            (settings.limits.time, settings.limits.threads) =
                (Some(Duration::from_secs(1)), Some(NonZeroUsize::MIN))
        }
        Effort::Full => {}
        Effort::Unlimited => settings.limits.time = None,
    }
    settings
}

fn check_quickly(revision: &Revision, control: &Control) {
    if revision.needs_check(Effort::Quick) {
        let report = check_level(revision.as_checked(), &settings(Effort::Quick), control);
        if report.limit != Some(Limit::Cancelled) {
            revision.record(Effort::Quick, report);
        }
    }
}

fn uses_experience(draft: &dyn AnyDraft) -> bool {
    with_draft!(draft, |_draft: G| G::USES_EXPERIENCE)
}

/// Finds out how long `check` would take over a level that was solved from an earlier solution.
fn time_fresh_search(revision: &Revision, control: &Control) {
    if revision.checked().is_some_and(|checked| checked.search_time.is_none()) {
        let report = check_level(revision.as_checked(), &settings(Effort::Full), control);
        match report.limit {
            Some(Limit::Cancelled) => {}
            Some(_) => revision.record_search_time(Duration::MAX),
            None => revision.record_search_time(report.time),
        }
    }
}

/// Keeps the level's solution for after the next edit. It may have been stored, or found in the background.
fn remember_solution(revision: &Revision, experience: &Experience) {
    let Some((draft, report)) = revision.level.any_draft().zip(revision.report()) else { return };
    let Some(solution) = &report.solution else { return };
    with_draft!(draft, |draft: G| {
        if let (Some(puzzle), Ok(moves)) =
            (G::validate(draft).puzzle, G::parse_moves(&solution.text))
        {
            remember::<G>(experience, &puzzle, report.seed.unwrap_or(0), &moves);
        }
    });
}

/// Adds the policy's problems to the report. The policy gets the full time of `check` even after a
/// quick search, because a demand that runs out of time only warns.
fn add_policy_problems(revision: &Revision, control: &Control) {
    let Some(brief) = revision.checked().filter(|checked| !checked.includes_policy) else { return };
    let mut report = Report::clone(&brief.report);
    apply_policy(revision.as_checked(), &Settings::default(), control, &mut report);
    if !control.is_cancelled() {
        if report.difficulty.is_some() && report.limit.is_none() {
            revision.difficulty.get_or_init(|| report.difficulty);
        }
        revision.record_with_policy(&brief.report, report);
    }
}

fn rate(revision: &Revision, control: &Control) {
    // A longer search may still decide an unknown level, so it is not rated yet.
    let settled = revision.report().filter(|report| report.limit.is_none());
    let Some(report) = settled.filter(|_| revision.difficulty.get().is_none()) else { return };
    let (mut report, mut settings) = (Report::clone(&report), Settings::default());
    settings.rates_difficulty = true;
    if let Some(draft) = revision.level.any_draft() {
        // The policy has been applied already. A copy without a policy is only rated.
        let mut bare = Level::of("", draft.to_owned());
        (bare.solution, bare.seed) = (revision.level.solution.clone(), revision.level.seed);
        apply_policy(&bare, &settings, control, &mut report);
    }
    if !control.is_cancelled() {
        revision
            .level
            .any_draft()
            .inspect(|&draft| _ = revision.rated_figures.set(report.table_figures(draft)));
        revision.difficulty.get_or_init(|| report.difficulty);
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;
    use gridwright_formats::Pack;

    use super::*;

    #[test]
    fn a_panic_in_a_solver_shows_as_an_error() {
        let mut document = Document::new(Pack::default());
        document.insert(vec![crate::catalogue::TEMPLATES[0].clone()]);
        let (revision, mut badges) = (&document.levels()[0], crate::checking::Badges::default());
        revision.guard(|| rayon::join(|| (), || panic!("out of luck")).1);
        badges.sync(&document);
        let status = badges.status(0, revision);
        let harness = Harness::new_ui(|ui| {
            crate::panels::verdict::show(ui, revision, &status, None, &mut None, &mut Vec::new())
        });
        harness.get_by_label("The solver crashed: out of luck");
    }
}
