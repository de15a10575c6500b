//! JSON text as programs really write it, which may have `NaN` and halves of surrogate pairs.

use std::borrow::Cow;

/// The characters of a JSON string, or any other value as it is written.
pub fn string(written: &[u8]) -> Cow<'_, str> {
    match written {
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => String::from_utf8_lossy(inner),
        [b'"', .., b'"'] => {
            let decode = |bytes: &[u8]| serde_json::from_str(&String::from_utf8_lossy(bytes));
            let text = decode(written).or_else(|_| decode(&without_surrogates(written)));
            Cow::Owned(text.unwrap_or_default())
        }
        _ => String::from_utf8_lossy(written),
    }
}

/// A copy in which each escape of a surrogate is that of U+FFFD. No byte changes its place.
pub fn without_surrogates(json: &[u8]) -> Vec<u8> {
    let mut copy = json.to_vec();
    let mut offset = 0;
    while let Some(found) = copy.get(offset..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        offset += found + 2;
        if let Some([b'u', digits @ ..]) = copy.get_mut(offset - 1..offset + 4)
            && matches!(digits, [b'd' | b'D', b'8'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..])
        {
            digits.copy_from_slice(b"fffd");
        }
    }
    copy
}

/// JSON on one line: text that has line breaks loses the white space outside its strings.
pub fn on_one_line(json: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr2(b'\n', b'\r', json).is_none() {
        return json.into();
    }
    let is_kept = |&(byte, in_string): &(u8, bool)| in_string || !byte.is_ascii_whitespace();
    with_strings_marked(json).filter(is_kept).map(|(byte, _)| byte).collect()
}

/// JSON on one line that any parser takes: `NaN` and the infinities have become `null`.
pub fn standard(json: &[u8]) -> String {
    let mut text = Vec::with_capacity(json.len());
    let mut in_word = false;
    for (byte, in_string) in with_strings_marked(&on_one_line(json)) {
        if !in_string && matches!(byte, b'N' | b'I') && !in_word {
            text.pop_if(|sign| *sign == b'-');
            text.extend(b"null");
            in_word = true;
        }
        in_word &= byte.is_ascii_alphabetic();
        text.extend((!in_word).then_some(byte));
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Each byte, and whether it is inside a string.
fn with_strings_marked(json: &[u8]) -> impl Iterator<Item = (u8, bool)> {
    let mut in_string = false;
    let mut is_escaped = false;
    json.iter().map(move |&byte| {
        in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        (byte, in_string)
    })
}
