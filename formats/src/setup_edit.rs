//! Reads and changes a pack's skin, fields, worlds, par and calibration.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_rules::{AnyGenre, Problem, Skin};
use toml::Table;

use crate::disk::rooted;
use crate::native::{field, skin};
use crate::setup::Setup;
use crate::table::{meta, patch};
use crate::{Fewest, Field, FileError, Level, Pack, Policy, disk};

/// The limit on the size of an image's file.
const IMAGE_MEBIBYTES: u64 = 32;

impl Pack {
    /// The game's own art.
    pub fn skin(&self) -> Option<&Skin> {
        self.header.setup.skin.as_ref()
    }

    /// The line of the pack's file where the skin starts.
    pub fn line_of_skin(&self) -> Option<usize> {
        self.header.setup.skin_line
    }

    /// Replaces or removes the skin. Its files are named as [`Self::name_of_file`] does it.
    pub fn set_skin(&mut self, new: Option<Skin>) {
        let old = std::mem::replace(&mut self.claim("skin").skin, new.clone());
        skin::write(&mut self.header.table, old.as_ref(), new.as_ref());
    }

    /// The fields of its levels.
    pub fn fields(&self) -> &[Field] {
        &self.header.setup.fields
    }

    /// Replaces the definitions of the fields. The levels' values stay as they are.
    pub fn set_fields(&mut self, new: Vec<Field>) {
        let old = std::mem::replace(&mut self.claim("field").fields, new.clone());
        field::write(&mut self.header.table, &old, &new);
    }

    /// The problems of a level's fields, given its [`Level::meta`].
    pub fn field_problems(&self, level: &Level, meta: &Table) -> Vec<Problem> {
        let problem = |field: &Field| {
            let lines = &level.origin.field_lines;
            let line = lines.iter().find(|(name, _)| *name == field.name).map(|&(_, line)| line);
            Some(field.problem(meta, self.fields())?.on_line(line))
        };
        self.fields().iter().filter_map(problem).collect()
    }

    /// What its levels' par is to be the proved fewest of.
    pub fn par(&self) -> Option<Fewest> {
        self.header.setup.par
    }

    /// Sets that.
    pub fn set_par(&mut self, new: Option<Fewest>) {
        let old = std::mem::replace(&mut self.claim("par").par, new);
        patch::update(&mut self.header.table, "par", old.map(Fewest::name), new.map(Fewest::name));
    }

    /// Sets `[check.people.GENRE]`, for the pack and for its levels.
    pub fn set_calibration(&mut self, genre: AnyGenre, model: &BTreeMap<String, f64>) {
        patch::headed_table(&mut self.header.table, "check", |check| {
            patch::headed_table(check, "people", |people| {
                let numbers =
                    toml_edit::InlineTable::from_iter(model.iter().map(|(key, &own)| (key, own)));
                patch::set(people, genre.name(), Some(numbers.into()));
            })
        });
        Arc::make_mut(&mut self.header.policy).people.insert(genre, model.clone());
        let mut levels = std::mem::take(&mut self.levels);
        levels.iter_mut().for_each(|level| self.apply_policy(level));
        self.levels = levels;
    }

    /// Gives a world's policy to the world's new name, unless that has one. The levels stay as they are.
    pub fn rename_world(&mut self, old: &str, new: &str) {
        let worlds = &mut Arc::make_mut(&mut self.header.setup).worlds;
        if !worlds.contains_key(new)
            && let Some(policy) = worlds.remove(old)
            && let Some(tables) =
                self.header.table.get_mut("world").and_then(|own| own.as_table_like_mut())
            && let Some(table) = tables.remove(old)
        {
            worlds.insert(new.into(), policy);
            tables.insert(new, table);
        }
    }

    /// Gives a level the policy that it has in its world of this pack, whatever it had elsewhere.
    pub fn apply_policy(&self, level: &mut Level) {
        let world = level.world.as_ref().and_then(|name| self.header.setup.worlds.get(name));
        let nearer = world.into_iter().chain(level.origin.own_policy.as_deref());
        let policy = nearer.fold(Policy::clone(&self.header.policy), |all, own| all.under(own));
        if policy != *level.policy() {
            Arc::make_mut(&mut level.origin).policy = Some(Arc::new(policy));
            level.require_par();
        }
    }

    /// Adds a problem that was found outside the file, such as in its skin's images.
    pub fn add_problem(&mut self, problem: Problem) {
        self.problems.push(problem);
    }

    /// The file that a name in the skin stands for.
    pub fn file_named(&self, name: &str) -> PathBuf {
        self.header.folder.as_deref().unwrap_or(Path::new("")).join(name.replace('\\', "/"))
    }

    /// The bytes of an image that the skin or a map names.
    ///
    /// # Errors
    /// If it is not a regular file, can't be read, or is larger than 32 MiB.
    pub fn read_image(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let path = self.file_named(name);
        disk::read_regular(&path, IMAGE_MEBIBYTES).map_err(|error| FileError::new(&path, error))
    }

    /// The name for a file in the skin: from the pack's folder, or absolute while the pack has none.
    pub fn name_of_file(&self, file: &Path) -> String {
        let file = rooted(file);
        let relative =
            self.header.folder.as_ref().and_then(|folder| pathdiff::diff_paths(&file, folder));
        relative.unwrap_or(file).display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// The pack as a file at `path` has it: its skin names the same images from there.
    #[must_use]
    pub fn moved_to(mut self, path: &Path) -> Self {
        let folder = rooted(path).parent().map(Path::to_owned);
        let old = std::mem::replace(&mut self.header.folder, folder);
        let Some(mut skin) = self.skin().filter(|_| old != self.header.folder).cloned() else {
            return self;
        };
        for name in skin.files_mut() {
            let file = match (&old, Path::new(name).is_absolute()) {
                (Some(old), false) => old.join(name.replace('\\', "/")),
                (None, true) => PathBuf::from(&name),
                // A name that was typed as an absolute one stays so.
                _ => continue,
            };
            *name = self.name_of_file(&file);
        }
        self.set_skin(Some(skin));
        self
    }

    /// Takes the names in the skin to be from the folder of the file at `path`, or from no folder.
    pub fn assume_path(&mut self, path: Option<&Path>) {
        self.header.folder = path.and_then(|path| Some(rooted(path).parent()?.to_owned()));
    }

    /// The setup, to change. If the game used this key for data of its own, that moves into `meta`.
    fn claim(&mut self, key: &str) -> &mut Setup {
        if self.header.foreign_keys.extract_if(.., |own| own == key).count() > 0 {
            meta::take_in(&mut self.header.table, key);
        }
        Arc::make_mut(&mut self.header.setup)
    }
}
