//! The part of a pack's file that is outside its levels.

use std::any::Any;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::path::PathBuf;
use std::sync::Arc;

use gridwright_rules::AnyGenre;
use toml_edit::Table;

use crate::Policy;
use crate::endings::Endings;
use crate::setup::Setup;

/// What a pack's file holds outside its levels.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) table: Table,
    /// The file's line endings. `None` if the pack was not read from a TOML file.
    pub(crate) endings: Option<Endings>,
    /// How many levels the file had.
    pub(crate) levels: usize,
    /// The names of the pack's tables that come after a level in the file, each with the number of
    /// levels before it.
    pub(crate) later_keys: Vec<(String, usize)>,
    /// Whether there are comments anywhere in the file.
    #[cfg_attr(not(feature = "foreign"), allow(dead_code))]
    pub(crate) has_comments: bool,
    /// Comments after the last level.
    pub(crate) trailing: String,
    /// The keys that only format 1 leaves to the game.
    pub(crate) foreign_keys: Vec<String>,
    /// What the pack hands down to its levels.
    pub(crate) rules: InheritedRules,
    /// The pack's policy, which a level's own `check` table overrides.
    pub(crate) policy: Arc<Policy>,
    pub(crate) setup: Arc<Setup>,
    /// The absolute folder from which the skin names its files.
    pub(crate) folder: Option<PathBuf>,
}

/// What a pack hands down to the levels of one genre. The bounds keep a pack's auto traits.
pub(crate) trait PackRules: Any + Debug + Send + Sync + RefUnwindSafe {}

impl<T: Any + Debug + Send + Sync + RefUnwindSafe> PackRules for T {}

/// The [`PackRules`] of each genre, each in the genre's own type.
#[derive(Clone, Debug, Default)]
pub(crate) struct InheritedRules {
    pub(crate) by_genre: Vec<(AnyGenre, Arc<dyn PackRules>)>,
    /// Whether the pack was read as one of format 2 or later.
    pub(crate) is_later_format: bool,
}

impl InheritedRules {
    pub(crate) fn set(&mut self, genre: AnyGenre, rules: impl PackRules) {
        self.by_genre.retain(|(own, _)| *own != genre);
        self.by_genre.push((genre, Arc::new(rules)));
    }

    /// A genre's rules. A pack that was not read from TOML has the default ones.
    pub(crate) fn of<T: PackRules + Clone + Default>(&self, genre: AnyGenre) -> T {
        let rules = self.by_genre.iter().find(|(own, _)| *own == genre);
        rules
            .and_then(|(_, rules)| (&**rules as &dyn Any).downcast_ref().cloned())
            .unwrap_or_default()
    }
}
