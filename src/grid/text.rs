//! Values as text, both ways.

/// The text or the number does not stand for a value of the type that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseError(&'static str);

impl ParseError {
    pub(crate) const fn expected(what: &'static str) -> Self {
        Self(what)
    }
}

/// Serializes each type as the text that it displays, and deserializes it as that parses.
macro_rules! serde_as_text {
    ($($type:ty),*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )*};
}

/// For a type with `ALL` and `name`: it displays as its name, parses from it in any case, and is
/// stored as it.
macro_rules! by_name {
    ($type:ty, $expected:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = crate::grid::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named =
                    Self::ALL.iter().copied().find(|value| value.name().eq_ignore_ascii_case(text));
                named.ok_or(crate::grid::ParseError::expected($expected))
            }
        }

        crate::grid::serde_as_text!($type);
    };
}

pub(crate) use {by_name, serde_as_text};

/// A clause as the start of a sentence. A cell's name keeps its small letters.
pub(crate) fn capital(clause: &str) -> String {
    match clause.as_bytes() {
        [b'r', b'0'..=b'9', ..] | [] => clause.to_owned(),
        _ => clause[..1].to_uppercase() + &clause[1..],
    }
}
