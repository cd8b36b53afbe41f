//! Builds the layout of a Tiled map: the names and places of its tiles and objects.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::map::{self, Content, Map};
use super::object::{Object, Shape};
use super::tileset::Tile;
use crate::foreign::maps::art::Placing;
use crate::foreign::maps::budget::Budget;
use crate::foreign::maps::layout::{self, Form, Layer, Layout};
use crate::foreign::maps::names::Names;
use crate::foreign::maps::shape::{Bounds, Point, sum};
use crate::foreign::maps::visibility::{ItemKind, Label, Visibility};
use crate::{Legend, ParseError};

/// So many of the tilesets' named tiles are looked through for pictures of tiles that the map lacks.
const MAX_OFFERED: usize = 500;

pub(super) fn of(map: &Map, legend: &Legend, budget: &Budget) -> Result<Layout, ParseError> {
    let layout = Layout {
        size: map.size.map(|size| [0, 1].map(|axis| f64::from(size[axis]) * map.side[axis])),
        side: Some(map.side),
        line: Some(map.line),
        properties: map.properties.clone(),
        ..Layout::default()
    };
    let mut builder = LayoutBuilder { map, legend, budget, layout };
    map.layers.iter().try_for_each(|layer| builder.add(layer, [0.0; 2], &Visibility::Shown))?;
    let offer = |gid| {
        let tile = map.tilesets.tile(gid, map.line).ok()?;
        Some((Names::default().then(tile.names()).then(tile.old_class()), tile.cutout()?))
    };
    builder.layout.art.offered =
        map.tilesets.notable(&[]).into_iter().take(MAX_OFFERED).filter_map(offer).collect();
    Ok(builder.layout)
}

struct LayoutBuilder<'a> {
    map: &'a Map,
    legend: &'a Legend,
    budget: &'a Budget,
    layout: Layout,
}

impl LayoutBuilder<'_> {
    /// Adds a layer, with the offset and the visibility of the groups around it.
    fn add(
        &mut self,
        own: &map::Layer,
        offset: Point,
        outer: &Visibility,
    ) -> Result<(), ParseError> {
        let item =
            if let Content::Group(_) = own.content { ItemKind::Group } else { ItemKind::Layer };
        let label = Label::new(item, &own.name, Some(own.line));
        let (offset, visibility) =
            (sum(offset, own.offset), outer.of_inner(&label, own.is_visible, self.legend));
        let mut layer = Layer {
            index: self.layout.layers.len(),
            label,
            visibility: visibility.with_default_choice(self.legend),
            side: self.map.side,
            offset,
            tiles: Vec::new(),
            objects: Vec::new(),
        };
        match &own.content {
            Content::Group(layers) => {
                return layers.iter().try_for_each(|inner| self.add(inner, offset, &visibility));
            }
            Content::Tiles(_) if matches!(layer.visibility, Visibility::LeftOut) => {}
            Content::Tiles(tiles) => {
                let mut kinds = HashMap::new();
                for &(gid, at) in tiles {
                    let kind = match kinds.entry(gid.number()) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => {
                            let tile = self.map.tilesets.tile(gid, own.line)?;
                            let names = names(Names::default(), Some(&tile), own);
                            *new.insert(self.layout.kinds.of(names, self.budget)?)
                        }
                    };
                    layer.tiles.push((kind, at));
                }
            }
            Content::Objects(objects) => {
                for object in objects.iter().enumerate() {
                    layer.objects.extend(self.object(object, own, &visibility)?);
                }
            }
        }
        if own.is_visible && !matches!(layer.visibility, Visibility::Hidden(_)) {
            self.add_pictures(own, &layer);
        }
        self.layout.layers.push(layer);
        Ok(())
    }

    /// A layer that is left out of the board has no kinds, and all its tiles are decoration.
    fn add_pictures(&mut self, own: &map::Layer, layer: &Layer) {
        let (art, mut known) = (&mut self.layout.art, HashMap::new());
        match &own.content {
            Content::Tiles(tiles) => {
                for (index, &(gid, [x, y])) in tiles.iter().enumerate() {
                    let picture = known.entry(gid.number()).or_insert_with(|| {
                        let tile = self.map.tilesets.tile(gid, own.line).ok()?;
                        Some((art.number(tile.cutout()?), tile.size()[0], tile.tileset.offset))
                    });
                    let Some((number, width, shift)) = *picture else { continue };
                    let foot = [f64::from(x) * layer.side[0], (f64::from(y) + 1.0) * layer.side[1]];
                    let kind = layer.tiles.get(index).map(|(kind, _)| kind.0);
                    art.place(
                        number,
                        Placing {
                            foot: sum(foot, sum(shift, layer.offset)),
                            width,
                            flips: gid.flips(),
                            kind,
                        },
                    );
                }
            }
            Content::Objects(objects) => {
                for object in layer.objects.iter().filter(|object| !objects[object.index].is_hidden)
                {
                    let number = objects[object.index]
                        .tile
                        .as_ref()
                        .and_then(Tile::cutout)
                        .and_then(|own| art.number(own));
                    let Bounds { low, high } = object.footprint;
                    let (foot, kind) = (sum([low[0], high[1]], layer.offset), Some(object.kind.0));
                    art.place(
                        number,
                        Placing { foot, width: high[0] - low[0], flips: [false; 3], kind },
                    );
                }
            }
            Content::Group(_) => {}
        }
    }

    fn object(
        &mut self,
        (index, object): (usize, &Object),
        layer: &map::Layer,
        outer: &Visibility,
    ) -> Result<Option<layout::Object>, ParseError> {
        let own = Names::default().then([&object.class, &object.name]);
        let name = if object.name.is_empty() { &object.class } else { &object.name };
        let label = Label::new(ItemKind::Object, name, Some(object.line));
        let visibility =
            outer.of_inner(&label, !object.is_hidden, self.legend).with_default_choice(self.legend);
        // An unnamed text object is a note on the map, so it must not take its layer's name.
        let is_note = matches!(object.shape, Shape::Text) && own.is_empty();
        if is_note || matches!(visibility, Visibility::LeftOut) {
            return Ok(None);
        }
        let kind = self.layout.kinds.of(names(own, object.tile.as_ref(), layer), self.budget)?;
        let (form, outline) = outline(object);
        self.budget.spend(outline.len())?;
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let turned = |[x, y]: Point| sum(object.position, [x * cos - y * sin, x * sin + y * cos]);
        let points: Vec<Point> = outline.into_iter().map(turned).collect();
        let footprint = Bounds::around(&points);
        // A picture is anchored at its position. A shape has no such point, so it is anchored at
        // the middle of its bottom edge.
        let foot = [footprint.low[0].midpoint(footprint.high[0]), footprint.high[1]];
        let anchor = if object.tile.is_some() { object.position } else { foot };
        Ok(Some(layout::Object {
            index,
            kind,
            visibility,
            line: label.line,
            form,
            points,
            footprint,
            anchor,
        }))
    }
}

/// The names of a tile or an object. The layer's name is used only if it has none of its own.
pub(super) fn names(own: Names, tile: Option<&Tile>, layer: &map::Layer) -> Names {
    let mut names = own.then(tile.into_iter().flat_map(Tile::names));
    let is_nameless = names.is_empty();
    if let Some(tile) = tile {
        names = names.then_number(&tile.tileset.name, tile.id.into()).then(tile.old_class());
    }
    names.then([&layer.class, &layer.name].into_iter().filter(|_| is_nameless))
}

/// An object's outline from its position, before it is turned. Flipping a picture doesn't move it.
fn outline(object: &Object) -> (Form, Vec<Point>) {
    if let Some(tile) = &object.tile {
        // Old maps leave out the size of a picture.
        let own = tile.size();
        let size =
            [0, 1].map(|axis| if object.size[axis] == 0.0 { own[axis] } else { object.size[axis] });
        let corner = [0, 1].map(|axis| {
            let scale = if own[axis] >= 1.0 { size[axis] / own[axis] } else { 1.0 };
            tile.tileset.offset[axis] * scale - tile.tileset.alignment[axis] * size[axis]
        });
        let form = if size == own { Form::Picture } else { Form::StretchedPicture };
        return (form, Bounds::new(corner, size).corners());
    }
    let bounds = Bounds::new([0.0; 2], object.size);
    let radii = bounds.size().map(|side| side / 2.0);
    let outline = match &object.shape {
        Shape::Polyline(points) if points.iter().any(|point| *point != points[0]) => {
            return (Form::Line, points.to_vec());
        }
        Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
        Shape::Rectangle => bounds.corners(),
        Shape::Ellipse => bounds.rounded(radii),
        Shape::Capsule => bounds.rounded([radii[0].min(radii[1]); 2]),
        Shape::Point | Shape::Text => vec![[0.0; 2]],
    };
    (Form::Area, outline)
}
