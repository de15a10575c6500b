//! Taking over the terminal, and giving it back on every way out.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use ratatui::crossterm::{cursor, execute};

pub struct Screen {
    /// It is never dropped, since its drop panics on a terminal that has closed.
    pub terminal: ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<Event>>,
    signalled: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let signalled = Arc::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
        // A panic aborts without dropping anything, so a hook has to do the same as `drop`.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            release_input();
            report(panic);
        }));
        let (terminal, (sender, events)) = (ratatui::try_init()?, mpsc::sync_channel(0));
        let screen = Self { terminal: ManuallyDrop::new(terminal), events, signalled };
        // Crossterm's reader never returns from a terminal that has closed, so it has a thread of
        // its own. The next draw then fails, if no signal has come first.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        execute!(io::stdout(), EnableMouseCapture)?;
        // Windows' older console has no such mode. There, a paste arrives as keys.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(screen)
    }

    /// The next key, click or paste, if it comes within this long.
    pub fn next_event(&self, patience: Duration) -> io::Result<Option<Event>> {
        self.events.recv_timeout(patience).ok().transpose()
    }

    /// Whether the process has been asked to end.
    pub fn is_signalled(&self) -> bool {
        self.signalled.load(Ordering::Relaxed)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        release_input();
        let _ = ratatui::try_restore();
    }
}

/// Undoes what ratatui's own restoring does not. If that fails, the terminal is gone anyway.
fn release_input() {
    let _ = execute!(io::stdout(), DisableMouseCapture, cursor::Show, DisableBracketedPaste);
}
