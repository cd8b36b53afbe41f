//! The art that levels are drawn in. It follows the document's skin, and the images on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Rect, Ui};
use gridwright_art::{Artwork, Costume, Scene};
use gridwright_formats::Level;
use gridwright_rules::{AnyDraft, Problem, Scenery, Skin};

use crate::document::{Document, Revision};
use crate::geometry::Geometry;
use crate::job::Pending;
use crate::sprites::Sprites;
use crate::theme;
use crate::watch::Watch;

/// The kept scenes are dropped when they have this many items in all.
const MOST_ITEMS: usize = 1_000_000;

/// All that the art is made from, besides the images.
#[derive(PartialEq)]
struct Origin {
    skin: Option<Skin>,
    folder: PathBuf,
    /// The first map's, which tells one reading of the maps from another.
    scenery: Option<Arc<Scenery>>,
}

/// A level in the game's art.
#[derive(Clone)]
pub(crate) struct Dressed {
    pub(crate) costume: Arc<Costume>,
    pub(crate) scene: Arc<Scene>,
}

#[derive(Default)]
pub(crate) struct Looks {
    pub(crate) sprites: Sprites,
    /// The version of the document that was last looked at, and its art's origin.
    origin: Option<(u64, Origin)>,
    loading: Option<Pending<(Arc<Artwork>, Vec<Problem>)>>,
    watch: Option<Watch>,
    problems: Vec<Problem>,
    /// By the address of the revision, which is kept alive with it.
    scenes: HashMap<usize, (Arc<Revision>, Dressed)>,
    items: usize,
}

impl Looks {
    pub(crate) fn sync(&mut self, context: &egui::Context, document: &Document) {
        let mut is_stale = self.watch.as_ref().is_some_and(Watch::take_signal);
        if self.origin.as_ref().is_none_or(|(version, _)| *version != document.version()) {
            let header = document.header();
            let scenery = document.levels().iter().find_map(|own| own.level.scenery()).cloned();
            let origin =
                Origin { skin: header.skin().cloned(), folder: header.file_named(""), scenery };
            is_stale |= self.origin.as_ref().is_none_or(|(_, old)| *old != origin);
            self.origin = Some((document.version(), origin));
        }
        if is_stale {
            let (header, levels) = (Arc::clone(document.header()), document.levels().to_vec());
            self.loading = Some(Pending::start(context, move |_| {
                let sceneries =
                    levels.iter().filter_map(|own| own.level.scenery().map(|own| &**own));
                let artwork = Artwork::load(header.skin(), sceneries, &|name| {
                    header.read_image(name).map_err(|error| error.cause)
                });
                let problems = artwork.check(levels.iter().filter_map(|own| own.level.any_draft()));
                Ok((Arc::new(artwork), problems))
            }));
        }
        if let Some(result) = self.loading.as_ref().and_then(|own| own.result.get()).cloned() {
            let (artwork, problems) = result.unwrap_or_default();
            let paths = Arc::from_iter(
                artwork.files().iter().map(|name| document.header().file_named(name)),
            );
            if self.watch.as_ref().is_none_or(|watch| watch.paths != paths) {
                self.watch = (!paths.is_empty()).then(|| Watch::start(context, paths));
            }
            self.sprites.set_artwork(context, artwork);
            (self.loading, self.problems, self.items) = (None, problems, 0);
            self.scenes.clear();
        }
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Warnings about the skin and its images.
    pub(crate) fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(crate) fn dressed(&mut self, revision: &Arc<Revision>) -> Dressed {
        let key = Arc::as_ptr(revision).addr();
        if let Some((_, known)) = self.scenes.get(&key) {
            return known.clone();
        }
        let level = &revision.level;
        let costume =
            level.any_draft().map(|draft| self.costume(Some(level), draft)).unwrap_or_default();
        let scene = costume.dress(level.any_draft().map(Scene::of_any).unwrap_or_default());
        // A scene counts for more than its items, since its level is kept too.
        self.items += scene.items.len() + 100;
        if self.items > MOST_ITEMS {
            self.items = 0;
            self.scenes.clear();
        }
        let dressed = Dressed { costume: Arc::new(costume), scene: Arc::new(scene) };
        self.scenes.insert(key, (Arc::clone(revision), dressed.clone()));
        dressed
    }

    /// The art for a board, with the decoration and the scenery of the level whose place it takes.
    pub(crate) fn costume(&self, level: Option<&Level>, draft: &dyn AnyDraft) -> Costume {
        let artwork = self.sprites.artwork();
        let of_level = |level: &Level| {
            Costume::new(artwork, draft, &level.decoration, level.scenery().map(|own| &**own))
        };
        level.map_or_else(|| Costume::of_tiles(artwork, draft.tiles()), of_level)
    }

    /// Draws a level as large as fits in `rect`.
    pub(crate) fn thumbnail(&mut self, ui: &Ui, revision: &Arc<Revision>, rect: Rect) -> Geometry {
        let scene = self.dressed(revision).scene;
        self.sprites.draw_fitted(ui.painter(), theme::art(ui), &scene, rect)
    }
}
