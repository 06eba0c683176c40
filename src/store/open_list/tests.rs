use super::*;
use crate::Limits;

fn pops_in_order<C: Cost>(cost: impl Fn(u64) -> C) {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut meter = Meter::default();
        meter.begin_call(&Limits::new());
        let (spread, ties) = (1 << random.u32(0..24), 1 << random.u32(0..18));
        // Some runs outgrow the lists, and so reach the buckets.
        let burst = if seed % 12 == 0 { 40 } else { 5 };
        let mut open = OpenList::new();
        let (mut waiting, mut pushed) = (std::collections::BTreeSet::new(), Vec::new());
        let mut last = 0_u64;
        for round in 0.. {
            for _ in 0..if round < 2000 { random.u32(0..burst) } else { 0 } {
                let dip = if random.u32(..20) == 0 { spread } else { 0 };
                let key = (last + random.u64(0..=spread)).saturating_sub(dip);
                let (tie, id) = (random.u64(0..ties), pushed.len() as u32);
                let priority = Priority { key: cost(key), tie: cost(tie) };
                open.push(priority, id, &mut meter).unwrap();
                pushed.push((key, tie));
                waiting.insert(((key, tie), id));
            }
            let popped = open.pop(&|_| true, &mut meter).unwrap();
            let least = waiting.first().map(|entry| entry.0);
            assert_eq!(popped.map(|id| pushed[id as usize]), least, "seed {seed}");
            match popped.zip(least) {
                Some((id, least)) => {
                    assert!(waiting.remove(&(least, id)));
                    last = least.0;
                }
                None if round >= 2000 => break,
                None => {}
            }
        }
    }
}

#[test]
fn live_nodes_come_out_in_order_and_the_newest_first() {
    for (count, keys) in [(300, 40), (5000, 3), (40_000, 2), (40_000, 1 << 30)] {
        let mut random = fastrand::Rng::with_seed(count);
        let (mut open, mut meter) = (OpenList::new(), Meter::default());
        meter.begin_call(&Limits::new());
        let pushed: Vec<_> = (0..count).map(|_| (random.u32(..keys), random.u32(..4))).collect();
        for (id, &(key, tie)) in (0..).zip(&pushed) {
            let priority = Priority { key: f64::from(key), tie: f64::from(tie) };
            open.push(priority, id, &mut meter).unwrap();
        }
        let live = |id: NodeId| pushed[id as usize].0 % 2 == 1 && !id.is_multiple_of(3);
        let mut expected: Vec<NodeId> = (0..count as NodeId).rev().filter(|&id| live(id)).collect();
        expected.sort_by_key(|&id| pushed[id as usize]);
        let popped = std::iter::from_fn(|| open.pop(&live, &mut meter).unwrap());
        assert_eq!(popped.filter(|&id| live(id)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn long_buckets_come_out_in_order_under_any_limits() {
    for ties in [1, 40, 3000, u32::MAX] {
        let mut random = fastrand::Rng::with_seed(ties.into());
        let pushed: Vec<_> = (0..30_000).map(|_| (random.u32(..4), random.u32(..ties))).collect();
        let order = |step: usize| {
            let (mut open, mut meter, mut memory) = (OpenList::new(), Meter::default(), 0);
            let mut retry = |work: &mut dyn FnMut(&mut Meter) -> Result<_, ErrorKind>| loop {
                match work(&mut meter) {
                    Ok(id) => break id,
                    Err(_) => memory += step,
                }
                meter.begin_call(&Limits::new().memory(memory));
            };
            for (id, &(key, tie)) in (0..).zip(&pushed) {
                retry(&mut |meter| open.push(Priority { key, tie }, id, meter).map(|()| None));
            }
            std::iter::from_fn(|| retry(&mut |meter| open.pop(&|_| true, meter))).collect()
        };
        let ids: Vec<NodeId> = order(1 << 30);
        assert_eq!(ids.len(), pushed.len());
        assert!(ids.is_sorted_by_key(|&id| pushed[id as usize]));
        assert!(ids == order(100));
    }
}

#[test]
fn every_kind_of_cost_comes_out_in_order() {
    pops_in_order(|n| n);
    pops_in_order(|n| n << 18);
    pops_in_order(|n| n + u64::from(u32::MAX) - 500);
    pops_in_order(|n| n as f64 / 8.0);
    pops_in_order(u128::from);
}
