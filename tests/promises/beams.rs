//! The widths of the anytime beams, their memory, and guidance.

use statewalk::{AnytimeBeam, Beam, Engine, ErrorKind, Limits, Problem, Successors, from_fn};

/// A tree of random step costs with no heuristic. With a `key`, only its leaf is a goal.
#[derive(Clone, Copy)]
struct Tree {
    depth: u32,
    key: Option<u64>,
    guide: fn(u64, u32) -> Option<f64>,
}

const PLAIN: Tree = Tree { depth: 6, key: None, guide: |_, _| None };

fn step_cost(path: u64) -> f64 {
    (path.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        >> 54) as f64
}

impl Tree {
    fn least(&self, path: u64, depth: u32) -> f64 {
        let children = (4 * path..4 * path + 4).filter(|_| depth < self.depth);
        children.map(|it| step_cost(it) + self.least(it, depth + 1)).reduce(f64::min).unwrap_or(0.0)
    }
}

impl Problem for Tree {
    type State = (u64, u32);
    type Action = ();
    type Cost = f64;

    fn initial(&self) -> (u64, u32) {
        (1, 0)
    }
    fn successors(&self, &(path, depth): &(u64, u32), out: &mut impl Successors<Self>) {
        let children = (4 * path..4 * path + 4).filter(|_| depth < self.depth);
        children.for_each(|child| out.push((), (child, depth + 1), step_cost(child)));
    }
    fn is_goal(&self, &(path, depth): &(u64, u32)) -> bool {
        depth == self.depth && self.key.is_none_or(|key| key == path)
    }
    fn guidance(&self, &(path, depth): &(u64, u32), _: f64) -> Option<f64> {
        (self.guide)(path, depth)
    }
}

#[test]
fn guidance_finds_what_the_bound_cannot() {
    let needle =
        Tree { depth: 25, key: Some(1 << 50), guide: |path, _| Some(path.count_ones().into()) };
    let limits = Limits::new().expansions(100);
    assert!(Beam::new(1).solve_within(needle, &limits).is_ok());
    assert!(AnytimeBeam::new().search(needle).next_solution(&limits).unwrap().is_some());
    assert!(
        AnytimeBeam::new()
            .search(Tree { guide: PLAIN.guide, ..needle })
            .next_solution(&limits)
            .is_err()
    );
}

#[test]
fn no_guidance_spoils_a_bound_or_a_proof() {
    let guides: [fn(u64, u32) -> Option<f64>; 3] = [
        |path, _| Some(-step_cost(path)),
        |_, _| Some(f64::INFINITY),
        |path, _| (path % 3 == 0).then_some(1e9),
    ];
    for guide in guides {
        let (least, mut search) =
            (PLAIN.least(1, 0), AnytimeBeam::new().search(Tree { guide, ..PLAIN }));
        while search.optimize(&Limits::new().expansions(20)).is_err() {
            assert!(search.lower_bound() <= Some(least));
        }
        assert_eq!((search.best().unwrap().cost(), search.lower_bound()), (least, Some(least)));
    }
    let broken = AnytimeBeam::new().solve(Tree { guide: |_, _| Some(f64::NAN), ..PLAIN });
    assert_eq!(broken.unwrap_err().kind(), ErrorKind::InvalidCost);
}

#[test]
fn the_widths_are_kept_and_too_narrow_a_beam_proves_nothing() {
    let tree = Tree { depth: 12, ..PLAIN };
    let mut capped = AnytimeBeam::new().max_cost(1e9).max_width(5).first_width(3).search(tree);
    let stop = capped.optimize(&Limits::new()).unwrap_err();
    assert_eq!((stop.kind(), stop.is_proof(), stop.stats().stored), (ErrorKind::Pruned, false, 5));
    let best = capped.best().unwrap().cost();
    assert!(capped.lower_bound() < Some(best));
    assert_eq!(AnytimeBeam::new().max_width(5).first_width(3).solve(tree).unwrap().cost(), best);

    let wide = AnytimeBeam::new().first_width(1 << 20).solve(PLAIN).unwrap();
    assert_eq!(wide.cost(), PLAIN.least(1, 0));
    assert!(wide.stats().expanded <= (0..6).map(|depth| 4_u64.pow(depth)).sum());
}

#[test]
fn at_the_memory_limit_it_uses_the_widths_that_fit_and_can_go_on_with_more() {
    let tree = Tree { depth: 19, ..PLAIN };
    let least = AnytimeBeam::new().solve(tree).unwrap().cost();
    for first in [1, 1 << 20] {
        let mut search = AnytimeBeam::new().first_width(first).search(tree);
        let stop = search.optimize(&Limits::new().memory(100_000)).unwrap_err();
        assert!(stop.kind() == ErrorKind::MemoryLimit && stop.stats().peak_bytes <= 100_000);
        let fitting = AnytimeBeam::new().first_width(200).max_width(200).solve(tree).unwrap();
        assert!(
            search.best().unwrap().cost() <= fitting.cost() && search.lower_bound() <= Some(least)
        );
        if first == 1 {
            assert_eq!(search.optimize(&Limits::new()).unwrap().unwrap().cost(), least);
        }
    }
}

#[test]
fn it_ends_on_cycles_too_long_for_a_first_trial() {
    for length in [2_u32, 1000, 30_000] {
        let ring = from_fn(0, |&n| [((n + 1) % length, 0_u32)], |_| false);
        let end = AnytimeBeam::new()
            .solve_within(ring, &Limits::new().expansions(40 * u64::from(length)));
        assert_eq!(end.unwrap_err().kind(), ErrorKind::NoSolution);
    }
}

#[test]
fn states_that_seldom_come_again_are_forgotten() {
    let layers = |&(depth, at): &(u32, u32)| {
        let dead_end = (at < 2).then_some((depth + 2 - at.min(1), 200));
        let onward = [1, 2].map(|it| (depth + 1, (at * 7 + it) % 200)).into_iter().chain(dead_end);
        onward
            .filter(move |next| next.0 < 500 && at < 200)
            .map(move |next| (next, step_cost((depth * 999 + at * 3 + next.1 % 2).into())))
    };
    let end = AnytimeBeam::new()
        .solve_within(from_fn((0, 0), layers, |_| false), &Limits::new().memory(1 << 20));
    assert_eq!(end.unwrap_err().kind(), ErrorKind::NoSolution);
}
