use crate::shape::{Block, Circle};

pub struct Memory(pub Circle, pub Block<'static>);

pub fn width() -> u32 {
    super::super::width()
}
