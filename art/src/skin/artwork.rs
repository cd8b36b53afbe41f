//! The pictures of a skin, or of a pack's maps, cut out of their images.

use std::collections::{BTreeMap, HashMap};

use gridwright_rules::{
    AnyDraft, AnyGenre, Code, Cutout, Pictures, Problem, Scenery, Skin, TileKind,
};

use super::bitmap::Bitmap;
use crate::Rgba;

/// The limit on the pixels of all images together, and on those of all the pictures cut from them.
const MAX_PIXELS: u64 = 64 << 20;
const MAX_PROBLEMS: usize = 20;
/// A picture that is taller than wide reaches up into at most this many cells.
const TALLEST: f32 = 4.0;

/// A picture, ready to be drawn.
#[derive(Debug)]
pub(super) struct Cut {
    bitmap: Bitmap,
    height: f32,
    swatch: Option<(Rgba, f32)>,
    pub(super) is_opaque: bool,
}

/// A game's art, with its images read. What can't be read is left out, so that our own art shows there.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Artwork {
    /// The pack's own skin. Its names are simplified, as those of a tile table are.
    pub(super) skin: Skin,
    /// The pictures of the first map that has one for each tile.
    pub(super) of_maps: BTreeMap<String, Pictures>,
    pub(super) cuts: Vec<Cut>,
    numbers: HashMap<(Cutout, [bool; 3]), Option<u32>>,
    sheet: Option<Bitmap>,
    files: Vec<String>,
    problems: Vec<Problem>,
}

/// Scenes compare their artwork, and two readings are never taken for the same.
impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub(super) fn simplified(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Reads images as they are first needed.
struct Loader<'a> {
    artwork: Artwork,
    read: &'a dyn Fn(&str) -> Result<Vec<u8>, String>,
    images: BTreeMap<String, Option<Bitmap>>,
    /// The pixels that the images, and the pictures, may still have.
    room: [u64; 2],
}

impl Loader<'_> {
    fn warn(&mut self, message: String) {
        let problem = Problem::new(Code::BadSkin, message);
        if self.artwork.problems.len() < MAX_PROBLEMS && !self.artwork.problems.contains(&problem) {
            self.artwork.problems.push(problem);
        }
    }

    fn fit(&mut self, bitmap: Bitmap, pool: usize) -> Result<Bitmap, String> {
        let left = self.room[pool].checked_sub(bitmap.pixels().len() as u64 / 4);
        self.room[pool] = left.unwrap_or(0);
        left.map(|_| bitmap).ok_or_else(|| "the skin has more than 64 million pixels in all".into())
    }

    fn image(&mut self, name: &str) -> Option<&Bitmap> {
        if !self.images.contains_key(name) && self.room[0] > 0 {
            let image = (self.read)(name)
                .and_then(|bytes| Bitmap::decode(&bytes))
                .and_then(|image| self.fit(image, 0));
            let image = image
                .map_err(|cause| self.warn(format!("the image {name:?} can't be used: {cause}")));
            self.images.insert(name.to_owned(), image.ok());
        }
        self.images.get(name)?.as_ref()
    }

    /// `owner` says whose picture it is, for messages.
    fn cut(&mut self, cutout: &Cutout, flips: [bool; 3], owner: &str) {
        let key = (cutout.clone(), flips);
        if !self.artwork.numbers.contains_key(&key) && self.room[1] > 0 {
            let cut = self.cut_anew(cutout, flips, owner);
            self.artwork.numbers.insert(key, cut.as_ref().map(|_| self.artwork.cuts.len() as u32));
            self.artwork.cuts.extend(cut);
        }
    }

    fn cut_anew(&mut self, cutout: &Cutout, flips: [bool; 3], owner: &str) -> Option<Cut> {
        let skin = &self.artwork.skin;
        let (name, area) = match cutout {
            Cutout::OnSheet(place) => (skin.image.clone(), Some(skin.area_of(*place))),
            Cutout::Image(name) => (Some(name.clone()), None),
            Cutout::Area(name, area) => (Some(name.clone()), Some(*area)),
            _ => return None,
        };
        let Some(name) = name else {
            self.warn(format!("{owner} is on the sprite sheet, but the skin has no `image`"));
            return None;
        };
        let image = self.image(&name)?;
        let [width, height] = image.size();
        let Some(bitmap) = image.part(area.unwrap_or([0, 0, width, height])) else {
            self.warn(format!("{owner} is not within the {width}×{height} pixels of {name:?}"));
            return None;
        };
        let bitmap = if flips == [false; 3] { bitmap } else { bitmap.flipped(flips)? };
        let bitmap = self.fit(bitmap, 1).map_err(|cause| self.warn(cause)).ok()?;
        let [width, height] = bitmap.size().map(|side| side as f32);
        let height = if matches!(cutout, Cutout::OnSheet(_)) {
            1.0
        } else {
            (height / width).clamp(1.0, TALLEST)
        };
        Some(Cut { height, swatch: bitmap.swatch(), is_opaque: bitmap.is_opaque(), bitmap })
    }
}

impl Artwork {
    /// Reads the images of a pack's skin, and of the maps that its levels come from. `read` gives a file's
    /// bytes, or says why it can't.
    pub fn load<'a>(
        skin: Option<&Skin>,
        sceneries: impl IntoIterator<Item = &'a Scenery>,
        read: &dyn Fn(&str) -> Result<Vec<u8>, String>,
    ) -> Self {
        let given = skin.cloned().unwrap_or_default();
        let mut skin = given.clone();
        skin.tiles =
            given.tiles.iter().map(|(name, own)| (simplified(name), own.clone())).collect();
        let artwork = Self { skin, ..Self::default() };
        let mut loader = Loader { artwork, read, images: BTreeMap::new(), room: [MAX_PIXELS; 2] };
        loader.artwork.sheet = given.image.as_ref().and_then(|name| loader.image(name).cloned());
        for (name, pictures) in given.tiles.iter().chain(&given.decorations) {
            let owner = format!("the picture of `{name}`");
            pictures.cutouts().iter().for_each(|cutout| loader.cut(cutout, [false; 3], &owner));
        }
        for scenery in sceneries {
            for (name, cutout) in &scenery.tiles {
                loader.cut(cutout, [false; 3], "one of the map's tiles");
                loader
                    .artwork
                    .of_maps
                    .entry(name.clone())
                    .or_insert_with(|| Pictures::one(cutout.clone()));
            }
            let used = std::collections::BTreeSet::from_iter(
                scenery.stamps.iter().map(|stamp| (stamp.cutout, stamp.flips)),
            );
            for (cutout, flips) in used
                .into_iter()
                .filter_map(|(index, flips)| Some((scenery.cutouts.get(index as usize)?, flips)))
            {
                loader.cut(cutout, flips, "one of the map's tiles");
            }
        }
        Self { files: loader.images.into_keys().collect(), ..loader.artwork }
    }

    /// Warnings about the images that could not be used.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Those warnings, and one for each of the skin's names that is no tile's in these levels or any genre.
    pub fn check<'a>(&self, levels: impl Iterator<Item = &'a dyn AnyDraft>) -> Vec<Problem> {
        let mut unknown =
            Vec::from_iter(self.skin.tiles.keys().filter(|name| *name != Skin::OUTSIDE));
        for table in AnyGenre::ALL
            .iter()
            .map(|genre| genre.usual_tiles())
            .chain(levels.map(|draft| draft.tiles()))
        {
            unknown.retain(|name| table.tiles().iter().all(|tile| !Self::is_name_of(name, tile)));
            if unknown.is_empty() {
                break;
            }
        }
        let warning = |name| {
            Problem::new(
                Code::BadSkin,
                format!("the skin has a picture of `{name}`, but no level has such a tile"),
            )
        };
        self.problems
            .iter()
            .cloned()
            .chain(unknown.into_iter().take(MAX_PROBLEMS).map(warning))
            .collect()
    }

    /// Whether a name in a skin is one of a tile's.
    pub fn is_name_of(name: &str, tile: &TileKind) -> bool {
        std::iter::once(&tile.name)
            .chain(&tile.aliases)
            .any(|own| simplified(own) == simplified(name))
    }

    /// The names of the files that it has read, or has tried to.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// The skin's sprite sheet.
    pub fn sheet(&self) -> Option<&Bitmap> {
        self.sheet.as_ref()
    }

    /// Whether enlarged pictures are smoothed.
    pub fn is_smooth(&self) -> bool {
        self.skin.is_smooth
    }

    /// The pictures, in the order of the numbers that [`Sprite::Picture`](crate::Sprite::Picture) has.
    pub fn pictures(&self) -> impl ExactSizeIterator<Item = &Bitmap> {
        self.cuts.iter().map(|cut| &cut.bitmap)
    }

    /// A picture's height in cells. It stands on the bottom of its cell, and is as wide as that.
    pub fn height(&self, number: u32) -> f32 {
        self.cuts.get(number as usize).map_or(1.0, |cut| cut.height)
    }

    /// As [`Sprite::swatch`](crate::Sprite::swatch).
    pub fn swatch(&self, number: u32) -> Option<(Rgba, f32)> {
        self.cuts.get(number as usize)?.swatch
    }

    /// The width of a picture in pixels, if they are to stay crisp. Cells of a multiple of that have even pixels.
    pub fn crisp_side(&self) -> Option<u32> {
        let first = self.cuts.first().filter(|_| !self.is_smooth());
        first.map(|cut| cut.bitmap.size()[0])
    }

    pub(crate) fn bitmap(&self, number: u32) -> Option<&Bitmap> {
        Some(&self.cuts.get(number as usize)?.bitmap)
    }

    pub(super) fn number(&self, cutout: &Cutout, flips: [bool; 3]) -> Option<u32> {
        *self.numbers.get(&(cutout.clone(), flips))?
    }
}
