//! Enforces [`Limits`] from inside a search, cheaply enough for its inner loops.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::{Control, Limit, Limits};

/// Work between looks at the clock. A unit of work is some ten nanoseconds.
const POLL_INTERVAL: u64 = 8192;
/// Memory is claimed in steps of this size. The first is free, so that a small search doesn't fail
/// because a large one is running beside it.
const MEMORY_STEP: usize = 128 << 10;

/// The bytes claimed by every search in the process.
static CLAIMED: AtomicUsize = AtomicUsize::new(0);

/// What is left for one level's search. Its threads share it, each through a [`Meter`].
pub struct Budget<'a> {
    limits: &'a Limits,
    control: &'a Control,
    deadline: Option<Instant>,
    nodes: AtomicU64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits, control: &'a Control) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { limits, control, deadline, nodes: AtomicU64::new(0) }
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, work: 0, next_poll: 0, nodes: 0, allowance: 0, held: 0, claimed: 0 }
    }

    /// How many threads the search may use.
    pub(crate) fn threads(&self) -> usize {
        match self.limits.threads.map_or(usize::MAX, usize::from) {
            1 => 1,
            most => most.min(rayon::current_num_threads()),
        }
    }

    /// The nodes of all meters that have been dropped, and most of the others'.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// One thread's tab on a [`Budget`]. Dropping it gives its memory back.
pub(crate) struct Meter<'a> {
    budget: &'a Budget<'a>,
    work: u64,
    next_poll: u64,
    /// Nodes since the last poll, and how many the budget had left then.
    nodes: u64,
    allowance: u64,
    held: usize,
    claimed: usize,
}

impl Meter<'_> {
    /// Counts a node that is about to be expanded.
    #[inline]
    pub(crate) fn node(&mut self) -> Result<(), Limit> {
        if self.nodes >= self.allowance {
            self.poll()?;
            if self.allowance == 0 {
                return Err(Limit::Nodes);
            }
        }
        self.nodes += 1;
        Ok(())
    }

    /// Counts work, and now and then looks at the clock.
    #[inline]
    pub(crate) fn work(&mut self, units: usize) -> Result<(), Limit> {
        self.work += units as u64;
        if self.work >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Counts memory that is about to be used.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        self.held += bytes;
        if self.held > self.claimed + MEMORY_STEP { self.claim() } else { Ok(()) }
    }

    /// The work counted so far: a clock that doesn't depend on the machine.
    pub(crate) fn worked(&self) -> u64 {
        self.work
    }

    pub(crate) fn held(&self) -> usize {
        self.held
    }

    /// Hands in the nodes counted, so that a meter that takes its turn next sees them.
    pub(crate) fn pause(&mut self) {
        self.report_nodes();
        self.allowance = 0;
    }

    /// Counts memory that has been freed.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    #[cold]
    fn claim(&mut self) -> Result<(), Limit> {
        let more = self.held - self.claimed;
        self.claimed += more;
        let total = CLAIMED.fetch_add(more, Relaxed) + more;
        if total > self.budget.limits.memory { Err(Limit::Memory) } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Limit> {
        self.report_nodes();
        self.next_poll = self.work + POLL_INTERVAL;
        if self.budget.control.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.budget.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    fn report_nodes(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        self.budget.control.report_nodes(nodes);
        let total = self.budget.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.allowance = self.budget.limits.nodes.unwrap_or(u64::MAX).saturating_sub(total);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report_nodes();
        CLAIMED.fetch_sub(self.claimed, Relaxed);
    }
}

/// Drops tables of about `bytes`. Large ones go on another thread, so that the answer needn't wait.
pub(crate) fn discard(tables: impl Send + 'static, bytes: usize) {
    if bytes > 16 << 20 {
        // Without a thread they are dropped here.
        drop(std::thread::Builder::new().spawn(move || drop(tables)));
    }
}
