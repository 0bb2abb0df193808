mod error;
pub mod shape;
mod store;
#[path = "platform_any.rs"]
mod platform;

pub use error::Error;
pub use store::memory as default_store;

pub fn width() -> u32 {
    platform::WIDTH
}
