//! Words that reports and pictures share.

/// Writes "1 step" or "2 steps".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
