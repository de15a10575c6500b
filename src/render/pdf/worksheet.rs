//! A lesson on paper: its text and its example, the exercises, and their answers last.

use super::{Booklet, GAP, Page};
use crate::grid::CellSet;
use crate::learn::{Exercise, Lesson};
use crate::render::drawing::{Drawing, Face};
use crate::render::file::pdf::Binder;
use crate::render::font::{Block, LEADING};
use crate::render::sentence::Notation;
use crate::render::{Reveal, step};

const TEXT_SIZE: f32 = 10.5;

/// Words and figures, one under another, over as many pages as they need.
struct Flow<'a> {
    booklet: &'a Booklet,
    binder: Binder,
    heading: String,
    page: Page,
    /// How much of the page's height has been used.
    used: f32,
}

impl Booklet {
    /// The PDF file of a lesson and some exercises on it.
    pub fn worksheet(&self, lesson: Lesson, exercises: &[Exercise], notation: Notation) -> Vec<u8> {
        let binder = Binder::new(&self.title);
        let heading = self.title.clone();
        let page = self.page(&binder, &heading);
        let mut flow = Flow { booklet: self, binder, heading, page, used: 0.0 };
        let example = lesson.example();
        flow.words(&lesson.text());
        flow.words(Lesson::TERMS);
        flow.answer("An example", &example, notation);
        for key in notation.keys(&example.steps) {
            flow.words(key);
        }

        flow.start(self.heading("Exercises"));
        for (number, exercise) in (u64::from(self.first_number)..).zip(exercises) {
            let label = format!("Exercise {number}: find the {}", lesson.technique());
            flow.figure(
                &label,
                step::board(&exercise.position, CellSet::EMPTY, exercise.needs_marks()),
            );
        }

        flow.start(self.heading("Answers"));
        for (number, exercise) in (u64::from(self.first_number)..).zip(exercises) {
            flow.answer(&format!("Exercise {number}"), exercise, notation);
        }

        flow.binder.add(&flow.page.drawing);
        flow.binder.finish()
    }
}

impl Flow<'_> {
    /// Goes on to a new page, with this heading.
    fn start(&mut self, heading: String) {
        self.binder.add(&self.page.drawing);
        (self.page, self.used) = (self.booklet.page(&self.binder, &heading), 0.0);
        self.heading = heading;
    }

    /// Takes some height, on a new page if this one lacks it, and gives its top.
    fn take(&mut self, height: f32) -> f32 {
        if self.used > 0.0 && self.used + height > self.page.room.1 {
            self.start(self.heading.clone());
        }
        self.used += height;
        self.page.corner.1 + self.used - height
    }

    fn words(&mut self, text: &str) {
        for line in Block::wrapped(text, Face::Mark, TEXT_SIZE, self.page.room.0).lines {
            let top = self.take(LEADING * TEXT_SIZE * if line.is_empty() { 0.5 } else { 1.0 });
            let start = (self.page.corner.0, top + TEXT_SIZE);
            self.page.drawing.text(&line, start, TEXT_SIZE, Face::Mark);
        }
        self.used += TEXT_SIZE / 2.0;
    }

    /// A figure under its label, at a size at which two fit on a page with a few words each.
    fn figure(&mut self, label: &str, figure: Drawing) {
        let room = self.page.room;
        let above = 2.0 * TEXT_SIZE;
        let scale = room.0.min(0.34 * room.1) / figure.size.0;
        let top = self.take(above + scale * figure.size.1 + GAP / 2.0);
        let left = self.page.corner.0;
        Block::fitted(label, Face::Given, TEXT_SIZE, (room.0, above))
            .draw(&mut self.page.drawing, (left, top));
        self.page.drawing.inset(figure, (left, top + above), scale);
    }

    fn answer(&mut self, label: &str, exercise: &Exercise, notation: Notation) {
        let Some(step) = exercise.steps.first() else { return };
        let figure = if exercise.needs_marks() {
            step::draw(&exercise.position, step, Reveal::All)
        } else {
            step::after_singles(&exercise.position, std::slice::from_ref(step))
        };
        self.figure(label, figure);
        self.words(&notation.describe(step, Reveal::All));
    }
}
