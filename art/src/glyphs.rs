//! The few characters that tiles and signs carry, as strokes, so that no picture needs a font.

use crate::shape::{disc, line};
use crate::{Point, Rgba, Shape};

/// Strokes on a grid of 4 by 8. Each pair of digits is a point.
const DIGITS: [&str; 10] = [
    "10 30 41 47 38 18 07 01 10",
    "12 30 38",
    "01 10 30 41 43 08 48",
    "01 10 30 41 43 34 24 34 45 47 38 18 07",
    "38 30 06 46",
    "40 00 04 13 33 44 47 38 18 07",
    "41 30 10 01 07 18 38 47 45 34 04",
    "00 40 18",
    "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "07 18 38 47 41 30 10 01 03 14 44",
];

const LETTERS: [(char, &str); 21] = [
    ('A', "08 20 48 35 15"),
    ('B', "04 34 45 47 38 08 00 30 41 43 34"),
    ('C', "41 30 10 01 07 18 38 47"),
    ('D', "00 08 28 46 42 20 00"),
    ('E', "40 00 04 34 04 08 48"),
    ('G', "41 30 10 01 07 18 38 47 44 24"),
    ('H', "00 08 04 44 40 48"),
    ('I', "10 30 20 28 18 38"),
    ('L', "00 08 48"),
    ('M', "08 00 25 40 48"),
    ('N', "08 00 48 40"),
    ('O', DIGITS[0]),
    ('P', "08 00 30 41 43 34 04"),
    ('Q', "38 18 07 01 10 30 41 47 38 37 26 48"),
    ('R', "08 00 30 41 43 34 04 24 48"),
    ('S', "41 30 10 01 03 14 34 45 47 38 18 07"),
    ('T', "00 40 20 28"),
    ('U', "00 07 18 38 47 40"),
    ('V', "00 28 40"),
    ('X', "00 48 24 40 08"),
    ('-', "14 34"),
];

pub(crate) fn digit(value: u8, centre: Point, height: f32, color: Rgba) -> Shape {
    stroke(DIGITS[usize::from(value % 10)], centre, height, color)
}

/// `A` to `D`.
pub(crate) fn letter(index: usize, centre: Point, height: f32, color: Rgba) -> Shape {
    stroke(LETTERS[index % 4].1, centre, height, color)
}

/// A digit, or one of the letters that signs need.
pub(crate) fn character(own: char, centre: Point, height: f32, color: Rgba) -> Option<Shape> {
    let letter = LETTERS.iter().find(|&&(letter, _)| letter == own).map(|&(_, path)| path);
    let path = letter.or_else(|| Some(DIGITS[own.to_digit(10)? as usize]))?;
    Some(stroke(path, centre, height, color))
}

pub(crate) fn question_mark(centre: Point, height: f32, color: Rgba) -> [Shape; 2] {
    let dot = [centre[0], centre[1] + height / 2.0];
    [stroke("01 10 30 41 42 24 25", centre, height, color), disc(dot, height * 0.12, color)]
}

fn stroke(path: &str, centre: Point, height: f32, color: Rgba) -> Shape {
    let unit = height / 8.0;
    let place = |digit: u8, middle: f32| (f32::from(digit - b'0') - middle) * unit;
    let point = |pair: &[u8]| [centre[0] + place(pair[0], 2.0), centre[1] + place(pair[1], 4.0)];
    line(&path.as_bytes().chunks(3).map(point).collect::<Vec<_>>(), height * 0.2, color)
}
