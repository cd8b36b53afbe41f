//! Checks levels off the interface's thread: the one on show at once, and the rest behind it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use gridwright_check::{Settings, check_level};
use gridwright_solver::{Control, Limit};

use crate::document::Document;
use crate::revision::{Effort, Revision};

/// Work on another thread, which is cancelled when this is dropped.
struct Job(Control);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub(crate) struct Checker {
    context: egui::Context,
    current: Option<(Arc<Revision>, Job)>,
    /// The version of the document that is being swept through.
    sweep: Option<(u64, Job)>,
}

impl Checker {
    pub(crate) fn new(context: &egui::Context) -> Self {
        Self { context: context.clone(), current: None, sweep: None }
    }

    /// Starts what the document now needs, and cancels what it no longer does.
    pub(crate) fn follow(&mut self, document: &Document) {
        let checking = self.current.as_ref().map(|(revision, _)| Arc::as_ptr(revision));
        if checking != document.current().map(Arc::as_ptr) {
            self.current = document.current().map(|revision| {
                (Arc::clone(revision), self.start(vec![Arc::clone(revision)], Effort::Full))
            });
        }
        if self.sweep.as_ref().is_none_or(|(version, _)| *version != document.version()) {
            let levels = document.levels().to_vec();
            self.sweep = Some((document.version(), self.start(levels, Effort::Glance)));
        }
    }

    /// The positions tried so far for the level on show.
    pub(crate) fn nodes(&self) -> u64 {
        self.current.as_ref().map_or(0, |(_, job)| job.0.nodes())
    }

    fn start(&self, mut levels: Vec<Arc<Revision>>, effort: Effort) -> Job {
        levels.retain(|revision| revision.would_gain_from(effort));
        let control = Control::new();
        // Half of the cores are left to the level on show and to the interface.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let queue = Arc::new((levels, AtomicUsize::new(0)));
        for _ in 0..(cores / 2).max(1).min(queue.0.len()) {
            let (queue, control, context) =
                (Arc::clone(&queue), control.clone(), self.context.clone());
            thread::spawn(move || {
                while let Some(revision) = queue.0.get(queue.1.fetch_add(1, Relaxed))
                    && !control.is_cancelled()
                {
                    check(revision, effort, &control);
                    match effort {
                        Effort::Glance => context.request_repaint_after(Duration::from_millis(100)),
                        Effort::Full => context.request_repaint(),
                    }
                }
            });
        }
        Job(control)
    }
}

fn check(revision: &Revision, effort: Effort, control: &Control) {
    let mut settings = Settings::default();
    if effort == Effort::Glance {
        settings.limits.time = Some(Duration::from_secs(1));
        settings.limits.threads = Some(std::num::NonZeroUsize::MIN);
    }
    if revision.would_gain_from(effort) {
        let report = check_level(&revision.level, &settings, control);
        if report.limit != Some(Limit::Cancelled) {
            revision.record(effort, report);
        }
    }
}
