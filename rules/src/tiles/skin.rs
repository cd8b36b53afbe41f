//! A game's own art, as a description. The `art` crate reads the images and draws them.

use std::collections::BTreeMap;

use crate::Grid;

/// Where one picture is. Files are named from the pack's folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cutout {
    /// A column and a row of the skin's sprite sheet.
    OnSheet([u16; 2]),
    /// A whole image file.
    Image(String),
    /// A part of an image file: its left, top, width and height in pixels.
    Area(String, [u32; 4]),
}

/// The pictures of one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pictures {
    /// One picture, or several variants of which each cell gets one.
    Variants(Vec<Cutout>),
    /// A picture for each set of neighbours that hold the same tile. See [`Self::joined_index`].
    Joined(Box<[Cutout; 16]>),
    /// A picture for each of [`Direction::ALL`](crate::Direction::ALL).
    Facing(Box<[Cutout; 4]>),
}

impl Pictures {
    /// Just this picture.
    pub fn one(cutout: Cutout) -> Self {
        Self::Variants(vec![cutout])
    }

    /// The joined pictures in the block of 4×4 that starts at this column and row of the sheet.
    pub fn joined_block([column, row]: [u16; 2]) -> Self {
        let cutout = |index: usize| {
            let [across, down] = [index % 4, index / 4].map(|steps| steps as u16);
            Cutout::OnSheet([column.saturating_add(across), row.saturating_add(down)])
        };
        Self::Joined(Box::new(std::array::from_fn(cutout)))
    }

    /// Which joined picture suits a tile with neighbours to its left, above, to its right and below.
    /// As a block of 4×4, the pictures show a pillar, a room and a bar, above and beside each other.
    pub fn joined_index([left, up, right, down]: [bool; 4]) -> usize {
        let column = [[0, 1], [3, 2]][usize::from(left)][usize::from(right)];
        let row = [[3, 0], [2, 1]][usize::from(up)][usize::from(down)];
        row * 4 + column
    }

    /// Every picture.
    pub fn cutouts(&self) -> &[Cutout] {
        match self {
            Self::Variants(all) => all,
            Self::Joined(all) => &all[..],
            Self::Facing(all) => &all[..],
        }
    }

    fn cutouts_mut(&mut self) -> &mut [Cutout] {
        match self {
            Self::Variants(all) => all,
            Self::Joined(all) => &mut all[..],
            Self::Facing(all) => &mut all[..],
        }
    }
}

/// The pictures that a game draws its tiles with.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skin {
    /// The file of the sprite sheet.
    pub image: Option<String>,
    /// The width and the height of the sheet's tiles, in pixels.
    pub tile_size: [u16; 2],
    /// The pixels between the sheet's edge and its first tiles.
    pub margin: u16,
    /// The pixels between the sheet's tiles.
    pub spacing: u16,
    /// Whether enlarged pictures are smoothed. Otherwise their pixels stay square.
    pub is_smooth: bool,
    /// The pictures of tiles, by any of their names in a tile table.
    pub tiles: BTreeMap<String, Pictures>,
    /// The pictures of what plays no part, by the names that levels give it.
    pub decorations: BTreeMap<String, Pictures>,
}

impl Default for Skin {
    fn default() -> Self {
        let (tiles, decorations) = Default::default();
        let (margin, spacing) = (0, 0);
        Self {
            image: None,
            tile_size: [16; 2],
            margin,
            spacing,
            is_smooth: false,
            tiles,
            decorations,
        }
    }
}

impl Skin {
    /// The name under which [`Self::tiles`] may have a picture for cells outside the level.
    pub const OUTSIDE: &str = "outside";

    /// The left, top, width and height in pixels of one of the sheet's tiles.
    pub fn area_of(&self, place: [u16; 2]) -> [u32; 4] {
        let [width, height] = self.tile_size.map(u32::from);
        let start = |index: u16, side: u32| {
            u32::from(index)
                .saturating_mul(side + u32::from(self.spacing))
                .saturating_add(self.margin.into())
        };
        [start(place[0], width), start(place[1], height), width, height]
    }

    /// The name of each file, as often as it occurs, to change.
    pub fn files_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let pictures = self.tiles.values_mut().chain(self.decorations.values_mut());
        let files = pictures.flat_map(Pictures::cutouts_mut).filter_map(|cutout| match cutout {
            Cutout::OnSheet(_) => None,
            Cutout::Image(file) | Cutout::Area(file, _) => Some(file),
        });
        self.image.iter_mut().chain(files)
    }
}

/// How a level looks in the map that it was read from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenery {
    /// The picture that the map uses most for each tile.
    pub tiles: BTreeMap<String, Cutout>,
    /// The pictures that [`Self::stamps`] use.
    pub cutouts: Vec<Cutout>,
    /// The map's ground and decoration, from the bottom up. Nothing that can move is among them.
    pub stamps: Vec<Stamp>,
    /// The name of each cell's terrain in the map. Its stamps apply for as long as that stays.
    pub terrain: Grid<&'static str>,
}

impl Scenery {
    /// A map with this terrain, and no pictures yet.
    pub fn new(terrain: Grid<&'static str>) -> Self {
        Self { tiles: BTreeMap::new(), cutouts: Vec::new(), stamps: Vec::new(), terrain }
    }
}

/// One picture on a map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stamp {
    /// The picture, as an index into [`Scenery::cutouts`].
    pub cutout: u32,
    /// Its top left corner, in cells.
    pub at: [f32; 2],
    /// Its side, in cells.
    pub side: f32,
    /// Whether it is mirrored in its diagonal, then left to right, and then top to bottom.
    pub flips: [bool; 3],
}

impl Stamp {
    /// See the fields.
    pub fn new(cutout: u32, at: [f32; 2], side: f32, flips: [bool; 3]) -> Self {
        Self { cutout, at, side, flips }
    }
}
