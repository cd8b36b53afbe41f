//! Reads LDtk's projects.

mod art;
mod definitions;
mod layout;
mod outline;
mod schema;

use std::path::Path;
use std::sync::Arc;

pub(crate) use self::outline::outline;

use self::definitions::Definitions;
use self::layout::LayoutBuilder;
use self::schema::Project;
use super::budget::Budget;
use super::json::Document;
use super::references::References;
use super::{level, names};
use crate::{Legend, Level, Pack, ParseError};

const MAX_LEVELS: usize = 20_000;

pub(crate) fn read(text: &str, path: Option<&Path>, legend: &Legend) -> Result<Pack, ParseError> {
    let document = Document::new(text)?;
    let project: Project<'_> = document.parse(text)?;
    let mut definitions =
        Definitions::new(&project.defs).map_err(|cause| ParseError::new(None, cause))?;
    definitions.locate_images(&project.defs, path);
    let in_worlds = project.worlds.iter().flat_map(|world| {
        let name = (project.worlds.len() > 1).then_some(world.identifier.as_str());
        world.levels.iter().map(move |level| (name, level))
    });
    let levels = project.levels.iter().map(|level| (None, level)).chain(in_worlds);
    if levels.clone().count() > MAX_LEVELS {
        return Err(ParseError::new(
            None,
            format!("the project has more than {MAX_LEVELS} levels"),
        ));
    }

    let (budget, mut references) = (Budget::default(), References::default());
    let builder =
        LayoutBuilder { document: &document, definitions: &definitions, legend, budget: &budget };
    let mut pack = Pack::default();
    for (world, text) in levels {
        let own: schema::Level<'_> = document.parse(text.get())?;
        let line = document.line_of(text.get());
        let world = world.map(names::shortened);
        let id = world
            .as_ref()
            .map_or_else(|| own.identifier.clone(), |world| format!("{world}/{}", own.identifier));
        budget.next_level();
        let level = match own.external_rel_path.as_ref().filter(|_| own.layer_instances.is_none()) {
            None => builder
                .layout(&own, line)
                .and_then(|layout| level::of(&layout, id.clone(), legend, &budget)),
            Some(name) => References::locate(path, name)
                .and_then(|file| references.read(&file))
                .and_then(|text| {
                    external(&text, &id, line, &builder).map_err(|error| error.to_string())
                })
                .map_err(|cause| {
                    ParseError::new(
                        line,
                        format!("the level's file {name:?} can't be read: {cause}"),
                    )
                }),
        };
        // One faulty level doesn't hide the others, unless the file as a whole is past its limit.
        budget.next_level();
        budget.spend(0).map_err(|error| ParseError::new(line, error.cause))?;
        let unreadable =
            |error: ParseError| level::unreadable(id, error.line.or(line), error.cause);
        pack.levels.push(Level { world, ..level.unwrap_or_else(unreadable) });
    }
    Ok(pack)
}

/// Reads a level that is stored in a file of its own. Problems are reported for the project's file,
/// so they are given the level's `line` in the project.
fn external(
    text: &str,
    id: &str,
    line: Option<usize>,
    project: &LayoutBuilder<'_>,
) -> Result<Level, ParseError> {
    let document = Document::new(text)?;
    let layout =
        LayoutBuilder { document: &document, ..*project }.layout(&document.parse(text)?, None)?;
    let mut level = level::of(&layout, id.to_owned(), project.legend, project.budget)?;
    Arc::make_mut(&mut level.origin).problems.iter_mut().for_each(|problem| problem.line = line);
    Ok(level)
}
