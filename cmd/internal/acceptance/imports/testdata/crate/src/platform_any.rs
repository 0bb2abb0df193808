pub const WIDTH: u32 = 80;
