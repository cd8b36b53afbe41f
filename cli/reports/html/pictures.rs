//! Boards as SVG, in which each sprite is drawn once and then referred to. A solution is stored as
//! the changes that each move makes to the picture.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use gridwright_art::{Art, Artwork, Costume, Item, Scene, Sprite, Theme, svg_paths_in};
use gridwright_check::Record;
use gridwright_formats::{Level, Pack};
use gridwright_rules::{Game, with_draft};

use crate::shared::artwork;

/// An animation that would exceed this many frames, or `MAX_ITEMS` sprites over all its frames,
/// plays several moves in each frame.
const MAX_FRAMES: usize = 800;
const MAX_ITEMS: usize = 1_000_000;

/// A picture's width and height in pixels.
const FRAME: [u16; 2] = [240, 220];

/// A view box in which cells are whole pixels, so that no seams show between them.
fn view(scene: &Scene) -> String {
    let (cells, frame) =
        ([scene.width, scene.height].map(|cells| f64::from(cells.max(1))), FRAME.map(f64::from));
    let fitting = (frame[0] / cells[0]).min(frame[1] / cells[1]).min(40.0);
    let side = if fitting < 2.0 { fitting } else { fitting.floor() };
    let [x, y] = [0, 1].map(|axis| ((cells[axis] * side - frame[axis]) / 2.0).round() / side);
    format!("{x} {y} {} {}", frame[0] / side, frame[1] / side)
}

#[derive(Default)]
pub(super) struct Sprites {
    /// The art of the file that is being drawn.
    artwork: Arc<Artwork>,
    numbers: HashMap<Sprite, usize>,
    /// The SVG of each number.
    groups: Vec<String>,
}

impl Sprites {
    /// Goes on to another file, whose own pictures are not those of the last.
    pub(super) fn start_file(&mut self, pack: &Pack) {
        self.artwork = artwork::load(pack);
        self.numbers.retain(|sprite, _| !matches!(sprite, Sprite::Picture { .. }));
    }

    pub(super) fn symbols(&self) -> String {
        format!("<svg class=sprites aria-hidden=true><defs>{}</defs></svg>", self.groups.concat())
    }

    fn tag(&mut self, item: &Item) -> String {
        let number = *self.numbers.entry(item.sprite).or_insert_with(|| {
            let paths = svg_paths_in(Some(&self.artwork), item.sprite, Theme::Light);
            self.groups.push(format!("<g id=\"s{}\">{paths}</g>", self.groups.len()));
            self.groups.len() - 1
        });
        let [x, y] = item.at.map(|corner| corner + (1.0 - item.scale) / 2.0);
        let place = if item.scale == 1.0 {
            format!("x=\"{x}\" y=\"{y}\"")
        } else {
            format!("transform=\"translate({x} {y}) scale({})\"", item.scale)
        };
        format!("<use href=\"#s{number}\" {place}/>")
    }

    /// The board with its problems' cells marked, and a player for its solution.
    pub(super) fn figure(&mut self, level: &Level, record: &Record) -> Option<String> {
        let (draft, costume) = (level.any_draft()?, artwork::costume(&self.artwork, level));
        let scene = costume.dress(Scene::of_any(draft));
        let mut board: String = scene.items.iter().map(|item| self.tag(item)).collect();
        for note in &record.problems {
            let class = if note.is_error() { "error" } else { "warning" };
            board.extend(note.cells.iter().map(|[x, y]| format!("<rect class=\"{class}\" x=\"{x}.05\" y=\"{y}.05\" width=\".9\" height=\".9\" rx=\".1\"/>")));
        }
        let animation = record.solution.as_ref().and_then(|moves| {
            with_draft!(draft, |draft: G| self.animation::<G>(
                draft,
                &costume,
                record.seed.unwrap_or(0),
                moves
            ))
        });
        let player = animation.map(|animation| format!("<div class=player><button>Play</button><input type=range value=0 aria-label=Move><output></output><script type=application/json>{animation}</script></div>"));
        Some(format!(
            "<svg class=board role=img aria-label=Board width={} height={} viewBox=\"{}\">{board}</svg>{}",
            FRAME[0],
            FRAME[1],
            view(&scene),
            player.unwrap_or_default()
        ))
    }

    /// A solution as JSON for the page's script. `items` lists each sprite's tag with its stacking
    /// order in its cell. `frames` gives the number of moves played, and the items that appear or
    /// disappear.
    fn animation<G: Art>(
        &mut self,
        draft: &G::Draft,
        costume: &Costume,
        seed: u64,
        moves: &str,
    ) -> Option<String> {
        let (mut game, moves) =
            (Game::<G>::new(G::validate(draft).puzzle?, seed), G::parse_moves(moves).ok()?);
        let opening = G::game_scene(&game);
        let stride = moves
            .len()
            .div_ceil(MAX_FRAMES.min(MAX_ITEMS / opening.items.len().max(1)).max(1))
            .max(1);
        let (mut numbers, mut items, mut frames, mut shown) =
            (HashMap::new(), Vec::new(), Vec::new(), BTreeSet::new());
        for moves in std::iter::once(&moves[..0]).chain(moves.chunks(stride)) {
            game.play_all(moves).ok()?;
            let (mut depths, mut now) = (HashMap::new(), BTreeSet::new());
            for item in costume.dress(G::game_scene(&game)).items {
                let place = item.at.map(f32::to_bits);
                let depth = *depths.entry(place).and_modify(|depth| *depth += 1).or_insert(0);
                now.insert(*numbers.entry((item.sprite, place, depth)).or_insert_with(|| {
                    items.push((depth, self.tag(&item)));
                    items.len() - 1
                }));
            }
            frames.push((game.moves().len(), &now ^ &shown));
            shown = now;
        }
        Some(
            serde_json::json!({ "view": view(&opening), "items": items, "frames": frames })
                .to_string(),
        )
    }
}
