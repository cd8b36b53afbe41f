//! A list of cells, each as `[x, y]`.

use gridwright_rules::Cell;
use toml_edit::{Array, Item, Value};

pub(crate) fn read(item: &Item) -> Option<Vec<Cell>> {
    let cell = |pair: &Value| {
        let pair = pair.as_array().filter(|pair| pair.len() == 2)?;
        let place = |index| pair.get(index)?.as_integer()?.try_into().ok();
        Some(Cell::new(place(0)?, place(1)?))
    };
    item.as_array()?.iter().map(cell).collect()
}

pub(crate) fn value(cells: &[Cell]) -> Value {
    let pair = |cell: &Cell| Array::from_iter([cell.x, cell.y].map(i64::from));
    cells.iter().map(pair).collect::<Array>().into()
}
