use std::num::NonZeroU64;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;
use sudoku::engine;
use sudoku::format::{AnyPuzzle, Format};
use sudoku::job::{StepInWords, Teaching};
use sudoku::learn::{self, Exercise, Lesson, VariantExercise, VariantLesson};
use sudoku::logic::Technique;
use sudoku::render::sentence::Notation;
use sudoku::render::{Focus, Reveal, ascii, paragraph};
use sudoku::variant::Variant;

use crate::args::{Global, Seed, ToFile, Wording};
use crate::output::page::{Page, Status};
use crate::output::print::Pages;
use crate::output::sink::Sink;

/// More than any class needs, and few enough to draw in seconds.
const MOST_ON_PAPER: u64 = 1000;

/// Learn a technique: a lesson, a worked example and an exercise
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku learn
  sudoku learn x-wing
    sudoku learn x-wing --seed 7 --answer
  sudoku learn rule-of-45

  sudoku learn x-wing -n 6 -o worksheet.pdf")]
pub struct Learn {
    /// A technique or a variant's clue, by any usual name, or `eureka` [default: list them all, by tier]
    #[arg(value_name = "TECHNIQUE", value_parser = topic)]
    technique: Option<Topic>,

    /// How many exercises
    #[arg(
        short = 'n',
        long = "number",
        value_name = "N",
        default_value = "1",
        requires = "technique"
    )]
    count: NonZeroU64,

    #[command(flatten)]
    seed: Seed,

    /// Print the exercises with their answers, in place of the lesson
    #[arg(long, requires = "technique")]
    answer: bool,

    /// Print one JSON object per exercise or, with no technique, per technique
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    wording: Wording,

    #[command(flatten)]
    to_file: ToFile,

    #[command(flatten)]
    pages: Pages,
}

#[derive(Clone, Copy)]
enum Topic {
    Technique(Technique),
    Variant(VariantLesson),
    Eureka,
}

fn topic(name: &str) -> Result<Topic> {
    if ["eureka", "notation"].contains(&&*name.to_lowercase()) {
        return Ok(Topic::Eureka);
    }
    if let Some(lesson) = VariantLesson::called(name) {
        return Ok(Topic::Variant(lesson));
    }
    Ok(Topic::Technique(learn::technique_called(name)?))
}

#[derive(Serialize)]
struct Listed {
    technique: Technique,
    tier: u8,
}

#[derive(Serialize)]
struct Set<'a, T> {
    position: &'a str,
    steps: Vec<T>,
}

impl Learn {
    pub fn run(&self, global: &Global) -> Result<Status> {
        let mut sink = self.to_file.sink_or_drawn(global, self.json, &["pdf"])?;
        let is_on_paper = self.to_file.extension() == "pdf";
        if !is_on_paper {
            self.pages.check_unused(false)?;
        }
        if let Some(Topic::Variant(lesson)) = self.technique {
            ensure!(
                !is_on_paper,
                "a worksheet is on a classic technique; for variants, see `generate --rules`"
            );
            return self.run_on_variant(lesson, sink);
        }
        let Some(Topic::Technique(technique)) = self.technique else {
            ensure!(!is_on_paper, "a worksheet is on one technique, as in `learn x-wing -o x.pdf`");
            if self.technique.is_none() {
                return sink.finish_with(list);
            }
            ensure!(!sink.look.json, "the lesson on Eureka has no exercises, and so no JSON");
            return sink.finish_with(|page| page.push(paragraph("", &learn::eureka())));
        };
        let lesson = Lesson::on(technique).context("there is no lesson on that")?;
        let (seed, count) = (self.seed.choose_short(), self.count.get());
        let notation = self.wording.notation;
        if is_on_paper {
            ensure!(count <= MOST_ON_PAPER, "a worksheet holds at most 1,000 exercises");
            let exercises: Vec<_> =
                (0..count).map(|number| lesson.exercise(seed, number)).collect();
            let file = self
                .pages
                .booklet(lesson.technique().name())?
                .worksheet(lesson, &exercises, notation);
            return sink.finish_with(|page| page.push(file));
        }
        let mut page = Page::new(sink.look, 0);
        if !page.look.json && !self.answer {
            teach(&mut page, lesson, notation);
        }
        for number in 0..count {
            self.set(&mut page, lesson, &lesson.exercise(seed, number), number);
            if sink.emit(std::mem::replace(&mut page, Page::new(sink.look, 0))).is_break() {
                break;
            }
        }
        let (name, more) =
            (lesson.technique(), if count > 1 { format!(" -n {count}") } else { String::new() });
        sink.finish_with(|page| {
            if !page.look.json && !self.answer {
                page.push(format!(
                    "\nThe answer:   sudoku learn {name}{more} --seed {seed} --answer\n"
                ));
                if cfg!(feature = "edit") {
                    page.push(format!(
                        "On the board: sudoku play --practice {name} --seed {seed}\n"
                    ));
                }
            }
        })
    }

    fn run_on_variant(&self, lesson: VariantLesson, mut sink: Sink) -> Result<Status> {
        let seed = self.seed.choose_short();
        let count = self.count.get();
        let is_taught = !sink.look.json && !self.answer;

        let mut page = Page::new(sink.look, 0);
        if is_taught {
            page.push(format!(
                "{}\n\n{}\nAn example.\n",
                lesson.name(),
                paragraph("", &lesson.text())
            ));
            show_variant(&mut page, &lesson.example(), Reveal::All);
        }

        for number in 0..count {
            self.set_variant(&mut page, &lesson.exercise(seed, number), number);
            if sink.emit(std::mem::replace(&mut page, Page::new(sink.look, 0))).is_break() {
                break;
            }
        }

        sink.finish_with(|page| {
            if is_taught {
                let more = if count > 1 { format!(" -n {count}") } else { String::new() };
                page.push(format!(
                    "\nThe answer: sudoku learn {}{more} --seed {seed} --answer\n",
                    lesson.name()
                ));
            }
        })
    }

    fn set_variant(&self, page: &mut Page, exercise: &VariantExercise, number: u64) {
        let VariantExercise { position, step, .. } = exercise;
        if page.look.json {
            let steps = vec![StepInWords::new(Teaching::default().teller(position), step)];
            let set = Set { position: &step.position_as_text(position), steps };
            return page.record("<learn>", Some(number + 1), &set, None);
        }

        let gap = if self.answer && number == 0 { "" } else { "\n" };
        page.push(format!("{gap}Exercise {}: what can be filled in or ruled out?\n", number + 1));
        show_variant(page, exercise, if self.answer { Reveal::All } else { Reveal::Where });
    }

    fn set(&self, page: &mut Page, lesson: Lesson, exercise: &Exercise, number: u64) {
        if page.look.json {
            let (position, mut teaching) =
                (Format::Hodoku.write(&exercise.position), Teaching::default());
            teaching.notation = self.wording.notation;
            let puzzle = Variant::from(&exercise.position);
            let steps: Vec<_> = exercise
                .steps
                .iter()
                .map(|step| engine::Step::classic(&exercise.position, step))
                .collect();
            let steps =
                steps.iter().map(|step| StepInWords::new(teaching.teller(&puzzle), step)).collect();
            return page.record(
                "<learn>",
                Some(number + 1),
                &Set { position: position.trim_end(), steps },
                None,
            );
        }
        let gap = if self.answer && number == 0 { "" } else { "\n" };
        page.push(format!("{gap}Exercise {}: find the {}.\n", number + 1, lesson.technique()));
        if self.answer {
            work_through(page, exercise, self.wording.notation);
        } else if exercise.needs_marks() {
            page.push(ascii::step(
                &Variant::from(&exercise.position),
                &Focus::default(),
                page.look.ink,
            ));
        } else {
            page.push(ascii::grid(&exercise.position, page.look.ink));
        }
    }
}

/// A variant's clues, its candidates, and as much of a step as is revealed.
fn show_variant(page: &mut Page, exercise: &VariantExercise, reveal: Reveal) {
    let VariantExercise { position, step, .. } = exercise;
    let teller = Teaching::default().teller(position);
    let puzzle = AnyPuzzle::stated(position.without_candidates(), 1, Format::Variant);
    page.push(ascii::puzzle(&puzzle, page.look.ink));
    page.push(teller.board(step, reveal, page.look.ink));
    if reveal == Reveal::All {
        page.push(format!("On the board: {}.\n", ascii::STEP_KEY));
    }
    page.push(paragraph("", &teller.text(step, reveal)));
}

fn list(page: &mut Page) {
    let lessons: Vec<Lesson> = Lesson::all().collect();
    if page.look.json {
        for (number, technique) in (1..).zip(lessons.iter().map(|lesson| lesson.technique())) {
            page.record(
                "<learn>",
                Some(number),
                &Listed { technique, tier: technique.tier() },
                None,
            );
        }
        return;
    }
    for tier in lessons.chunk_by(|one, next| one.tier_name() == next.tier_name()) {
        let names: Vec<&str> = tier.iter().map(|lesson| lesson.technique().name()).collect();
        page.push(format!(
            "{}. {}\n{}",
            tier[0].technique().tier(),
            tier[0].tier_name(),
            paragraph("   ", &names.join(", "))
        ));
    }
    let names: Vec<&str> = VariantLesson::ALL.iter().map(|lesson| lesson.name()).collect();
    page.push(format!("Variants\n{}", paragraph("   ", &names.join(", "))));
    page.push("\nFor a lesson and an exercise: sudoku learn hidden-single\n");
    page.push("For the shorthand of forums:  sudoku learn eureka\n");
}

fn teach(page: &mut Page, lesson: Lesson, notation: Notation) {
    let technique = lesson.technique();
    page.push(format!(
        "{technique} (tier {}, {})\n\n",
        technique.tier(),
        lesson.tier_name().to_lowercase()
    ));
    page.push(paragraph("", &lesson.text()));
    page.push("\n");
    page.push(paragraph("", Lesson::TERMS));
    let example = lesson.example();
    let marks = if example.needs_marks() { " Each empty cell lists its candidates." } else { "" };
    page.push(format!("\nAn example.{marks}\n"));
    work_through(page, &example, notation);
}

fn work_through(page: &mut Page, exercise: &Exercise, notation: Notation) {
    let Exercise { position, steps, .. } = exercise;
    let Some((step, others)) = steps.split_first() else { return };
    let focus = Focus::of(step, position, Reveal::All);
    if exercise.needs_marks() {
        page.push(ascii::step(&position.into(), &focus, page.look.ink));
        page.push(format!("On the board: {}.\n", ascii::STEP_KEY));
    } else {
        page.push(ascii::marked(&position.into(), focus.cells, page.look.ink));
    }
    page.push(paragraph("", &notation.describe(step, Reveal::All)));
    notation.keys(&steps[..1]).for_each(|key| page.push(paragraph("", key)));
    if !others.is_empty() {
        page.push(format!("The position has {} more like it.\n", others.len()));
    }
}
