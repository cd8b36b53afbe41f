use std::sync::Arc;

use gridwright_formats::{Pack, Policy};

use super::{Revision, Source};

/// The document at one moment. It is cheap to take, and can be sent to another thread.
pub(crate) struct Snapshot {
    pub(super) header: Arc<Pack>,
    pub(super) levels: Vec<Arc<Revision>>,
    pub(super) folder_policy: Policy,
    pub(crate) source: Option<Source>,
}

impl Snapshot {
    pub(crate) fn pack(&self) -> Pack {
        let mut pack = Pack::clone(&self.header);
        pack.levels = self.levels.iter().map(|revision| revision.level.clone()).collect();
        pack
    }

    /// The pack as a recovery copy holds it, which needs no other file but its skin's images.
    pub(crate) fn as_recovered(&self) -> Pack {
        self.source.iter().fold(self.pack().detached(), |pack, source| pack.moved_to(&source.path))
    }

    /// The pack as `gridwright check` would read it.
    pub(crate) fn as_checked(&self) -> Pack {
        let mut pack = self.pack();
        pack.surround_policies(&self.folder_policy, &Policy::default());
        pack
    }
}
