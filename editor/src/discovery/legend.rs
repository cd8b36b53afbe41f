//! The game's tokens, and the tiles that the picked one can be given.

use egui::{ComboBox, ScrollArea, Ui, Vec2};
use gridwright_art::{Costume, Scene, Sprite};
use gridwright_check::Reading;
use gridwright_rules::{AnyGenre, Look, Role, TileKind, TileTable, capitalised};

use super::proposal::Proposal;
use crate::sprites::Sprites;
use crate::widgets::TileButton;

/// Something that a token can stand for.
struct Meaning<'a> {
    /// As a legend has it.
    name: String,
    label: String,
    looks: Vec<&'a Look>,
}

fn scene_of<'a>(looks: impl Iterator<Item = &'a Look>) -> Scene {
    Costume::default().swatch_of(looks.filter_map(Sprite::of))
}

fn meanings<'a>(table: &'a TileTable) -> Vec<Meaning<'a>> {
    let of_tile = |tile: &'a TileKind| {
        let parts: Vec<_> = table.parts(tile).collect();
        let name = Vec::from_iter(parts.iter().rev().map(|part| &*part.name)).join("_on_");
        let name = if table.named(&name.replace('_', "")) == Some(tile) {
            name
        } else {
            tile.name.clone()
        };
        let label = if name.contains('_') {
            capitalised(&name.replace('_', " "))
        } else {
            tile.label.clone()
        };
        Meaning { name, label, looks: parts.iter().map(|part| &part.look).collect() }
    };
    let has_walls = table.tiles().iter().any(|tile| tile.role == Role::Player);
    let outside = has_walls.then(|| Meaning {
        name: "outside".into(),
        label: "Outside".into(),
        looks: vec![&Look::Outside],
    });
    let decoration =
        Meaning { name: "ignore".into(), label: "Decoration".into(), looks: Vec::new() };
    table.tiles().iter().map(of_tile).chain(outside).chain([decoration]).collect()
}

pub(super) fn show(ui: &mut Ui, proposal: &mut Proposal, size: Vec2, sprites: &mut Sprites) {
    ui.set_min_size(size);
    let Some(old) = proposal.reading.genre else {
        ui.label("These files are in a format that Gridwright knows, and need no legend.");
        return;
    };
    let mut genre = old;
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("genre").selected_text(genre.name()).show_ui(ui, |ui| {
            AnyGenre::ALL
                .iter()
                .for_each(|&own| _ = ui.selectable_value(&mut genre, own, own.name()))
        });
        ui.weak("Click a token or a cell, and then its tile.");
    });
    if genre != old {
        proposal.change(ui, move |survey, control| Reading::guessed(survey, genre, control));
    }
    let meanings = meanings(old.usual_tiles());
    let area = ScrollArea::vertical().auto_shrink(false).max_height(size.y - 32.0);
    area.id_salt("legend").min_scrolled_height(size.y - 32.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::new(6.0, 2.0);
        ui.horizontal_wrapped(|ui| tokens(ui, proposal, &meanings, sprites));
        let is_picked = |(token, _): &&(String, String)| Some(token) == proposal.picked.as_ref();
        let Some((token, tile)) = proposal.reading.legend.iter().find(is_picked).cloned() else {
            return;
        };
        ui.separator();
        ui.label(format!("{token} stands for:"));
        ui.horizontal_wrapped(|ui| {
            for Meaning { name, label, looks } in &meanings {
                let (shows_label, is_chosen) = (meanings.len() <= 12, *name == tile);
                let button = TileButton {
                    scene: scene_of(looks.iter().copied()),
                    label,
                    shows_label,
                    is_chosen,
                };
                if button.show(ui, sprites).on_hover_text(label).clicked() {
                    proposal.correct(ui, name);
                }
            }
        });
    });
}

fn tokens(ui: &mut Ui, proposal: &mut Proposal, meanings: &[Meaning<'_>], sprites: &mut Sprites) {
    for (token, tile) in &proposal.reading.legend {
        let parts = tile.split('+').filter_map(|name| meanings.iter().find(|own| own.name == name));
        let scene = scene_of(parts.flat_map(|own| own.looks.clone()));
        let (label, is_chosen) =
            (&format!("{token} = {tile}"), Some(token) == proposal.picked.as_ref());
        if (TileButton { scene, label, shows_label: true, is_chosen }).show(ui, sprites).clicked() {
            proposal.picked = Some(token.clone());
        }
    }
}
