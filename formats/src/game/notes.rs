//! The file beside a description that keeps what a game's own files can't hold, such as solutions, pins,
//! worlds and the skin.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridwright_rules::{Code, Problem};
use toml::{Table, Value};

use super::keys::{flattened, is_of_play, nested, rekeyed};
use crate::disk::read_referenced;
use crate::setup::Setup;
use crate::table::fields::Lines;
use crate::{FileError, Level, Pack, ParseError, conflict, file_name, native};

const VERSION: i64 = 1;
const HEADING: &str = "# What the game's own level files can't hold. Gridwright rewrites this file, and keeps no comments in it.\n";

/// What is kept for one level.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    level: String,
    /// A fingerprint of the board, by which the level is still found after it has been moved.
    board: String,
    keys: BTreeMap<String, Value>,
}

impl Note {
    pub(crate) fn new(level: &Level, keys: BTreeMap<String, Value>) -> Self {
        Self { level: level.id.clone(), board: fingerprint(level), keys }
    }
}

/// The 32-bit FNV-1a hash of the rows, which is the same in every build.
fn fingerprint(level: &Level) -> String {
    let rows = level.any_draft().map(|draft| draft.rows().join("\n")).unwrap_or_default();
    format!(
        "{:08x}",
        rows.bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// The notes of each file, by its path from the description's folder.
    files: BTreeMap<String, Vec<Note>>,
    /// The keys of a pack's [`Setup`], which all the files share.
    setup: Table,
}

impl Notes {
    pub(crate) fn path_beside(description: &Path) -> PathBuf {
        description.with_file_name(file_name::NOTES)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, FileError> {
        if path.metadata().map_or(true, |file| file.len() == 0) {
            return Ok(Self::default());
        }
        let text = read_referenced(path).map_err(|error| FileError::new(path, error))?;
        Self::parse(&text).map_err(|error| FileError::parsing(path, error, &text))
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        conflict::check(text)?;
        let fault = |cause: &str| ParseError::new(None, cause);
        let mut table: Table = text.parse().map_err(|error: toml::de::Error| {
            ParseError::new(Lines::of(text).number(error.span()), error.message().trim())
        })?;
        if table
            .remove("format")
            .and_then(|version| version.as_integer())
            .is_some_and(|version| version > VERSION)
        {
            return Err(fault("these notes are in a newer format than this Gridwright reads"));
        }
        let entries: Vec<Table> = table
            .remove("note")
            .map_or(Ok(Vec::new()), Value::try_into)
            .map_err(|_| fault("each note must be headed [[note]]"))?;
        if let Some(key) = table.keys().find(|key| !Setup::KEYS.contains(&key.as_str())) {
            let known = Setup::KEYS.join(", ");
            return Err(fault(&format!(
                "unknown key `{key}`; the keys here are format, {known} and note"
            )));
        }
        let mut notes = Self { setup: table, ..Self::default() };
        notes.setup_as_pack().map_err(|error| fault(&error.cause))?;
        for mut entry in entries {
            let [file, level, board] = ["file", "level", "board"].map(|key| {
                entry
                    .remove(key)
                    .map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            });
            let (file, level) =
                file.zip(level).ok_or_else(|| fault("each note needs a `file` and a `level`"))?;
            notes.files.entry(file).or_default().push(Note {
                level,
                board: board.unwrap_or_default(),
                keys: flattened(entry),
            });
        }
        Ok(notes)
    }

    /// For each of a file's notes, the index of its level: the one with its board and its id, or else with
    /// its board, or else with its id.
    fn owners(&self, file: &str, levels: &[Level]) -> Vec<(&Note, Option<usize>)> {
        let mut owners: Vec<_> =
            self.files.get(file).into_iter().flatten().map(|note| (note, None)).collect();
        let prints: Vec<String> =
            levels.iter().filter(|_| !owners.is_empty()).map(fingerprint).collect();
        let mut is_taken = vec![false; levels.len()];
        for (by_board, by_id) in [(true, true), (true, false), (false, true)] {
            let key = |board: &str, id: &str| {
                (by_board.then(|| board.to_owned()), by_id.then(|| id.to_owned()))
            };
            let free = (0..prints.len()).rev().filter(|&index| !is_taken[index]);
            let mut free: BTreeMap<_, _> =
                free.map(|index| (key(&prints[index], &levels[index].id), index)).collect();
            for (note, owner) in owners.iter_mut().filter(|(_, owner)| owner.is_none()) {
                *owner = free.remove(&key(&note.board, &note.level));
                owner.iter().for_each(|&index| is_taken[index] = true);
            }
        }
        owners
    }

    fn setup_as_pack(&self) -> Result<Pack, ParseError> {
        let text = format!("format = {}\n{}", native::VERSION, self.setup);
        native::read(&text, &text)
    }

    /// Gives the skin, fields, worlds and par to a pack that is read from a game's file. `path` is the notes'.
    pub(crate) fn apply_setup(&self, path: &Path, pack: &mut Pack) {
        pack.assume_path(Some(path));
        let Some(own) = (!self.setup.is_empty()).then(|| self.setup_as_pack().ok()).flatten()
        else {
            return;
        };
        let keys =
            own.header.table.into_iter().filter(|(key, _)| Setup::KEYS.contains(&key.as_str()));
        pack.header.table.extend(keys);
        pack.header.setup = Arc::new(Setup { skin_line: None, ..Setup::clone(&own.header.setup) });
        let faults = own.problems.into_iter().filter(|problem| problem.code == Code::BadSkin);
        pack.problems.extend(
            faults.map(|own| {
                Problem::new(own.code, format!("{}: {}", file_name::NOTES, own.message))
            }),
        );
        let mut levels = std::mem::take(&mut pack.levels);
        levels
            .iter_mut()
            .filter(|level| level.world.is_some())
            .for_each(|level| pack.apply_policy(level));
        pack.levels = levels;
    }

    /// Keeps a pack's skin, fields, worlds and par, in the notes at `path`.
    pub(crate) fn set_setup(&mut self, path: &Path, pack: &Pack) {
        let moved = Pack { header: pack.header.clone(), ..Pack::default() }.moved_to(path);
        self.setup = toml_edit::DocumentMut::from(moved.header.table)
            .to_string()
            .parse()
            .unwrap_or_default();
        self.setup.retain(|key, _| Setup::KEYS.contains(&key));
    }

    pub(crate) fn apply(&self, file: &str, pack: &mut Pack) {
        for (note, owner) in self.owners(file, &pack.levels) {
            let Some(level) = owner.map(|index| &mut pack.levels[index]) else {
                let message = format!(
                    "{} has a note for level {}, which this file no longer has",
                    file_name::NOTES,
                    note.level
                );
                pack.problems.push(Problem::new(Code::OrphanNote, message));
                continue;
            };
            // The game would never see a rule that was set here.
            if let Some(key) = note.keys.keys().find(|key| is_of_play(level, key)) {
                let message = format!(
                    "{} sets `{key}` for level {}, but only the game's file can",
                    file_name::NOTES,
                    note.level
                );
                pack.problems.push(Problem::new(Code::UnknownRule, message));
                continue;
            }
            *level = rekeyed(level, |keys| keys.extend(note.keys.clone()));
            level.require_par();
        }
    }

    /// The notes of a file that belong to none of its readable levels, and so can't have been edited.
    pub(crate) fn unapplied(&self, file: &str, levels: &[Level]) -> Vec<Note> {
        let is_applied =
            |owner: &Option<usize>| owner.is_some_and(|index| levels[index].any_draft().is_some());
        self.owners(file, levels)
            .into_iter()
            .filter(|(_, owner)| !is_applied(owner))
            .map(|(note, _)| note.clone())
            .collect()
    }

    pub(crate) fn set(&mut self, file: String, notes: Vec<Note>) {
        if notes.is_empty() {
            self.files.remove(&file)
        } else {
            self.files.insert(file, notes)
        };
    }

    /// The file's text. There is no file if there are no notes.
    pub(crate) fn text(&self) -> Option<String> {
        let mut text = format!("{HEADING}format = {VERSION}\n{}", self.setup);
        for (file, note) in
            self.files.iter().flat_map(|(file, notes)| notes.iter().map(move |note| (file, note)))
        {
            let place = [("file", file), ("level", &note.level), ("board", &note.board)]
                .map(|(key, own)| (key.to_owned(), Value::from(own.as_str())));
            text += "\n[[note]]\n";
            for (key, value) in place.into_iter().chain(nested(&note.keys)) {
                // A line of a note must not look like the marker of a merge conflict.
                let words = value.as_str().map(|words| {
                    toml_edit::Key::new(format!("{words} ")).display_repr().into_owned()
                });
                let one_line = words
                    .filter(|_| value.to_string().contains('\n'))
                    .and_then(|words| Some(format!("{}\"", words.strip_suffix(" \"")?)));
                text += &format!(
                    "{} = {}\n",
                    toml_edit::Key::new(key).display_repr(),
                    one_line.unwrap_or_else(|| value.to_string())
                );
            }
        }
        (*self != Self::default()).then_some(text)
    }
}
