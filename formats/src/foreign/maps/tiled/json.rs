//! Converts Tiled's JSON to the equivalent XML elements, each of which keeps its line number in the
//! JSON.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::attributes::quoted;
use crate::ParseError;
use crate::foreign::maps::json::Document;
use crate::foreign::maps::keys::whole;
use crate::foreign::xml::{Element, MAX_DEPTH, MAX_PARTS};

type Members<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn root(text: &str) -> Result<Element, ParseError> {
    let mirror = Mirror { document: Document::new(text)?, parts: Cell::new(0) };
    let root: &RawValue = mirror.document.parse(text)?;
    let members = if is_object(root) { mirror.members(root)? } else { Members::new() };
    let has = |key: &str| members.contains_key(key);
    let name = match members.get("type").map(|kind| mirror.text(kind)).transpose()? {
        Some(kind) if ["map", "tileset", "template"].contains(&kind.as_str()) => kind,
        _ if has("layers") && (has("tilewidth") || has("tilesets")) => "map".into(),
        _ if has("object") => "template".into(),
        _ if has("tilewidth") => "tileset".into(),
        _ => return mirror.element("json", root, 0),
    };
    mirror.object(&name, root, &members, 0)
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_list(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

struct Mirror<'a> {
    document: Document<'a>,
    parts: Cell<usize>,
}

impl<'a> Mirror<'a> {
    fn fault(&self, value: &RawValue, cause: impl Into<String>) -> ParseError {
        ParseError::new(self.document.line_of(value.get()), cause)
    }

    fn count(&self, value: &RawValue, parts: usize) -> Result<(), ParseError> {
        self.parts.set(self.parts.get() + parts);
        if self.parts.get() > MAX_PARTS {
            let cause = format!("the file has more than {MAX_PARTS} values besides its tiles");
            return Err(self.fault(value, cause));
        }
        Ok(())
    }

    /// The members that are not null.
    fn members(&self, value: &'a RawValue) -> Result<Members<'a>, ParseError> {
        let mut members: Members<'a> = self.document.parse(value.get())?;
        members.retain(|_, member| member.get() != "null");
        self.count(value, members.len()).map(|()| members)
    }

    fn items(&self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, ParseError> {
        let items: Vec<_> = self.document.parse(value.get())?;
        self.count(value, items.len()).map(|()| items)
    }

    /// A value as the text of an attribute. A list or an object can't be read as a number or a
    /// name.
    fn text(&self, value: &'a RawValue) -> Result<String, ParseError> {
        match value.get() {
            quoted if quoted.starts_with('"') => self.document.parse(quoted),
            _ if is_list(value) => Ok("[…]".into()),
            _ if is_object(value) => Ok("{…}".into()),
            "null" => Ok(String::new()),
            bare => Ok(bare.into()),
        }
    }

    /// An empty element, with the line number of `value`.
    fn element(&self, name: &str, value: &RawValue, depth: usize) -> Result<Element, ParseError> {
        if depth > MAX_DEPTH {
            return Err(self.fault(value, format!("the map nests more than {MAX_DEPTH} deep")));
        }
        let line = self.document.line_of(value.get()).unwrap_or(1);
        Ok(Element { name: name.into(), line, ..Element::default() })
    }

    fn child(&self, name: &str, value: &'a RawValue, depth: usize) -> Result<Element, ParseError> {
        self.object(name, value, &self.members(value)?, depth + 1)
    }

    fn object(
        &self,
        name: &str,
        value: &'a RawValue,
        members: &Members<'a>,
        depth: usize,
    ) -> Result<Element, ParseError> {
        let mut element = self.element(name, value, depth)?;
        for (key, &member) in members {
            let children = &mut element.children;
            match key.as_str() {
                "properties" => children.push(self.properties(
                    member,
                    members.get("propertytypes").copied(),
                    depth,
                )?),
                "layers" => {
                    for layer in self.items(member)? {
                        children.push(self.layer(layer, depth)?);
                    }
                }
                // Before Tiled 1.2, tiles and their properties are two objects with ids for keys.
                "tiles" | "tileproperties" if is_object(member) => {
                    for (id, content) in self.members(member)? {
                        let mut tile = self.element("tile", content, depth)?;
                        if key == "tiles" {
                            tile = self.child("tile", content, depth)?;
                        } else {
                            tile.children.push(self.properties(content, None, depth)?);
                        }
                        tile.attributes.insert(0, ("id".into(), id));
                        children.push(tile);
                    }
                }
                "tilesets" | "tiles" | "objects" => {
                    for item in self.items(member)? {
                        children.push(self.child(key.trim_end_matches('s'), item, depth)?);
                    }
                }
                "tileset" | "object" | "tileoffset" => {
                    children.push(self.child(key, member, depth)?)
                }
                "polygon" | "polyline" => children.push(self.polygon(key, member)?),
                "ellipse" | "capsule" | "point" | "text" if member.get() != "false" => {
                    children.push(self.element(key, member, depth)?);
                }
                "image" => {
                    let mut image = self.element(key, member, depth)?;
                    self.copy(members, "image", &["width", "height"], &mut image)?;
                    image.attributes.push(("image".into(), self.text(member)?));
                    children.push(image);
                }
                "data" | "chunks" => {}
                "type" if matches!(name, "layer" | "objectgroup" | "group") => {}
                _ => element.attributes.push((key.clone(), self.text(member)?)),
            }
        }
        Ok(element)
    }

    /// For each of the `keys`, copies the member named `prefix` + key to the attribute named key.
    fn copy(
        &self,
        members: &Members<'a>,
        prefix: &str,
        keys: &[&str],
        element: &mut Element,
    ) -> Result<(), ParseError> {
        for &key in keys {
            if let Some(member) = members.get(&format!("{prefix}{key}")) {
                element.attributes.push((key.into(), self.text(member)?));
            }
        }
        Ok(())
    }

    fn layer(&self, value: &'a RawValue, depth: usize) -> Result<Element, ParseError> {
        let members = self.members(value)?;
        let kind = members.get("type").map(|kind| self.text(kind)).transpose()?;
        match kind.as_deref().ok_or_else(|| self.fault(value, "the layer has no `type`"))? {
            "tilelayer" => {
                let mut layer = self.object("layer", value, &members, depth + 1)?;
                if let Some(tiles) = members.get("data") {
                    layer.children.push(self.data(tiles, &members)?);
                }
                for chunk in members.get("chunks").map_or(Ok(Vec::new()), |all| self.items(all))? {
                    layer.children.push(self.chunk(chunk, &members)?);
                }
                Ok(layer)
            }
            name @ ("objectgroup" | "group" | "imagelayer") => {
                self.object(name, value, &members, depth + 1)
            }
            other => Err(self.fault(value, format!("{} is not a type of layer", quoted(other)))),
        }
    }

    /// The `<data>` element for the `tiles` of a `layer`, or of one of its chunks. A JSON list of
    /// numbers is read as CSV once its brackets are removed.
    fn data(&self, tiles: &'a RawValue, layer: &Members<'a>) -> Result<Element, ParseError> {
        let mut data = self.element("data", tiles, 0)?;
        match tiles.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(list) => data.text = list.into(),
            None => {
                data.text = self.text(tiles)?;
                self.copy(layer, "", &["encoding", "compression"], &mut data)?;
            }
        }
        data.attributes.push(("encoding".into(), "csv".into()));
        Ok(data)
    }

    fn chunk(&self, value: &'a RawValue, layer: &Members<'a>) -> Result<Element, ParseError> {
        let members = self.members(value)?;
        let tiles =
            members.get("data").ok_or_else(|| self.fault(value, "the chunk has no `data`"))?;
        let (mut data, mut chunk) = (self.data(tiles, layer)?, self.element("chunk", tiles, 0)?);
        self.copy(&members, "", &["x", "y", "width", "height"], &mut chunk)?;
        chunk.text = std::mem::take(&mut data.text);
        data.children.push(chunk);
        Ok(data)
    }

    fn polygon(&self, name: &str, points: &'a RawValue) -> Result<Element, ParseError> {
        let (mut element, mut pairs) = (self.element(name, points, 0)?, String::new());
        for point in self.items(points)? {
            let members = self.members(point)?;
            let [x, y] =
                ["x", "y"].map(|key| members.get(key).map_or(Ok("0".into()), |at| self.text(at)));
            pairs += &format!("{},{} ", x?, y?);
        }
        element.attributes.push(("points".into(), pairs));
        Ok(element)
    }

    /// Reads properties that are written as an object with their names as keys. The members of a
    /// class have this form. Before Tiled 1.2 all properties had it, with their `types` in a second
    /// object.
    fn properties(
        &self,
        all: &'a RawValue,
        types: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Element, ParseError> {
        let mut element = self.element("properties", all, depth + 1)?;
        if is_object(all) {
            let types = types.map_or(Ok(Members::new()), |types| self.members(types))?;
            for (name, value) in self.members(all)? {
                let mut property =
                    self.property("property", value, types.get(&name).copied(), depth)?;
                property.attributes.push(("name".into(), name));
                element.children.push(property);
            }
        } else {
            for described in self.items(all)? {
                element.children.push(self.described(
                    "property",
                    described,
                    &self.members(described)?,
                    depth,
                )?);
            }
        }
        Ok(element)
    }

    /// Converts a property or a list item that is written as an object with a `type` and a `value`.
    fn described(
        &self,
        name: &str,
        whole: &'a RawValue,
        members: &Members<'a>,
        depth: usize,
    ) -> Result<Element, ParseError> {
        let value = members.get("value").copied().unwrap_or(RawValue::NULL);
        let mut element = self.property(name, value, members.get("type").copied(), depth)?;
        self.copy(members, "", &["name"], &mut element)?;
        element.line = self.document.line_of(whole.get()).unwrap_or(1);
        Ok(element)
    }

    fn property(
        &self,
        name: &str,
        value: &'a RawValue,
        given: Option<&'a RawValue>,
        depth: usize,
    ) -> Result<Element, ParseError> {
        let mut element = self.element(name, value, depth + 1)?;
        let kind = if is_object(value) {
            element.children.push(self.properties(value, None, depth + 2)?);
            "class".into()
        } else if is_list(value) {
            for item in self.items(value)? {
                let members = if is_object(item) { self.members(item)? } else { Members::new() };
                element.children.push(
                    if members.contains_key("type") && members.contains_key("value") {
                        self.described("item", item, &members, depth + 1)?
                    } else {
                        self.property("item", item, None, depth + 1)?
                    },
                );
            }
            "list".into()
        } else {
            element.attributes.push(("value".into(), self.text(value)?));
            let evident = match (value.get(), value.get().parse().map(whole)) {
                ("true" | "false", _) => "bool",
                (_, Ok(Some(_))) => "int",
                (_, Ok(None)) => "float",
                _ => "string",
            };
            given.map_or(Ok(evident.into()), |kind| self.text(kind))?
        };
        element.attributes.push(("type".into(), kind));
        Ok(element)
    }
}
