use statewalk::heuristic::{Fault, audit};
use statewalk::{Cost, Limits};

use crate::audit::faults;
use crate::support::graph::{A, B, G, Graph, S};

fn found<K: Cost>(edges: &[(u32, u32, K)], estimates: &[(u32, K)]) -> Vec<Fault> {
    faults(&audit(Graph::new(edges).estimates(estimates), &Limits::new()))
}

#[test]
fn rounding_is_no_fault_but_a_little_more_is() {
    let edges = [(S, A, 0.1), (A, G, 0.7)];
    assert_eq!(found(&edges, &[(S, 0.8), (A, 0.7), (G, 1e-17)]), []);
    assert_eq!(found(&edges, &[(S, 0.8 + 1e-9)]), [Fault::Overestimate, Fault::Inconsistent]);
}

#[test]
fn rounding_gathers_along_a_long_path() {
    const STEPS: u32 = 1000;
    let edges: Vec<_> = (0..STEPS).map(|node| (node, node + 1, 0.1_f32)).collect();
    let estimates: Vec<_> = (0..STEPS).map(|node| (node, (STEPS - node) as f32 * 0.1)).collect();
    let sum: f32 = edges.iter().map(|edge| edge.2).sum();
    assert!(estimates[0].1 > sum * (1.0 + f32::ROUNDING as f32));
    audit(Graph::new(&edges).goals(&[STEPS]).estimates(&estimates), &Limits::new()).assert_clean();
}

#[test]
fn nan_is_invalid_and_infinity_is_a_dead_end_or_no_step() {
    assert_eq!(found(&[(S, G, f64::NAN)], &[]), [Fault::InvalidCost]);
    assert_eq!(found(&[(S, G, 1.0)], &[(S, f64::NAN)]), [Fault::InvalidCost]);
    assert_eq!(found(&[(S, G, 1.0)], &[(S, f64::INFINITY)]), [Fault::FalseDeadEnd]);
    assert_eq!(found(&[(S, G, f64::INFINITY)], &[(S, f64::INFINITY)]), []);
    assert_eq!(found(&[(S, G, 1.0)], &[(S, f64::NEG_INFINITY), (G, -3.0)]), []);
}

#[test]
fn sums_do_not_wrap() {
    let edges = [(S, A, 200_u8), (A, B, 100), (B, G, 100)];
    assert_eq!(found(&edges, &[(S, 254), (A, 200), (B, 100)]), []);
}
