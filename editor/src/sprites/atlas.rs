//! A game's pictures in one texture, so that a board is still one mesh.

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use gridwright_art::{Artwork, Bitmap};

/// Every graphics card takes a texture of this size.
const SIDE: usize = 2048;
const LARGEST_PICTURE: u32 = 512;
/// The corner that stays white, which is where shapes without a picture take their colour from.
const WHITE: usize = 2;

pub(super) struct Atlas {
    pub(super) texture: TextureHandle,
    /// For each picture, its width and its place at each size, from the largest. A small size is drawn from
    /// a reduced picture, since picking single pixels of a large one would give noise.
    places: Vec<Vec<(u32, Rect)>>,
}

/// The picture's number, the picture at one size, and its corner in the texture.
type Packed = (usize, Bitmap, [usize; 2]);

/// Packs the pictures in rows, each with a border of one pixel. Returns the height too.
fn packed(artwork: &Artwork, largest: u32) -> (Vec<Packed>, usize) {
    let sizes = |(number, whole): (usize, &Bitmap)| {
        let all = std::iter::successors(Some(whole.clone()), Bitmap::halved);
        all.filter(move |own| own.size().iter().all(|&side| side <= largest))
            .map(move |own| (number, own, [0; 2]))
    };
    let mut all = Vec::from_iter(artwork.pictures().enumerate().flat_map(sizes));
    all.sort_by_key(|(_, bitmap, _)| std::cmp::Reverse(bitmap.size()[1]));
    let (mut next, mut bottom) = ([WHITE, 0], WHITE);
    for (_, bitmap, corner) in &mut all {
        let [width, height] = bitmap.size().map(|side| side as usize + 2);
        if next[0] + width > SIDE {
            next = [0, bottom];
        }
        *corner = next;
        (next[0], bottom) = (next[0] + width, bottom.max(next[1] + height));
    }
    (all, bottom)
}

impl Atlas {
    /// There is none without pictures.
    pub(super) fn new(context: &egui::Context, artwork: &Artwork) -> Option<Self> {
        let limits =
            std::iter::successors(Some(LARGEST_PICTURE), |&side| (side > 1).then_some(side / 2));
        let (all, rows) = limits
            .map(|side| packed(artwork, side))
            .find(|&(_, rows)| rows <= SIDE)
            .filter(|(all, _)| !all.is_empty())?;
        let mut image = ColorImage::filled([SIDE, rows], Color32::WHITE);
        let mut places = vec![Vec::new(); artwork.pictures().len()];
        for (number, bitmap, [left, top]) in all {
            let ([width, height], pixels) =
                (bitmap.size().map(|side| side as usize), bitmap.pixels().as_chunks().0);
            // The border repeats the edge, so that no neighbour bleeds in.
            for (x, y) in (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| (x, y))) {
                let [red, green, blue, alpha] =
                    pixels[(y.clamp(1, height) - 1) * width + x.clamp(1, width) - 1];
                image[(left + x, top + y)] =
                    Color32::from_rgba_premultiplied(red, green, blue, alpha);
            }
            let at = |x: usize, y: usize| pos2(x as f32 / SIDE as f32, y as f32 / rows as f32);
            places[number].push((
                width as u32,
                Rect::from_min_max(at(left + 1, top + 1), at(left + 1 + width, top + 1 + height)),
            ));
        }
        places
            .iter_mut()
            .for_each(|sizes| sizes.sort_by_key(|&(width, _)| std::cmp::Reverse(width)));
        let enlarged =
            if artwork.is_smooth() { TextureOptions::LINEAR } else { TextureOptions::NEAREST };
        let options = TextureOptions { minification: egui::TextureFilter::Linear, ..enlarged };
        Some(Self { texture: context.load_texture("skin", image, options), places })
    }

    /// Where a picture is, at the size that suits so many pixels.
    pub(super) fn place(&self, number: u32, pixels: f32) -> Option<Rect> {
        let sizes = self.places.get(number as usize)?;
        sizes
            .iter()
            .rfind(|&&(width, _)| width as f32 >= pixels)
            .or(sizes.first())
            .map(|&(_, place)| place)
    }
}
