use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use gridwright_rules::{AnyDraft, Cell, Code, Draft, Problem, Scenery};

use crate::table::meta;
use crate::{Demand, Par, Policy};

/// One level of a pack. Two levels are equal if they have the same content, wherever they were read
/// from.
#[derive(Clone, Debug)]
pub struct Level {
    /// Its name in reports and on the command line; unique in a pack.
    pub id: String,
    /// Its name for players.
    pub title: Option<String>,
    /// Who made it, if not the pack's author.
    pub author: Option<String>,
    /// Free text about it.
    pub notes: Option<String>,
    /// Where a level of one of the first three genres keeps its draft. [`Self::any_draft`] gives
    /// that of any genre.
    pub draft: Option<Draft>,
    /// Where a level of a later genre keeps its draft, since [`Draft`] can't grow.
    pub(crate) later_draft: Option<Box<dyn AnyDraft>>,
    /// Moves that are meant to win.
    pub solution: Option<String>,
    /// The random seed that `solution` is played with.
    pub seed: Option<u64>,
    /// Other games that came with the level, which need not win.
    pub saved_games: Vec<SavedGame>,
    /// Cells that the assistants must leave as they are.
    pub pinned: Vec<Cell>,
    /// The name of the world that it is in.
    pub world: Option<String>,
    /// Words to find it by.
    pub tags: Vec<String>,
    /// The name of the decoration in each cell that has one. Decoration plays no part.
    pub decoration: BTreeMap<Cell, String>,
    /// What an export gives as its par, if that is not the length of `solution`. It is not saved.
    pub par: Option<Par>,
    pub(crate) origin: Arc<Origin>,
}

/// A sequence of moves that a player has saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// What it is called.
    pub title: Option<String>,
    /// The moves, as they were written.
    pub moves: String,
}

impl SavedGame {
    /// A game with these moves.
    pub fn new(title: Option<String>, moves: String) -> Self {
        Self { title, moves }
    }
}

/// Where a level was read from, and the source text that saving it must preserve.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) line: Option<usize>,
    pub(crate) row_lines: Vec<Option<usize>>,
    pub(crate) solution_line: Option<usize>,
    /// The lines of the genre's own keys.
    pub(crate) key_lines: Vec<(&'static str, usize)>,
    pub(crate) problems: Vec<Problem>,
    /// The keys that only format 1 leaves to the game.
    pub(crate) foreign_keys: Vec<String>,
    pub(crate) policy: Option<Arc<Policy>>,
    /// The part of the policy that is in the level's own `check` table.
    pub(crate) own_policy: Option<Arc<Policy>>,
    /// The lines of the values of the pack's fields.
    pub(crate) field_lines: Vec<(String, usize)>,
    pub(crate) scenery: Option<Arc<Scenery>>,
    /// Whether `par` and `par_pushes` in `meta` are a game's own fields, and so are required.
    pub(crate) has_par: bool,
    pub(crate) table: toml_edit::Table,
    /// The level's text in a pack. While it is set, the table is parsed from it on demand. Changing
    /// `meta` moves it into `table`.
    pub(crate) text: Option<Box<str>>,
    /// The level's text, if it is not valid TOML.
    pub(crate) broken_text: Option<String>,
}

impl Origin {
    pub(crate) fn table(&self) -> Cow<'_, toml_edit::Table> {
        self.text
            .as_deref()
            .map_or(Cow::Borrowed(&self.table), |text| Cow::Owned(level_table(text)))
    }
}

/// Parses the text of one `[[level]]` into its table.
fn level_table(text: &str) -> toml_edit::Table {
    let tables = text
        .parse::<toml_edit::DocumentMut>()
        .ok()
        .and_then(|mut document| document.remove("level")?.into_array_of_tables().ok());
    tables.into_iter().flatten().next().unwrap_or_default()
}

impl Level {
    /// A level with nothing but its id and draft.
    pub fn of(id: impl Into<String>, draft: Box<dyn AnyDraft>) -> Self {
        let mut level = Self::unreadable(id.into(), Origin::default());
        level.set_draft(Some(draft));
        level
    }

    pub(crate) fn unreadable(id: String, origin: Origin) -> Self {
        let origin = Arc::new(origin);
        Self {
            id,
            title: None,
            author: None,
            notes: None,
            draft: None,
            later_draft: None,
            solution: None,
            seed: None,
            saved_games: Vec::new(),
            pinned: Vec::new(),
            world: None,
            tags: Vec::new(),
            decoration: BTreeMap::new(),
            par: None,
            origin,
        }
    }

    /// The name of the level's genre. For a level without a draft, it is the name as written in the
    /// file.
    pub fn genre_name(&self) -> Option<&str> {
        match self.any_draft() {
            Some(draft) => Some(draft.genre().name()),
            None => self.origin.table.get("genre")?.as_str(),
        }
    }

    /// The level's draft, if it is of the genre `G`.
    #[cfg(feature = "foreign")]
    pub(crate) fn draft_of<G: gridwright_rules::Genre>(&self) -> Option<&G::Draft> {
        self.any_draft()?.downcast::<G>()
    }

    /// What was wrong with the level's part of the file.
    pub fn problems(&self) -> &[Problem] {
        &self.origin.problems
    }

    /// The line where the level starts in its file.
    pub fn line(&self) -> Option<usize> {
        self.origin.line
    }

    /// The line that holds row `y` of the board.
    pub fn row_line(&self, y: u16) -> Option<usize> {
        self.origin.row_lines.get(usize::from(y)).copied().flatten()
    }

    /// Every line that a problem can point to, each with what it holds: `Ok` with the index of a
    /// board row, or `Err` with a key.
    pub fn lines(&self) -> impl Iterator<Item = (Result<usize, &'static str>, usize)> {
        let rows =
            self.origin.row_lines.iter().enumerate().filter_map(|(y, &line)| Some((Ok(y), line?)));
        let keys = self
            .origin
            .key_lines
            .iter()
            .copied()
            .chain(self.solution_line().map(|line| ("solution", line)));
        rows.chain(keys.map(|(key, line)| (Err(key), line)))
    }

    /// The level's policy, from its own `check` table, its world's and its pack's.
    pub fn policy(&self) -> &Policy {
        static NONE: std::sync::LazyLock<Policy> = std::sync::LazyLock::new(Policy::default);
        self.origin.policy.as_deref().unwrap_or(&NONE)
    }

    /// The line of one of the genre's own keys.
    pub fn key_line(&self, key: &str) -> Option<usize> {
        self.origin.key_lines.iter().find(|(own, _)| *own == key).map(|&(_, line)| line)
    }

    /// The line that holds the stored solution.
    pub fn solution_line(&self) -> Option<usize> {
        self.origin.solution_line
    }

    /// The game's own data for the level.
    pub fn meta(&self) -> Option<toml::Table> {
        // Parsing the level's text is slow, and most levels have no `meta`. A key may be written with escapes.
        let may_have = |text: &str| text.contains("meta") || text.contains('\\');
        self.origin
            .text
            .as_deref()
            .is_none_or(may_have)
            .then(|| meta::read(&self.origin.table()))?
    }

    /// Whether it has a `world`, `tags` or `decoration`, if `key` is one of those.
    pub(crate) fn has_label(&self, key: &str) -> bool {
        match key {
            "world" => self.world.is_some(),
            "tags" => !self.tags.is_empty(),
            _ => key == "decoration" && !self.decoration.is_empty(),
        }
    }

    /// How the level looks in the Tiled map or the LDtk project that it was read from.
    pub fn scenery(&self) -> Option<&Arc<Scenery>> {
        self.origin.scenery.as_ref()
    }

    /// Sets or removes one key of the game's own data.
    pub fn set_meta(&mut self, key: &str, value: Option<&toml::Value>) {
        let origin = Arc::make_mut(&mut self.origin);
        (origin.table, origin.text) = (origin.table().into_owned(), None);
        meta::set(&mut origin.table, key, value);
        self.require_par();
    }

    /// Makes the par that a game sets for the level a part of the level's policy.
    pub(crate) fn require_par(&mut self) {
        if !self.origin.has_par {
            return;
        }
        let (meta, mut policy) = (self.meta().unwrap_or_default(), self.policy().clone());
        for (key, demand) in [("par", Demand::MaxMoves), ("par_pushes", Demand::MaxPushes)] {
            match meta.get(key).map(toml::Value::as_integer) {
                Some(Some(par @ 1..)) => drop(policy.bounds.insert(demand, par as f64)),
                Some(_) => drop(policy.bounds.remove(&demand)),
                None => {}
            }
        }
        Arc::make_mut(&mut self.origin).policy = Some(Arc::new(policy));
    }

    /// Gives the level a new id, and drops any problem about a duplicate id.
    pub fn rename(&mut self, id: String) {
        self.id = id;
        Arc::make_mut(&mut self.origin)
            .problems
            .retain(|problem| problem.code != Code::DuplicateId);
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        // The tables are compared as text, since a NaN would differ from itself.
        let meta = |level: &Self| level.meta().map(|meta| meta.to_string());
        let Self {
            id,
            title,
            author,
            notes,
            draft: _,
            later_draft: _,
            solution,
            seed,
            saved_games,
            pinned,
            world,
            tags,
            decoration,
            par: _,
            origin,
        } = self;
        (id, title, author, solution, seed)
            == (&other.id, &other.title, &other.author, &other.solution, &other.seed)
            && self.any_draft() == other.any_draft()
            && (notes, saved_games, pinned) == (&other.notes, &other.saved_games, &other.pinned)
            && (world, tags, decoration) == (&other.world, &other.tags, &other.decoration)
            && (Arc::ptr_eq(origin, &other.origin) || meta(self) == meta(other))
    }
}
