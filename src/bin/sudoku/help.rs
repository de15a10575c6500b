//! What `--help` shows: the commands in groups, which clap has no setting for.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Check and solve", &["check", "solve", "show", "count"]),
    ("Learn and play", &["hint", "explain", "learn", "play", "edit"]),
    ("Set puzzles", &["generate", "rate", "minimize"]),
    ("Collections", &["annotate", "filter", "stats", "grade", "canon", "shuffle"]),
    ("Your shell", &["completions", "man"]),
];

pub fn grouped(command: Command) -> Command {
    let (heading, literal) =
        (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut list = String::new();
    for (title, names) in GROUPS {
        list += &format!("{heading}{title}:{heading:#}\n");
        for member in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let about = member.get_about().map(ToString::to_string).unwrap_or_default();
            list += &format!("  {literal}{:<11}{literal:#}  {about}\n", member.get_name());
        }
        list.push('\n');
    }
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    command.help_template(template)
}
