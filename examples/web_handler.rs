//! What a web service would do with a pasted grid: check it and give a hint, as JSON.
//!
//!     cargo run --example web_handler < puzzles/hard.txt

use std::io;
use std::time::Duration;

use serde_json::{Value, json};
use sudoku::check;
use sudoku::format::Puzzle;
use sudoku::logic::Path;
use sudoku::render::{Reveal, sentence};
use sudoku::solve::Solver;

/// The status code and the body of the response.
fn handle(request: &str) -> (u16, Value) {
    let grid = match request.parse::<Puzzle>() {
        Ok(puzzle) => puzzle.grid(),
        Err(error) => return (400, json!({"error": error.to_string(), "line": error.line()})),
    };
    let verdict = check::verdict(&grid);
    let solver = match Solver::new(grid) {
        // The hardest positions take many seconds.
        Ok(solver) => solver.with_timeout(Some(Duration::from_secs(2))),
        Err(obstacle) => {
            return (200, json!({"verdict": verdict, "obstacle": obstacle.to_string()}));
        }
    };
    match solver.hint_along(Path::Clearest) {
        Ok(steps) => {
            let hint: Vec<String> =
                steps.iter().map(|step| sentence::describe(step, Reveal::All)).collect();
            (200, json!({"verdict": verdict, "hint": hint}))
        }
        Err(out_of_time) => (503, json!({"error": out_of_time.to_string()})),
    }
}

fn main() -> io::Result<()> {
    let (status, body) = handle(&io::read_to_string(io::stdin())?);
    println!("{status} {body:#}");
    Ok(())
}
