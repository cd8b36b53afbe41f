//! Gathers files of plays, and gives each level what belongs to it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use gridwright_formats::{Attempt, Ending, FileError, Format, Level, Pack, PlaysFile, Tally};
use gridwright_rules::{counted, listed, with_draft};
use gridwright_solver::{Control, Share};

use super::replay::{Replayed, replay};
use crate::digest;

/// A hash of a level's board and rules, by which a recording tells whether the level has changed. Its labels,
/// decoration and solution make no difference.
pub fn board_key(level: &Level) -> Option<String> {
    let mut pack = Pack::default();
    pack.levels.push(Level::of("1", level.any_draft()?.to_owned()));
    // The values are hashed and not the text, so that a change of layout in a later version changes nothing.
    let written: toml::Table = pack.write(Format::Toml).text.parse().ok()?;
    let mut values = serde_json::to_value(written).ok()?;
    values.as_object_mut()?.remove("format");
    values.sort_all_objects();
    Some(digest(&[values.to_string().as_bytes()])[..16].into())
}

/// An attempt, with the name of its file and that of its player.
type Sent = (String, String, Attempt);

/// All that people have sent. An attempt that was sent twice counts once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plays {
    /// By their levels' ids.
    attempts: BTreeMap<String, Vec<Sent>>,
    /// Where each attempt is in its level's list, by its level, its player and its own id.
    places: HashMap<[String; 3], usize>,
    /// The stars, by level, board and player.
    ratings: BTreeMap<[String; 3], u8>,
    /// With their files' names.
    tables: Vec<(String, Vec<Tally>)>,
    /// Sentences on tables that may hold the same attempts.
    overlaps: Vec<String>,
}

/// What people did in one level.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelPlays {
    /// The attempts at the level as it is now.
    pub attempts: Vec<Replayed>,
    /// The attempts that were made before its board or its rules changed. They count for nothing else.
    pub on_other_boards: usize,
    /// Why each of the remaining attempts was rejected.
    pub rejected: Vec<String>,
    /// Each player's rating.
    pub stars: Vec<u8>,
    /// What tables say of it.
    pub tallied: Share,
}

impl LevelPlays {
    /// The wins among all attempts, from recordings and from tables.
    pub fn wins(&self) -> Share {
        let won = self.attempts.iter().filter(|own| own.attempt.ending == Ending::Won).count();
        Share {
            count: self.tallied.count + won as u64,
            total: self.tallied.total + self.attempts.len() as u64,
        }
    }
}

/// A level's name without the word "level" before a number, and what spreadsheets add to a number or take from it.
fn plain(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let number = name.strip_prefix("level").unwrap_or(&name).trim_start();
    let number = number.strip_suffix(".0").unwrap_or(number).parse::<u64>();
    number.map_or_else(|_| name.clone(), |number| number.to_string())
}

impl Plays {
    /// Adds a file. `name` is what messages call it.
    pub fn add(&mut self, name: &str, file: PlaysFile) {
        match file {
            PlaysFile::Table(rows) => self.add_table(name, rows),
            PlaysFile::Recordings(recordings) => {
                for recording in recordings {
                    for rating in
                        recording.ratings.into_iter().filter(|own| (1..=5).contains(&own.stars))
                    {
                        self.ratings.insert(
                            [rating.level, rating.board, recording.player.clone()],
                            rating.stars,
                        );
                    }
                    recording.attempts.into_iter().for_each(|own| {
                        self.add_attempt((name.into(), recording.player.clone(), own))
                    });
                }
            }
            _ => {}
        }
    }

    /// Adds a file, or every file in a folder. Returns those that can't be read.
    pub fn load(&mut self, path: &Path) -> Vec<FileError> {
        let mut paths = match path.is_dir().then(|| std::fs::read_dir(path)) {
            None => vec![path.to_owned()],
            Some(Ok(entries)) => Vec::from_iter(entries.flatten().map(|own| own.path())),
            Some(Err(error)) => return vec![FileError::new(path, error)],
        };
        paths.sort();
        let add = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            PlaysFile::load(path).map(|file| self.add(&name, file)).err()
        };
        paths.iter().filter_map(add).collect()
    }

    fn add_table(&mut self, name: &str, rows: Vec<Tally>) {
        let figures = |rows: &[Tally]| {
            Vec::from_iter(rows.iter().map(|row| (plain(&row.level), row.attempts, row.wins)))
        };
        let (own, levels) =
            (figures(&rows), HashSet::<_>::from_iter(rows.iter().map(|row| plain(&row.level))));
        if let Some((other, _)) = self.tables.iter().find(|(_, other)| figures(other) == own) {
            return self
                .overlaps
                .push(format!("{name} has the same figures as {other}, so they count once"));
        }
        let shared = self
            .tables
            .iter()
            .find(|(_, other)| other.iter().any(|row| levels.contains(&plain(&row.level))));
        self.overlaps.extend(shared.map(|(other, _)| {
            format!("{other} and {name} have rows for the same levels, which are added up")
        }));
        self.tables.push((name.into(), rows));
    }

    /// How many players, attempts and tables there are, in words.
    pub fn extent(&self) -> String {
        let players =
            HashSet::<_>::from_iter(self.places.keys().map(|[_, player, _]| player)).len();
        let recorded = (players > 0).then(|| {
            format!("{} by {}", counted(self.places.len(), "attempt"), counted(players, "player"))
        });
        listed(&Vec::from_iter(
            recorded
                .into_iter()
                .chain(self.has_tables().then(|| counted(self.tables.len(), "table"))),
        ))
    }

    /// Whether a table has been added.
    pub fn has_tables(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Of two copies of an attempt, the one that went on for longer is kept.
    fn add_attempt(&mut self, sent: Sent) {
        let (_, player, attempt) = &sent;
        let all = self.attempts.entry(attempt.level.clone()).or_default();
        let place = *self
            .places
            .entry([&attempt.level, player, &attempt.id].map(String::clone))
            .or_insert(all.len());
        match all.get_mut(place) {
            Some(old) if attempt.seconds > old.2.seconds => *old = sent,
            Some(_) => {}
            None => all.push(sent),
        }
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.attempts.is_empty() && self.tables.is_empty()
    }

    /// What the tables say of each of a pack's levels, and a sentence for each file whose rows or attempts belong
    /// to none. A row names its level by its id, or else by its title.
    pub fn tallies(&self, levels: &[&Level]) -> (Vec<Share>, Vec<String>) {
        let ids = HashMap::<_, _>::from_iter(
            levels.iter().enumerate().map(|(index, own)| (&own.id, index)),
        );
        let mut alike = HashMap::<String, Option<usize>>::new();
        for (index, level) in levels.iter().enumerate() {
            for name in [Some(&level.id), level.title.as_ref()].into_iter().flatten() {
                alike.entry(plain(name)).or_insert(Some(index)).take_if(|own| *own != index);
            }
        }
        let (mut shares, mut strays) =
            (vec![Share::default(); levels.len()], BTreeMap::<_, Vec<_>>::new());
        for (file, row) in
            self.tables.iter().flat_map(|(file, rows)| rows.iter().map(move |row| (file, row)))
        {
            match ids.get(&row.level).copied().or_else(|| *alike.get(&plain(&row.level))?) {
                Some(index) => {
                    shares[index] = Share {
                        count: shares[index].count + row.wins,
                        total: shares[index].total + row.attempts,
                    }
                }
                None => strays
                    .entry((file, "row"))
                    .or_default()
                    .push(format!("{:?} on line {}", row.level, row.line)),
            }
        }
        for (file, _, attempt) in
            self.attempts.iter().filter(|(id, _)| !ids.contains_key(id)).flat_map(|(_, all)| all)
        {
            strays.entry((file, "attempt")).or_default().push(format!("{:?}", attempt.level));
        }
        let remark = |((file, what), mut names): ((&String, &str), Vec<String>)| {
            let count = counted(names.len(), what);
            names.dedup();
            if names.len() > 4 {
                names.splice(3.., ["others".into()]);
            }
            format!(
                "{file}: left out {count}, since no level, or more than one, has the id or title {}",
                listed(&names)
            )
        };
        (shares, strays.into_iter().map(remark).chain(self.overlaps.clone()).collect())
    }

    /// Replays the attempts at a level. `tallied` is its share from [`Self::tallies`].
    pub fn of_level(&self, level: &Level, tallied: Share, control: &Control) -> LevelPlays {
        let mut plays = LevelPlays { tallied, ..LevelPlays::default() };
        let Some((all, draft)) = self.attempts.get(&level.id).zip(level.any_draft()) else {
            return plays;
        };
        let key = board_key(level).unwrap_or_default();
        for (file, player, attempt) in all {
            if attempt.board != key {
                plays.on_other_boards += 1;
                continue;
            }
            match with_draft!(draft, |own: G| replay::<G>(own, player, attempt, control)) {
                Ok(replayed) => plays.attempts.push(replayed),
                Err(cause) => plays
                    .rejected
                    .push(format!("{file}: an attempt at level {} is rejected: {cause}", level.id)),
            }
        }
        let first = [level.id.clone(), key, String::new()];
        let ratings =
            self.ratings.range(first.clone()..).take_while(|(own, _)| own[..2] == first[..2]);
        plays.stars = ratings.map(|(_, &stars)| stars).collect();
        plays
    }
}
