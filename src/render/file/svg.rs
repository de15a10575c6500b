//! A drawing as SVG.

use svg::node::element::{Group, Path, Rectangle, Text, Title};
use svg::{Document, Node};

use crate::render::drawing::{Drawing, Item, Pen, Point, Rgb};

pub fn write(Drawing { size: (width, height), description, items }: &Drawing) -> String {
    let width = round(*width);
    let height = round(*height);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .add(Title::new(description))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    format!("{}\n", document.add(group(items).set("fill", "none")))
}

fn group(items: &[Item]) -> Group {
    let mut all = Group::new();
    for item in items {
        match item {
            Item::Stroke(points, pen) => all.append(stroke(format!("M{}", list(points)), *pen)),
            Item::Curve([start, rest @ ..], pen) => {
                all.append(stroke(format!("M{}Q{}", list(&[*start]), list(rest)), *pen));
            }
            Item::Fill(points, colour) => {
                let outline = format!("M{}z", list(points));
                all.append(Path::new().set("d", outline).set("fill", hex(*colour)));
            }
            Item::Text { text, at: (x, y), size, face, is_centred } => {
                let mut text = Text::new(text).set("x", round(*x)).set("y", round(*y));
                text = text.set("font-size", round(*size)).set("fill", hex(face.rgb()));
                if face.is_bold() {
                    text.assign("font-weight", "bold");
                }
                all.append(if *is_centred { text } else { text.set("text-anchor", "start") });
            }
            Item::Inset { items, corner, scale } => {
                let moves = format!("translate({}) scale({scale})", list(&[*corner]));
                all.append(group(items).set("transform", moves));
            }
            Item::Within(number, items) => {
                let hidden = group(items).set("class", "within").set("display", "none");
                all.append(hidden.set("data-link", *number));
            }
            Item::Link(number, items) => {
                all.append(group(items).set("class", "arrow").set("data-link", *number));
            }
        }
    }

    all
}

fn stroke(course: String, Pen { colour, width, dash, is_round }: Pen) -> Path {
    let mut path =
        Path::new().set("d", course).set("stroke", hex(colour)).set("stroke-width", round(width));
    if is_round {
        path = path.set("stroke-linecap", "round").set("stroke-linejoin", "round");
    }
    if dash > 0.0 { path.set("stroke-dasharray", round(dash)) } else { path }
}

fn list(points: &[Point]) -> String {
    let pairs = points.iter().map(|&(x, y)| format!("{},{}", round(x), round(y)));
    pairs.collect::<Vec<_>>().join(" ")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A length to two decimals, which keeps the file short.
fn round(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
