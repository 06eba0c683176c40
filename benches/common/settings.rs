//! How long criterion measures.

use std::time::Duration;

use criterion::Criterion;

/// About a second for each benchmark, so that a bench takes minutes at most.
pub fn run(groups: &[fn(&mut Criterion)]) {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800))
        .configure_from_args();
    groups.iter().for_each(|group| group(&mut criterion));
    criterion.final_summary();
}
