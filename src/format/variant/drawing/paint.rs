//! Colours, and the names by which a puzzle's rules may speak of them.

/// Each name of a colour, and the hues that setters mean by it, in degrees.
const HUES: [(&str, std::ops::Range<f32>); 11] = [
    ("red", -25.0..18.0),
    ("orange", 12.0..48.0),
    ("peach", 8.0..45.0),
    ("yellow", 42.0..72.0),
    ("gold", 35.0..60.0),
    ("green", 70.0..170.0),
    ("teal", 155.0..200.0),
    ("blue", 180.0..255.0),
    ("purple", 250.0..320.0),
    ("lavender", 240.0..300.0),
    ("pink", 285.0..360.0),
];
const GREYS: [&str; 2] = ["grey", "gray"];

/// A colour as it looks on white paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint([u8; 3]);

impl Paint {
    /// What cannot be seen.
    pub const NONE: Self = Self([255; 3]);
    const UNKNOWN: Self = Self([128; 3]);

    /// A colour of CSS: `#rgb`, `#rrggbb`, either with an opacity, or `rgba(...)`. Any other is grey.
    pub fn of(text: Option<&str>) -> Self {
        let text = text.unwrap_or_default().trim().to_lowercase();
        let channels: Option<Vec<f32>> = match (text.strip_prefix('#'), text.split_once('(')) {
            _ if ["", "none", "transparent", "white"].contains(&text.as_str()) => {
                return Self::NONE;
            }
            _ if text == "black" => return Self([0; 3]),
            (Some(hex), _) => {
                let figures = if hex.len() <= 4 { 1 } else { 2 };
                let channel = |figures: &[u8]| {
                    u8::from_str_radix(&str::from_utf8(figures).ok()?.repeat(2)[..2], 16).ok()
                };
                hex.as_bytes()
                    .chunks(figures)
                    .map(|figures| Some(f32::from(channel(figures)?) / 255.0))
                    .collect()
            }
            (None, Some((_, list))) => {
                let numbers = list
                    .trim_end_matches(')')
                    .split(',')
                    .map(|number| number.trim().parse::<f32>().ok());
                numbers
                    .zip([255.0, 255.0, 255.0, 1.0])
                    .map(|(number, full)| Some(number? / full))
                    .collect()
            }
            (None, None) => None,
        };

        match channels.as_deref() {
            Some(&[red, green, blue, ref opacity @ ..]) => {
                let opacity = opacity.first().unwrap_or(&1.0);
                Self(
                    [red, green, blue]
                        .map(|channel| (255.0 * (1.0 - opacity * (1.0 - channel))).round() as u8),
                )
            }
            _ => Self::UNKNOWN,
        }
    }

    pub fn is_seen(self) -> bool {
        self.0.iter().any(|&channel| channel < 245)
    }

    pub fn is_dark(self) -> bool {
        self.0.iter().all(|&channel| channel < 110)
    }

    /// Whether a person would take two for one colour.
    pub fn is_like(self, other: Self) -> bool {
        self.0.iter().zip(other.0).all(|(one, other)| one.abs_diff(other) < 50)
    }

    /// Its hue in degrees, unless it is a grey.
    fn hue(self) -> Option<f32> {
        /// The palest tint differs from grey by more levels than this.
        const PALEST: f32 = 18.0;
        let [red, green, blue] = self.0.map(f32::from);
        let (x, y) = (red - (green + blue) / 2.0, (green - blue) * 3_f32.sqrt() / 2.0);
        (x.hypot(y) > PALEST).then(|| y.atan2(x).to_degrees().rem_euclid(360.0))
    }

    /// Whether a sentence names this colour, if it names any.
    pub fn is_named_in(self, sentence: &str) -> Option<bool> {
        let has = |name: &str| {
            sentence.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word == name)
        };
        let named = || HUES.iter().filter(|(name, _)| has(name));
        let has_grey = GREYS.into_iter().any(has);
        (has_grey || named().next().is_some()).then(|| match self.hue() {
            Some(hue) => {
                named().any(|(_, hues)| hues.contains(&hue) || hues.contains(&(hue - 360.0)))
            }
            None => has_grey,
        })
    }
}
