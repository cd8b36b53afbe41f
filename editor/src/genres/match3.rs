use std::num::NonZeroU32;

use egui::{DragValue, Ui};
use gridwright_art::match3::Sprite;
use gridwright_rules::match3::{Color, ColorCount, Draft, Layers, Match3, Piece, Swap, Tile};
use gridwright_rules::{Cell, Game, Grid};

use super::{Editable, Playable, Swatch, capitalised};
use crate::canvas::Canvas;
use crate::theme;

pub(super) fn blank() -> Draft {
    Draft::new(Grid::from_fn(8, 8, |_| Tile::Random))
}

impl Editable for Match3 {
    type Brush = Tile;

    const ERASER: Tile = Tile::Random;

    fn palette() -> Vec<Swatch<Tile>> {
        let mut palette = vec![
            Swatch::new(Tile::Obstacle, "Obstacle", Sprite::Obstacle),
            Swatch::new(Tile::Random, "Random piece", Sprite::Random),
            Swatch::new(Tile::Empty, "Empty", gridwright_art::Sprite::Floor { odd: true }),
            Swatch::new(Tile::Hole, "Hole", gridwright_art::Sprite::Outside),
        ];
        palette.extend((1..=3).filter_map(Layers::new).map(|layers| {
            Swatch::new(Tile::Box(layers), format!("Box {}", layers.get()), Sprite::Box(layers))
        }));
        palette.extend(Color::ALL.map(|color| {
            Swatch::new(
                Tile::Piece(color),
                capitalised(color.name()),
                Sprite::Piece(Piece::Plain(color)),
            )
        }));
        palette
    }

    fn paint(draft: &mut Draft, cell: Cell, tile: Tile) {
        draft.board[cell] = tile;
    }

    fn properties(ui: &mut Ui, draft: &mut Draft) {
        let label = ui.label("Colours");
        let mut colors = draft.color_count().get();
        if ui.add(DragValue::new(&mut colors).range(1..=8)).labelled_by(label.id).changed() {
            draft.colors = ColorCount::new(colors);
        }
        ui.end_row();
        count(ui, "Move limit", &mut draft.move_limit);
        count(ui, "Score goal", &mut draft.goals.score);
    }
}

fn count(ui: &mut Ui, name: &str, value: &mut Option<NonZeroU32>) {
    let label = ui.label(name);
    let mut number = value.map_or(0, NonZeroU32::get);
    let shown = |number, _| if number == 0.0 { "none".into() } else { format!("{number}") };
    ui.add(DragValue::new(&mut number).custom_formatter(shown)).labelled_by(label.id);
    *value = NonZeroU32::new(number);
    ui.end_row();
}

impl Playable for Match3 {
    /// The piece that has been picked.
    type Hand = Option<Cell>;

    const CONTROLS: &'static str =
        "Drag a piece onto its neighbour, or click one and then the other.";

    fn moves(ui: &Ui, canvas: &Canvas, _: &Game<Self>, hand: &mut Option<Cell>) -> Vec<Swap> {
        let pointed = canvas.response.interact_pointer_pos().and_then(|at| canvas.cell_at(at));
        let swap = hand.zip(pointed).and_then(|(picked, pointed)| Swap::new(picked, pointed));
        if swap.is_some() {
            *hand = None;
        } else if ui.input(|input| input.pointer.primary_pressed()) {
            *hand = pointed;
        }
        if let Some(picked) = *hand {
            canvas.outline(picked, theme::accent(ui));
        }
        Vec::from_iter(swap)
    }

    fn counters(game: &Game<Self>) -> Vec<(String, String)> {
        let (draft, state) = (game.puzzle().draft(), game.state());
        let out_of = |done: u64, wanted: Option<NonZeroU32>| match wanted {
            Some(wanted) => format!("{done} of {wanted}"),
            None => done.to_string(),
        };
        let mut counters = vec![
            ("Moves".into(), out_of(game.moves().len() as u64, draft.move_limit)),
            ("Score".into(), out_of(state.score(), draft.goals.score)),
        ];
        for (&color, &wanted) in &draft.goals.colors {
            counters.push((capitalised(color.name()), out_of(state.cleared(color), Some(wanted))));
        }
        counters.extend(
            draft.goals.boxes.then(|| ("Box layers left".into(), state.box_layers().to_string())),
        );
        counters
    }
}
