//! Shares the threads out among levels, so that having more of them never costs a verdict.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use gridwright_solver::Limit;

use crate::{Record, Settings};

/// Has `check` make a record for each number up to `count`, on the current rayon pool, and returns
/// them in order. `finished` is called once with each.
pub(crate) fn check_all(
    count: usize,
    settings: &Settings,
    check: impl Fn(usize, &Settings) -> Option<Record> + Sync,
    finished: impl Fn(&Record) + Sync,
) -> Vec<Option<Record>> {
    let mut alone = settings.clone();
    alone.limits.threads = Some(NonZeroUsize::MIN);
    // Several threads spend nodes in no set order, so they could reach a node limit that one would not.
    let settings = if settings.limits.nodes.is_some() { &alone } else { settings };
    let lost_a_race = |record: &Option<Record>| {
        rayon::current_num_threads() > 1
            && record.as_ref().is_some_and(|record| record.ran_into(Limit::Memory))
    };
    let mut records = side_by_side(count, |number| {
        let record = check(number, settings);
        record.iter().filter(|_| !lost_a_race(&record)).for_each(&finished);
        record
    });
    // All searches share the memory limit, so a level that ran out of memory is tried again alone.
    for (number, record) in records.iter_mut().enumerate().filter(|(_, record)| lost_a_race(record))
    {
        *record = check(number, &alone).or(record.take());
        record.iter().for_each(&finished);
    }
    records
}

/// Does some work for each number up to `count`, and returns the results in order.
fn side_by_side<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    // With more levels at once than there are cores, each would get only a part of its time.
    let cores = std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    // Each thread takes levels from one queue. As rayon jobs they could start inside one another,
    // where a thread waits for its helpers, and use up each other's time.
    let next = AtomicUsize::new(0);
    let work = |thread: rayon::BroadcastContext<'_>| {
        let take = || (thread.index() < cores).then(|| next.fetch_add(1, Ordering::Relaxed));
        std::iter::from_fn(take)
            .take_while(|&index| index < count)
            .map(|index| (index, work(index)))
            .collect::<Vec<_>>()
    };
    let mut results: Vec<_> = rayon::broadcast(work).into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
