//! Level files that are changed in place.

mod external;
mod original;
mod series;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gridwright_rules::counted;

use self::original::Original;
use super::description::Described;
use super::fields::Keys;
use super::notes::{Note, Notes};
use super::write::{Match, matches};
use crate::disk::read_bytes;
use crate::limits::MAX_MEBIBYTES;
use crate::{FileError, Format, Level, Pack, ReadOptions, save_bytes};

/// Level files as they were read, so that they can be written back with only what has changed. They are
/// one file with any number of levels, or several files with one level each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFiles {
    files: Vec<Original>,
    described: Option<Described>,
    /// Whether each level has a file of its own, so that adding a level adds a file.
    is_series: bool,
    pack: Pack,
    /// The files that saving has made, which a later save may remove again.
    created: Vec<PathBuf>,
    /// What saving has last put in each file.
    saved: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

/// A file with its new bytes, or with `None` if it is to be removed.
type Change = (PathBuf, Option<Vec<u8>>);

/// What files must hold in order to hold a pack. Nothing has been written yet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rewritten {
    /// Each file with its bytes, or with `None` if it is to be removed. The first is the level file.
    pub files: Vec<Change>,
    /// What the files can't hold, such as titles or solutions. None of it changes how a level plays.
    pub left_out: Vec<String>,
    /// What the designer has to do afterwards.
    pub advice: Vec<String>,
}

/// A level file that has been patched, with each of its levels as it reads back.
struct Outcome {
    path: PathBuf,
    levels: Vec<(Level, Keys)>,
}

impl LevelFiles {
    /// Reads one level file.
    ///
    /// # Errors
    /// As [`load`](crate::load).
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, FileError> {
        let (described, source) = options.source_for(path)?;
        let bytes = read_bytes(path, MAX_MEBIBYTES).map_err(|error| FileError::new(path, error))?;
        let file = Original::read(path, bytes, source)?;
        let mut pack = file.pack.clone();
        described.iter().for_each(|described| described.apply_notes(path, &mut pack));
        Ok(Self {
            files: vec![file],
            described,
            is_series: false,
            pack,
            created: Vec::new(),
            saved: BTreeMap::new(),
        })
    }

    /// Reads the files of one source of a description. If each has one level, they are opened together,
    /// and each level's id is its file's name. Otherwise each is opened by itself.
    ///
    /// # Errors
    /// As [`load`](crate::load).
    pub fn open_all(paths: &[PathBuf], options: &ReadOptions) -> Result<Vec<Self>, FileError> {
        let all: Vec<Self> =
            paths.iter().map(|path| Self::open(path, options)).collect::<Result<_, _>>()?;
        let holds_one = |own: &Self| {
            own.pack.levels.len() == 1 && own.described.is_some() && own.format() != Format::Toml
        };
        let has_pattern = |own: &Self| {
            own.files[0].source.files.iter().any(|pattern| pattern.contains(['*', '?']))
        };
        if all.is_empty() || !all.iter().all(holds_one) || all.len() == 1 && !has_pattern(&all[0]) {
            return Ok(all);
        }
        let mut series = Self { is_series: true, ..all[0].clone() };
        (series.files, series.pack.levels, series.pack.problems) = Default::default();
        for (mut own, id) in all.into_iter().zip(series::ids(paths)) {
            own.pack.levels[0].id = id;
            series.files.append(&mut own.files);
            series.pack.levels.append(&mut own.pack.levels);
            series.pack.problems.append(&mut own.pack.problems);
        }
        Ok(vec![series])
    }

    /// The levels as they were read.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The format of the files.
    pub fn format(&self) -> Format {
        self.files[0].format
    }

    /// The level files, without any that saving has added.
    pub fn paths(&self) -> Vec<&Path> {
        self.files.iter().map(|file| &*file.path).collect()
    }

    /// Whether each level has a file of its own.
    pub fn is_series(&self) -> bool {
        self.is_series
    }

    /// The file of the description that lists these files.
    pub fn description(&self) -> Option<&Path> {
        Some(self.described.as_ref()?.description.path())
    }

    /// Every file that the levels were read from or have been saved to, with the description and its notes.
    pub fn sources(&self) -> Vec<PathBuf> {
        let described = self
            .described
            .iter()
            .flat_map(|own| [own.description.path().to_owned(), own.description.notes_path()]);
        let own = self
            .files
            .iter()
            .flat_map(|file| external::paths(file).into_iter().chain([file.path.clone()]));
        own.chain(self.created.iter().cloned()).chain(described).collect()
    }

    /// The text of the first file as it was read, with plain line feeds.
    pub fn text(&self) -> &str {
        &self.files[0].encoded.text
    }

    /// See [`Loaded::rewrite_refusal`](crate::Loaded::rewrite_refusal).
    pub fn rewrite_refusal(&self) -> Option<&str> {
        self.files[0].refusal.as_deref()
    }

    /// Whether the level files still have the bytes that were read.
    pub fn is_current(&self) -> bool {
        self.files.iter().all(|file| file.encoded.is_in(&file.path))
    }

    /// Works out how the files must change in order to hold `pack`, and reads the result back to make sure.
    /// With a description, solutions, pins and notes that the files can't hold go to the file beside it.
    ///
    /// # Errors
    /// If the files can't hold something that changes how a level plays.
    pub fn rewrite(&self, pack: &Pack) -> Result<Rewritten, FileError> {
        let mut rewritten = Rewritten::default();
        let outcomes = match &self.files[..] {
            [file] if file.format == Format::Toml => {
                rewritten.files.push((file.path.clone(), Some(file.pack_bytes(pack)?)));
                return Ok(rewritten);
            }
            [file] if !self.is_series => vec![external::patch(file, &pack.levels, &mut rewritten)?],
            _ => series::patch(self, &pack.levels, &mut rewritten)?,
        };
        match &self.described {
            Some(described) => rewritten.files.extend(self.notes(described, pack, &outcomes)?),
            None => rewritten.left_out = left_out(&outcomes),
        }
        rewritten.left_out.extend(self.header_left_out(pack));
        let gone = self.paths().into_iter().map(Path::to_owned).chain(self.created.iter().cloned());
        let gone: Vec<PathBuf> =
            gone.filter(|path| rewritten.files.iter().all(|(own, _)| own != path)).collect();
        rewritten.files.extend(gone.into_iter().map(|path| (path, None)));
        Ok(rewritten)
    }

    /// The bytes of a file that is like the first of these, and holds `pack`. It is to be saved at `path`.
    ///
    /// # Errors
    /// As [`Self::rewrite`].
    pub fn imitate(&self, pack: &Pack, path: &Path) -> Result<Rewritten, FileError> {
        let (file, mut rewritten) = (&self.files[0], Rewritten::default());
        if file.format == Format::Toml {
            let own =
                Pack { levels: transplanted(&file.pack.levels, &pack.levels), ..file.pack.clone() };
            rewritten.files.push((path.to_owned(), Some(file.pack_bytes(&own)?)));
            return Ok(rewritten);
        }
        let outcome = external::patch(file, &pack.levels, &mut rewritten)?;
        if rewritten.files.len() > 1 {
            return Err(FileError::new(
                &file.path,
                "its levels are in files of their own, so it can only be changed in place",
            ));
        }
        rewritten.left_out = left_out(&[outcome]);
        rewritten.files[0].0 = path.to_owned();
        Ok(rewritten)
    }

    /// Writes the files that differ from what is on the disk, and returns their paths. Each is replaced
    /// whole or not at all, and no file is removed until all the others have been written. In a series, a
    /// file whose level has not been edited is left as another program may have changed it.
    ///
    /// # Errors
    /// If a file can't be written.
    pub fn save(&mut self, rewritten: &Rewritten) -> Result<Vec<PathBuf>, FileError> {
        let mut changes: Vec<_> = rewritten
            .files
            .iter()
            .filter(|(path, bytes)| std::fs::read(path).ok() != *bytes)
            .collect();
        changes.retain(|change| !self.is_series || self.is_edited(change));
        if let Some((path, _)) = changes
            .iter()
            .find(|(path, _)| path.metadata().is_ok_and(|file| file.permissions().readonly()))
        {
            return Err(FileError::new(path, "can't be saved: the file is read-only"));
        }
        changes.sort_by_key(|(_, bytes)| bytes.is_none());
        for (path, bytes) in &changes {
            let failed = |error| FileError::new(path, format!("can't be saved: {error}"));
            let is_notes =
                self.described.as_ref().is_some_and(|own| own.description.notes_path() == *path);
            if !path.exists() && !is_notes && !self.sources().contains(path) {
                path.parent()
                    .filter(|_| self.is_series)
                    .map_or(Ok(()), std::fs::create_dir_all)
                    .map_err(failed)?;
                self.created.push(path.clone());
            }
            match bytes {
                Some(bytes) => save_bytes(path, bytes)?,
                None => std::fs::remove_file(path).map_err(failed)?,
            }
            self.saved.extend((self.is_series && !is_notes).then(|| (path.clone(), bytes.clone())));
        }
        Ok(changes.into_iter().map(|(path, _)| path.clone()).collect())
    }

    /// Whether a file is to hold something else than when it was last read or saved.
    fn is_edited(&self, (path, bytes): &Change) -> bool {
        let as_read =
            || Some(self.files.iter().find(|file| file.path == *path)?.encoded.bytes.to_vec());
        !path.exists()
            || self.saved.get(path).cloned().unwrap_or_else(as_read) != *bytes
            || bytes.is_none()
    }

    /// The notes' file, if it has to change. It is read afresh, since it is shared with other files' levels.
    fn notes(
        &self,
        described: &Described,
        pack: &Pack,
        outcomes: &[Outcome],
    ) -> Result<Option<Change>, FileError> {
        let (path, name_of) = (described.description.notes_path(), |file: &Path| {
            described.description.name_of(file).unwrap_or_default()
        });
        let before = Notes::load(&path)?;
        let mut own: BTreeMap<String, Vec<Note>> =
            self.created.iter().map(|file| (name_of(file), Vec::new())).collect();
        own.extend(self.files.iter().map(|file| {
            (
                name_of(&file.path),
                described.notes().unapplied(&name_of(&file.path), &file.pack.levels),
            )
        }));
        for Outcome { path, levels } in outcomes {
            let noted = levels.iter().filter(|(_, keys)| !keys.is_empty());
            own.entry(name_of(path))
                .or_default()
                .extend(noted.map(|(level, keys)| Note::new(level, keys.clone())));
        }
        let mut after = before.clone();
        own.into_iter().for_each(|(file, notes)| after.set(file, notes));
        after.set_setup(&path, pack);
        Ok((after != before).then(|| (path, after.text().map(String::into_bytes))))
    }

    fn header_left_out(&self, pack: &Pack) -> Vec<String> {
        let (own, has_notes) = (&self.pack, self.described.is_some());
        let differences = [
            ("title", pack.title != own.title),
            ("author", pack.author != own.author),
            ("notes", pack.notes != own.notes),
            ("meta", pack.meta() != own.meta()),
            ("skin", !has_notes && pack.skin() != own.skin()),
            ("field", !has_notes && pack.fields() != own.fields()),
            ("par", !has_notes && pack.par() != own.par()),
        ];
        differences
            .iter()
            .filter(|(_, differs)| *differs)
            .map(|(key, _)| format!("the pack's `{key}`"))
            .collect()
    }
}

fn left_out(outcomes: &[Outcome]) -> Vec<String> {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    let keys =
        outcomes.iter().flat_map(|outcome| &outcome.levels).flat_map(|(_, keys)| keys.keys());
    keys.for_each(|key| *counts.entry(key).or_default() += 1);
    counts
        .into_iter()
        .map(|(key, count)| format!("the `{key}` of {}", counted(count, "level")))
        .collect()
}

/// The `new` levels, each with the comments and the layout of the pack's level that it matches.
fn transplanted(old: &[Level], new: &[Level]) -> Vec<Level> {
    let level = |(new, found): (&Level, Match)| match found {
        Match::Same(index) if new.any_draft().is_some() => {
            let mut level = Level { origin: old[index].origin.clone(), ..new.clone() };
            let (before, after) =
                (level.meta().unwrap_or_default(), new.meta().unwrap_or_default());
            after
                .iter()
                .filter(|&(key, value)| before.get(key) != Some(value))
                .for_each(|(key, value)| level.set_meta(key, Some(value)));
            level
        }
        _ => new.clone(),
    };
    new.iter().zip(matches(old, new)).map(level).collect()
}
