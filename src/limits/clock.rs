//! The platform's clock. Bare WebAssembly has none, unless the feature `web` brings the browser's.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "web"))]
pub(crate) use web_time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "web")))]
pub(crate) use self::stopped::Instant;

pub(super) const HAS_CLOCK: bool =
    !cfg!(all(target_family = "wasm", target_os = "unknown", not(feature = "web")));

#[cfg(all(target_family = "wasm", target_os = "unknown", not(feature = "web")))]
mod stopped {
    use std::time::Duration;

    /// A clock on which no time passes.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Instant;

    impl Instant {
        pub(crate) fn now() -> Self {
            Self
        }

        pub(crate) fn elapsed(self) -> Duration {
            Duration::ZERO
        }

        pub(crate) fn saturating_duration_since(self, _earlier: Self) -> Duration {
            Duration::ZERO
        }
    }
}
