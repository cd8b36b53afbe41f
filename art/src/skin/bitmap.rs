//! Pictures made of pixels.

use tiny_skia::{IntRect, IntSize, Pixmap};

use crate::Rgba;

const MAX_SIDE: u32 = 8192;
const MAX_PIXELS: u64 = 4096 * 4096;

/// An image, or a part of one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bitmap(pub(crate) Pixmap);

impl Bitmap {
    /// Reads a PNG file.
    ///
    /// # Errors
    /// If it is damaged, or has more than 4096×4096 pixels or a side over 8192. That is told from its header.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: png::DecodingError| format!("it is not a sound PNG file ({error})");
        let (width, height) = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_header_info()
            .map_err(damaged)?
            .size();
        if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(format!(
                "it has {width}×{height} pixels, and the limit is 4096×4096, or {MAX_SIDE} on one side"
            ));
        }
        Pixmap::decode_png(bytes).map(Self).map_err(damaged)
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.0.width(), self.0.height()]
    }

    /// Its rows from the top. Each pixel has red, green and blue, premultiplied, and then its opacity.
    pub fn pixels(&self) -> &[u8] {
        self.0.data()
    }

    /// The part with this left, top, width and height, if all of it is there.
    pub fn part(&self, [left, top, width, height]: [u32; 4]) -> Option<Self> {
        let rect = IntRect::from_xywh(left.try_into().ok()?, top.try_into().ok()?, width, height)?;
        let is_within = left.checked_add(width)? <= self.0.width()
            && top.checked_add(height)? <= self.0.height();
        is_within.then(|| self.0.clone_rect(rect).map(Self))?
    }

    /// At half its size, in which each pixel is the mean of four. A single pixel has no half.
    pub fn halved(&self) -> Option<Self> {
        let [width, height] = self.size();
        let size = IntSize::from_wh(width.div_ceil(2), height.div_ceil(2))
            .filter(|_| width.max(height) > 1)?;
        let mean = |x: u32, y: u32| {
            let four = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[dx, dy]| {
                self.pixel((2 * x + dx).min(width - 1), (2 * y + dy).min(height - 1))
            });
            [0, 1, 2, 3].map(|channel| {
                four.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>().div_ceil(4) as u8
            })
        };
        Self::from_fn(size, mean)
    }

    /// Mirrored in its diagonal, then left to right, and then top to bottom.
    pub(super) fn flipped(&self, [diagonal, across, down]: [bool; 3]) -> Option<Self> {
        let mut size = self.size();
        size.rotate_left(diagonal.into());
        Self::from_fn(IntSize::from_wh(size[0], size[1])?, |x, y| {
            let mut at =
                [if across { size[0] - 1 - x } else { x }, if down { size[1] - 1 - y } else { y }];
            at.rotate_left(diagonal.into());
            self.pixel(at[0], at[1])
        })
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.0.pixels().iter().all(|pixel| pixel.is_opaque())
    }

    /// The mean colour of what can be seen, and the side of a square with as much area as that.
    pub(super) fn swatch(&self) -> Option<(Rgba, f32)> {
        let sums = [0, 1, 2, 3].map(|channel| {
            self.pixels().iter().skip(channel).step_by(4).map(|&own| u64::from(own)).sum::<u64>()
        });
        let share = sums[3] as f32 / (255 * self.0.pixels().len()) as f32;
        (sums[3] > 0).then(|| (Rgba(sums.map(|sum| (sum * 255 / sums[3]) as u8)), share.sqrt()))
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels().as_chunks().0[(y * self.0.width() + x) as usize]
    }

    fn from_fn(size: IntSize, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Option<Self> {
        let places = (0..size.height()).flat_map(|y| (0..size.width()).map(move |x| (x, y)));
        Pixmap::from_vec(places.flat_map(|(x, y)| pixel(x, y)).collect(), size).map(Self)
    }
}
