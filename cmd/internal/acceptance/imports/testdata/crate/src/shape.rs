mod circle;
mod square;

pub use self::{circle::*, square::Square as Block};

pub trait Shape {}
