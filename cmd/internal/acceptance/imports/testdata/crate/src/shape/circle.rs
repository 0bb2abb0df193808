use super::Shape;
use crate::Error;

pub struct Circle(pub Result<(), Error>);

impl Shape for Circle {}
