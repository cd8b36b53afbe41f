use indicatif::{ProgressBar, ProgressFinish};

/// A bar on standard error, which shows only on a terminal and goes when it is dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(total: usize) -> Self {
        Self(ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }
}
