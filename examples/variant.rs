//! Makes a small killer, and prints it with its level and its solution.

use sudoku::format::Format;
use sudoku::variant::{Maker, Style, Variant};

fn main() -> anyhow::Result<()> {
    let made = Maker::new("6".parse()?, &[Style::Killer], 1).make(0, None)?;
    let typed = Format::Variant.write_variant(&made)?;
    println!("{typed}\n{}", made.legend());

    // A link, an ISS string or a plain grid parses in the same way.
    let puzzle: Variant = typed.parse()?;
    if let Some(level) = puzzle.level() {
        println!("It is {level}.");
    }
    for solution in puzzle.solutions().take(2) {
        print!("{}", Format::Grid.write_variant(&puzzle.with_values(solution))?);
    }
    Ok(())
}
