use std::num::NonZeroU64;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use sudoku::format::Format;
use sudoku::job::Teaching;
use sudoku::learn::{Exercise, Lesson};
use sudoku::logic::{Proof, Technique};
use sudoku::render::{Focus, Reveal, ascii, paragraph, sentence};

use crate::args::{self, Global, Seed, ToFile};
use crate::output::page::{Page, Status};

/// Learn a technique: a lesson, a worked example and an exercise
#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku learn
  sudoku learn x-wing
  sudoku learn x-wing --seed 7 --answer")]
pub struct Learn {
    /// The technique [default: list them all, by tier]
    #[arg(hide_possible_values = true, value_parser = args::technique())]
    technique: Option<Technique>,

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
    to_file: ToFile,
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
        let mut sink = self.to_file.sink(global, self.json)?;
        let Some(technique) = self.technique else { return sink.finish_with(list) };
        let lesson = Lesson::on(technique).context("there is no lesson on that")?;
        let (seed, count) = (self.seed.choose_short(), self.count.get());
        let mut page = Page::new(sink.look, 0);
        if !page.look.json && !self.answer {
            teach(&mut page, lesson);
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

    fn set(&self, page: &mut Page, lesson: Lesson, exercise: &Exercise, number: u64) {
        if page.look.json {
            let (position, teaching) =
                (Format::Hodoku.write(&exercise.position), Teaching::default());
            let steps = exercise.steps.iter().map(|step| teaching.with_text(step)).collect();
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
            work_through(page, exercise);
        } else {
            page.push(ascii::step(&exercise.position, &Focus::default(), page.look.ink));
        }
    }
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
    page.push("\nFor a lesson and an exercise: sudoku learn hidden-single\n");
}

fn teach(page: &mut Page, lesson: Lesson) {
    let technique = lesson.technique();
    page.push(format!(
        "{technique} (tier {}, {})\n\n",
        technique.tier(),
        lesson.tier_name().to_lowercase()
    ));
    page.push(paragraph("", &lesson.text()));
    page.push("\n");
    page.push(paragraph("", WORDS));
    page.push("\nAn example. r4c6 is row 4, column 6, and each empty cell lists its candidates.\n");
    work_through(page, &lesson.example());
}

const WORDS: &str = "(A house is a row, a column or a box, and cells see each other if they share one. \
    Of two candidates with a strong link at least one is true, and with a weak link at most one.)";

fn work_through(page: &mut Page, Exercise { position, steps, .. }: &Exercise) {
    let Some((step, others)) = steps.split_first() else { return };
    page.push(ascii::step(position, &Focus::of(step, position, Reveal::All), page.look.ink));
    page.push(format!("On the board: {}.\n", ascii::STEP_KEY));
    page.push(paragraph("", &sentence::describe(step, Reveal::All)));
    if matches!(step.proof, Proof::Chain { .. }) {
        page.push(paragraph("", sentence::CHAIN_KEY));
    }
    if !others.is_empty() {
        page.push(format!("The position has {} more like it.\n", others.len()));
    }
}
