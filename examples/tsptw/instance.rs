//! Places, the travel times between them, and their time windows.

/// Every time is a whole number of the file's last decimal place, so sums are exact.
pub struct Instance {
    /// By the place left, then by the place reached.
    pub travel: Vec<Vec<u64>>,
    pub windows: Vec<Window>,
    pub decimals: u32,
}

#[derive(Clone, Copy)]
pub struct Window {
    pub earliest: u64,
    pub latest: u64,
}

impl Instance {
    /// Writes a time as the file would.
    pub fn show(&self, time: u64) -> String {
        rust_decimal::Decimal::from_i128_with_scale(time.into(), self.decimals)
            .normalize()
            .to_string()
    }
}
