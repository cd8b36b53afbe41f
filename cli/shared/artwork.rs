//! The art that a file's levels are drawn with.

use std::sync::Arc;

use gridwright_art::{Artwork, Costume, Scene};
use gridwright_formats::{Level, Pack};

/// Reads the images of the pack's skin and of its maps.
pub(crate) fn load(pack: &Pack) -> Arc<Artwork> {
    let sceneries = pack.levels.iter().filter_map(|level| level.scenery().map(|own| &**own));
    Arc::new(Artwork::load(pack.skin(), sceneries, &|name| {
        pack.read_image(name).map_err(|error| error.cause)
    }))
}

/// Adds the warnings about the pack's own skin to its problems. A map's tileset is not looked at, since
/// a check has no need of it.
pub(crate) fn check_skin(pack: &mut Pack) {
    let Some(skin) = pack.skin() else { return };
    let artwork =
        Artwork::load(Some(skin), [], &|name| pack.read_image(name).map_err(|error| error.cause));
    let problems = artwork.check(pack.levels.iter().filter_map(Level::any_draft));
    problems.into_iter().for_each(|problem| pack.add_problem(problem.on_line(pack.line_of_skin())));
}

pub(crate) fn costume(artwork: &Arc<Artwork>, level: &Level) -> Costume {
    let scenery = level.scenery().map(|own| &**own);
    level
        .any_draft()
        .map(|draft| Costume::new(artwork, draft, &level.decoration, scenery))
        .unwrap_or_default()
}

/// A level that can't be read has an empty scene.
pub(crate) fn scene(artwork: &Arc<Artwork>, level: &Level) -> Scene {
    costume(artwork, level).dress(level.any_draft().map(Scene::of_any).unwrap_or_default())
}
