use std::num::NonZeroU32;

use egui::{DragValue, Ui};
use gridwright_art::match3::Sprite;
use gridwright_rules::match3::{
    Color, ColorCount, Draft, Layer, Layers, Marks, Match3, Piece, Power, Spawner, Swap, Tile,
};
use gridwright_rules::{Cell, Game, Grid};

use super::{Editable, Playable, Swatch, capitalised};
use crate::canvas::Canvas;
use crate::theme;

pub(super) fn blank() -> Draft {
    Draft::new(Grid::from_fn(8, 8, |_| Tile::Random))
}

#[derive(Clone, Copy)]
pub(crate) enum Brush {
    /// A random piece, without any marks.
    Eraser,
    Tile(Tile),
    Mark(Layer, char),
}

impl Editable for Match3 {
    type Brush = Brush;

    const ERASER: Brush = Brush::Eraser;

    fn palette() -> Vec<Swatch<Brush>> {
        let mut palette = vec![
            Swatch::new(Brush::Tile(Tile::Obstacle), "Obstacle", Sprite::Obstacle),
            Swatch::new(Brush::Tile(Tile::Random), "Random piece", Sprite::Random),
            Swatch::new(
                Brush::Tile(Tile::Empty),
                "Empty",
                gridwright_art::Sprite::Floor { odd: true },
            ),
            Swatch::new(Brush::Tile(Tile::Hole), "Hole", gridwright_art::Sprite::Outside),
        ];
        let layers = || (1..=3).filter_map(Layers::new);
        palette.extend(layers().map(|layers| {
            Swatch::new(
                Brush::Tile(Tile::Box(layers)),
                format!("Box {}", layers.get()),
                Sprite::Box(layers),
            )
        }));
        palette.extend(layers().map(|layers| {
            Swatch::new(
                Brush::Mark(Layer::Jelly, char::from(b'0' + layers.get())),
                format!("Jelly {}", layers.get()),
                Sprite::Jelly(layers),
            )
        }));
        palette.extend([
            Swatch::new(Brush::Mark(Layer::Locks, 'x'), "Lock", Sprite::Lock),
            Swatch::new(Brush::Tile(Tile::Spreader), "Spreader", Sprite::Spreader),
            Swatch::new(
                Brush::Tile(Tile::Ingredient),
                "Ingredient",
                Sprite::Piece(Piece::Ingredient),
            ),
            Swatch::new(Brush::Mark(Layer::Exits, 'x'), "Exit", Sprite::Exit),
        ]);
        palette.extend(Spawner::ALL.into_iter().zip('A'..).map(|(kind, symbol)| {
            Swatch::new(
                Brush::Mark(Layer::Spawners, symbol),
                format!("Spawner {symbol}"),
                Sprite::Spawner(kind),
            )
        }));
        palette.extend(Color::ALL.map(|color| {
            Swatch::new(
                Brush::Tile(Tile::Piece(color)),
                capitalised(color.name()),
                Sprite::Piece(Piece::Plain(color)),
            )
        }));
        palette.extend([
            Swatch::new(Brush::Mark(Layer::Specials, '-'), "Row piece", Sprite::Power(Power::Row)),
            Swatch::new(
                Brush::Mark(Layer::Specials, '|'),
                "Column piece",
                Sprite::Power(Power::Column),
            ),
            Swatch::new(
                Brush::Mark(Layer::Specials, 'b'),
                "Bomb",
                Sprite::Piece(Piece::Bomb(Color::Red)),
            ),
            Swatch::new(Brush::Tile(Tile::Rainbow), "Rainbow", Sprite::Piece(Piece::Rainbow)),
        ]);
        palette
    }

    fn paint(draft: &mut Draft, cell: Cell, brush: Brush) {
        let (mut tile, mut marks) = (draft.board[cell], draft.marks(cell));
        match brush {
            Brush::Eraser => (tile, marks) = (Tile::Random, Marks::default()),
            Brush::Tile(new) => tile = new,
            Brush::Mark(layer, symbol) => marks = layer.marked(marks, symbol).unwrap_or(marks),
        }
        // Marks that the tile can't have would be there unseen.
        marks.power = marks.power.filter(|_| matches!(tile, Tile::Piece(_) | Tile::Random));
        marks.is_locked &= tile.is_piece();
        draft.board[cell] = tile;
        draft.set_marks(cell, if tile.is_ground() { marks } else { Marks::default() });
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
            ("Score".into(), state.counts().score.to_string()),
        ];
        counters.extend(draft.goals.list().map(|goal| {
            (format!("{} to go", capitalised(goal.name())), state.left(goal).to_string())
        }));
        counters
    }
}
