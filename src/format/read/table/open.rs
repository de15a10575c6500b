//! Whether a table starts at a line: under a header, or with its first record.

use std::sync::Arc;

use super::columns::{Columns, Holds};
use super::{Table, take_record};
use crate::format::Dialect;
use crate::format::error::{Cause, opening};
use crate::format::original::{Heading, unquoted};
use crate::format::read::findings::Findings;
use crate::format::read::lines;
use crate::format::read::syntax::row::counts_up;
use crate::format::read::syntax::symbol::{Value, is_comment, is_rule, is_space};
use crate::format::read::syntax::{names, variants};
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::read::text::passage::Passage;
use crate::grid::Digits;

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// Records looked at for a sound one, below a header.
const SAMPLE: usize = 8;

impl Table {
    /// The table that starts at `line`. If that is its header, the cursor moves past it.
    pub fn open(
        cursor: &mut Cursor,
        line: &Passage,
        findings: &mut Findings,
    ) -> Wait<Option<Self>> {
        let text = line.trimmed();
        let is_chosen = |column: &String| column.eq_ignore_ascii_case(text.trim_matches('"'));
        // A title may be the word `Puzzle`; a program names its one column in lower case.
        let is_one_name = findings.options.column.as_ref().is_some_and(is_chosen)
            || names::is_only_puzzle(text.trim_matches('"')) && !text.contains(char::is_uppercase);
        for delimiter in DELIMITERS {
            if (text.contains(char::from(delimiter)) || is_one_name && delimiter == b',')
                && let Some(table) = Self::with_delimiter(cursor, line, delimiter, findings)?
            {
                return Ok(Some(table));
            }
        }
        if findings.options.dialect == Some(Dialect::Table) && lines::runs(line).is_some() {
            findings.give_up(line.fault(Cause::UnknownColumn));
        }
        Ok(None)
    }

    fn with_delimiter(
        cursor: &mut Cursor,
        line: &Passage,
        delimiter: u8,
        findings: &mut Findings,
    ) -> Wait<Option<Self>> {
        let mut first = Vec::new();
        super::delimited::split(line.text.as_bytes(), delimiter, &mut first);
        let first: Vec<String> =
            first.into_iter().map(|span| tidied(&line.text.as_bytes()[span])).collect();
        let mut after = *cursor;
        let written = after.raw_line()?.unwrap_or_default();
        let numbers = || (1..=first.len()).map(|number| number.to_string()).collect::<Vec<_>>();

        let has_puzzle = first.iter().any(|field| field.parse::<Digits>().is_ok());
        let (names, holds) = if let Some(columns) = Columns::for_each_cell(&first) {
            *cursor = after;
            return Ok(Some(Self::new(
                Heading { text: written.to_vec(), names: first, delimiter },
                columns,
                findings,
            )));
        } else if has_puzzle && first.len() > 1 {
            (numbers(), first.iter().map(|field| Holds::of(field, findings)).collect())
        } else if is_sheet_row(&first) || lines::runs(line).is_some_and(|grids| grids.is_ok()) {
            return Ok(None);
        } else {
            let Some((holds, values)) = sample(after, delimiter, &first, findings)? else {
                return Ok(None);
            };
            (if is_header(&first, &holds, &values) { first.clone() } else { numbers() }, holds)
        };

        let wanted = [&findings.options.column, &findings.options.solution_column];
        let place =
            |wanted: &String| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let [puzzle, solution] = wanted.map(|name| name.as_ref().and_then(place));
        let Some(columns) = Columns::choose(&names, &holds, puzzle, solution) else {
            return Ok(None);
        };
        let missing = wanted.into_iter().flatten().find(|name| place(name).is_none()).cloned();
        if let Some(name) = missing {
            let columns = names
                .iter()
                .take(20)
                .map(|name| format!("{:?}", opening(name)))
                .collect::<Vec<_>>()
                .join(", ");
            findings.give_up(Cause::NoSuchColumn { name, columns }.on_line(line.line));
            return Ok(None);
        }
        let has_header = names == first;
        if has_header {
            *cursor = after;
        }
        let text = if has_header { written.to_vec() } else { Vec::new() };
        Ok(Some(Self::new(Heading { text, names, delimiter }, columns, findings)))
    }

    fn new(heading: Heading, columns: Columns, findings: &mut Findings) -> Self {
        findings.has_notes = true;
        findings.variant_rule = findings
            .variant_rule
            .or_else(|| heading.names.iter().find_map(|name| variants::named_by(name)));
        Self {
            heading: Arc::new(heading),
            columns,
            spans: Vec::new(),
            is_after_gap: false,
            is_fresh: true,
        }
    }
}

fn tidied(field: &[u8]) -> String {
    let field = field.strip_prefix("\u{feff}".as_bytes()).unwrap_or(field);
    unquoted(field.trim_ascii()).trim_matches(is_space).to_owned()
}

/// Whether some fields are a row of a grid in a spreadsheet or a frame, rather than names or a
/// record.
fn is_sheet_row(fields: &[String]) -> bool {
    let is_cells = |field: &String| {
        field.len() <= 3 || Value::of(field).is_cell() || !field.contains(char::is_alphabetic)
    };
    fields.len() >= 4
        && fields.iter().filter(|field| !is_cells(field)).count() <= 1
        && fields.iter().all(|field| field.len() < 40)
}

/// What each column holds in the first records of this width, and the last of them. `None` if there
/// are none.
fn sample(
    mut ahead: Cursor,
    delimiter: u8,
    first: &[String],
    findings: &Findings,
) -> Wait<Option<(Vec<Holds>, Vec<String>)>> {
    let width = first.len();
    let (mut holds, mut last, mut spans) = (vec![Holds::Other; width], None, Vec::new());
    for _ in 0..SAMPLE {
        let is_enough = holds.contains(&Holds::Puzzle) || ahead.is_paused() && last.is_some();
        if is_enough || ahead.is_at_end() {
            break;
        }
        let record = take_record(&mut ahead, delimiter, &mut spans, |_| false)?;
        let text = String::from_utf8_lossy(record);
        let fields: Vec<String> = spans.iter().map(|span| tidied(&record[span.clone()])).collect();
        if text.trim().is_empty() || is_rule(&text) || is_comment(&text) && fields.len() != width {
            continue;
        }
        // A record that has lost some of its fields is no reason to doubt the header, but a whole
        // puzzle is.
        if fields.len() == 1 && width > 1 && fields[0].len() >= 81
            || is_sheet_row(&fields) && fields.len() >= 9
        {
            break;
        }
        // A sheet pads its title with empty fields; the table starts at the names below it.
        let is_title = first.iter().filter(|field| !field.is_empty()).count() <= 1 && width > 1;
        let are_names =
            fields.iter().all(|field| field.starts_with(char::is_alphabetic) && field.len() < 40);
        if fields.iter().any(|field| names::is_only_puzzle(field)) && are_names
            || is_title && are_names && holds.iter().all(|&held| held == Holds::Other)
        {
            return Ok(None);
        }
        if fields.len() == width {
            for (known, field) in holds.iter_mut().zip(&fields) {
                *known = Holds::of(field, findings).max(*known);
            }
            last = Some(fields);
        }
    }
    // Names alone make a table only of several columns.
    let is_table = width > 1 || holds[0] != Holds::Other;
    Ok(last.filter(|_| is_table).map(|last| (holds, last)))
}

/// Whether the `first` line names the columns, and is not a record that has lost its puzzle.
fn is_header(first: &[String], holds: &[Holds], record: &[String]) -> bool {
    let is_name =
        |name: &String| name.contains(char::is_alphabetic) && !name.starts_with(char::is_numeric);
    let names_grid =
        |name: &String| is_name(name) && !name.contains(['/', '.']) && !Value::of(name).is_blank();
    let fits = |((name, &holds), value): ((&String, &Holds), &String)| {
        if holds == Holds::Other {
            name.is_empty() || is_name(name) && name != value
        } else {
            names_grid(name)
        }
    };
    let numbers = first.iter().filter(|name| !name.is_empty()).map(|name| name.parse().ok());
    first.iter().any(|name| names::is_puzzle(name) && name.len() < 40)
        || first.iter().zip(holds).zip(record).all(fits)
        || numbers.clone().count() > 1 && counts_up(numbers)
}
