//! One HTML file that plays a pack in a browser, and records how it is played.
//!
//! ```
//! use gridwright_formats::{Format, Pack};
//!
//! let pack = Pack::parse("#####\n#@$.#\n#####\n#####\n\n#####\n#@$$#\n#####", Format::Xsb)?;
//! let page = gridwright_share::Page::of(&pack, "Two rooms");
//! assert_eq!((page.levels, page.left_out.len()), (1, 1));
//! # Ok::<(), gridwright_formats::ParseError>(())
//! ```

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridwright_art::Artwork;
use gridwright_check::people::board_key;
use gridwright_formats::{Format, Level, Pack};
use gridwright_rules::{Genre, with_draft};
use serde_json::json;

/// The crate `player`, as `.ci/player` built it.
const MODULE: &[u8] = include_bytes!("../player.wasm.gz");
const STYLE: &str = include_str!("../page/page.css");
const BODY: &str = include_str!("../page/body.html");
const SCRIPT: &str = concat!(
    include_str!("../page/engine.js"),
    include_str!("../page/board.js"),
    include_str!("../page/records.js"),
    include_str!("../page/input.js"),
    include_str!("../page/screens.js"),
);
/// With this policy, the browser itself refuses any request to the network.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; \
    style-src 'unsafe-inline'; img-src data:";

/// A page, and what went into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// The whole file.
    pub html: String,
    /// How many levels it has.
    pub levels: usize,
    /// What the pack has and the page lacks, in words that can follow "left out".
    pub left_out: Vec<String>,
}

impl Page {
    /// The page of a pack. `name` is its heading, unless the pack has a title.
    pub fn of(pack: &Pack, name: &str) -> Self {
        let mut left_out = Vec::new();
        // Only what is copied here reaches the page, so no solution, note or comment can.
        let (mut bare, mut entries) = (pack.with_only_rules(), Vec::new());
        for level in &pack.levels {
            let Some((own, key)) = playable(level, bare.levels.len()).zip(board_key(level)) else {
                left_out.push(format!("level {}, which is invalid", level.id));
                continue;
            };
            bare.levels.push(own);
            let seed = level.seed.unwrap_or(0).to_string();
            entries.push(json!({
                "id": level.id, "board": key, "title": level.title, "world": level.world, "seed": seed,
            }));
        }
        if pack.levels.iter().any(|level| level.scenery().is_some()) {
            left_out.push("the map's tileset; a page shows only a pack's skin".into());
        }
        bare.set_skin(pack.skin().cloned());
        let read = |name: &str| pack.read_image(name).map_err(|error| error.cause);
        let artwork = Artwork::load(pack.skin(), [], &read);
        let images = BTreeMap::from_iter(artwork.files().iter().filter_map(|name| {
            // A file that is no image is of no use to the page, and may be private.
            let bytes =
                read(name).ok().filter(|bytes| gridwright_art::Bitmap::decode(bytes).is_ok());
            Some((name, BASE64_STANDARD.encode(bytes?)))
        }));

        let title = pack.title.as_deref().unwrap_or(name);
        let data = json!({
            "title": title,
            "author": pack.author,
            "levels": entries,
            "pack": bare.write(Format::Toml).text,
            "images": images,
            "module": BASE64_STANDARD.encode(MODULE),
        });
        // Without `<`, no text of the designer's can end its element.
        let (data, title) =
            (data.to_string().replace('<', "\\u003c"), quick_xml::escape::escape(title));
        let html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n{BODY}\
             <script type=\"application/json\" id=\"data\">{data}</script>\n\
             <script type=\"module\">\n{SCRIPT}</script>\n</html>\n"
        );
        Self { html, levels: entries.len(), left_out }
    }
}

/// A level's board, rules and decoration, unless it is invalid. `index` is its place on the page.
fn playable(level: &Level, index: usize) -> Option<Level> {
    let draft = level
        .any_draft()
        .filter(|&draft| with_draft!(draft, |own: G| G::validate(own).puzzle.is_some()))?;
    let mut bare = Level::of((index + 1).to_string(), draft.to_owned());
    bare.decoration.clone_from(&level.decoration);
    Some(bare)
}
