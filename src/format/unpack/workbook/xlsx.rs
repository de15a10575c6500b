//! The cells of an `.xlsx` workbook, which calamine parses.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;

use calamine::{Data, DataRef, Reader, SheetType, Xlsx};

use super::sheet::{self, Block, Sheet};
use crate::format::error::{Cause, NO_VALUE};
use crate::format::unpack::damaged;
use crate::grid::Order;

pub fn sheets(file: BufReader<File>) -> Result<Vec<Sheet>, Cause> {
    let mut workbook = Xlsx::new(file).map_err(damaged)?;
    let mut sheets = Vec::new();
    // A shared string is copied once, however many cells have it. Its address tells which it is.
    let mut shared: HashMap<(usize, usize), Arc<str>> = HashMap::new();
    for listed in workbook.sheets_metadata().to_vec() {
        if listed.typ != SheetType::WorkSheet {
            continue;
        }

        let mut reader = workbook.worksheet_cells_reader(&listed.name).map_err(damaged)?;
        let mut sheet = Sheet::named(listed.name);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let text = match cell.value {
                DataRef::Empty if cell.formula.is_some() => NO_VALUE.into(),
                DataRef::SharedString(text) => Arc::clone(
                    shared.entry((text.as_ptr().addr(), text.len())).or_insert_with(|| text.into()),
                ),
                DataRef::Float(value) => sheet::number(value).into(),
                value => Data::from(value).to_string().into(),
            };
            let (row, column) = cell.pos;
            sheet.add(Block {
                rows: row..row.saturating_add(1),
                columns: column..column.saturating_add(1),
                text,
            });
        }
        sheet.blocks.order_by_key(|block| (block.rows.start, block.columns.start));
        sheets.push(sheet);
    }

    Ok(sheets)
}
