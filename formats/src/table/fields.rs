//! Typed reading of a table's keys, with a problem for each that is wrong.

use std::num::NonZeroU32;
use std::ops::Range;

use gridwright_rules::{Code, Problem};
use toml_edit::{Item, TableLike};

use super::key::Key;
use crate::spelling::probably_meant;

/// Where a text's lines start, to turn offsets into line numbers.
#[derive(Default)]
pub(crate) struct Lines {
    starts: Vec<usize>,
    /// For each part of the text, its offset in the text and its first line in the file.
    parts: Vec<(usize, usize)>,
}

impl Lines {
    pub(crate) fn of(text: &str) -> Self {
        Self::of_parts(text, &[])
    }

    pub(crate) fn of_parts(text: &str, parts: &[(usize, usize)]) -> Self {
        // An error at the very end belongs to the last line.
        let lines = text.strip_suffix('\n').unwrap_or(text);
        let starts = lines.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        Self { starts, parts: parts.to_vec() }
    }

    fn before(&self, offset: usize) -> &[usize] {
        &self.starts[..self.starts.partition_point(|&start| start <= offset)]
    }

    pub(crate) fn number(&self, span: Option<Range<usize>>) -> Option<usize> {
        let offset = span?.start;
        let earlier = &self.parts[..self.parts.partition_point(|&(start, _)| start <= offset)];
        let &(start, line) = earlier.last().unwrap_or(&(0, 1));
        Some(line + self.before(offset).len() - self.before(start).len())
    }

    /// The byte offset of a span's start within its line.
    pub(crate) fn column(&self, span: Option<Range<usize>>) -> Option<usize> {
        span.map(|span| span.start - self.before(span.start).last().unwrap_or(&0))
    }
}

pub(crate) struct Fields<'a> {
    table: &'a dyn TableLike,
    pub(crate) lines: &'a Lines,
    pub(crate) problems: Vec<Problem>,
    /// Whether the table is in a pack of format 1.
    pub(crate) is_first_format: bool,
    /// The keys that only format 1 leaves to the game, each with what a later format would say of it.
    pub(crate) foreign: Vec<(String, String)>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(table: &'a dyn TableLike, lines: &'a Lines) -> Self {
        Self { table, lines, problems: Vec::new(), is_first_format: false, foreign: Vec::new() }
    }

    pub(crate) fn table_like(&self) -> &'a dyn TableLike {
        self.table
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub(crate) fn line(&self, key: &str) -> Option<usize> {
        self.lines.number(self.table.key(key)?.span())
    }

    /// The key's value, if the key is present and `read` accepts it. If `read` refuses it, the
    /// problem says that the key "must be `expected`".
    pub(crate) fn value<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Option<T> {
        let value = read(self.table.get(key)?);
        if value.is_none() {
            self.report(Code::BadValue, key, format!("`{key}` must be {expected}"));
        }
        value
    }

    pub(crate) fn text(&mut self, key: &str) -> Option<String> {
        self.value(key, "text in quotes", |item| item.as_str().map(str::to_owned))
    }

    pub(crate) fn texts(&mut self, key: &str) -> Option<Vec<String>> {
        self.value(key, "a list of texts in quotes", |item| {
            item.as_array()?.iter().map(|own| own.as_str().map(str::to_owned)).collect()
        })
    }

    pub(crate) fn flag(&mut self, key: &str) -> Option<bool> {
        self.value(key, "true or false", Item::as_bool)
    }

    pub(crate) fn count(&mut self, key: &str) -> Option<NonZeroU32> {
        let read = |item: &Item| NonZeroU32::new(item.as_integer()?.try_into().ok()?);
        self.value(key, &format!("a whole number from 1 to {}", u32::MAX), read)
    }

    /// The one of `choices` that the key names, in any letter case.
    pub(crate) fn choice<T: Copy>(
        &mut self,
        key: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let item = self.table.get(key)?;
        let given = item.as_str().map(str::trim);
        let is_given =
            |choice: &T| given.is_some_and(|given| given.eq_ignore_ascii_case(name(*choice)));
        let found = choices.iter().copied().find(is_given);
        if found.is_none() {
            let names: Vec<String> =
                choices.iter().map(|&choice| format!("{:?}", name(choice))).collect();
            let instead = given.map(|given| format!(", not {given:?}")).unwrap_or_default();
            self.report(
                Code::BadValue,
                key,
                format!("`{key}` must be one of {}{instead}", names.join(", ")),
            );
        }
        found
    }

    /// Reads the table under `key`, in which every key but its members is an error.
    pub(crate) fn table(&mut self, key: &Key, read: impl FnOnce(&mut Fields<'_>)) {
        self.open_table(key.name, |inner| {
            read(inner);
            let known: Vec<&str> = key.members().iter().map(|member| member.name).collect();
            inner.report_unknown(&known, |_| Code::UnknownRule);
        });
    }

    /// Reads the table under `key`, and leaves its unknown keys to `read`.
    pub(crate) fn open_table(&mut self, key: &str, read: impl FnOnce(&mut Fields<'_>)) {
        if let Some(table) = self.value(key, "a table", Item::as_table_like) {
            let mut inner = Fields::new(table, self.lines);
            read(&mut inner);
            self.problems.append(&mut inner.problems);
        }
    }

    /// Reads a [later](Key::later) key, if it is present. In format 1, a value that can't be read is
    /// taken for the game's own data.
    pub(crate) fn later<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let earlier = self.problems.len();
        let value = self.has(key).then(|| read(self))?;
        if !self.is_first_format || self.problems.len() == earlier {
            return Some(value);
        }
        let first = self.problems.drain(earlier..).next()?;
        self.foreign.push((key.to_owned(), first.message));
        None
    }

    /// [`Self::value`] for a later key.
    pub(crate) fn later_value<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Option<T> {
        self.later(key, |fields| fields.value(key, expected, read))?
    }

    /// Lets a later key change `target`, unless it turns out to be the game's own data.
    pub(crate) fn later_change<T: Clone>(
        &mut self,
        key: &str,
        target: &mut T,
        change: impl FnOnce(&mut Self, &mut T),
    ) {
        let changed = self.later(key, |fields| {
            let mut copy = target.clone();
            change(fields, &mut copy);
            copy
        });
        if let Some(changed) = changed {
            *target = changed;
        }
    }

    /// The same table, for a reading whose problems don't count.
    pub(crate) fn scratch(&self) -> Self {
        Self { is_first_format: self.is_first_format, ..Self::new(self.table, self.lines) }
    }

    pub(crate) fn unknown(&self, known: &[&str]) -> impl Iterator<Item = (&'a str, &'a Item)> {
        self.table.iter().filter(|(key, _)| !known.contains(key))
    }

    /// Reports keys that are not `known`, up to a limit. `code` chooses the problem's code from the
    /// missing key that was probably meant.
    pub(crate) fn report_unknown(&mut self, known: &[&str], code: impl Fn(Option<&str>) -> Code) {
        const MAX_REPORTED: usize = 100;
        for (key, _) in self.unknown(known).take(MAX_REPORTED).collect::<Vec<_>>() {
            let meant = probably_meant(key, known);
            self.report(
                code(meant.filter(|meant| !self.has(meant))),
                key,
                format!("unknown key `{key}`; {}", advice(meant, known)),
            );
        }
    }

    pub(crate) fn report(&mut self, code: Code, key: &str, message: String) {
        let value = self.table.get(key).and_then(Item::span).filter(|span| {
            code == Code::BadValue && self.lines.number(Some(span.clone())) == self.line(key)
        });
        let column = self.lines.column(value.or_else(|| self.table.key(key)?.span()));
        self.problems.push(Problem::new(code, message).on_line(self.line(key)).in_column(column));
    }
}

/// What to tell someone who wrote an unknown key.
pub(crate) fn advice(meant: Option<&str>, known: &[&str]) -> String {
    match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the keys here are {}", known.join(", ")),
    }
}
