//! A game's moves as a GIF.

use gridwright_rules::Game;
use tiny_skia::Pixmap;

use super::{Picture, PictureError, fault};
use crate::{Art, Costume, Scene, Theme};

const MOST_FRAMES: f32 = 1500.0;

/// A game's moves as a GIF that loops. A long game gets fewer frames for each move.
///
/// # Errors
/// If the picture would be too large.
pub fn gif<G: Art>(game: Game<G>, theme: Theme, side: u16) -> Result<Vec<u8>, PictureError> {
    gif_in(&Costume::default(), game, theme, side)
}

/// The same in a game's own art.
///
/// # Errors
/// As [`gif()`].
pub fn gif_in<G: Art>(
    costume: &Costume,
    mut game: Game<G>,
    theme: Theme,
    side: u16,
) -> Result<Vec<u8>, PictureError> {
    game.seek(0);
    let first = Picture::of(&G::game_scene(&game), theme, side).pixels()?;
    let [width, height] = [first.width(), first.height()].map(u16::try_from);
    let (width, height) = (width.map_err(fault)?, height.map_err(fault)?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(fault)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(fault)?;
    let mut shown: Option<Pixmap> = None;
    let mut add = |scene: &Scene, hundredths: u16| {
        let next = Picture::of(&costume.dress(scene.clone()), theme, side).pixels()?;
        // Only the rows that differ from the last frame's are stored.
        let length = usize::from(width) * 4;
        let differs = |row: &usize| {
            shown.as_ref().is_none_or(|shown| {
                shown.data()[row * length..][..length] != next.data()[row * length..][..length]
            })
        };
        let top = (0..height.into()).find(differs).unwrap_or(0);
        let end = (0..height.into()).rfind(differs).unwrap_or(0) + 1;
        let mut frame = gif::Frame::from_rgba_speed(
            width,
            (end - top) as u16,
            &mut next.data()[top * length..end * length].to_vec(),
            20,
        );
        (frame.top, frame.delay) = (top as u16, hundredths);
        shown = Some(next);
        encoder.write_frame(&frame).map_err(fault)
    };
    add(&G::game_scene(&game), 80)?;
    let moves = game.line_length();
    let frames_a_move = MOST_FRAMES / moves as f32;
    for played in 1..=moves {
        let before = game.state().clone();
        game.redo();
        let animation = G::animate(&before, &game);
        let frames = (animation.seconds() / 0.05).min(frames_a_move) as u16;
        for frame in 1..frames {
            animation
                .at(animation.seconds() * f32::from(frame) / f32::from(frames))
                .map_or(Ok(()), |(scene, _)| add(&scene, 5))?;
        }
        if played == moves || played % (1.0 / frames_a_move).ceil() as usize == 0 {
            add(&G::game_scene(&game), if played == moves { 200 } else { 7 })?;
        }
    }
    encoder.into_inner().map_err(fault)
}
