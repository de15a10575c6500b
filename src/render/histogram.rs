//! Counts as bars of text.
//!
//! ```
//! let bars = sudoku::render::histogram::draw(&[("easy".into(), 1), ("hard".into(), 31)]);
//! assert!(bars.starts_with("  easy   1    3.1%  ##\n"));
//! ```

/// The length of the longest bar, which leaves room for the longest technique's name in 80 columns.
const LONGEST_BAR: u64 = 32;

/// A line for each label: its count, its share of the whole, and a bar. Any count above 0 shows.
pub fn draw(counts: &[(String, u64)]) -> String {
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let total = counts.iter().map(|(_, count)| *count).sum::<u64>().max(1);
    let label_width = counts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let count_width = most.to_string().len();
    let mut text = String::new();
    for (label, count) in counts {
        let share = 100.0 * *count as f64 / total as f64;
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        text += format!("  {label:<label_width$}  {count:>count_width$}  {share:>5.1}%  {bar}")
            .trim_end();
        text.push('\n');
    }
    text
}
