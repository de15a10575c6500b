//! A worked solution as one web page, which needs no other file.
//!
//! ```
//! use sudoku::learn::Lesson;
//! use sudoku::logic::Technique;
//! use sudoku::render::{html::Walkthrough, sentence};
//!
//! let example = Lesson::on(Technique::XWing).unwrap().example();
//! let page = Walkthrough::new(None)?.page(&example.position, &example.steps, sentence::in_full);
//! assert!(page.contains("<h2>Step 1: x-wing (3.2)</h2>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use quick_xml::escape::escape;

use super::picture::{TitleError, check_title};
use super::sentence::{self, CHAIN_KEY, KEY};
use super::svg::Picture;
use crate::grid::Grid;
use crate::logic::{Proof, Step};
use crate::variant::{Values, Variant, teach};

/// A page that is ready for its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    title: String,
}

impl Walkthrough {
    /// One with this title, or else a plain one.
    pub fn new(title: Option<&str>) -> Result<Self, TitleError> {
        let title = title.filter(|title| !title.trim().is_empty()).unwrap_or("A worked Sudoku");
        check_title(title, |_| true).map(|()| Self { title: title.to_owned() })
    }

    /// The puzzle, each step beyond singles with its picture and its `words`, and each run of
    /// singles between them.
    pub fn page(&self, puzzle: &Grid, steps: &[Step], words: impl Fn(&Step) -> String) -> String {
        let mut keys = paragraph(KEY);
        if steps.iter().any(|step| matches!(step.proof, Proof::Chain { .. })) {
            keys += &paragraph(CHAIN_KEY);
        }
        keys += &paragraph(&sentence::summary(steps));
        let mut sections =
            section("The puzzle", &Picture::figure(puzzle, None, "The puzzle"), &keys);
        let (mut grid, mut number) = (puzzle.clone(), 1);
        for run in sentence::runs(steps) {
            let before = grid.clone();
            for step in run {
                step.apply(&mut grid);
            }
            sections += &match run {
                [step] if !step.technique.is_single() => {
                    let heading =
                        format!("Step {number}: {} ({})", step.technique, step.difficulty);
                    section(
                        &heading,
                        &Picture::figure(&before, Some(step), &heading),
                        &paragraph(&words(step)),
                    )
                }
                singles => {
                    let heading = match singles.len() {
                        1 => format!("Step {number}: a single"),
                        count => format!("Steps {number} to {}: singles", number + count - 1),
                    };
                    let items: String = singles
                        .iter()
                        .filter_map(sentence::brief)
                        .map(|single| format!("<li>{single}</li>"))
                        .collect();
                    let after = Picture::figure(
                        &Grid::new(*grid.digits(), grid.givens()),
                        None,
                        "The grid after these singles",
                    );
                    section(&heading, &after, &format!("<ol start=\"{number}\">{items}</ol>"))
                }
            };
            number += run.len();
        }
        self.bind(&sections)
    }

    /// A variant, each step beyond singles with its picture, and each run of singles between them.
    pub(crate) fn variant(
        &self,
        puzzle: &Variant,
        steps: &[teach::Step],
        solution: &Values,
    ) -> String {
        let keys = paragraph(&puzzle.legend()) + &paragraph(KEY);
        let (mut sections, mut number) =
            (section("The puzzle", &Picture::variant_figure(puzzle, None), &keys), 1);
        let is_single = |step: &teach::Step| step.technique.ends_with("single");
        for run in steps.chunk_by(|one, next| is_single(one) && is_single(next)) {
            let heading = match run {
                [step] => format!("Step {number}: {}", step.technique),
                _ => format!("Steps {number} to {}: singles", number + run.len() - 1),
            };
            let words: String =
                run.iter().flat_map(|step| step.text.lines()).map(paragraph).collect();
            sections += &section(&heading, &Picture::variant_figure(puzzle, Some(&run[0])), &words);
            number += run.len();
        }
        let solved = Picture::variant_figure(&puzzle.with_values(solution.clone()), None);
        self.bind(&(sections + &section("The solution", &solved, "")))
    }

    fn bind(&self, sections: &str) -> String {
        let (title, style, script) =
            (escape(&self.title), include_str!("page.css"), include_str!("page.js"));
        format!(
            include_str!("page.html"),
            title = title,
            style = style,
            sections = sections,
            script = script
        )
    }
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escape(text))
}

fn section(heading: &str, picture: &str, words: &str) -> String {
    format!(
        "<section>\n<h2>{heading}</h2>\n<figure>{picture}</figure>\n<div>{words}</div>\n</section>\n"
    )
}
