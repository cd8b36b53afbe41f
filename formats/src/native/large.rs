//! Reads a large pack level by level. A table takes some twenty times the memory of its text, so
//! these levels keep only the text, and are parsed again when they are saved.

use std::sync::Arc;

use gridwright_rules::match3::Rules;
use toml_edit::{Document, DocumentMut, Table};

use super::fields::{Fields, Lines};
use super::read::read_level;
use super::salvage::starts_level;
use crate::Level;

const MANY_LEVELS: usize = 1000;

/// The header, and each level with the comments above it. A small pack is not split.
pub(super) fn parts(text: &str) -> Option<Vec<&str>> {
    let (mut starts, mut offset, mut content_end) = (vec![0], 0, 0);
    for line in text.split_inclusive('\n') {
        starts.extend(starts_level(line).then_some(content_end));
        offset += line.len();
        if !line.trim_start().starts_with('#') && !line.trim().is_empty() {
            content_end = offset;
        }
    }
    starts.push(text.len());
    (starts.len() > MANY_LEVELS)
        .then(|| starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect())
}

/// There are none unless each part is one level and nothing else, which shows that no split fell
/// inside a value.
pub(super) fn levels(parts: &[&str], mut lines_before: usize, rules: Rules) -> Option<Vec<Level>> {
    let level = |(position, &part): (usize, &&str)| {
        let document = Document::parse(part).ok().filter(|document| document.len() == 1)?;
        let table = document
            .get("level")?
            .as_array_of_tables()
            .filter(|tables| tables.len() == 1)?
            .get(0)?;
        let lines = Lines::of(part).skipping(0, lines_before);
        lines_before += part.matches('\n').count();
        let mut level =
            read_level(Fields::new(table, &lines), position, lines.number(table.span()), rules);
        let origin = Arc::make_mut(&mut level.origin);
        // One without a draft is known by its table.
        match level.draft {
            Some(_) => origin.text = Some(part.into()),
            None => origin.table = self::table(part),
        }
        Some(level)
    };
    (1..).zip(parts).map(level).collect()
}

/// The table of a level that has kept its text.
pub(crate) fn table(text: &str) -> Table {
    let tables = text
        .parse::<DocumentMut>()
        .ok()
        .and_then(|mut document| document.remove("level")?.into_array_of_tables().ok());
    tables.into_iter().flatten().next().unwrap_or_default()
}
