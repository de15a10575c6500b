//! Grids and steps for people to look at: ASCII boards, English sentences, SVG and PDF.

pub mod ascii;
mod chains;
mod eureka;
mod focus;
pub mod histogram;
pub mod html;
mod patterns;
pub mod pdf;
mod picture;
pub mod sentence;
pub mod svg;

pub use focus::Focus;
pub use picture::TitleError;

/// How much of a step to give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reveal {
    /// Only the region to look at.
    Where,
    /// The region and the technique.
    How,
    /// The reasoning and its result.
    All,
}
