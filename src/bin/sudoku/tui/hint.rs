//! Hints on the board: found in the background, shown by degrees, and applied with one key.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use sudoku::editor::Move;
use sudoku::engine::{OutOfTime, Step, Tutor};
use sudoku::logic::{Path, Token};
use sudoku::render::sentence::Notation;
use sudoku::render::{Focus, Reveal, Teller};
use sudoku::variant::{Marks, Variant};

use super::app::{App, PATIENCE};
use super::keep::game::Kind;

/// A hint that comes within this long is shown with no word of waiting.
const AT_ONCE: Duration = Duration::from_millis(150);

pub enum Help {
    /// The search goes on for as long as the token lives.
    Awaited {
        steps: Receiver<Result<Vec<Step>, OutOfTime>>,
        _token: Token,
    },
    Shown(Box<Hint>),
}

pub struct Hint {
    steps: Vec<Step>,
    /// Which of them is on show, and how much of it.
    current: usize,
    reveal: Reveal,
    /// The position before the first.
    position: Variant,
}

impl Hint {
    pub fn focus(&self) -> Focus {
        Focus::of_any(&self.steps[self.current], self.reveal)
    }

    /// The candidates that the step counts on, where a reader needs to see them.
    pub fn candidates(&self) -> Option<Vec<Marks>> {
        let step = &self.steps[self.current];
        (self.reveal == Reveal::All && !step.is_single())
            .then(|| step.position(&self.position).open_candidates())
    }

    /// Reveals one degree more: where, how, the answer, and then the same of the next step.
    fn advance(&mut self) {
        match self.reveal {
            Reveal::Where => self.reveal = Reveal::How,
            Reveal::How => self.reveal = Reveal::All,
            Reveal::All if self.current + 1 < self.steps.len() => {
                (self.current, self.reveal) = (self.current + 1, Reveal::Where);
            }
            Reveal::All => {}
        }
    }

    fn text(&self) -> String {
        let step = &self.steps[self.current];
        let words = Teller { puzzle: &self.position, notation: Notation::Words, is_full: false }
            .text(step, self.reveal);
        let name = if step.is_single() { String::new() } else { format!("{}: ", step.technique()) };
        match self.reveal {
            Reveal::Where | Reveal::How => format!("{words} (n for more)"),
            Reveal::All if self.current + 1 < self.steps.len() => {
                format!("{name}{words} (Enter applies it; n for more)")
            }
            Reveal::All => format!("{name}{words} (Enter applies it)"),
        }
    }
}

impl App {
    pub fn shown_hint(&self) -> Option<&Hint> {
        if let Some(Help::Shown(hint)) = &self.help { Some(hint) } else { None }
    }

    pub fn hint(&mut self) {
        match self.help.take() {
            Some(Help::Shown(mut hint)) => {
                hint.advance();
                self.show_hint(hint);
            }
            awaited @ Some(Help::Awaited { .. }) => self.help = awaited,
            None => self.look_for_hint(),
        }
    }

    /// Takes the step on show, and any before it. One that is only half shown is shown whole first.
    pub fn apply_hint(&mut self) {
        match self.help.take() {
            Some(Help::Shown(hint)) if hint.reveal == Reveal::All => {
                self.play(Move::Apply(hint.steps[..=hint.current].to_vec()))
            }
            Some(Help::Shown(hint)) => {
                self.show_hint(Box::new(Hint { reveal: Reveal::All, ..*hint }))
            }
            other => self.help = other,
        }
    }

    fn look_for_hint(&mut self) {
        if self.board().is_solved() {
            return self.say("The grid is already solved.");
        }
        let tutor = match Tutor::new(&self.board().puzzle(), PATIENCE) {
            Ok(tutor) => tutor,
            Err(blocked) => return self.find_fault(&blocked.to_string(), blocked.cells()),
        };
        let practised = self.game.as_ref().and_then(|game| {
            if let Kind::Practice(technique) = game.score.kind { Some(technique) } else { None }
        });
        let ((sender, steps), token) = (mpsc::channel(), Token::default());
        let tutor = tutor.while_held(&token);
        thread::spawn(move || {
            let hint = match practised {
                Some(technique) => tutor.hint_in_practice(technique),
                None => tutor.hint(Path::Clearest),
            };
            sender.send(hint)
        });
        self.say("Looking for a hint. Esc cancels.");
        self.help = Some(Help::Awaited { steps, _token: token });
        self.collect_hint(AT_ONCE);
    }

    /// Shows the hint that is awaited, if it comes within this long.
    pub fn collect_hint(&mut self, patience: Duration) {
        if let Some(Help::Awaited { steps, .. }) = &self.help
            && let Ok(steps) = steps.recv_timeout(patience)
        {
            let Ok(steps) = steps else { return self.say("No hint was found in time.") };
            self.count_hint();
            self.show_hint(Box::new(Hint {
                steps,
                current: 0,
                reveal: Reveal::Where,
                position: self.board().position().clone(),
            }));
        }
    }

    fn show_hint(&mut self, hint: Box<Hint>) {
        self.say(hint.text());
        self.help = Some(Help::Shown(hint));
    }
}
