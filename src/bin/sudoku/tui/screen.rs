//! Taking over the terminal, and giving it back on every way out.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::{cursor, execute};

pub struct Screen {
    pub terminal: DefaultTerminal,
    signalled: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let signalled = Arc::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        // A panic aborts without dropping anything, so a hook has to do the same as `drop`.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            release_input();
            report(panic);
        }));
        let screen = Self { terminal: ratatui::try_init()?, signalled };
        execute!(io::stdout(), EnableMouseCapture)?;
        // Windows' older console has no such mode. There, a paste arrives as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// Whether the process has been asked to end.
    pub fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        release_input();
        ratatui::restore();
    }
}

/// Undoes what ratatui's own restoring does not. If that fails, the terminal is gone anyway.
fn release_input() {
    let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show, DisableBracketedPaste);
}
