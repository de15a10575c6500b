//! A worked solution as one web page, which needs no other file.
//!
//! ```
//! use sudoku::engine::Step;
//! use sudoku::learn::Lesson;
//! use sudoku::logic::Technique;
//! use sudoku::render::{Teller, html::Walkthrough, sentence::Notation};
//!
//! let example = Lesson::on(Technique::XWing).unwrap().example();
//! let teller = Teller { puzzle: &(&example.position).into(), notation: Notation::Words, is_full: true };
//! let page = Walkthrough::new(None)?.page(teller, &Step::in_turn(&example.position, example.steps));
//! assert!(page.contains("<h2>Step 1: x-wing (3.2)</h2>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use quick_xml::escape::escape;

use super::drawing::Drawing;
use super::font::{TitleError, check_title};
use super::svg::Picture;
use super::{Reveal, Teller, file, runs, sentence, step};
use crate::engine::{self, Step};
use crate::logic::{Difficulty, Proof, Reason};
use crate::variant::Spots;

/// A page that is ready for its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    title: Option<String>,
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
    /// One with this title, or else the puzzle's own, or else a plain one.
    pub fn new(title: Option<&str>) -> Result<Self, TitleError> {
        let title = title.filter(|title| !title.trim().is_empty());
        check_title(title.unwrap_or_default(), |_| true)?;
        Ok(Self { title: title.map(str::to_owned) })
    }

    /// The puzzle, each step beyond singles with its picture and its words, and each run of
    /// singles between them.
    pub fn page(&self, teller: Teller, steps: &[Step]) -> String {
        let framed = |figure| Picture::PLAIN.framed(figure, "");
        let puzzle = teller.puzzle;
        let start = step::of_position(puzzle, Spots::EMPTY, &puzzle.written_marks(), |_| {});
        let opening = [
            puzzle.about.words.clone().unwrap_or_else(|| puzzle.unusual_rules()),
            teller.summary(steps),
        ];
        let opening = opening
            .iter()
            .filter(|words| !words.is_empty())
            .map(|words| paragraph(words))
            .collect();
        let mut sections = vec![Section::of_grid("puzzle", framed(start), opening)];

        let mut number = 1;
        let mut hardest = None;
        for run in runs(steps) {
            let (kind, figure, words) = match run {
                [step] if !step.is_single() => {
                    hardest = hardest.max(Some((rank(step, &teller), sections.len())));
                    let grade = step
                        .difficulty()
                        .map_or(step.level().to_string(), |difficulty| difficulty.to_string());
                    let text = teller.text(step, Reveal::All);
                    let words = match &step.0 {
                        engine::Proof::Classic(_, step) => paragraph(&text) + &links(&step.proof),
                        engine::Proof::General(_) => text.lines().map(paragraph).collect(),
                    };
                    (
                        format!("{} ({grade})", step.technique()),
                        teller.drawing(step, Reveal::All),
                        words,
                    )
                }
                singles => {
                    let briefs = singles.iter().filter_map(|single| teller.brief(single));
                    let items: String = briefs.map(|single| format!("<li>{single}</li>")).collect();
                    let words = format!("<ol class=\"singles\" start=\"{number}\">{items}</ol>");
                    ("a single".to_owned(), teller.after_singles(singles), words)
                }
            };
            sections.push(Section::of_steps(number, run.len(), kind, framed(figure), words));
            number += run.len();
        }

        let keys: String = teller.keys(steps).iter().map(|key| paragraph(key)).collect();
        let title = self.title.as_ref().or(puzzle.about.title.as_ref());
        Self::bind(
            title.map_or("A worked Sudoku", String::as_str),
            sections,
            hardest.map(|(_, place)| place),
            &keys,
            if puzzle.rules.is_empty() { "plain" } else { "clued" },
        )
    }

    /// The page, whose first section gains the list of the others. Its styles go by its `kind`.
    fn bind(
        title: &str,
        mut sections: Vec<Section>,
        hardest: Option<usize>,
        keys: &str,
        kind: &str,
    ) -> String {
        let list: String =
            sections[1..].iter().map(|section| format!("<li>{}</li>", section.link())).collect();
        sections[0].words += &format!("<ul class=\"contents\">{list}</ul>");
        let hardest =
            hardest.map(|place| format!("<a href=\"#{}\">Hardest</a>", sections[place].id));
        format!(
            include_str!("page.html"),
            title = escape(title),
            style = include_str!("page.css"),
            hardest = hardest.unwrap_or_default(),
            keys = keys,
            kind = kind,
            sections = sections.into_iter().map(Section::html).collect::<String>(),
            script = include_str!("page.js"),
        )
    }
}

/// What orders steps by how hard they are. Of a variant's at one level, the longest is the hardest.
fn rank(step: &Step, teller: &Teller) -> (u8, Option<Difficulty>, usize) {
    match &step.0 {
        engine::Proof::Classic(_, step) => (step.technique.tier(), Some(step.difficulty), 0),
        engine::Proof::General(general) => {
            (general.level as u8, None, teller.text(step, Reveal::All).len())
        }
    }
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escape(text))
}

/// A sentence for each link of a proof, under the number that its arrow has.
fn links(proof: &Proof) -> String {
    let mut items = String::new();
    for (number, words) in link_sentences(proof) {
        items += &format!("<li value=\"{number}\">{}</li>", escape(&words));
    }
    if items.is_empty() {
        return items;
    }
    format!("<details><summary>Link by link</summary><ol class=\"links\">{items}</ol></details>")
}

fn link_sentences(proof: &Proof) -> Vec<(usize, String)> {
    let mut sentences = Vec::new();
    let mut supposition = String::new();
    for step::Numbered { number, link, branch, .. } in step::numbered(proof) {
        let mut sentence = sentence::link_alone(link, branch);
        if let Some(inner) = step::chain_within(link) {
            sentence += " Its own chain is in green:";
            for (number, words) in link_sentences(inner) {
                sentence += &format!(" ({number}) {words}");
            }
        }

        if link.reason == Reason::Assumed {
            supposition = sentence + " ";
        } else {
            sentences.push((number, std::mem::take(&mut supposition) + &sentence));
        }
    }

    if let Proof::Chain { links, closed: Some(_) } = proof {
        sentences.push((links.len(), "That makes what was supposed true again.".to_owned()));
    }
    sentences
}
