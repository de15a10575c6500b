//! The sheets of an `.xlsx` or `.ods` workbook, each as the CSV that a spreadsheet would export.

mod ods;
mod sheet;
mod xlsx;

use std::fs::File;
use std::io::{self, BufReader, Read};

use zip::ZipArchive;

use super::{Content, Part, damaged};
use crate::format::error::Cause;

/// The most that a workbook's files may expand to. A million rows of puzzles and solutions take about
/// 350 MiB.
const LARGEST: u64 = 512 << 20;
/// Cells can share a text or repeat, so a sheet's CSV can be far larger than its file. It may be larger
/// by this much, which takes a second or two to read.
const MOST_GROWTH: u64 = 64 << 20;

/// The sheets of an archive, if it is a workbook.
pub fn sheets(archive: &mut ZipArchive<File>, file: &File) -> Result<Option<Vec<Part>>, Cause> {
    let has = |name: &str| archive.index_for_name(name).is_some();
    let is_xlsx = has("xl/workbook.xml");
    let is_open_document = has("content.xml") && has("mimetype");
    if !is_xlsx && has("[Content_Types].xml") {
        return Err(Cause::NotText("an Office document", "save it as .xlsx, as PDF or as text"));
    }

    if !is_xlsx && !is_open_document {
        return Ok(None);
    }

    let mut allowance = unpacked_size(archive)? + MOST_GROWTH;
    let sheets = if is_xlsx {
        xlsx::sheets(BufReader::new(file.try_clone()?))?
    } else {
        ods::sheets(archive)?
    };
    let mut parts = Vec::new();
    for sheet in sheets {
        let content = sheet.as_csv(&mut allowance).map(Content::Text);
        parts.push(Part { name: sheet.name, content });
    }

    Ok(Some(parts))
}

/// The sizes that a zip declares may be false, so this is measured, which tests each checksum too.
fn unpacked_size(archive: &mut ZipArchive<File>) -> Result<u64, Cause> {
    const TOO_LARGE: Cause =
        Cause::OverLimit("the workbook expands to more than 512 MiB; save it as CSV");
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
    Ok(size)
}
