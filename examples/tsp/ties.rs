//! Among tours that rounding makes equally long, prefers one that is shorter before rounding.

use crate::distances::Distances;
use crate::metric::Map;

/// Applies 2-opt to the true distances, with only moves that make the rounded length no longer.
pub fn uncross(tour: &mut [usize], distances: &Distances, map: &Map, go_on: &impl Fn() -> bool) {
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for start in (1..tour.len()).take_while(|_| go_on()) {
            for end in start + 1..tour.len() {
                let [a, b, c, d] = [start - 1, start, end, (end + 1) % tour.len()].map(|i| tour[i]);
                let rounded = |from, to| distances.get(from, to);
                let exact = |from, to| map.distance(from, to);
                // The margin keeps the error of floats from undoing a move for ever.
                if rounded(a, c) + rounded(b, d) <= rounded(a, b) + rounded(c, d)
                    && exact(a, c) + exact(b, d) < (exact(a, b) + exact(c, d)) * (1.0 - 1e-12)
                {
                    tour[start..=end].reverse();
                    improved = true;
                }
            }
        }
    }
}
