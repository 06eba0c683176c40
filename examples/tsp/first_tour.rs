//! A short tour for the search to beat: nearest neighbours, then 2-opt and Or-opt moves.

use crate::distances::Distances;

/// Returns a tour that starts at city 0. It stops improving it once `go_on` says no.
pub fn find(distances: &Distances, go_on: &impl Fn() -> bool) -> Vec<usize> {
    let cities = distances.cities();
    let mut best: Vec<usize> = (0..cities).collect();
    for at in 1..cities {
        let nearest = (at..cities).min_by_key(|&next| distances.get(best[at - 1], best[next]));
        best.swap(at, nearest.unwrap_or(at));
    }
    improve(distances, &mut best, go_on);

    // Swapping two stretches at random shakes a tour out of a local optimum.
    let shakes = (cities * cities / 8).min(30_000_000 / (cities * cities));
    let mut random = fastrand::Rng::with_seed(0);
    for _ in (0..shakes).take_while(|_| go_on()) {
        let mut cuts = [(); 3].map(|()| random.usize(1..=cities));
        cuts.sort_unstable();
        let mut tour = best.clone();
        tour[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
        improve(distances, &mut tour, go_on);
        if distances.around(&tour) <= distances.around(&best) {
            best = tour;
        }
    }
    best
}

fn improve(distances: &Distances, tour: &mut Vec<usize>, go_on: &impl Fn() -> bool) {
    // With the way home written out, every stretch has a city on both sides.
    tour.push(0);
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for start in 1..tour.len() - 1 {
            if start % 16 == 0 && !go_on() {
                break;
            }
            improved |= reverse_stretch(distances, tour, start);
            improved |= move_stretch(distances, tour, start);
        }
        improved &= go_on();
    }
    tour.pop();
}

/// 2-opt: turns round a stretch that begins at `start`, if that shortens the tour.
fn reverse_stretch(distances: &Distances, tour: &mut [usize], start: usize) -> bool {
    let leg = |from: usize, to: usize| distances.get(tour[from], tour[to]);
    // The stretch itself changes length only where distances are asymmetric.
    let mut inside = 0;
    let end = (start + 1..tour.len() - 1).find(|&end| {
        inside += leg(end, end - 1) - leg(end - 1, end);
        leg(start - 1, end) + inside + leg(start, end + 1)
            < leg(start - 1, start) + leg(end, end + 1)
    });
    end.map(|end| tour[start..=end].reverse()).is_some()
}

/// Or-opt: moves up to three cities from `start` elsewhere, if that shortens the tour.
fn move_stretch(distances: &Distances, tour: &mut [usize], start: usize) -> bool {
    for end in start..(start + 3).min(tour.len() - 1) {
        let leg = |from: usize, to: usize| distances.get(tour[from], tour[to]);
        let saved = leg(start - 1, start) + leg(end, end + 1) - leg(start - 1, end + 1);
        let mut gaps = (0..start - 1).chain(end + 1..tour.len() - 1);
        match gaps.find(|&gap| leg(gap, start) + leg(end, gap + 1) - leg(gap, gap + 1) < saved) {
            Some(gap) if gap < start => tour[gap + 1..=end].rotate_right(end + 1 - start),
            Some(gap) => tour[start..=gap].rotate_left(end + 1 - start),
            None => continue,
        }
        return true;
    }
    false
}
