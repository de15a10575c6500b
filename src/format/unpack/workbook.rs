//! The sheets of an `.xlsx` or `.ods` workbook, each as the CSV that a spreadsheet would export.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use super::{Boxed, Content, Part, damaged};
use crate::format::delimited;
use crate::format::error::Cause;

/// The most that a workbook may expand to, since its sheets are held in memory. A million rows of
/// puzzles and solutions take about 350 MiB.
const LARGEST: u64 = 512 << 20;
const TOO_LARGE: Cause =
    Cause::OverLimit("the workbook expands to more than 512 MiB; save it as CSV");

/// A cell's row and column, counted from 0, and its text.
type SheetCell = ((u32, u32), String);

/// The sheets of an archive, if it is a workbook.
pub fn sheets(archive: &mut ZipArchive<File>, file: &File) -> Result<Option<Vec<Part>>, Cause> {
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (is_xlsx, is_open_document) =
        (has("xl/workbook.xml"), has("content.xml") && has("mimetype"));
    if !is_xlsx && has("[Content_Types].xml") {
        return Err(Cause::NotText("an Office document", "save it as .xlsx, as PDF or as text"));
    }
    if !is_xlsx && !is_open_document {
        return Ok(None);
    }
    // The sizes that a zip declares may be false, so what it expands to is measured.
    let mut size = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        if entry.size() > LARGEST - size {
            return Err(TOO_LARGE);
        }
        size += io::copy(&mut entry.take(LARGEST - size + 1), &mut io::sink()).map_err(damaged)?;
        if size > LARGEST {
            return Err(TOO_LARGE);
        }
    }
    let file = BufReader::new(file.try_clone()?);
    if is_xlsx { of_xlsx(file) } else { of_ods(file) }.map(Some)
}

fn of_xlsx(file: BufReader<File>) -> Result<Vec<Part>, Cause> {
    let mut workbook = Xlsx::new(file).map_err(damaged)?;
    let mut parts = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet {
            continue;
        }
        // Cell by cell, one stray value in the far corner of a sheet costs no memory.
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut cells = Vec::new();
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            cells.push((cell.get_position(), text(&cell.get_value().clone().into())));
        }
        parts.push(Part { name: sheet.name, content: as_csv(cells).map(Content::Text) });
    }
    Ok(parts)
}

fn of_ods(file: BufReader<File>) -> Result<Vec<Part>, Cause> {
    let not_a_workbook =
        Cause::NotText("an OpenDocument file but no workbook", "save it as PDF or as text");
    let mut workbook = Ods::new(file).map_err(|error| match error {
        calamine::OdsError::InvalidMime(_) => not_a_workbook,
        error => damaged(error),
    })?;
    let mut parts = Vec::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let placed = |(row, column, value)| ((top + row as u32, left + column as u32), text(value));
        parts.push(Part {
            name,
            content: as_csv(range.used_cells().map(placed).collect()).map(Content::Text),
        });
    }
    Ok(parts)
}

fn text(value: &Data) -> String {
    match value {
        // A number this long has lost digits, and must not be written out as if it had them all.
        Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        other => other.to_string(),
    }
}

/// The rows from the first to the last that is used, all of one width.
fn as_csv(mut cells: Vec<SheetCell>) -> Result<Boxed, Cause> {
    cells.sort_by_key(|&(place, _)| place);
    cells.dedup_by_key(|&mut (place, _)| place);
    let used = |axis: fn(&SheetCell) -> u32| {
        let last = cells.iter().filter(|(_, text)| !text.is_empty()).map(axis).max()?;
        // Empty cells with a border show where a grid ends, but a whole sheet may have borders.
        Some(cells.iter().map(axis).max().filter(|&end| end - last < 9).unwrap_or(last))
    };
    let (Some(last_row), Some(last_column)) = (used(|cell| cell.0.0), used(|cell| cell.0.1)) else {
        return Ok(Box::new(io::empty()));
    };
    if (u64::from(last_row) + 1) * (u64::from(last_column) + 1) > LARGEST {
        return Err(TOO_LARGE);
    }
    let (mut csv, mut cells) =
        (Vec::new(), cells.iter().filter(|cell| cell.0.1 <= last_column).peekable());
    for row in 0..=last_row {
        for column in 0..=last_column {
            if let Some((_, text)) = cells.next_if(|(place, _)| *place == (row, column)) {
                csv.extend(delimited::quoted(text, b',').bytes());
            }
            csv.push(if column == last_column { b'\n' } else { b',' });
        }
        // Many cells may share one long string, so the text can be far larger than the workbook.
        if csv.len() as u64 > LARGEST {
            return Err(TOO_LARGE);
        }
    }
    Ok(Box::new(Cursor::new(csv)))
}
