//! A `.json` file holds one value: the object of a lone puzzle, or else an array.

/// Turns JSON Lines into that value, as they come.
#[derive(Default)]
pub struct JsonFile {
    /// The first line, until a second shows that there is an array.
    first: Vec<u8>,
    is_array: bool,
    is_after_line: bool,
}

impl JsonFile {
    pub fn convert(&mut self, lines: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        for piece in lines.split_inclusive(|&byte| byte == b'\n') {
            if self.is_after_line {
                if !std::mem::replace(&mut self.is_array, true) {
                    text.extend(b"[\n");
                    text.append(&mut self.first);
                }
                text.extend(b",\n");
            }
            let line = piece.strip_suffix(b"\n");
            self.is_after_line = line.is_some();
            let place = if self.is_array { &mut text } else { &mut self.first };
            place.extend(line.unwrap_or(piece));
        }
        text
    }

    pub fn finish(self) -> Vec<u8> {
        match self.first[..] {
            _ if self.is_array => b"\n]\n".to_vec(),
            [] => b"[]\n".to_vec(),
            _ => [&self.first[..], b"\n"].concat(),
        }
    }
}
