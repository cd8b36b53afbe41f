//! The brushes, above the board.

use egui::{Button, DragValue, Ui, Vec2};
use gridwright_art::Costume;
use gridwright_rules::{TileKind, TileTable, Variant};

use crate::commands::Command;
use crate::shortcuts::KEYED_BRUSHES;
use crate::sprites::Sprites;
use crate::widgets::TileButton;

/// A palette of up to this many brushes has room to show their names.
const MOST_NAMED: usize = 6;
/// A palette with more groups than this shows one at a time, under a tab.
const MOST_GROUPS_AT_ONCE: usize = 3;

/// The brushes that a level has, and the one that is chosen.
pub(crate) struct Brushes<'a> {
    pub(crate) table: &'a TileTable,
    pub(crate) costume: &'a Costume,
    /// The tile that is painted, which may be one of several that a brush has.
    pub(crate) tile: &'a TileKind,
    pub(crate) decorations: &'a [&'a String],
    /// The decoration that is painted in place of that tile.
    pub(crate) decoration: Option<&'a str>,
}

pub(crate) fn show(
    ui: &mut Ui,
    brushes: &Brushes<'_>,
    sprites: &mut Sprites,
    asked: &mut Vec<Command>,
) {
    let &Brushes { table, costume, tile: chosen, decorations, decoration } = brushes;
    let brush = chosen.brush.map_or(chosen, |id| &table[id]);
    let mut firsts = Vec::from_iter(
        table.palette().enumerate().filter_map(|(index, tile)| Some((index, tile.group?))),
    );
    firsts.dedup_by_key(|(_, group)| *group);
    let has_tabs = firsts.len() > MOST_GROUPS_AT_ONCE;
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    if has_tabs {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            for (index, group) in firsts {
                let is_open = brush.group == Some(group) && decoration.is_none();
                asked.extend(
                    (ui.add(Button::selectable(is_open, group)).clicked() && !is_open)
                        .then_some(Command::Brush(index)),
                );
            }
        });
    }
    let shows_label = has_tabs || table.palette().count() <= MOST_NAMED;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = if shows_label && !has_tabs { 4.0 } else { 2.0 };
        for (index, tile) in
            table.palette().enumerate().filter(|(_, tile)| !has_tabs || tile.group == brush.group)
        {
            let (command, is_chosen) =
                (Command::Brush(index), brush.id == tile.id && decoration.is_none());
            let scene = costume.swatch(if is_chosen { chosen } else { tile }, table);
            let button = TileButton { scene, label: &tile.label, shows_label, is_chosen };
            let key = command.shortcut().filter(|_| index < KEYED_BRUSHES);
            let key = key.map(|key| format!(" ({})", ui.format_shortcut(&key))).unwrap_or_default();
            let response = button.show(ui, sprites).on_hover_text(format!("{}{key}", tile.label));
            asked.extend(response.clicked().then_some(command));
        }
        if !decorations.is_empty() {
            ui.separator();
            ui.spacing_mut().item_spacing.x = 2.0;
        }
        for (index, &name) in decorations.iter().enumerate() {
            let (scene, label) = (
                costume.swatch_of([costume.decoration_sprite(name)]),
                &format!("Decoration: {name}"),
            );
            let button = TileButton {
                scene,
                label,
                shows_label: false,
                is_chosen: decoration == Some(name),
            };
            asked.extend(
                button
                    .show(ui, sprites)
                    .on_hover_text(label)
                    .clicked()
                    .then_some(Command::Decoration(index)),
            );
        }
        if let Some(Variant::Layers(mut layers)) = chosen.variant {
            ui.add_space(10.0);
            let label = ui.label("Layers");
            ui.add_space(4.0);
            let field =
                ui.add(DragValue::new(&mut layers).range(1..=9).speed(0.05)).labelled_by(label.id);
            asked.extend(
                field
                    .on_hover_text("Drag, type, or press [ and ]")
                    .changed()
                    .then_some(Command::Layers(layers)),
            );
        }
    });
}
