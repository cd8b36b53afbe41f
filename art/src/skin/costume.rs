//! Exchanges the sprites of one level's scenes for a game's own pictures.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use gridwright_rules::{
    AnyDraft, Cell, Direction, Look, Pictures, Role, Scenery, Skin, TileKind, TileTable,
};

use super::artwork::{Artwork, simplified};
use crate::{Item, Point, Scene, Sprite};

/// A place in a scene, which may be off its board.
type Place = [i32; 2];

/// A tile's pictures by their numbers. One that could not be read is `None`.
#[derive(Clone)]
struct Guise {
    choice: Choice,
    numbers: Vec<Option<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    First,
    ByPlace,
    ByNeighbours,
    ByFacing,
}

impl Guise {
    /// What moves has only its first variant, since it would otherwise change with each step.
    fn new(pictures: &Pictures, moves: bool, artwork: &Artwork) -> Self {
        let choice = match pictures {
            Pictures::Joined(_) => Choice::ByNeighbours,
            Pictures::Facing(_) => Choice::ByFacing,
            _ if moves => Choice::First,
            _ => Choice::ByPlace,
        };
        Self {
            choice,
            numbers: pictures
                .cutouts()
                .iter()
                .map(|cutout| artwork.number(cutout, [false; 3]))
                .collect(),
        }
    }

    fn pick(
        &self,
        [x, y]: Place,
        facing: Option<Direction>,
        is_joined: impl Fn(Place) -> bool,
    ) -> Option<u32> {
        let index = match self.choice {
            Choice::First => 0,
            Choice::ByPlace => scattered([x, y]).checked_rem(self.numbers.len())?,
            Choice::ByFacing => facing.unwrap_or(Direction::Down) as usize,
            Choice::ByNeighbours => Pictures::joined_index(Direction::ALL.map(|way| {
                is_joined([x + i32::from(way.delta().0), y + i32::from(way.delta().1)])
            })),
        };
        *self.numbers.get(index)?
    }
}

/// A number that looks random, and is always the same for a place.
fn scattered([x, y]: Place) -> usize {
    let mixed = (x.cast_unsigned() << 16 ^ y.cast_unsigned()).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as usize
}

fn place_of(at: Point) -> Place {
    at.map(|own| own.round() as i32)
}

/// A game's art as it applies to one level.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Costume {
    artwork: Arc<Artwork>,
    /// By [`Sprite::role_model`].
    guises: HashMap<Sprite, Guise>,
    /// By the symbols of tiles that may share their drawings.
    own_guises: HashMap<char, Guise>,
    /// The map's stamps that still apply.
    stamps: Vec<Item>,
    /// The cells whose ground those stamps show, each with whether they cover all of it.
    stamped: HashMap<Place, bool>,
    decoration: Vec<(Place, Sprite)>,
}

impl Costume {
    /// The art for the tiles of this table, on no level in particular.
    pub fn of_tiles(artwork: &Arc<Artwork>, table: &TileTable) -> Self {
        Self::for_map(artwork, table, None)
    }

    /// The art for a level with this decoration, which may have been read from a map.
    pub fn new(
        artwork: &Arc<Artwork>,
        draft: &dyn AnyDraft,
        decoration: &BTreeMap<Cell, String>,
        scenery: Option<&Scenery>,
    ) -> Self {
        let mut costume = Self::for_map(artwork, draft.tiles(), scenery);
        let [width, height] = draft.size();
        let is_current =
            |own: &&Scenery| [own.terrain.width(), own.terrain.height()] == [width, height];
        // The designer's own skin comes before the map's.
        if let Some(scenery) = scenery.filter(is_current).filter(|_| artwork.skin.tiles.is_empty())
        {
            costume.add_stamps(draft, scenery);
        }
        let mut guises = HashMap::new();
        for (&cell, name) in decoration.iter().filter(|(cell, _)| cell.x < width && cell.y < height)
        {
            let guise = guises.entry(name).or_insert_with(|| {
                Some(Guise::new(artwork.skin.decorations.get(name)?, false, artwork))
            });
            let is_joined =
                |[x, y]: Place| decoration.get(&Cell::new(x as u16, y as u16)) == Some(name);
            let place = [cell.x.into(), cell.y.into()];
            let number = guise.as_ref().and_then(|guise| guise.pick(place, None, is_joined));
            costume.decoration.push((place, number.map_or(Sprite::Decoration, Sprite::picture)));
        }
        costume
    }

    fn for_map(artwork: &Arc<Artwork>, table: &TileTable, scenery: Option<&Scenery>) -> Self {
        let mut costume = Self { artwork: Arc::clone(artwork), ..Self::default() };
        if artwork.cuts.is_empty() {
            return costume;
        }
        let pictures = |tile: &TileKind| {
            let skinned = std::iter::once(&tile.name)
                .chain(&tile.aliases)
                .find_map(|name| artwork.skin.tiles.get(&simplified(name)));
            let of_map = || Some(Pictures::one(scenery?.tiles.get(&tile.name)?.clone()));
            skinned.cloned().or_else(of_map).or_else(|| artwork.of_maps.get(&tile.name).cloned())
        };
        for tile in table.tiles() {
            let Some(pictures) = pictures(tile) else { continue };
            let guise =
                Guise::new(&pictures, matches!(tile.role, Role::Piece | Role::Player), artwork);
            let Some(sprite) = Sprite::of(&tile.look) else { continue };
            let is_stack =
                table.parts(tile).filter(|part| part.id != table.bare_ground().id).count() > 1;
            match (is_stack, sprite.stacked()) {
                (false, _) if sprite.is_shared() => {
                    _ = costume.own_guises.entry(tile.symbol).or_insert(guise)
                }
                (false, _) => {
                    // A mark's look may show it on a piece.
                    let own = sprite.parts().map_or(sprite, |[_, mark]| mark);
                    costume.guises.entry(own.role_model()).or_insert(guise);
                }
                (true, Some(stacked)) => _ = costume.guises.entry(stacked).or_insert(guise),
                (true, None) => {}
            }
        }
        let outside = artwork.skin.tiles.get(Skin::OUTSIDE);
        costume.guises.extend(
            outside.map(|pictures| (Sprite::Outside, Guise::new(pictures, false, artwork))),
        );
        costume
    }

    fn add_stamps(&mut self, draft: &dyn AnyDraft, scenery: &Scenery) {
        let mut numbers = HashMap::new();
        for stamp in &scenery.stamps {
            let number = *numbers.entry((stamp.cutout, stamp.flips)).or_insert_with(|| {
                self.artwork.number(scenery.cutouts.get(stamp.cutout as usize)?, stamp.flips)
            });
            let place = stamp.at.map(|start| (start + stamp.side / 2.0).floor() as i32);
            let cell = Cell::new(place[0] as u16, place[1] as u16);
            let Some((number, &old)) = number.zip(scenery.terrain.get(cell)) else { continue };
            let now = draft.terrain_at(cell);
            if now.is_some_and(|tile| !old.is_empty() && tile.name != old) {
                continue;
            }
            let at = stamp.at.map(|start| start + (stamp.side - 1.0) / 2.0);
            self.stamps.push(Item {
                at,
                scale: stamp.side,
                ..Item::new(Sprite::picture(number), cell)
            });
            // Terrain that the map has no picture of must still be seen, over whatever lies under it.
            if now.is_none_or(|tile| {
                matches!(tile.look, Look::Floor | Look::Outside)
                    || tile.layer.is_ground() && scenery.tiles.contains_key(&tile.name)
            }) {
                *self.stamped.entry(place).or_default() |=
                    stamp.side == 1.0 && self.artwork.cuts[number as usize].is_opaque;
            }
        }
    }

    /// The sprite that stands for a decoration in a palette.
    pub fn decoration_sprite(&self, name: &str) -> Sprite {
        let guise = self
            .artwork
            .skin
            .decorations
            .get(name)
            .map(|pictures| Guise::new(pictures, true, &self.artwork));
        guise
            .and_then(|guise| guise.pick([0, 0], None, |_| false))
            .map_or(Sprite::Decoration, Sprite::picture)
    }

    /// Whether a picture of this tile would be used. Most stacks are drawn from their parts.
    pub fn has_place_for(tile: &TileKind, table: &TileTable) -> bool {
        let is_stack =
            table.parts(tile).filter(|part| part.id != table.bare_ground().id).count() > 1;
        let is_painted = tile.group.is_some() || tile.brush.is_some();
        Sprite::of(&tile.look)
            .is_some_and(|sprite| if is_stack { sprite.stacked().is_some() } else { is_painted })
    }

    /// Sprites in one cell, as a palette shows them. They lie on the floor, unless they are for a cell outside the level.
    pub fn swatch_of(&self, sprites: impl IntoIterator<Item = Sprite>) -> Scene {
        let (mut scene, mut sprites) = (Scene::new(1, 1), sprites.into_iter().peekable());
        let floor = sprites
            .peek()
            .filter(|&&first| first != Sprite::Outside)
            .map(|_| Sprite::Floor { odd: true });
        floor.into_iter().chain(sprites).for_each(|sprite| scene.put(sprite, Cell::new(0, 0)));
        self.dress_apart(scene)
    }

    /// A tile on the floor, as a palette shows it.
    pub fn swatch(&self, tile: &TileKind, table: &TileTable) -> Scene {
        let mut scene = Scene::new(1, 1);
        let floor = (tile.look != Look::Outside).then_some(Sprite::Floor { odd: true });
        let parts =
            Vec::from_iter(table.parts(tile).filter(|part| part.id != table.bare_ground().id));
        let stacked = Sprite::of(&tile.look).and_then(Sprite::stacked).filter(|_| parts.len() > 1);
        let mut sprites = Vec::from_iter(
            floor.into_iter().chain(parts.iter().filter_map(|part| Sprite::of(&part.look))),
        );
        sprites.extend(
            Sprite::of(&tile.look).filter(|_| parts.is_empty() && tile.look != Look::Floor),
        );
        if let Some((top, stacked)) = sprites.last_mut().zip(stacked) {
            *top = stacked;
        }
        sprites.into_iter().for_each(|sprite| scene.put(sprite.of_tile(tile), Cell::new(0, 0)));
        self.dress_apart(scene)
    }

    /// Dresses what is no part of the level, and so gets neither its decoration nor its scenery.
    fn dress_apart(&self, scene: Scene) -> Scene {
        if self.decoration.is_empty() && self.stamps.is_empty() {
            return self.dress(scene);
        }
        let (guises, own_guises) = (self.guises.clone(), self.own_guises.clone());
        Self { artwork: Arc::clone(&self.artwork), guises, own_guises, ..Self::default() }
            .dress(scene)
    }

    fn guise(&self, sprite: Sprite) -> Option<&Guise> {
        match sprite.symbol() {
            Some(symbol) => self.own_guises.get(&symbol),
            None => self.guises.get(&sprite).or_else(|| self.guises.get(&sprite.role_model())),
        }
    }

    /// The scene with the game's pictures in place of our own where it has them, and with the decoration.
    #[must_use]
    pub fn dress(&self, mut scene: Scene) -> Scene {
        scene.artwork = (!self.artwork.cuts.is_empty()).then(|| Arc::clone(&self.artwork));
        if scene.artwork.is_none() && self.decoration.is_empty() {
            return scene;
        }
        let (plain, origin) = (std::mem::take(&mut scene.items), scene.origin);
        let on_board = |item: &Item| place_of([item.at[0] - origin[0], item.at[1] - origin[1]]);
        let joins = |item: &&Item| {
            self.guise(item.sprite).is_some_and(|guise| guise.choice == Choice::ByNeighbours)
        };
        let joiners = HashSet::<_>::from_iter(
            plain.iter().filter(joins).map(|item| (on_board(item), item.sprite.role_model())),
        );
        // Decoration lies on a cell's ground, or else on the first thing that is drawn there.
        let mut beds = HashMap::<Place, Option<usize>>::from_iter(
            self.decoration.iter().map(|&(place, _)| (place, None)),
        );
        for (index, item) in plain.iter().enumerate().filter(|_| !self.decoration.is_empty()) {
            if let Some(bed) =
                beds.get_mut(&on_board(item)).filter(|bed| bed.is_none() || item.sprite.is_ground())
            {
                *bed = Some(index);
            }
        }
        let bedded = HashMap::<_, _>::from_iter(
            self.decoration.iter().filter_map(|&(place, sprite)| Some((beds[&place]?, sprite))),
        );

        let (mut under, mut over) = (Vec::new(), Vec::with_capacity(plain.len()));
        for (index, item) in plain.iter().enumerate() {
            let place = on_board(item);
            let picture = |sprite: Sprite| {
                let is_joined = |next| joiners.contains(&(next, sprite.role_model()));
                self.guise(sprite)?.pick(place, sprite.facing(), is_joined)
            };
            let floor = || {
                let own = Sprite::floor(Cell::new(place[0] as u16, place[1] as u16));
                Item { sprite: picture(own).map_or(own, Sprite::picture), ..*item }
            };
            let is_covered = self
                .stamped
                .get(&place)
                .filter(|_| item.sprite.is_ground() && !item.sprite.stands_on_floor());
            match (is_covered, picture(item.sprite), item.sprite.parts()) {
                (Some(true), ..) => {}
                (Some(false), ..) => under.extend((item.sprite != Sprite::Outside).then(floor)),
                (None, Some(number), _) => {
                    over.extend(
                        (item.sprite.hides_floor()
                            && !self.artwork.cuts[number as usize].is_opaque)
                            .then(floor),
                    );
                    over.push(Item {
                        sprite: Sprite::Picture { number, size: item.sprite.size() },
                        ..*item
                    });
                }
                (None, None, Some(parts)) if parts.iter().any(|&part| picture(part).is_some()) => {
                    over.extend(parts.map(|part| Item {
                        sprite: picture(part).map_or(part, Sprite::picture),
                        ..*item
                    }));
                }
                (None, None, _) => over.push(*item),
            }
            over.extend(bedded.get(&index).map(|&sprite| Item {
                sprite,
                scale: 1.0,
                opacity: 1.0,
                ..*item
            }));
        }
        let stamps = self
            .stamps
            .iter()
            .map(|stamp| Item { at: [stamp.at[0] + origin[0], stamp.at[1] + origin[1]], ..*stamp });
        scene.items = under.into_iter().chain(stamps).chain(over).collect();
        scene
    }
}
