//! Match-3's tile table.

use std::sync::LazyLock;

use super::{
    Color, Element, Elements, Layer, Layers, Marks, Place, PortalId, Power, Spawner, Tile,
};
use crate::{Direction, Look, Role, Symbol, TileLayer, TileTable, Variant};

const GROUPS: &[&str] =
    &["Basics", "Blockers", "Targets", "Elements", "Colours", "Specials", "Gravity", "Spawners"];

pub(super) static TABLE: LazyLock<TileTable> = LazyLock::new(|| build(&[]));

impl Elements {
    /// What can be painted with these elements.
    pub(super) fn tiles(&self) -> &TileTable {
        match self.defined() {
            [] => &TABLE,
            defined => self.0.tiles.get_or_init(|| build(defined)),
        }
    }
}

impl Element {
    /// How a defined element is drawn. The form holds its figure, and above that its colour.
    pub fn drawing(&self) -> Look {
        let name = ["element under", "element", "element over"][self.place as usize];
        Look::Drawing(
            name,
            self.figure() as u8 | self.color.map_or(0, |color| color as u8 + 1) << 4,
        )
    }
}

fn drawing(name: &'static str) -> Look {
    Look::Drawing(name, 0)
}

fn all_layers() -> impl Iterator<Item = Layers> {
    (1..).map_while(Layers::new)
}

fn build(defined: &[Element]) -> TileTable {
    let mut table = TileTable::new(Tile::Hole.symbol(), GROUPS);
    let add_sheet = |table: &mut TileTable, layer: Layer| match layer {
        Layer::PortalsIn | Layer::PortalsOut => table.add_unwritten_sheet(layer.name(), '.'),
        _ => table.add_sheet(layer.name(), '.'),
    };
    let ground = table.add_layer("Ground");
    let jelly = add_sheet(&mut table, Layer::Jelly);
    let pieces = table.add_layer("Pieces");
    let mut layers = vec![jelly];
    layers.extend(Layer::ALL[1..].iter().map(|&layer| add_sheet(&mut table, layer)));
    let of = |layer: Layer| layers[layer as usize];

    table
        .add(2, "obstacle", Tile::Obstacle.symbol(), pieces, drawing("obstacle"))
        .also_called(&["wall", "solid"])
        .in_group("Basics")
        .with_role(Role::Terrain)
        .exported();
    let random = table
        .add(1, "random", Tile::Random.symbol(), pieces, drawing("random"))
        .labelled("Random piece")
        .in_group("Basics")
        .with_role(Role::Terrain)
        .id;
    let empty = table
        .add(0, "empty", Tile::Empty.symbol(), ground, Look::Floor)
        .also_called(&["floor", "ground", "background"])
        .in_group("Basics")
        .with_role(Role::Terrain)
        .id;
    table
        .add(3, "hole", Tile::Hole.symbol(), ground, Look::Outside)
        .in_group("Basics")
        .with_role(Role::Terrain)
        .exported();
    table
        .add(5, "ingredient", Tile::Ingredient.symbol(), pieces, drawing("acorn"))
        .in_group("Targets")
        .exported();
    table
        .add(6, "spreader", Tile::Spreader.symbol(), pieces, drawing("slime"))
        .in_group("Blockers")
        .exported();
    for (number, color) in (7..).zip(Color::ALL) {
        let look = Look::Drawing("gem", color as u8);
        table
            .add(number, color.name(), Tile::Piece(color).symbol(), pieces, look)
            .in_group("Colours");
    }
    add_boxes_and_jelly(&mut table, pieces, jelly);
    add_specials(&mut table, pieces, of(Layer::Specials));
    add_marks(&mut table, of);
    add_routes(&mut table, of);
    for element in defined {
        let home = [jelly, pieces, of(Layer::Locks)][element.place as usize];
        add_element(&mut table, element, home, pieces);
    }
    table.finish(empty, random)
}

fn add_boxes_and_jelly(table: &mut TileTable, pieces: TileLayer, jelly: TileLayer) {
    for (first, name, label, layer) in [(15, "box", "Box", pieces), (24, "jelly", "Jelly", jelly)] {
        let mut brush = None;
        for (number, count) in (first..).zip(all_layers().map(Layers::get)) {
            let tile = table
                .add(
                    number,
                    format!("{name}{count}"),
                    char::from(b'0' + count),
                    layer,
                    Look::Drawing(name, count),
                )
                .labelled(label)
                .with_role(if layer == jelly { Role::Terrain } else { Role::Piece })
                .exported_as(name, Variant::Layers(count));
            match brush {
                None if layer == jelly => _ = tile.also_called(&["jelly"]).in_group("Targets"),
                None => _ = tile.also_called(&["box", "crate"]).in_group("Blockers"),
                Some(_) => {}
            }
            tile.brush = Some(*brush.get_or_insert(tile.id));
        }
    }
}

fn add_specials(table: &mut TileTable, pieces: TileLayer, specials: TileLayer) {
    for (number, power, name, label) in [
        (38, Power::Row, "row", "Row piece"),
        (39, Power::Column, "column", "Column piece"),
        (40, Power::Bomb, "bomb", "Bomb"),
        (42, Power::Propeller, "propeller", "Propeller"),
    ] {
        let symbol = Layer::Specials.symbol(Marks { power: Some(power), ..Marks::default() });
        table
            .add(number, name, symbol, specials, drawing(name))
            .labelled(label)
            .in_group("Specials")
            .with_role(Role::Mark)
            .exported_as("special", Variant::Kind(name.into()));
    }
    table
        .add(4, "rainbow", Tile::Rainbow.symbol(), pieces, drawing("rainbow"))
        .in_group("Specials");
}

fn add_marks(table: &mut TileTable, of: impl Fn(Layer) -> TileLayer) {
    for (number, kind) in (33..).zip(Spawner::ALL) {
        let symbol = Layer::Spawners.symbol(Marks { spawner: Some(kind), ..Marks::default() });
        let name = format!("spawner{}", symbol.to_ascii_lowercase());
        table
            .add(number, name, symbol, of(Layer::Spawners), Look::Drawing("spawner", kind as u8))
            .also_called(if kind == Spawner::A { &["spawner"] } else { &[] })
            .labelled(format!("Spawner {symbol}"))
            .in_group("Spawners")
            .with_role(Role::Mark)
            .exported_as("spawner", Variant::Kind(kind.name().into()));
    }
    for (number, name, layer, group, role) in [
        (37, "lock", Layer::Locks, "Blockers", Role::Mark),
        (41, "exit", Layer::Exits, "Targets", Role::Mark),
        (43, "carpet", Layer::Carpet, "Targets", Role::Terrain),
    ] {
        table
            .add(number, name, 'x', of(layer), drawing(name))
            .in_group(group)
            .with_role(role)
            .exported();
    }
    for count in all_layers().map(Layers::get) {
        let (name, symbol) = (format!("layers{count}"), char::from(b'0' + count));
        table
            .add(0, name, symbol, of(Layer::Layers), Look::Drawing("layers", count))
            .with_role(Role::Mark)
            .unmapped();
    }
}

fn add_routes(table: &mut TileTable, of: impl Fn(Layer) -> TileLayer) {
    for (number, direction, symbol, name, label) in [
        (44, Direction::Left, '<', "left", "Left"),
        (45, Direction::Up, '^', "up", "Up"),
        (46, Direction::Right, '>', "right", "Right"),
        (47, Direction::Down, 'v', "down", "Down"),
    ] {
        let tile = table
            .add(
                number,
                format!("gravity{name}"),
                symbol,
                of(Layer::Gravity),
                Look::Drawing("gravity", direction as u8),
            )
            .labelled(label)
            .in_group("Gravity")
            .with_role(Role::Terrain)
            .exported_as("gravity", Variant::Kind(name.into()));
        // Down is what a cell has without a mark, so this brush only erases.
        if direction == Direction::Down {
            tile.unmapped();
        }
    }
    for (layer, look, label) in [
        (Layer::PortalsIn, "portal in", "Portal in"),
        (Layer::PortalsOut, "portal out", "Portal out"),
    ] {
        let mut brush = None;
        for (id, symbol) in PortalId::all().zip(layer.symbols().chars().skip(1)) {
            let name = format!("{} {}", layer.name(), id.get());
            let tile = table.add(0, name, symbol, of(layer), Look::Drawing(look, id.get()));
            tile.labelled(label).with_role(Role::Mark).unmapped().group =
                brush.is_none().then_some("Gravity");
            tile.brush = Some(*brush.get_or_insert(tile.id));
        }
    }
}

/// An element on the board has a tile for each number of layers. They share its symbol, which finds
/// the first: that of its usual layers.
fn add_element(table: &mut TileTable, element: &Element, home: TileLayer, pieces: TileLayer) {
    let name: String =
        element.name.to_lowercase().chars().filter(|own| own.is_alphanumeric()).collect();
    let (symbol, look) = (element.id.symbol(), element.drawing());
    let first = table.add(0, &name, symbol, home, look.clone()).unmapped().in_group("Elements");
    let (brush, label) = (first.id, crate::capitalised(&element.name));
    first.labelled(&label);
    if element.place != Place::Cell {
        let shorthand = table.add(0, format!("{name}onrandom"), symbol, pieces, look);
        shorthand.labelled(label).unmapped().brush = Some(brush);
    } else if element.breaks() {
        (first.brush, first.variant) = (Some(brush), Some(Variant::Layers(element.layers.get())));
        for count in all_layers().filter(|&own| own != element.layers).map(Layers::get) {
            let tile = table
                .add(0, format!("{name}{count}"), symbol, home, look.clone())
                .labelled(&label)
                .unmapped();
            (tile.brush, tile.variant) = (Some(brush), Some(Variant::Layers(count)));
        }
    }
}
