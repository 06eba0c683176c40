//! Places, the travel times between them, and their time windows.

/// Every time is a whole number of the file's last decimal place, so sums are exact.
pub struct Instance {
    /// By the place left, then by the place reached. A leg that does not exist takes until after
    /// every window has closed.
    pub travel: Vec<Vec<u128>>,
    pub windows: Vec<Window<u128>>,
    pub decimals: u32,
}

#[derive(Clone, Copy)]
pub struct Window<T> {
    pub earliest: T,
    pub latest: T,
}

impl Instance {
    /// No sum that the search makes is larger. Returns `None` if this overflows.
    pub fn largest_sum(&self) -> Option<u128> {
        let last = self.windows.iter().map(|window| window.latest).max()?;
        last.checked_add(1)?.checked_mul(2 * self.windows.len() as u128 + 2)
    }

    /// Writes a time as the file would.
    pub fn show(&self, time: u128) -> String {
        let (unit, width) = (10_u128.pow(self.decimals), self.decimals as usize);
        let text = format!("{}.{:0width$}", time / unit, time % unit);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}
