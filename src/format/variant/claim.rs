//! Recognising the forms that are one long word: links, killer strings and Solo's game ids.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Fault, iss, killer, link, lz, solo, sudokupad};
use crate::variant::Variant;

/// How JSON starts once lz-string has packed it.
const PACKED: &str = "N4Ig";
/// How SudokuPad's compact text does, whatever its first key.
const PACKED_COMPACT: &str = "N4";
/// No puzzle packs into fewer characters.
const SHORTEST_DATA: usize = 40;
/// What stands before packed data in a link on whatever host, or in a bare id. Longer marks come first.
const BEFORE_DATA: [&str; 4] = ["fpuzzles", "fpuz", "scl", "ctc"];
/// The same, on hosts whose links are always meant as puzzles.
const ON_KNOWN_HOSTS: [&str; 3] =
    ["f-puzzles.com/?load=", "sudokumaker.app/?puzzle=", "sudokupad.app/fpuz"];
/// What stands before the name of a puzzle that is kept on a server.
const BEFORE_A_NAME: [&str; 4] =
    ["sudokupad.app/", "crackingthecryptic.com/", "f-puzzles.com/?id=", "tinyurl.com/"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Link,
    ShortLink,
    Scf,
    Iss,
    Killer,
    Solo,
}

/// Some text that a form has recognised as its own.
pub struct Claim {
    form: Form,
    code: String,
    /// The word after it on its line.
    next: Option<String>,
    /// Whether it was surely meant as a puzzle. If not, it is one only if it parses.
    pub is_sure: bool,
}

impl Claim {
    fn new(form: Form, code: &str) -> Self {
        Self { form, code: code.to_owned(), next: None, is_sure: true }
    }

    pub fn parse(&self) -> Result<Variant, Fault> {
        let puzzle = self.form.parse(&self.code)?;
        let goes_on = |next: &String| self.form.parse(&format!("{}{next}", self.code)).is_ok();
        match self.next.as_ref().filter(|next| goes_on(next)) {
            Some(next) => {
                Err(format!("cannot tell whether {next:?} is a name or the puzzle's end"))
            }
            None => Ok(puzzle),
        }
    }

    /// Adds the first word of the next line, if the code may have been wrapped there.
    pub fn extend(&mut self, line: &str) -> bool {
        let is_own = match self.form {
            Form::Link => |symbol: u8| lz::sextet(symbol).is_some() || b"=$%".contains(&symbol),
            Form::Killer => killer::is_own,
            Form::Solo => solo::is_own,
            Form::ShortLink | Form::Scf | Form::Iss => return false,
        };
        let mut words = line.split_whitespace();
        let Some(word) =
            words.next().filter(|word| self.next.is_none() && word.bytes().all(is_own))
        else {
            return false;
        };

        self.code += word;
        self.next = words.next().map(str::to_owned);
        true
    }
}

impl Form {
    fn parse(self, code: &str) -> Result<Variant, Fault> {
        match self {
            Self::Link => link::read(&percent_decode_str(code).decode_utf8_lossy()),
            Self::Iss => iss::read(code),
            Self::Killer => killer::read(code),
            Self::Solo => solo::read(code),
            Self::Scf => sudokupad::scf::read(&percent_decode_str(code).decode_utf8_lossy()),
            Self::ShortLink => Err(format!(
                "this is a short link, and we fetch nothing; pipe in the output of: {}",
                fetching(code)
            )),
        }
    }
}

/// The command that prints the puzzle of a short link. Nothing in the link can be taken by a shell.
fn fetching(link: &str) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'/').remove(b'.');
    let (mark, name) = BEFORE_A_NAME
        .into_iter()
        .find_map(|mark| Some((mark, link.split_once(mark)?.1)))
        .unwrap_or_default();
    let name = name.rsplit_once("puzzleid=").map_or(name, |(_, id)| id);
    let name = name.split(['?', '&', '#']).next().unwrap_or_default().trim_start_matches("sudoku/");
    let name = utf8_percent_encode(name, ESCAPED);
    // The short ids of f-puzzles are those of TinyURL, which answers with the full link.
    if mark.contains("f-puzzles") || mark.contains("tinyurl") {
        format!("curl -s -o /dev/null -w '%{{redirect_url}}' https://tinyurl.com/{name}")
    } else {
        format!("curl -s https://sudokupad.app/api/puzzle/{name}")
    }
}

/// The puzzles of a line that has any in these forms, with whatever names beside them.
pub fn claims(line: &str) -> Vec<Claim> {
    // Lines of classic puzzles pass here by the million, and have no other letter than a hash has.
    let is_telling =
        |byte: u8| matches!(byte, b'g'..=b'z' | b'N' | b'_' | b':' | b'<' | b'>' | b'^');
    if !line.bytes().any(is_telling) {
        return Vec::new();
    }

    let mut claims = Vec::new();
    let mut rest = line;
    while let Some(start) = start_of_data(rest) {
        let data = &rest[start..];
        let end = data.find(['&', '?', '#', '"', '\'', ')', '<', '>', ',', ';', ':', '\t']);
        claims.push(Claim::new(Form::Link, data[..end.unwrap_or(data.len())].trim_end()));
        rest = &data[end.unwrap_or(data.len())..];
    }

    if !claims.is_empty() {
        return claims;
    }

    let words: Vec<&str> =
        line.split([' ', '\t', '"', ';', '|']).filter(|word| !word.is_empty()).collect();
    for (place, word) in words.iter().enumerate() {
        let claim = if is_link(word) { in_link(word, words.len() == 1) } else { in_word(word) };
        let next = words.get(place + 1).map(|&next| next.to_owned());
        claims.extend(claim.map(|claim| Claim { next, ..claim }));
    }

    if claims.is_empty() && solo::is_damaged(line) {
        claims.push(Claim::new(Form::Solo, line));
    }
    claims
}

/// Where the packed data of a text's first link starts.
fn start_of_data(text: &str) -> Option<usize> {
    let after = |mark: &str| Some(text.find(mark)? + mark.len());
    let has_data = |&start: &usize| {
        let data =
            text[start..].bytes().take_while(|&byte| byte != b' ' && lz::sextet(byte).is_some());
        // The shorter marks also start names and words, whose rest is no packed object.
        let is_long = data.count() >= SHORTEST_DATA && text[..start].contains("fpuz");
        is_long || text[start..].starts_with(PACKED_COMPACT)
    };
    let stands_alone = |&start: &usize| {
        text.len() - start > SHORTEST_DATA && !text[..start].ends_with(char::is_alphanumeric)
    };

    let after_own_word = |mark: &str| {
        let places = text.match_indices(mark).map(|(place, _)| place);
        places
            .filter(|&place| !text[..place].ends_with(char::is_alphanumeric))
            .map(|place| place + mark.len())
            .find(has_data)
    };
    let on_any_host = BEFORE_DATA.into_iter().find_map(after_own_word);
    let bare = text.find(PACKED).filter(stands_alone);
    let on_known_host = || ON_KNOWN_HOSTS.into_iter().find_map(after);
    on_any_host.into_iter().chain(bare).min().or_else(on_known_host)
}

fn is_link(word: &str) -> bool {
    word.contains("://") || word.starts_with("www.") || word.contains("/?q=")
}

/// The puzzle in a link's query or after its `#`. A short link in a title is only a credit, and one
/// that `is_alone` was meant as the puzzle.
fn in_link(link: &str, is_alone: bool) -> Option<Claim> {
    for part in link.split(['?', '&', '#']).skip(1) {
        let part = percent_decode_str(part).decode_utf8_lossy();
        let (name, value) = part.split_once('=').unwrap_or(("", &part));
        if name == "q" && iss::is_one(value) {
            return Some(Claim::new(Form::Iss, value));
        }
        if let Some(claim) = in_word(value) {
            return Some(claim);
        }
    }
    let name = BEFORE_A_NAME.into_iter().find_map(|mark| Some(link.split_once(mark)?.1))?;
    let id = name.trim_start_matches("sudoku/").split(['?', '&', '#']).next().unwrap_or_default();
    in_scf(id).or_else(|| is_alone.then(|| Claim::new(Form::ShortLink, link)))
}

/// The puzzle of an id that starts with `scf`. A short link's name may too, but is too short for 17 givens.
fn in_scf(id: &str) -> Option<Claim> {
    let code = id.strip_prefix("scf")?;
    let cells = code.bytes().take_while(u8::is_ascii_alphanumeric).count();
    (cells >= 17).then(|| Claim::new(Form::Scf, code))
}

/// The puzzle of a word, which may follow an id and a comma.
fn in_word(word: &str) -> Option<Claim> {
    let after_id = word.split_once(',').map(|(_, rest)| rest);
    for code in [word].into_iter().chain(after_id) {
        if killer::is_one(code) {
            return Some(Claim::new(Form::Killer, code));
        }
        if solo::is_one(code) {
            return Some(Claim::new(Form::Solo, code));
        }
        if code.contains('~') && iss::is_one(code) {
            return Some(Claim::new(Form::Iss, code));
        }
    }
    if let Some(claim) = in_scf(word) {
        return Some(Claim { is_sure: false, ..claim });
    }
    killer::may_start(word).then(|| Claim { is_sure: false, ..Claim::new(Form::Killer, word) })
}
