//! Builds the layout of an LDtk level: the names and places of its IntGrid values, tiles and
//! entities.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::Value as Json;
use toml::Value;

use super::art;
use super::definitions::Definitions;
use super::schema::{self, Entity, Length, Whole};
use crate::foreign::maps::budget::{Budget, OBJECT_COST};
use crate::foreign::maps::json::Document;
use crate::foreign::maps::keys::whole;
use crate::foreign::maps::layout::{Form, Kinds, Layer, Layout, Object};
use crate::foreign::maps::names::Names;
use crate::foreign::maps::shape::{Bounds, Place, Point};
use crate::foreign::maps::visibility::{ItemKind, Label, Visibility};
use crate::{Legend, ParseError};

pub(super) struct LayoutBuilder<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) definitions: &'a Definitions<'a>,
    pub(super) legend: &'a Legend,
    pub(super) budget: &'a Budget,
}

impl<'a> LayoutBuilder<'a> {
    pub(super) fn layout(
        &self,
        level: &schema::Level<'a>,
        line: Option<usize>,
    ) -> Result<Layout, ParseError> {
        let lacks = |key: &str| ParseError::new(line, format!("the level has no `{key}`"));
        let layers = level.layer_instances.as_ref().ok_or_else(|| lacks("layerInstances"))?;
        let width = level.px_wid.ok_or_else(|| lacks("pxWid"))?;
        let size = [width.0, level.px_hei.ok_or_else(|| lacks("pxHei"))?.0];
        let mut layout = Layout { size: Some(size), line, ..Layout::default() };
        for field in level.field_instances.iter() {
            let Some(text) = field.value else { continue };
            self.budget.spend_on_values(text.get())?;
            let is_float = field.kind.as_ref().is_some_and(|kind| kind.contains("Float"));
            let value = value(self.document.parse(text.get())?, is_float);
            layout.properties.extend(value.map(|value| (field.identifier.clone(), value)));
        }
        for (index, text) in layers.iter().enumerate().rev() {
            self.budget.spend(OBJECT_COST)?;
            let own: schema::Layer<'a> = self.document.parse(text.get())?;
            let label =
                Label::new(ItemKind::Layer, &own.identifier, self.document.line_of(text.get()));
            let is_visible = own.visible != Some(false) && own.opacity != Some(0.0);
            let visibility = Visibility::Shown
                .of_inner(&label, is_visible, self.legend)
                .with_default_choice(self.legend);
            let is_read = !matches!(visibility, Visibility::LeftOut);
            let layer = is_read
                .then(|| self.layer(&own, label, visibility, size, &mut layout.kinds))
                .transpose()?;
            if is_visible {
                art::add_layer(&mut layout.art, &own, layer.as_ref(), self.definitions);
            }
            layout.layers.extend(layer.map(|layer| Layer { index, ..layer }));
        }
        layout.art.offered.clone_from(&self.definitions.pictures);
        Ok(layout)
    }

    fn layer(
        &self,
        own: &schema::Layer<'_>,
        label: Label,
        visibility: Visibility,
        size: Point,
        kinds: &mut Kinds,
    ) -> Result<Layer, ParseError> {
        let fault = |cause: String| ParseError::new(label.line, format!("the {label} {cause}"));
        if own.grid_size.0 < 1 {
            return Err(fault("needs a `__gridSize` of at least 1".into()));
        }
        let side = f64::from(own.grid_size.0);
        let placed = |tile: &schema::Tile| {
            let id = tile.t.or(tile.d.get(1).copied());
            let id = id.ok_or_else(|| fault("has a tile without its `t`".into()))?;
            Ok((id, tile.px.map(|length| (length.0 / side).round() as i32)))
        };
        let pictures: Vec<_> =
            own.grid_tiles.iter().map(placed).collect::<Result<_, ParseError>>()?;
        self.budget.spend(own.int_grid_csv.len() / 4 + own.int_grid.len() + pictures.len())?;

        let of_value = |value| self.names_of_value(own, value);
        let of_picture = |id| self.names_of_picture(own, id);
        let mut tiles = Vec::new();
        let sources: [(_, &dyn Fn(Whole) -> Names); 2] =
            [(grid_values(own, size).map_err(fault)?, &of_value), (pictures, &of_picture)];
        for (cells, names) in sources {
            let mut known = HashMap::new();
            self.budget.spend(cells.len())?;
            for (number, at) in cells {
                let kind = match known.entry(number) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => *new.insert(kinds.of(names(number), self.budget)?),
                };
                tiles.push((kind, at));
            }
        }
        let object = |(index, entity)| {
            Ok(Object { index, ..self.entity(entity, side, &visibility, kinds)? })
        };
        let objects = own
            .entity_instances
            .iter()
            .enumerate()
            .map(object)
            .collect::<Result<_, ParseError>>()?;
        Ok(Layer {
            index: 0,
            label,
            visibility,
            side: [side; 2],
            offset: own.offset(),
            tiles,
            objects,
        })
    }

    pub(super) fn names_of_value(&self, layer: &schema::Layer<'_>, value: Whole) -> Names {
        let defined = self.definitions.value(layer.layer_def_uid, value);
        names(layer, defined.own.as_slice(), value, defined.group)
    }

    pub(super) fn names_of_picture(&self, layer: &schema::Layer<'_>, id: Whole) -> Names {
        names(layer, self.definitions.tile(layer.tileset, id), id, None)
    }

    /// An entity on a layer whose cells have this `side`.
    fn entity(
        &self,
        entity: &Entity<'_>,
        side: f64,
        visibility: &Visibility,
        kinds: &mut Kinds,
    ) -> Result<Object, ParseError> {
        let line = self.document.line_of(&entity.identifier);
        self.budget.spend(OBJECT_COST * entity.tags.len())?;
        let names = Names::default().then([&entity.identifier]).then(entity.tags.iter());
        let definition = self.definitions.entity(entity);
        let own_size = definition.map_or([None; 2], |own| [own.width, own.height]);
        let given = [entity.width, entity.height];
        let size =
            [0, 1].map(|axis| given[axis].or(own_size[axis]).map_or(side, |length| length.0));
        let is_resized = (0..2).any(|axis| own_size[axis].is_some_and(|own| own.0 != size[axis]));
        let pivot = entity.pivot.or(definition.map(|own| [own.pivot_x, own.pivot_y]));
        let pivot = pivot.unwrap_or_default().map(|Length(share)| share);

        let cell = entity.grid.map(|cell| cell.map(|Whole(cells)| f64::from(cells)));
        let anchor = match (entity.px, cell) {
            (Some(px), _) => px.map(|Length(pixels)| pixels),
            (None, Some(cell)) => [0, 1].map(|axis| (cell[axis] + pivot[axis]) * side),
            (None, None) => {
                return Err(ParseError::new(line, "the entity has no `px` or `__grid`"));
            }
        };
        // A pivot on the right or bottom edge is in the cell before that edge.
        let cell = cell.unwrap_or_else(|| {
            [0, 1].map(|axis| ((anchor[axis] - f64::from(pivot[axis] == 1.0)) / side).floor())
        });
        let corner = [0, 1].map(|axis| anchor[axis] - pivot[axis] * size[axis]);
        Ok(Object {
            index: 0,
            kind: kinds.of(names, self.budget)?,
            visibility: visibility.clone(),
            line,
            form: if is_resized { Form::Area } else { Form::Picture },
            points: Bounds::new(corner, size).corners(),
            footprint: Bounds::new(cell.map(|cells| cells * side), [side; 2]),
            anchor,
        })
    }
}

/// The layer's name is used only for a value or a tile that has no name of its own.
fn names(layer: &schema::Layer<'_>, own: &[&str], number: Whole, group: Option<&str>) -> Names {
    let names = Names::default().then(own);
    let fallback = names.is_empty().then_some(&layer.identifier);
    names.then_number(&layer.identifier, number.0.into()).then(group).then(fallback)
}

/// The cells of an IntGrid that have a value, in a level of `size` pixels.
pub(super) fn grid_values(
    layer: &schema::Layer<'_>,
    size: Point,
) -> Result<Vec<(Whole, Place)>, String> {
    let cells = |axis: usize| (size[axis] / f64::from(layer.grid_size.0)).ceil() as i32;
    let columns = layer.columns.map_or(cells(0), |Whole(columns)| columns).max(1);
    let rows = layer.rows.map_or(cells(1), |Whole(rows)| rows);
    let place = |index: i32| [index % columns, index / columns];
    let (values, needed) = (&layer.int_grid_csv, i64::from(columns) * i64::from(rows));
    if values.is_empty() {
        let cell =
            |old: &schema::OldGridCell| (Whole(old.v.0.saturating_add(1)), place(old.coord_id.0));
        return Ok(layer.int_grid.iter().map(cell).filter(|(value, _)| value.0 > 0).collect());
    }
    if values.len() as i64 != needed {
        return Err(format!("is {columns}×{rows}, and has {} values, not {needed}", values.len()));
    }
    let filled = (0..).zip(values.iter()).filter(|(_, value)| value.0 != 0);
    Ok(filled.map(|(index, &value)| (value, place(index))).collect())
}

/// A field's value as TOML. TOML has no null, so a null in a list becomes empty text, which keeps
/// the other items in their places.
fn value(json: Json, is_float: bool) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::Bool(flag) => flag.into(),
        Json::String(text) => text.into(),
        Json::Number(number) => {
            let float = number.as_f64()?;
            let integer = number.as_i64().or(whole(float).filter(|_| !is_float));
            integer.map_or(float.into(), Value::from)
        }
        Json::Array(items) => Value::Array(
            items.into_iter().map(|item| value(item, is_float).unwrap_or("".into())).collect(),
        ),
        Json::Object(members) => Value::Table(
            members
                .into_iter()
                .filter_map(|(key, own)| Some((key, value(own, is_float)?)))
                .collect(),
        ),
    })
}
