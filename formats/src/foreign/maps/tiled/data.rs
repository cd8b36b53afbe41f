//! Reads a tile layer's data, which may be XML elements, CSV, or base64 with or without compression.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::attributes::{Attributes, quoted, whole_number};
use crate::ParseError;
use crate::foreign::maps::budget::Budget;
use crate::foreign::maps::shape::Place;
use crate::foreign::xml::Element;

const MAX_SIDE: u32 = 2048;
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A global tile id, which numbers the tiles of all of a map's tilesets from 1. Its top four bits
/// are flags for flipping and rotation.
#[derive(Clone, Copy)]
pub(super) struct Gid(u32);

impl Gid {
    /// `None` for the number 0, which means that there is no tile.
    pub(super) fn new(bits: u32) -> Option<Self> {
        Some(Self(bits)).filter(|gid| gid.number() != 0)
    }

    /// The id with its flags.
    pub(super) const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the tile is mirrored in its diagonal, left to right, and top to bottom.
    pub(super) fn flips(self) -> [bool; 3] {
        [29, 31, 30].map(|bit| self.0 >> bit & 1 == 1)
    }

    pub(super) const fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }
}

/// The tiles of a `layer` on a map of `size`.
pub(super) fn tiles(
    layer: &Element,
    size: [u32; 2],
    budget: &Budget,
) -> Result<Vec<(Gid, Place)>, ParseError> {
    let mut tiles = Vec::new();
    let corner = |holder: &Element| {
        let [x, y] = ["x", "y"].map(|name| holder.value(name, "a whole number", whole_number));
        Ok::<Place, ParseError>([x?.unwrap_or(0), y?.unwrap_or(0)])
    };
    let origin = corner(layer)?;
    for data in layer.named("data") {
        let chunks = data.named("chunk").map(|chunk| Ok((chunk, chunk, corner(chunk)?)));
        for part in [Ok::<_, ParseError>((data, layer, [0, 0]))].into_iter().chain(chunks) {
            let (holder, sized, [left, top]) = part?;
            if holder.text.trim().is_empty() && holder.child("tile").is_none() {
                continue;
            }
            let within = |error: ParseError| {
                let cause =
                    format!("in the layer {}, {}", quoted(&layer.words("name")), error.cause);
                ParseError::new(error.line.or(Some(holder.line)), cause)
            };
            let width = sized.count("width")?.unwrap_or(size[0]);
            let height = sized.count("height")?.unwrap_or(size[1]);
            let numbers = rectangle(data, holder, [width, height], budget).map_err(within)?;
            let place = |index: u32| {
                let (x, y) = ((index % width) as i32, (index / width) as i32);
                [
                    left.saturating_add(origin[0]).saturating_add(x),
                    top.saturating_add(origin[1]).saturating_add(y),
                ]
            };
            let filled = |(index, bits)| Some((Gid::new(bits)?, place(index)));
            tiles.extend((0..).zip(numbers).filter_map(filled));
        }
    }
    Ok(tiles)
}

/// The global tile ids in `holder`, row by row. `holder` is `data` itself, or one of its chunks.
fn rectangle(
    data: &Element,
    holder: &Element,
    [width, height]: [u32; 2],
    budget: &Budget,
) -> Result<Vec<u32>, ParseError> {
    if width.max(height) > MAX_SIDE {
        return Err(holder.fault(format!(
            "there are {width}×{height} cells, and the limit is {MAX_SIDE}×{MAX_SIDE}"
        )));
    }
    let cells = (width * height) as usize;
    budget.spend(cells)?;
    let numbers: Vec<u32> = match data.filled("encoding") {
        None if holder.child("tile").is_some() => holder
            .named("tile")
            .map(|tile| Ok(tile.count("gid")?.unwrap_or(0)))
            .collect::<Result<_, ParseError>>()?,
        None => return Err(holder.fault("the data has no `encoding`")),
        Some("csv") => csv(holder, cells + 1)?,
        Some("base64") => binary(&holder.text, data.filled("compression"), cells + 1)
            .map_err(|error| holder.fault(format!("the data can't be unpacked: {error}")))?,
        Some(other) => {
            return Err(
                holder.fault(format!("the encoding {} is not csv or base64", quoted(other)))
            );
        }
    };
    if numbers.len() == cells {
        return Ok(numbers);
    }
    let found = if numbers.len() > cells { "more".into() } else { numbers.len().to_string() };
    Err(holder
        .fault(format!("{width}×{height} cells need {cells} tiles, and the data has {found}")))
}

fn csv(holder: &Element, most: usize) -> Result<Vec<u32>, ParseError> {
    let (text, mut line) = (holder.text.trim_end(), holder.line);
    let number = |entry: &str| {
        let start = line + entry[..entry.len() - entry.trim_start().len()].matches('\n').count();
        line += entry.matches('\n').count();
        whole_number(entry).ok_or_else(|| {
            ParseError::new(Some(start), format!("{} is not a tile's number", quoted(entry)))
        })
    };
    text.split_terminator(',').take(most).map(number).collect()
}

/// Unpacks base64 data. It stops after `most` numbers, so that a small compressed file can't fill
/// the memory.
fn binary(text: &str, compression: Option<&str>, most: usize) -> io::Result<Vec<u32>> {
    let packed = BASE64
        .decode(text.replace(char::is_whitespace, ""))
        .map_err(|error| io::Error::other(format!("it is not base64 ({error})")))?;
    let reader: Box<dyn Read> = match compression {
        None => Box::new(&packed[..]),
        Some("zlib") => Box::new(ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(GzDecoder::new(&packed[..])),
        Some("zstd") => Box::new(zstd::Decoder::with_buffer(&packed[..])?),
        Some(other) => {
            return Err(io::Error::other(format!("{} is not zlib, gzip or zstd", quoted(other))));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes)?;
    match bytes.as_chunks() {
        (numbers, []) => Ok(numbers.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(io::Error::other("it ends in the middle of a tile")),
    }
}
