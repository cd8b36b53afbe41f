//! Image files that the designer has dropped on the window, or chosen.

use std::path::Path;

use gridwright_art::Bitmap;
use gridwright_formats::Pack;

/// The sides that tiles commonly have, from the smallest.
const USUAL_SIDES: [u32; 11] = [8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128];

/// A sheet is taken to have at least as many tiles as a game needs.
const FEWEST_TILES: u32 = 5;

/// Whether a file's name is that of an image, even of a kind that can't be read.
pub(crate) fn is_image(path: &Path) -> bool {
    let endings = ["png", "jpg", "jpeg", "gif", "bmp", "webp", "tga", "psd", "ase", "aseprite"];
    path.extension()
        .is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// A file that is known to be a sound image.
#[derive(Clone)]
pub(super) struct Image {
    /// As the pack's skin would name it.
    pub(super) name: String,
    /// The file's name without its folder and its ending.
    pub(super) stem: String,
    /// The likeliest side of its tiles, if it is a sprite sheet.
    pub(super) tile_side: u16,
}

impl Image {
    pub(super) fn read(header: &Pack, path: &Path) -> Result<Self, String> {
        let name = header.name_of_file(path);
        let read = header
            .read_image(&name)
            .map_err(|error| error.cause)
            .and_then(|bytes| Bitmap::decode(&bytes));
        let bitmap = read.map_err(|cause| {
            format!("{} can't be used: {cause}. A skin is made of PNG files.", path.display())
        })?;
        let stem = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self {
            name,
            stem,
            tile_side: tile_side(bitmap.size(), bitmap.pixels().as_chunks().0) as u16,
        })
    }
}

/// Along a sheet's grid the pixels change far more than elsewhere, or else hardly at all.
fn tile_side([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> u32 {
    let change = |one: u32, other: u32| {
        let pair = pixels[one as usize].iter().zip(&pixels[other as usize]);
        pair.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
    };
    // A few lines of a large image are enough.
    let mean = |length: u32, at: &dyn Fn(u32) -> f64| {
        (0..length.min(256)).map(at).sum::<f64>() / f64::from(length.min(256))
    };
    let columns =
        (1..width).map(|x| (x, mean(height, &|y| change(y * width + x - 1, y * width + x))));
    let lines = Vec::from_iter(columns.chain(
        (1..height).map(|y| (y, mean(width, &|x| change((y - 1) * width + x, y * width + x)))),
    ));
    let usual = lines.iter().map(|&(_, change)| change).sum::<f64>() / lines.len().max(1) as f64;
    // Many lines that stand out a little say more than one that stands out a lot.
    let evidence = |side: &u32| {
        let along = Vec::from_iter(
            lines.iter().filter(|(at, _)| at % side == 0).map(|&(_, change)| change - usual),
        );
        along.iter().sum::<f64>().abs() / (along.len().max(1) as f64).sqrt()
    };
    let fits = |side: &u32| {
        width % side == 0 && height % side == 0 && (width / side) * (height / side) >= FEWEST_TILES
    };
    USUAL_SIDES
        .into_iter()
        .filter(fits)
        .max_by(|one, other| evidence(one).total_cmp(&evidence(other)))
        .unwrap_or(width.min(height).min(16))
}

#[cfg(test)]
mod tests {
    use super::tile_side;

    #[test]
    fn the_side_of_solid_tiles_and_of_tiles_with_gaps_is_found() {
        for (side, has_gaps) in
            [8, 16, 24, 32].into_iter().flat_map(|side| [(side, false), (side, true)])
        {
            let pixel = |index: u32| {
                let [x, y] = [index % (side * 8), index / (side * 8)];
                let is_gap =
                    has_gaps && [x, y].iter().any(|at| at % side == 0 || at % side == side - 1);
                let (shade, grain) = (
                    (x / side * 5 + y / side * 3) % 8 * 28,
                    (x * 7 + y * 13) % 5 * if has_gaps { 50 } else { 4 },
                );
                if is_gap { [0; 4] } else { [shade as u8, grain as u8, 90, 255] }
            };
            let pixels = Vec::from_iter((0..side * side * 32).map(pixel));
            assert_eq!(tile_side([side * 8, side * 4], &pixels), side, "{has_gaps}");
        }
    }
}
