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

use super::drawing::Drawing;
use super::font::{TitleError, check_title};
use super::picture::Picture;
use super::sentence::{self, KEY, Notation};
use super::{Reveal, file, step};
use crate::grid::{CellSet, Grid};
use crate::logic::{Proof, Reason, Step};
use crate::variant::{Values, Variant, teach};

/// A page that is ready for its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    title: String,
}

/// One picture with its words: the puzzle, a step, or a run of singles.
struct Section {
    /// What names it in the page's address.
    id: String,
    /// Which steps it has, such as `Steps 1 to 5`.
    place: String,
    /// What kind they are, if it has any.
    kind: String,
    picture: Drawing,
    /// HTML.
    words: String,
}

impl Section {
    fn of_grid(id: &str, picture: Drawing, words: String) -> Self {
        Self { id: id.to_owned(), place: format!("The {id}"), kind: String::new(), picture, words }
    }

    fn of_steps(first: usize, count: usize, kind: String, picture: Drawing, words: String) -> Self {
        let (place, kind) = match count {
            1 => (format!("Step {first}"), format!(": {kind}")),
            _ => (format!("Steps {first} to {}", first + count - 1), ": singles".to_owned()),
        };
        Self { id: format!("step-{first}"), place, kind, picture, words }
    }

    fn link(&self) -> String {
        format!("<a href=\"#{}\">{}{}</a>", self.id, self.place, escape(&self.kind))
    }

    fn html(mut self) -> String {
        let heading = format!("{}{}", self.place, self.kind);
        self.picture.description.clone_from(&heading);
        let Self { id, place, words, picture, .. } = self;
        format!(
            "<section id=\"{id}\" data-place=\"{place}\">\n<h2>{}</h2>\n<figure>{}</figure>\n<div>{words}</div>\n</section>\n",
            escape(&heading),
            file::svg::write(&picture),
        )
    }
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
        self.page_in(Notation::Words, puzzle, steps, words)
    }

    pub(crate) fn page_in(
        &self,
        notation: Notation,
        puzzle: &Grid,
        steps: &[Step],
        words: impl Fn(&Step) -> String,
    ) -> String {
        let framed = |figure| Picture::PLAIN.framed(figure, "");
        let keys: String = [KEY].into_iter().chain(notation.keys(steps)).map(paragraph).collect();
        let start = framed(step::board(puzzle, CellSet::EMPTY, puzzle.has_marks()));
        let mut sections =
            vec![Section::of_grid("puzzle", start, paragraph(&sentence::summary(steps)))];
        let (mut grid, mut number, mut hardest) = (puzzle.clone(), 1, None);
        for run in sentence::runs(steps) {
            let (kind, figure, words) = match run {
                [step] if !step.technique.is_single() => {
                    let rank = (step.technique.tier(), step.difficulty);
                    hardest = hardest.max(Some((rank, sections.len())));
                    let kind = format!("{} ({})", step.technique, step.difficulty);
                    let words = paragraph(&words(step)) + &links(&step.proof);
                    (kind, step::draw(&grid, step, Reveal::All), words)
                }
                singles => {
                    let item = |single| format!("<li>{single}</li>");
                    let items: String =
                        singles.iter().filter_map(sentence::brief).map(item).collect();
                    let words = format!("<ol class=\"singles\" start=\"{number}\">{items}</ol>");
                    ("a single".to_owned(), step::after_singles(&grid, singles), words)
                }
            };
            sections.push(Section::of_steps(number, run.len(), kind, framed(figure), words));
            run.iter().for_each(|step| step.apply(&mut grid));
            number += run.len();
        }
        self.bind(sections, hardest.map(|(_, place)| place), &keys)
    }

    /// A variant, each step beyond singles with its picture, and each run of singles between them.
    pub(crate) fn variant(
        &self,
        puzzle: &Variant,
        steps: &[teach::Step],
        solution: &Values,
    ) -> String {
        let figure = |grid: &Variant, step| Picture::PLAIN.of_variant(grid, step, "");
        let rules = paragraph(&puzzle.legend());
        let mut sections = vec![Section::of_grid("puzzle", figure(puzzle, None), rules.clone())];
        let is_single = |step: &teach::Step| step.technique.ends_with("single");
        let (mut number, mut hardest) = (1, None);
        for run in steps.chunk_by(|one, next| is_single(one) && is_single(next)) {
            hardest = hardest.max((!is_single(&run[0])).then_some((run[0].level, sections.len())));
            let words = run.iter().flat_map(|step| step.text.lines()).map(paragraph).collect();
            let (kind, picture) =
                (run[0].technique.to_owned(), figure(puzzle, Some((&run[0], Reveal::All))));
            sections.push(Section::of_steps(number, run.len(), kind, picture, words));
            number += run.len();
        }
        let solved = figure(&puzzle.with_values(solution.clone()), None);
        sections.push(Section::of_grid("solution", solved, String::new()));
        let keys = paragraph("r4c7 is the cell in row 4 and column 7.") + &rules;
        self.bind(sections, hardest.map(|(_, place)| place), &keys)
    }

    /// The page, whose first section gains the list of the others.
    fn bind(&self, mut sections: Vec<Section>, hardest: Option<usize>, keys: &str) -> String {
        let list: String =
            sections[1..].iter().map(|own| format!("<li>{}</li>", own.link())).collect();
        sections[0].words += &format!("<ul class=\"contents\">{list}</ul>");
        let hardest =
            hardest.map(|place| format!("<a href=\"#{}\">Hardest</a>", sections[place].id));
        format!(
            include_str!("page.html"),
            title = escape(&self.title),
            style = include_str!("page.css"),
            hardest = hardest.unwrap_or_default(),
            keys = keys,
            sections = sections.into_iter().map(Section::html).collect::<String>(),
            script = include_str!("page.js"),
        )
    }
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escape(text))
}

/// A sentence for each link of a proof, under the number that its arrow has.
fn links(proof: &Proof) -> String {
    let mut items = String::new();
    let mut supposition = String::new();
    for step::Numbered { number, link, branch, .. } in step::numbered(proof) {
        let sentence = sentence::link_alone(link, branch);
        if link.reason == Reason::Assumed {
            supposition = sentence + " ";
        } else {
            let words = std::mem::take(&mut supposition) + &sentence;
            items += &format!("<li value=\"{number}\">{}</li>", escape(&words));
        }
    }
    if let Proof::Chain { links, closed: Some(_) } = proof {
        items +=
            &format!("<li value=\"{}\">That makes what was supposed true again.</li>", links.len());
    }
    if items.is_empty() {
        return items;
    }
    format!("<details><summary>Link by link</summary><ol class=\"links\">{items}</ol></details>")
}
