use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// What one search may spend.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall-clock time. Default: 10 s.
    pub time: Option<Duration>,
    /// Positions expanded, or moves played by a bot. Default: no limit.
    pub nodes: Option<u64>,
    /// Bytes held by all the searches of this process together. Default: 2 GiB.
    pub memory: usize,
    /// How many threads of the current rayon pool to use. Default: all.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Some(Duration::from_secs(10)), nodes: None, memory: 2 << 30, threads: None }
    }
}

/// Why a search stopped without a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::time`] ran out.
    Time,
    /// [`Limits::nodes`] ran out.
    Nodes,
    /// [`Limits::memory`] ran out.
    Memory,
    /// A bot lost as many games as it plays.
    Games,
    /// [`Control::cancel`] was called.
    Cancelled,
}

impl Limit {
    /// The word used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Games => "games",
            Self::Cancelled => "cancelled",
        }
    }

    /// What happened, for a person.
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Time => "the time limit ran out",
            Self::Nodes => "the node limit ran out",
            Self::Memory => "the memory limit ran out",
            Self::Games => "the bot won none of its games, which proves nothing",
            Self::Cancelled => "the search was stopped",
        }
    }
}

/// A handle on running searches, to watch or stop them from another thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    cancelled: Arc<AtomicBool>,
    nodes: AtomicU64,
}

impl Control {
    /// A handle that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that has this handle stop with [`Limit::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The flag that [`Self::cancel`] sets, for a signal handler.
    pub fn flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0.cancelled)
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The nodes that those searches have reported so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(crate) fn report_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}
