//! Opens Tiled's maps, and the tileset and template files that they refer to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::attributes::Attributes;
use super::json;
use super::object::Object;
use super::tileset::{Tileset, Tilesets};
use crate::ParseError;
use crate::foreign::maps::references::References;
use crate::foreign::xml::{self, Element};

const MOST_FILES: usize = 1000;
/// The limit on the elements of all those files together, since each tile of a tileset is kept in
/// memory.
const MOST_ELEMENTS: usize = 2_000_000;

/// Parses a file, and returns its root element. That must be of the given `kind`: a map, a tileset
/// or a template.
pub(super) fn root(text: &str, kind: &str) -> Result<Element, ParseError> {
    let is_json = text.trim_start().starts_with(['{', '[']);
    let mut roots = if is_json { vec![json::root(text)?] } else { xml::parse(text)?.children };
    let no_root = || ParseError::new(None, format!("the file is not a Tiled {kind}"));
    let root = roots.pop().ok_or_else(no_root)?;
    if !roots.is_empty() {
        Err(root.fault(format!("a second <{}> starts here, and a file holds one", root.name)))
    } else if root.is(kind) {
        Ok(root)
    } else if ["map", "tileset", "template"].iter().any(|other| root.is(other)) {
        Err(root.fault(format!("the file is a Tiled {}, and not a {kind}", root.name)))
    } else {
        Err(no_root())
    }
}

/// A cache of the tilesets and templates that have been read, so that each file is read once.
#[derive(Default)]
pub(super) struct Files {
    references: References,
    elements: usize,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Object>,
}

impl Files {
    /// The tilesets of `owner`, which is the map or template in the file `path`.
    pub(super) fn tilesets(
        &mut self,
        owner: &Element,
        path: Option<&Path>,
    ) -> Result<Tilesets, ParseError> {
        let mut tilesets = Vec::new();
        for element in owner.named("tileset") {
            let first = element.count("firstgid")?;
            let first = first.ok_or_else(|| element.fault("the tileset has no `firstgid`"))?;
            let tileset = match element.filled("source") {
                None => Rc::new(Tileset::read(element, path)?),
                // This tileset is built into Tiled, which uses it to mark cells in automapping
                // rules.
                Some(":/automap-tiles.tsx" | "qrc:/automap-tiles.tsx") => Rc::default(),
                Some(name) => References::locate(path, name)
                    .and_then(|file| self.tileset(file))
                    .map_err(|cause| unread(element, "tileset", name, &cause))?,
            };
            tilesets.push((first, tileset));
        }
        Ok(Tilesets::new(tilesets))
    }

    /// The template of an `object` in the file `path`. An object without a template gets the
    /// defaults.
    pub(super) fn template_of(
        &mut self,
        object: &Element,
        path: Option<&Path>,
    ) -> Result<Object, ParseError> {
        let Some(name) = object.filled("template") else { return Ok(Object::default()) };
        References::locate(path, name)
            .and_then(|file| self.template(file))
            .map_err(|cause| unread(object, "template", name, &cause))
    }

    fn tileset(&mut self, file: PathBuf) -> Result<Rc<Tileset>, String> {
        if let Some(known) = self.tilesets.get(&file) {
            return Ok(Rc::clone(known));
        }
        let root = self.open(&file, "tileset")?;
        let tileset =
            Rc::new(Tileset::read(&root, Some(&file)).map_err(|error| error.to_string())?);
        self.tilesets.insert(file, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn template(&mut self, file: PathBuf) -> Result<Object, String> {
        if let Some(known) = self.templates.get(&file) {
            return Ok(known.clone());
        }
        let root = self.open(&file, "template")?;
        let object = root.child("object").ok_or("it has no object")?;
        if object.filled("template").is_some() {
            return Err("its object has a template of its own".into());
        }
        let template = self
            .tilesets(&root, Some(&file))
            .and_then(|tilesets| Object::read(object, Object::default(), &tilesets))
            .map_err(|error| error.to_string())?;
        self.templates.insert(file, template.clone());
        Ok(template)
    }

    fn open(&mut self, file: &Path, kind: &str) -> Result<Element, String> {
        if self.tilesets.len() + self.templates.len() >= MOST_FILES || self.elements > MOST_ELEMENTS
        {
            return Err(format!(
                "the map refers to more than {MOST_FILES} files, or {MOST_ELEMENTS} elements in them"
            ));
        }
        let root = root(&self.references.read(file)?, kind).map_err(|error| error.to_string())?;
        // A polygon's points are kept in memory too, so every 16 bytes of them count as an element.
        let points = |element: &Element| element.attribute("points").map_or(0, str::len) / 16;
        self.elements += root.all().map(|element| 1 + points(element)).sum::<usize>();
        Ok(root)
    }
}

fn unread(referrer: &Element, kind: &str, name: &str, cause: &str) -> ParseError {
    referrer.fault(format!("the {kind} {name:?} can't be read: {cause}"))
}
