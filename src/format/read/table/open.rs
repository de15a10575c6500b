//! Whether a table starts at a line, under a header or with its first row, and which are its columns.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::{Table, rows};
use crate::format::Dialect;
use crate::format::error::Cause;
use crate::format::original::{Heading, unquoted};
use crate::format::read::fields::{self, Holds, Label, SHORTEST_GRID};
use crate::format::read::found::{Context, Found};
use crate::format::read::lines;
use crate::format::read::syntax::row::counts_up;
use crate::format::read::syntax::symbol::{Value, is_comment, is_rounded, is_rule, is_space};
use crate::format::read::syntax::{names, rules};
use crate::format::read::text::cursor::{Cursor, Wait};
use crate::format::read::text::passage::Passage;
use crate::grid::{Digits, Order};

const DELIMITERS: [u8; 4] = *b"\t;,|";
/// The most rows that are looked at for a sound one, below a header.
const SAMPLE: usize = 8;
/// A longer field is a value, and not the name of a column.
const LONGEST_NAME: usize = 40;

/// A table that has been opened, or the error that ends the input instead.
type Opened = Option<(Option<Table>, Found)>;

impl Table {
    /// The table that starts at `line`. If that is its header, the cursor moves past it.
    pub fn open(cursor: &mut Cursor, line: &Passage, context: Context) -> Wait<Opened> {
        let text = line.trimmed();
        let name = line.trimmed().trim_matches('"');
        // A title may be the word `Puzzle`, but a program names its one column in lower case.
        let is_one_name =
            context.options.column.as_ref().is_some_and(|chosen| chosen.eq_ignore_ascii_case(name))
                || names::is_only_puzzle(name) && !text.contains(char::is_uppercase);
        for delimiter in DELIMITERS {
            let may_be_row = text.contains(char::from(delimiter)) || rows::is_open(text.as_bytes());
            if (may_be_row || is_one_name && delimiter == b',')
                && let Some(opened) = Self::with_delimiter(cursor, line, delimiter, context)?
            {
                return Ok(Some(opened));
            }
        }

        let is_lost =
            context.options.dialect == Some(Dialect::Table) && lines::runs(line).is_some();
        Ok(is_lost.then(|| (None, Found::fatal(line.fault(Cause::UnknownColumn)))))
    }

    fn with_delimiter(
        cursor: &mut Cursor,
        line: &Passage,
        delimiter: u8,
        context: Context,
    ) -> Wait<Opened> {
        let mut after = *cursor;
        let (written, first) = fields_of(&mut after, delimiter)?;
        let heading = |text: &[u8], names| Heading { text: text.to_vec(), names, delimiter };
        if let Some([puzzle, solution]) = for_each_cell(&first) {
            *cursor = after;
            return Ok(Some(Self::new(
                heading(written, first),
                puzzle,
                Vec::new(),
                solution,
                Vec::new(),
            )));
        }

        let has_puzzle = first.iter().any(|field| field.parse::<Digits>().is_ok());
        let is_line = || lines::runs(line).is_some_and(|grids| grids.is_ok());
        // A quote that spans lines has every delimiter tried, and the wrong ones give one field.
        let is_unsplit = rows::is_open(line.trimmed().as_bytes());
        if first.len() == 1 && (first[0].len() > LONGEST_NAME || is_unsplit)
            || !has_puzzle && (is_sheet_row(&first) || is_line())
        {
            return Ok(None);
        }

        let mut holds: Vec<Holds> = first.iter().map(|field| held_by(field, context)).collect();
        let mut has_header = false;
        let mut row = first.clone();
        if !has_puzzle {
            // A header holds no puzzle, and a statement's last `;` makes no second column.
            let has_grid = holds.iter().any(|&held| held >= Holds::Full);
            let is_alone = first.iter().filter(|field| !field.is_empty()).count() == 1;
            let sampled = if has_grid && is_alone {
                None
            } else {
                sample(after, delimiter, &first, context)?
            };
            let Some((below, values)) = sampled else { return Ok(None) };
            has_header = holds.iter().all(|&held| held == Holds::Other)
                && is_header(&first, &below, &values);
            holds = below;
            row = values;
        }

        // Only a header makes a table of what looks like a comment, as `#,puzzle` does.
        if is_comment(line.trimmed())
            && !(has_header && first.iter().any(|name| names::is_only_puzzle(name)))
        {
            return Ok(None);
        }

        let numbers = (1..=first.len()).map(|number| number.to_string());
        let names = if has_header { first } else { numbers.collect() };
        let is_map =
            |column: usize| row.get(column).is_some_and(|value| rules::regions_in(value).is_some());
        let may_state_a_rule =
            |&column: &usize| rules::is_named_for_a_rule(&names[column]) || is_map(column);
        let mut ruling: Vec<usize> = (0..names.len()).filter(may_state_a_rule).collect();

        // A column named `killer` may hold the puzzles themselves.
        ruling.retain(|&column| holds[column] != Holds::Puzzle);
        for &column in &ruling {
            holds[column] = Holds::Other;
        }

        let is_named = |wanted: &Option<String>, name: &str| {
            wanted.as_ref().is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))
        };
        let wanted = [&context.options.column, &context.options.solution_column];
        let labels: Vec<Label> = (names.iter())
            .map(|name| {
                let [is_chosen, is_stated] = wanted.map(|wanted| is_named(wanted, name));
                Label { name, depth: 0, is_chosen, is_stated }
            })
            .collect();
        let puzzles = fields::puzzles(&labels, |column| holds[column]);

        // With no header, puzzles side by side are a list of them, which `lines` reads.
        let Some((&puzzle, rivals)) = puzzles.split_first() else { return Ok(None) };
        if has_puzzle && !rivals.is_empty() && context.options.dialect.is_none() {
            return Ok(None);
        }

        let is_missing =
            |wanted: &&Option<String>| !names.iter().any(|name| is_named(wanted, name));
        if let Some(name) = wanted.into_iter().filter(is_missing).flatten().next() {
            let cause = Cause::no_column(name, names.iter().map(String::as_str));
            return Ok(Some((None, Found::fatal(cause.on_line(line.line)))));
        }

        let solution = fields::solution(&labels, |column| holds[column], &puzzles, |_| true);
        let solution = solution.map_or(0..0, |column| column..column + 1);
        if has_header {
            *cursor = after;
        }

        let heading = heading(if has_header { written } else { &[] }, names);
        Ok(Some(Self::new(heading, puzzle..puzzle + 1, rivals.to_vec(), solution, ruling)))
    }

    fn new(
        heading: Heading,
        puzzle: Range<usize>,
        rivals: Vec<usize>,
        solution: Range<usize>,
        rules: Vec<usize>,
    ) -> (Option<Self>, Found) {
        let heading = Arc::new(heading);
        let spans = Vec::new();
        let table = Self {
            heading,
            puzzle,
            rivals,
            solution,
            rules,
            spans,
            is_after_gap: false,
            is_fresh: true,
        };
        (Some(table), Found { has_notes: true, ..Found::default() })
    }
}

/// Takes a row, and gives its bytes and the values of its fields.
fn fields_of<'a>(cursor: &mut Cursor<'a>, delimiter: u8) -> Wait<(&'a [u8], Vec<String>)> {
    let mut spans = Vec::new();
    let row = rows::take(cursor, delimiter, &mut spans)?;
    let value = |span: Range<usize>| {
        let field = row[span.clone()].strip_prefix("\u{feff}".as_bytes()).unwrap_or(&row[span]);
        unquoted(field.trim_ascii()).trim_matches(is_space).to_owned()
    };
    Ok((row, spans.into_iter().map(value).collect()))
}

fn held_by(field: &str, context: Context) -> Holds {
    if field.len() < SHORTEST_GRID && !is_rounded(field) {
        return Holds::Other;
    }
    Holds::best(&context.grids_in(field), field)
}

/// Whether some fields are a row of a grid in a spreadsheet or a frame, and not names or a record.
fn is_sheet_row(fields: &[String]) -> bool {
    let is_cells = |field: &String| {
        field.len() <= 3 || Value::of(field).is_cell() || !field.contains(char::is_alphabetic)
    };
    fields.len() >= 4
        && fields.iter().filter(|field| !is_cells(field)).count() <= 1
        && fields.iter().all(|field| field.len() < LONGEST_NAME)
}

/// What each column holds in the rows below the `first`, and the last of those rows, if they are a
/// table's.
fn sample(
    mut ahead: Cursor,
    delimiter: u8,
    first: &[String],
    context: Context,
) -> Wait<Option<(Vec<Holds>, Vec<String>)>> {
    let width = first.len();
    let mut last = None;
    let mut holds = vec![Holds::Other; width];

    // Under a name for the puzzle one row is enough, so that a script has its answer at once.
    let is_named =
        first.iter().any(|name| names::is_only_puzzle(name)) || context.options.column.is_some();
    for _ in 0..SAMPLE {
        if holds.contains(&Holds::Puzzle) || is_named && last.is_some() || ahead.is_at_end()? {
            break;
        }
        let (row, fields) = fields_of(&mut ahead, delimiter)?;
        let text = String::from_utf8_lossy(row);
        if text.trim().is_empty() || is_rule(&text) || is_comment(&text) && fields.len() != width {
            continue;
        }
        // A row that has lost some fields is no reason to doubt the header, but a bare puzzle is.
        let is_bare = fields.len() == 1 && width > 1 && fields[0].len() >= 81;
        if is_bare || is_sheet_row(&fields) && fields.len() >= 9 {
            break;
        }
        // A sheet pads its title with empty fields, and the table starts at the names below it.
        let is_title = first.iter().filter(|field| !field.is_empty()).count() <= 1 && width > 1;
        let is_name =
            |field: &String| field.starts_with(char::is_alphabetic) && field.len() < LONGEST_NAME;
        let has_puzzle_name = fields.iter().any(|field| names::is_only_puzzle(field));
        if fields.iter().all(is_name)
            && (has_puzzle_name || is_title && holds.iter().all(|&held| held == Holds::Other))
        {
            return Ok(None);
        }
        if fields.len() == width || fields.len() > width && is_named {
            for (known, field) in holds.iter_mut().zip(&fields) {
                *known = held_by(field, context).max(*known);
            }
            last = Some(fields);
        }
    }

    // Names alone make a table only of several columns.
    let is_table = width > 1 || holds[0] != Holds::Other;
    Ok(last.filter(|_| is_table).map(|last| (holds, last)))
}

/// Whether the `first` row names the columns, and is not a record that has lost its puzzle.
fn is_header(first: &[String], holds: &[Holds], row: &[String]) -> bool {
    let is_name =
        |name: &String| name.contains(char::is_alphabetic) && !name.starts_with(char::is_numeric);
    let fits = |((name, &holds), value): ((&String, &Holds), &String)| match holds {
        Holds::Other => name.is_empty() || is_name(name) && name != value,
        _ => is_name(name) && !name.contains(['/', '.']) && !Value::of(name).is_blank(),
    };
    let numbers = first.iter().filter(|name| !name.is_empty()).map(|name| name.parse().ok());
    first.iter().any(|name| names::is_puzzle(name) && name.len() < LONGEST_NAME)
        || first.iter().zip(holds).zip(row).all(fits)
        || numbers.clone().count() > 1 && counts_up(numbers)
}

/// The columns of the puzzle and of any solution, under a header that names each cell: 81 names
/// that differ only in their numbers, or just 81.
fn for_each_cell(names: &[String]) -> Option<[Range<usize>; 2]> {
    // The cells of a puzzle are ten different things, not forty.
    if names.len() < 81 || names.iter().collect::<HashSet<_>>().len() < 40 {
        return None;
    }

    let stem = |name: &String| name.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let mut starts = Vec::new();
    let mut end = 0;
    for run in names.chunk_by(|one, next| stem(one) == stem(next)) {
        end += run.len();
        // One name too many is that of an index, which comes first.
        if run.len() % 81 <= 1 {
            starts.extend((1..=run.len() / 81).rev().map(|grids| end - 81 * grids));
        }
    }

    if starts.is_empty() && names.len() % 81 <= 1 {
        starts.extend((names.len() % 81..names.len()).step_by(81));
    }
    starts.order_by_key(|&start| names::is_solution(&names[start]));
    let run = |&start: &usize| start..start + 81;
    Some([run(starts.first()?), starts.get(1).map_or(0..0, run)])
}
