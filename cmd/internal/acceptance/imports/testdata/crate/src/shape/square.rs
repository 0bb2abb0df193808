/* use crate::error::Error; /* nested */ use crate::store; */
pub struct Square<'a>(pub &'a str);

pub const NOTE: &str = r#"" use crate::store; "#;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::default_store::Memory;
}
