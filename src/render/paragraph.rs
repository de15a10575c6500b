//! Prose for a terminal.

/// The width to which prose is wrapped.
const WIDTH: usize = 80;

/// Wraps prose after a `label`. Every later line is indented to the label's end, and further by its
/// own indent.
pub fn paragraph(label: &str, text: &str) -> String {
    let mut wrapped = String::new();
    for (number, line) in text.lines().enumerate() {
        let body = line.trim_start();
        let indent = " ".repeat(label.len() + line.len() - body.len());
        let hanging = if body.len() < line.len() { format!("{indent}  ") } else { indent.clone() };
        let options = textwrap::Options::new(WIDTH)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        wrapped += &textwrap::fill(
            body,
            options
                .initial_indent(if number == 0 { label } else { &indent })
                .subsequent_indent(&hanging),
        );
        wrapped.push('\n');
    }

    wrapped
}
