//! Keeping the board: in the user's files, and in the state folder.

pub mod document;
mod files;
pub mod game;
mod rescue;
pub mod store;
mod times;
