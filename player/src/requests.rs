//! What the page can ask for.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridwright_art::{Artwork, Costume, Theme};
use gridwright_formats::{Format, Pack};
use gridwright_rules::{Game, Genre, with_draft};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::controls::Input;
use crate::drawing::{Drawings, pixels};
use crate::sitting::{AnySitting, Sitting, SoFar};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// A pack as TOML, and its skin's images in base 64.
    Load {
        pack: String,
        images: BTreeMap<String, String>,
    },
    /// The seed is text, since it may be too large for a number in JavaScript.
    Start {
        level: usize,
        seed: String,
        so_far: SoFar,
    },
    Input(Input),
    Undo,
    Pause,
    /// Lets time pass, and asks what there is to see.
    Frame {
        seconds: f32,
        is_dark: bool,
        may_shake: bool,
    },
    /// Asks for the moves so far.
    Record,
    /// Asks for a picture of the skin. The reply is its pixels, and no JSON.
    Picture(usize),
}

#[derive(Default)]
pub(crate) struct Player {
    pack: Pack,
    artwork: Arc<Artwork>,
    drawings: Drawings,
    playing: Option<(Box<dyn AnySitting>, Costume)>,
}

impl Player {
    pub(crate) fn answer(&mut self, request: &[u8]) -> Vec<u8> {
        let reply = match serde_json::from_slice(request) {
            Ok(Request::Picture(number)) => {
                return self.artwork.pictures().nth(number).map(pixels).unwrap_or_default();
            }
            Ok(request) => self.reply(request),
            Err(error) => Err(error.into()),
        };
        reply.unwrap_or_else(|error| json!({ "error": error.to_string() })).to_string().into_bytes()
    }

    fn reply(&mut self, request: Request) -> Result<Value, Box<dyn Error>> {
        match (request, &mut self.playing) {
            (Request::Load { pack, images }, _) => {
                self.pack = Pack::parse(&pack, Format::Toml)?;
                let read = |name: &str| {
                    let text = images.get(name).ok_or("the page doesn't hold it")?;
                    BASE64_STANDARD.decode(text).map_err(|error| error.to_string())
                };
                self.artwork = Arc::new(Artwork::load(self.pack.skin(), [], &read));
                return Ok(json!({ "is_smooth": self.artwork.is_smooth() }));
            }
            (Request::Start { level, seed, so_far }, _) => {
                return self.start(level, seed.parse()?, so_far);
            }
            (Request::Input(input), Some((sitting, _))) => sitting.take(&input),
            (Request::Undo, Some((sitting, _))) => sitting.undo(),
            (Request::Pause, Some((sitting, _))) => sitting.pause(),
            (Request::Record, Some((sitting, _))) => return Ok(sitting.record()),
            (Request::Frame { seconds, is_dark, may_shake }, Some((sitting, costume))) => {
                let (scene, status) = sitting.frame(seconds, may_shake);
                let theme = if is_dark { Theme::Dark } else { Theme::Light };
                let picture = self.drawings.of(&costume.dress(scene), theme, &self.artwork);
                return Ok(json!({ "picture": picture, "status": status }));
            }
            _ => return Err("no level is being played".into()),
        }
        Ok(json!({}))
    }

    fn start(&mut self, level: usize, seed: u64, so_far: SoFar) -> Result<Value, Box<dyn Error>> {
        let level = self.pack.levels.get(level).ok_or("there is no such level")?;
        let draft = level.any_draft().ok_or("the level can't be read")?;
        let sitting: Box<dyn AnySitting> = with_draft!(draft, |own: G| {
            let puzzle = G::validate(own).puzzle.ok_or("the level is invalid")?;
            Box::new(Sitting::new(Game::<G>::new(puzzle, seed), so_far)?)
        });
        let controls = sitting.controls();
        self.playing = Some((sitting, Costume::new(&self.artwork, draft, &level.decoration, None)));
        Ok(controls)
    }
}
