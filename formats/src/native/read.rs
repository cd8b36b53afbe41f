//! Reads a pack: its header, and then each level on its own.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use gridwright_rules::{AnyGenre, Code, Problem, with_any_genre};
use toml_edit::{Document, Item};

use super::keys::pack_key_names;
use super::level::{listed_tables, read_level};
use super::outline::{LevelText, Outline};
use super::salvage::{broken_level, syntax_error_in};
use super::{VERSION, setup, unknown};
use crate::disk::rooted;
use crate::endings::Endings;
use crate::genres::GenreFormat;
use crate::header::{Header, InheritedRules, PackRules};
use crate::table::fields::Fields;
use crate::totals::Totals;
use crate::{Field, Level, Pack, ParseError, Policy};

/// Reads a pack that is in no file.
#[cfg(feature = "foreign")]
pub(crate) fn read(text: &str, file: &str) -> Result<Pack, ParseError> {
    read_at(text, file, None)
}

/// Reads a pack. `file` is the original text, and `text` is the same with plain line feeds and no
/// byte-order mark.
pub(crate) fn read_at(text: &str, file: &str, path: Option<&Path>) -> Result<Pack, ParseError> {
    crate::limits::check_lines(text)?;
    let Outline { header, levels: texts, later_keys, has_comments, .. } = Outline::of(text)?;
    let lines = header.lines();
    let document = Document::parse(header.text.as_str())
        .map_err(|error| syntax_error_in(&header.text, &lines, &error))?;
    let mut fields = Fields::new(document.as_table(), &lines);
    let version = fields
        .value("format", "a whole number from 1", |item| item.as_integer().filter(|&v| v >= 1));
    if let Some(version) = version.filter(|&version| version > VERSION) {
        let cause = format!(
            "format {version} is newer than this Gridwright, which reads formats up to {VERSION}"
        );
        return Err(ParseError::new(fields.line("format"), cause));
    }
    fields.is_first_format = version.unwrap_or(1) == 1;
    let [title, author, notes] = ["title", "author", "notes"].map(|key| fields.text(key));
    let is_known = |&genre: &AnyGenre| {
        with_any_genre!(genre, |G| G::FORMAT <= version.unwrap_or(1)
            || G::is_used_in(document.as_table(), text))
    };
    let (genres, absent): (Vec<AnyGenre>, Vec<AnyGenre>) =
        AnyGenre::ALL.iter().copied().partition(is_known);
    let rules = inherited_rules(&mut fields, &genres, path);
    let mut known = pack_key_names();
    let foreign = || absent.iter().flat_map(|&genre| with_any_genre!(genre, |G| G::pack_keys()));
    known.retain(|name| foreign().all(|key| key.name != *name));
    let policy = Arc::new(super::policy::read(&mut fields));
    let (setup, faults) = setup::read(&mut fields);
    let worlds_line = fields.line("world");
    let inline = fields.value("level", "a list of tables, each headed [[level]]", |item| {
        listed_tables(item).filter(|_| texts.is_empty())
    });
    let is_sound = !fields.problems.iter().any(Problem::is_error);
    fields.problems.extend(faults);
    let is_as_meant = unknown::report(&mut fields, &known, None);
    let foreign_keys = fields.foreign.into_iter().map(|(key, _)| key).collect();
    let (mut problems, inline) = (fields.problems, inline.unwrap_or_default());
    // Only some errors in the header refuse the file. The others are reported with the first level,
    // so that the editor can still open the pack.
    if let Some(error) = problems.iter().find(|problem| problem.is_error())
        && (!is_sound || !is_as_meant || texts.is_empty() && inline.is_empty())
    {
        return Err(error.into());
    }

    crate::limits::check_levels(inline.len())?;
    let inline = (1..).zip(inline).map(|(position, (table, span))| {
        read_level(Fields::new(table, &lines), position, lines.number(span), &rules)
    });
    let headed =
        (1..).zip(texts).map(|(position, text)| level_of(text, position, &rules, &setup.fields));
    let mut totals = Totals::default();
    let levels = inline.chain(headed).map(|level| totals.add(&level).map(|()| level));
    let mut levels = levels.collect::<Result<Vec<_>, _>>()?;
    for run in levels.chunk_by_mut(|one, next| one.world == next.world) {
        let world = run[0].world.as_ref().and_then(|name| setup.worlds.get(name));
        let shared = world.map_or_else(|| Policy::clone(&policy), |own| policy.under(own));
        crate::pack::update_policies(run, |own| shared.under(own));
    }
    problems.extend(setup::idle_worlds(&setup, &levels, worlds_line));
    report_duplicate_ids(&mut levels);

    // Making the document editable discards its spans, so this comes after all line numbers have
    // been recorded.
    let mut document = document.into_mut();
    let sources = document.remove("level").and_then(|item| item.into_array_of_tables().ok());
    for (level, table) in levels.iter_mut().zip(sources.unwrap_or_default()) {
        Arc::make_mut(&mut level.origin).table = table;
    }
    let header = Header {
        trailing: document.trailing().as_str().unwrap_or_default().to_owned(),
        table: document.into_table(),
        endings: Some(Endings::of(file)),
        levels: levels.len(),
        later_keys,
        has_comments,
        foreign_keys,
        rules,
        policy,
        setup: Arc::new(setup),
        folder: path.and_then(|path| Some(rooted(path).parent()?.to_owned())),
    };
    Ok(Pack { title, author, notes, levels, problems, header })
}

/// Reads the keys that each genre adds to a pack.
fn inherited_rules(
    fields: &mut Fields<'_>,
    genres: &[AnyGenre],
    path: Option<&Path>,
) -> InheritedRules {
    fn of_genre<G: GenreFormat>(
        fields: &mut Fields<'_>,
        path: Option<&Path>,
    ) -> Arc<dyn PackRules> {
        Arc::new(G::read_pack_keys(fields, path))
    }
    let is_later_format = !fields.is_first_format;
    let entry =
        |&genre: &AnyGenre| (genre, with_any_genre!(genre, |G| of_genre::<G>(fields, path)));
    InheritedRules { by_genre: genres.iter().map(entry).collect(), is_later_format }
}

/// Reads one level. The level keeps its text instead of its parsed table, which would take about
/// twenty times the memory.
fn level_of(source: LevelText, position: usize, rules: &InheritedRules, fields: &[Field]) -> Level {
    let LevelText { excerpt, heading: (line, heading_at), misspelling } = source;
    let broken = |error| broken_level(position, line, excerpt.text.split_at(heading_at), error);
    if misspelling.is_some() {
        let heading = excerpt.text[heading_at..].split(['#', '\n']).next().unwrap_or_default();
        let cause = format!("unknown heading `{}`; did you mean `[[level]]`?", heading.trim());
        return broken(ParseError::new(Some(line), cause));
    }
    let lines = excerpt.lines();
    let document = match Document::parse(excerpt.text.as_str()) {
        Ok(document) => document,
        Err(error) => return broken(syntax_error_in(&excerpt.text, &lines, &error)),
    };
    let tables = document.get("level").and_then(Item::as_array_of_tables);
    let Some(table) = tables.filter(|list| list.len() == 1).and_then(|list| list.get(0)) else {
        return broken(ParseError::new(Some(line), "the heading must be `[[level]]`"));
    };
    let mut level = read_level(Fields::new(table, &lines), position, Some(line), rules);
    let has_draft = level.any_draft().is_some();
    let origin = Arc::make_mut(&mut level.origin);
    if let Some(genre) = table.get("genre").and_then(Item::as_str).filter(|_| !has_draft) {
        origin.table.insert("genre", genre.into());
    }
    if let Some(meta) = table.get("meta").and_then(Item::as_table_like) {
        let line = |field: &Field| {
            Some((field.name.clone(), lines.number(meta.key(&field.name)?.span())?))
        };
        origin.field_lines = fields.iter().filter_map(line).collect();
    }
    origin.text = Some(excerpt.text.as_str().into());
    level
}

fn report_duplicate_ids(levels: &mut [Level]) {
    let mut first_positions = HashMap::new();
    for (position, level) in (1..).zip(levels) {
        let first: usize = *first_positions.entry(level.id.clone()).or_insert(position);
        if first != position {
            let message = format!("level {first} of the pack has the id {:?} too", level.id);
            let problem = Problem::new(Code::DuplicateId, message).on_line(level.line());
            Arc::make_mut(&mut level.origin).problems.push(problem);
        }
    }
}
