//! Adds, removes and moves levels, and groups them into worlds.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use gridwright_formats::Level;

use super::{Document, Revision};

impl Document {
    /// The levels that commands apply to, in order: the current one, and any that are selected with it.
    pub(crate) fn chosen(&self) -> Vec<usize> {
        let mut all = self.marked.clone();
        all.extend(self.current().map(|_| self.selected()));
        Vec::from_iter(all)
    }

    pub(crate) fn is_chosen(&self, index: usize) -> bool {
        index == self.selected() || self.marked.contains(&index)
    }

    /// Shows the level at `current`, and selects the `others` with it.
    pub(crate) fn choose(&mut self, current: usize, others: impl IntoIterator<Item = usize>) {
        self.select(current);
        self.marked = others.into_iter().filter(|&index| index < self.levels().len()).collect();
    }

    pub(crate) fn world_of(&self, index: usize) -> Option<&str> {
        self.levels().get(index)?.level.world.as_deref()
    }

    /// The current level's world.
    pub(crate) fn world(&self) -> Option<&str> {
        self.world_of(self.selected())
    }

    /// The names of the worlds, in order.
    pub(crate) fn worlds(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let runs = self.levels().chunk_by(|one, next| one.shares_world_with(next));
        runs.filter_map(|run| run[0].level.world.as_deref())
            .filter(|&name| seen.insert(name))
            .collect()
    }

    /// The levels of a world, or with `None` those that are in none.
    pub(crate) fn levels_of<'a>(
        &'a self,
        world: Option<&'a str>,
    ) -> impl DoubleEndedIterator<Item = usize> + 'a {
        (0..self.levels().len()).filter(move |&index| self.world_of(index) == world)
    }

    /// The index after a world's last level. For a world that has none, it is the pack's end.
    pub(crate) fn end_of(&self, world: Option<&str>) -> usize {
        self.levels_of(world).next_back().map_or(self.levels().len(), |last| last + 1)
    }

    /// Adds levels after the current one, in its world, and selects them. Levels of worlds that the pack lacks
    /// keep those, and go after the current world.
    pub(crate) fn insert(&mut self, mut levels: Vec<Level>) {
        let (worlds, here) = (self.worlds(), self.world());
        let brings_worlds = levels
            .iter()
            .any(|level| level.world.as_deref().is_some_and(|own| !worlds.contains(&own)));
        for level in levels.iter_mut().filter(|_| !brings_worlds) {
            level.world = here.map(str::to_owned);
        }
        let at = if brings_worlds {
            self.end_of(here)
        } else {
            self.levels().len().min(self.selected() + 1)
        };
        let count = levels.len();
        self.insert_at(at, levels, at);
        self.choose(at, at..at + count);
    }

    /// Adds levels as they are, but an id that is already in use is replaced by a number.
    pub(crate) fn insert_at(&mut self, at: usize, mut levels: Vec<Level>, selected: usize) {
        let ids = self.levels().iter().map(|revision| revision.level.id.clone());
        let mut taken: HashSet<String> = ids.chain([String::new()]).collect();
        let mut number = self.levels().len();
        for level in &mut levels {
            self.header().apply_policy(level);
            let mut id = level.id.clone();
            while !taken.insert(id.clone()) {
                number += 1;
                id = number.to_string();
            }
            level.rename(id);
        }
        let revise = |level| Revision::new(level, &self.folder_policy.0);
        self.splice(None, at..at, levels.into_iter().map(revise).collect(), selected);
    }

    pub(crate) fn delete(&mut self) {
        let (chosen, mut levels) = (self.chosen(), self.levels().to_vec());
        let mut indices = 0..;
        levels.retain(|_| indices.next().is_some_and(|index| !self.is_chosen(index)));
        let selected = chosen.first().map_or(0, |&first| first.min(levels.len().saturating_sub(1)));
        self.replace_levels(levels, selected);
    }

    /// Moves the chosen levels into a world, in front of the level that is now at `before`.
    pub(crate) fn move_chosen(&mut self, before: usize, world: Option<String>) {
        let chosen = self.chosen();
        let Some(place) = chosen.iter().position(|&index| index == self.selected()) else { return };
        let moved = chosen.iter().map(|&index| {
            let old = &self.levels()[index];
            if old.level.world == world {
                return Arc::clone(old);
            }
            let mut level = old.level.clone();
            level.world.clone_from(&world);
            self.revised(old, level)
        });
        let others = (0..self.levels().len()).filter(|&index| !self.is_chosen(index));
        let at = others.clone().filter(|&index| index < before).count();
        let mut levels = Vec::from_iter(others.map(|index| Arc::clone(&self.levels()[index])));
        levels.splice(at..at, moved);
        self.replace_levels(levels, at + place);
        self.choose(at + place, at..at + chosen.len());
    }

    /// Moves the chosen levels to the end of a world. A new world follows the current one.
    pub(crate) fn move_to_world(&mut self, world: Option<String>) {
        let is_new = self.levels_of(world.as_deref()).next().is_none();
        let before = match (is_new, self.world()) {
            // Worlds are made from the front of a pack that has none yet.
            (true, None) => self.levels_of(None).next().unwrap_or(0),
            (true, here) => self.end_of(here),
            (false, _) => self.end_of(world.as_deref()),
        };
        self.move_chosen(before, world);
    }

    /// Moves the chosen levels one place. At the edge of a world, they cross into the next.
    pub(crate) fn step_chosen(&mut self, is_up: bool) {
        let chosen = self.chosen();
        let Some(&edge) = (if is_up { chosen.first() } else { chosen.last() }) else { return };
        let Some(next) = edge
            .checked_add_signed(if is_up { -1 } else { 1 })
            .filter(|&next| next < self.levels().len())
        else {
            return;
        };
        let passes = self.world_of(next) == self.world_of(edge);
        self.move_chosen(
            next + usize::from(passes != is_up),
            self.world_of(next).map(str::to_owned),
        );
    }

    /// Exchanges the current world with the one before it, or after it.
    pub(crate) fn step_world(&mut self, is_up: bool) {
        let world = self.world().map(str::to_owned);
        let own = Vec::from_iter(self.levels_of(world.as_deref()));
        let neighbour = if is_up {
            own.first().and_then(|first| first.checked_sub(1))
        } else {
            own.last().map(|last| last + 1)
        };
        let Some(other) = neighbour
            .filter(|&index| index < self.levels().len())
            .map(|index| self.world_of(index))
        else {
            return;
        };
        let before =
            if is_up { self.levels_of(other).next().unwrap_or(0) } else { self.end_of(other) };
        self.choose(self.selected(), own);
        self.move_chosen(before, world);
        self.select(self.selected());
    }

    /// Gives the current world another name.
    pub(crate) fn rename_world(&mut self, new: &str) {
        let Some(old) = self.world().map(str::to_owned).filter(|old| old != new) else { return };
        self.edit_pack(None, |pack| {
            pack.rename_world(&old, new);
            let own = pack.levels.iter_mut().filter(|level| level.world.as_ref() == Some(&old));
            own.for_each(|level| level.world = Some(new.into()));
        });
    }

    /// Whether there are several of these levels, and all but those with an unknown verdict have been rated.
    pub(crate) fn is_rated(&self, indices: impl Iterator<Item = usize>) -> bool {
        let is_rated = |own: &Revision| {
            own.difficulty.get().is_some()
                || own.verdict() == Some(gridwright_check::Verdict::Unknown)
        };
        let mut indices = indices.map(|index| is_rated(&self.levels()[index]));
        indices.by_ref().take(2).filter(|&is_rated| is_rated).count() == 2
            && indices.all(|is_rated| is_rated)
    }

    /// Sorts these levels from easiest to hardest, each within its world. Those without a difficulty come last.
    pub(crate) fn order_by_difficulty(&mut self, indices: Vec<usize>) {
        let mut worlds = BTreeMap::<_, Vec<usize>>::new();
        indices
            .into_iter()
            .for_each(|index| worlds.entry(self.world_of(index)).or_default().push(index));
        let difficulty =
            |index: &usize| self.levels()[*index].rated_difficulty().unwrap_or(f64::MAX);
        let mut order = Vec::from_iter(0..self.levels().len());
        for places in worlds.into_values() {
            let mut sorted = places.clone();
            sorted.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
            places.into_iter().zip(sorted).for_each(|(place, index)| order[place] = index);
        }
        let selected = order.iter().position(|&index| index == self.selected()).unwrap_or(0);
        self.replace_levels(
            order.iter().map(|&index| Arc::clone(&self.levels()[index])).collect(),
            selected,
        );
    }

    /// Why the level at `index` can't have this id.
    pub(crate) fn id_refusal(&self, index: usize, id: &str) -> Option<String> {
        if id.trim().is_empty() {
            return Some("An id can't be empty.".into());
        }
        let (other, revision) = self
            .levels()
            .iter()
            .enumerate()
            .find(|(other, own)| *other != index && own.level.id == id)?;
        Some(format!("No. {}, {}, has this id already.", other + 1, revision.name))
    }
}
