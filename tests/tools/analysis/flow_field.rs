//! Flow fields, whole and in slices.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;
use statewalk::analysis::FlowField;
use statewalk::{Cost, ErrorKind, Limits, Problem, Reversible, Successors, Workspace};

use crate::analysis::network::{Hills, Network, networks, seeded};

fn check_slices<C: Cost>(network: &Network<C>, slice: u64, workspace: &mut Workspace<usize, C>) {
    let expected = network.costs_to_goals();
    let mut field = FlowField::new_in(std::mem::take(workspace), network);
    while !field.is_complete() {
        let outcome = field.advance(&Limits::new().expansions(slice)).map_err(|stop| stop.kind());
        assert_eq!(outcome.err(), (!field.is_complete()).then_some(ErrorKind::ExpansionLimit));
        let settled: Vec<_> = (0..network.nodes).filter(|n| field.cost(n).is_some()).collect();
        assert!(settled.len() as u64 >= field.stats().expanded);
        for (node, &least) in expected.iter().enumerate() {
            if settled.contains(&node) || field.is_complete() {
                assert_eq!(field.cost(&node), least);
            }
            let Some(&next) = field.next_step(&node) else {
                assert!(network.is_goal(&node) || !settled.contains(&node));
                continue;
            };
            let mut arcs = network.arcs.iter().filter(|arc| (arc.0, arc.1) == (node, next));
            assert!(arcs.any(|arc| field.cost(&next).unwrap().checked_add(arc.2) == least));
            let walk = std::iter::successors(Some(&node), |node| field.next_step(node));
            assert!(network.is_goal(walk.take(network.nodes).last().unwrap()));
        }
    }
    assert_eq!(field.stats().expanded, expected.iter().flatten().count() as u64);
    *workspace = field.into_workspace();
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_field_leads_along_cheapest_paths(network in networks(), slice in 1..6_u64) {
        let mut workspace = Workspace::new();
        check_slices(&network, u64::MAX, &mut workspace);
        check_slices(&network, slice, &mut workspace);
        check_slices(&network.with_costs(|cost| f64::from(cost) / 8.0), slice, &mut Workspace::new());
    }
}

/// Cancels when a table asks for the index of the goal, as it does when it is rebuilt.
struct CancelsInGrowth {
    hills: Hills,
    flag: Arc<AtomicBool>,
    /// There has been an expansion since the last time.
    may_cancel: Cell<bool>,
}

impl Problem for CancelsInGrowth {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn initial(&self) -> usize {
        self.hills.initial()
    }

    fn successors(&self, cell: &usize, out: &mut impl Successors<Self>) {
        self.hills.successors(cell, out);
    }

    fn is_goal(&self, cell: &usize) -> bool {
        self.hills.is_goal(cell)
    }

    fn state_index(&self, cell: &usize) -> Option<usize> {
        self.flag.fetch_or(*cell == 0 && self.may_cancel.take(), Relaxed);
        self.hills.state_index(cell)
    }

    fn on_expand(&self, _: &usize) {
        self.may_cancel.set(true);
    }
}

impl Reversible for CancelsInGrowth {
    fn goals(&self) -> Vec<usize> {
        self.hills.goals()
    }

    fn predecessors(&self, cell: &usize, out: &mut impl Successors<Self>) {
        self.hills.predecessors(cell, out);
    }
}

fn check_settled<P: Reversible<State = usize, Cost = u32>>(
    field: &FlowField<P>,
    whole: &FlowField<Hills>,
    cells: usize,
) {
    let settled = (0..cells).filter_map(|cell| Some((cell, field.cost(&cell)?)));
    let right = settled.inspect(|(cell, cost)| assert_eq!(whole.cost(cell), Some(*cost)));
    assert!(right.count() as u64 >= field.stats().expanded);
}

#[test]
fn no_limit_hides_a_settled_state() {
    for has_index in [false, true] {
        let (hills, cells) = (Hills { side: 36, has_index }, 36 * 36);
        let mut whole = FlowField::new(hills);
        whole.advance(&Limits::new()).unwrap();

        let (flag, mut stops) = (Arc::new(AtomicBool::new(false)), 0);
        let mut field = FlowField::new(CancelsInGrowth {
            hills,
            flag: Arc::clone(&flag),
            may_cancel: Cell::new(false),
        });
        while let Err(stop) = field.advance(&Limits::new().cancel(Arc::clone(&flag))) {
            assert_eq!(stop.kind(), ErrorKind::Cancelled);
            check_settled(&field, &whole, cells);
            flag.store(false, Relaxed);
            stops += 1;
            assert!(stops < 100);
        }
        assert!(stops > 2);
        check_settled(&field, &whole, cells);

        let (mut field, mut bytes) = (FlowField::new(hills), 1000);
        while let Err(stop) = field.advance(&Limits::new().memory(bytes)) {
            assert_eq!(stop.kind(), ErrorKind::MemoryLimit);
            check_settled(&field, &whole, cells);
            bytes += bytes / 2;
        }
        assert!(bytes > 1000 && field.stats().expanded == cells as u64);
        check_settled(&field, &whole, cells);
    }
}

#[test]
fn a_bad_cost_is_an_error_at_every_call() {
    for (step, kind) in [(-1, ErrorKind::InvalidCost), (100_i8, ErrorKind::CostOverflow)] {
        let arcs = vec![(0, 1, step), (1, 2, 100)];
        let mut field =
            FlowField::new(Network { nodes: 3, arcs, start: 0, goals: vec![2], spacing: None });
        for _ in 0..2 {
            assert_eq!(field.advance(&Limits::new()).unwrap_err().kind(), kind);
            assert_eq!((field.is_complete(), field.cost(&0)), (false, None));
        }
    }
}
