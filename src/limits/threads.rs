//! Runs work on the threads that the caller's rayon pool allows.

/// Returns how many threads may work at once: those of the rayon pool that the caller is in.
///
/// Outside a pool, asking rayon would build its global pool, which is the program's to build.
#[cfg(feature = "parallel")]
pub(crate) fn available() -> usize {
    use std::num::NonZero;
    use std::sync::LazyLock;

    static OUTSIDE_A_POOL: LazyLock<usize> = LazyLock::new(|| {
        let asked = std::env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
        asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    });
    if is_in_pool() { rayon_core::current_num_threads() } else { *OUTSIDE_A_POOL }
}

#[cfg(not(feature = "parallel"))]
pub(crate) fn available() -> usize {
    1
}

/// Tells whether the caller runs on a thread of some rayon pool.
#[cfg(feature = "parallel")]
pub(crate) fn is_in_pool() -> bool {
    rayon_core::current_thread_index().is_some()
}

/// The threads of an engine that was asked for `count`, where zero leaves it to the pool. A caller
/// inside a pool gets no more than that has.
#[cfg(feature = "parallel")]
pub(crate) fn wanted(count: usize) -> usize {
    match count {
        0 => available(),
        _ if is_in_pool() => count.min(available()),
        _ => count,
    }
}

/// Runs `lead` on this thread, and meanwhile `help` on another for each of `helpers`.
///
/// A helper may start late or never, so `lead` must be able to do all the work. A panic in any of
/// them reaches the caller.
pub(crate) fn with_helpers<H: Send, R>(
    helpers: impl IntoIterator<Item = H>,
    help: impl Fn(H) + Sync,
    lead: impl FnOnce() -> R,
) -> R {
    let help = &help;
    // Inside a pool, this thread takes back the helpers that no idle one has taken. From outside it
    // could not, and a busy pool would hold it past a deadline.
    #[cfg(feature = "parallel")]
    if is_in_pool() {
        return rayon_core::in_place_scope(|scope| {
            helpers.into_iter().for_each(|helper| scope.spawn(move |_| help(helper)));
            lead()
        });
    }
    std::thread::scope(|scope| {
        let spawn = |helper| {
            let builder = std::thread::Builder::new().name("statewalk".to_owned());
            builder.spawn_scoped(scope, move || help(helper)).ok()
        };
        let threads: Vec<_> = helpers.into_iter().map_while(spawn).collect();
        let outcome = lead();
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        outcome
    })
}

/// Helpers that are started once, for work that comes in many short rounds.
#[cfg(feature = "parallel")]
#[derive(Default)]
pub(crate) struct Team(std::sync::OnceLock<Option<rayon_core::ThreadPool>>);

#[cfg(feature = "parallel")]
impl Team {
    /// Returns `None` inside a rayon pool. Outside one, the first call starts `threads` of its own.
    pub(crate) fn pool(&self, threads: usize) -> Option<&rayon_core::ThreadPool> {
        let start = || {
            let builder = rayon_core::ThreadPoolBuilder::new().num_threads(threads);
            builder.thread_name(|_| "statewalk".to_owned()).build().ok()
        };
        if is_in_pool() { None } else { self.0.get_or_init(start).as_ref() }
    }

    /// As [`with_helpers`], on the team's [`pool`](Self::pool) if it has one.
    pub(crate) fn with_helpers<H: Send, R>(
        &self,
        threads: usize,
        helpers: impl IntoIterator<Item = H>,
        help: impl Fn(H) + Sync,
        lead: impl FnOnce() -> R,
    ) -> R {
        let Some(pool) = self.pool(threads) else { return with_helpers(helpers, help, lead) };
        let help = &help;
        pool.in_place_scope(|scope| {
            helpers.into_iter().for_each(|helper| scope.spawn(move |_| help(helper)));
            lead()
        })
    }
}
