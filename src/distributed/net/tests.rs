//! The transport alone. Each "process" is a thread with sockets of its own on loopback.

use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::ports::Ports;
use super::{Hello, Key, Link, Membership, meet};
use crate::distributed::Cluster;
use crate::limits::Deadline;
use crate::{ErrorKind, Limits, SearchError};

fn key() -> Key {
    Key::new([7; 32]).unwrap()
}

fn join(addresses: impl IntoIterator<Item = impl Into<String>>, process: usize) -> Cluster {
    Cluster::join(addresses, process, &key(), "")
}

fn membership(addresses: &[String], process: usize) -> Membership {
    Membership { addresses: addresses.to_vec(), process, key: key(), input: String::new() }
}

/// Runs `process` for each member of a new cluster.
fn together<T: Send>(
    count: usize,
    process: impl Fn(usize, &[String]) -> T + Sync,
) -> Vec<thread::Result<T>> {
    let ports = Ports::reserve(count).unwrap();
    let (addresses, process) = (&ports.addresses, &process);
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..count).map(|index| scope.spawn(move || process(index, addresses))).collect();
        threads.into_iter().map(|thread| thread.join()).collect()
    })
}

/// Checks every parcel of `rounds` rounds, with two of them under way at a time.
fn chatter(link: &mut Link, rounds: usize) -> Result<usize, SearchError> {
    // The first round's are larger than any buffer on the way, and some are empty.
    let parcel = |round: usize, from: usize, to: usize| {
        let length = if round == 0 && from == 1 { 1_500_000 } else { (round + to) % 5 };
        vec![(round * 31 + from * 7 + to) as u8; length]
    };
    let (me, workers) = (link.index(), link.workers());
    for round in 0..=rounds {
        if round < rounds {
            link.post((0..workers).map(|to| parcel(round, me, to)).collect());
        }
        if let Some(round) = round.checked_sub(1) {
            let expected: Vec<_> = (0..workers).map(|from| parcel(round, from, me)).collect();
            assert!(link.collect(|| false)? == expected, "round {round}");
        }
    }
    Ok(me)
}

fn assert_fails<T>(result: Result<T, SearchError>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("an error");
    assert!(error.kind() == kind && format!("{error:#}").contains(words), "{error:#}");
}

#[test]
fn parcels_arrive_by_round_and_sender() {
    for workers in [1, 3] {
        let first = Cluster::local(workers).run(0, &Limits::new(), |link| chatter(link, 50));
        assert_eq!(first.unwrap(), 0);
    }
    for (processes, workers) in [(1, 2), (3, 2)] {
        let firsts = together(processes, |process, addresses| {
            let cluster = join(addresses, process).workers(workers);
            cluster.run(0, &Limits::new(), |link| chatter(link, 50)).unwrap()
        });
        assert!(firsts.into_iter().flatten().eq((0..processes).map(|process| process * workers)));
    }
}

#[test]
fn the_first_to_finish_fails_nobody_and_the_cluster_can_meet_again() {
    let outcomes = together(3, |process, addresses| {
        let cluster = join(addresses, process);
        (0..10)
            .try_for_each(|run| cluster.run(run, &Limits::new(), |link| chatter(link, 2)).map(drop))
    });
    outcomes.into_iter().for_each(|outcome| outcome.unwrap().unwrap());
}

#[test]
fn a_panic_reaches_its_caller_and_fails_the_others() {
    let mut outcomes = together(3, |process, addresses| {
        join(addresses, process).workers(2).run(0, &Limits::new(), |link| {
            chatter(link, 3)?;
            assert!(link.index() != 5, "planted");
            chatter(link, 3)
        })
    });
    assert_eq!(outcomes.pop().unwrap().unwrap_err().downcast_ref(), Some(&"planted"));
    for outcome in outcomes {
        assert_fails(outcome.unwrap(), ErrorKind::Cluster, "panicked");
    }
}

#[test]
fn a_worker_that_gives_up_on_a_stuck_peer_ends_and_passes_its_reason_on() {
    let gone = AtomicBool::new(false);
    let outcomes = together(2, |process, addresses| {
        let cancel = Arc::new(AtomicBool::new(false));
        let limits = Limits::new().cancel(Arc::clone(&cancel));
        let result = join(addresses, process).run(0, &limits, |link| {
            while process == 1 && !gone.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(1));
            }
            cancel.store(process == 0, Ordering::Relaxed);
            link.post(vec![Vec::new(); 2]);
            link.collect(|| process == 0)
        });
        gone.store(true, Ordering::Relaxed);
        result
    });
    for outcome in outcomes {
        assert_fails(outcome.unwrap(), ErrorKind::Cancelled, "gave up");
    }
}

#[test]
fn a_peer_that_dies_in_the_middle_of_a_message_is_named() {
    together(2, |process, addresses| {
        let membership = membership(addresses, process);
        if process == 0 {
            let result = join(addresses, 0).run(0, &Limits::new(), |link| chatter(link, 3));
            return assert_fails(
                result,
                ErrorKind::Cluster,
                &format!("lost {}", membership.name(1)),
            );
        }
        let (hello, deadline) = (Hello::new(&membership, 1, 0), Deadline::from_now(&Limits::new()));
        let channel =
            meet(&membership, &hello, Duration::MAX, &deadline).unwrap().remove(0).unwrap();
        let header = [0, 1, 0, 1, 100, 0].map(u64::to_be_bytes).concat();
        channel.send(&[header, vec![0; 10]].concat()).unwrap();
    })
    .into_iter()
    .for_each(|outcome| outcome.unwrap());
}

#[test]
fn any_difference_is_refused_by_all() {
    let (input, other_input) = ("𝄞".repeat(901), "𝄞".repeat(900));
    for (second, words) in [
        ((&input, 1, 1), "different problem"),
        ((&other_input, 1, 0), "different problem"),
        ((&input, 2, 0), "workers"),
    ] {
        let outcomes = together(3, |process, addresses| {
            let (input, workers, fingerprint) = if process == 1 { second } else { (&input, 1, 0) };
            let cluster = Cluster::join(addresses, process, &key(), input).workers(workers);
            cluster.run(fingerprint, &Limits::new(), |_| Ok(()))
        });
        for outcome in outcomes {
            assert_fails(outcome.unwrap(), ErrorKind::Cluster, words);
        }
    }
    let spare = Ports::reserve(1).unwrap();
    let outcomes = together(2, |process, addresses| {
        let longer = addresses.iter().chain(&spare.addresses[..process]);
        join(longer, process).run(0, &Limits::new(), |_| Ok(()))
    });
    for outcome in outcomes {
        assert_fails(outcome.unwrap(), ErrorKind::Cluster, "processes, and this one");
    }
}

#[test]
fn another_version_is_refused() {
    let membership = membership(&[], 0);
    let mut bytes = Hello::new(&membership, 1, 0).encode();
    assert!(Hello::decode(&bytes).is_ok());
    bytes[1] = b'x';
    assert!(Hello::decode(&bytes).err().unwrap().starts_with("runs statewalk x"));
}

#[test]
fn waiting_for_a_peer_keeps_the_limits() {
    let (ports, soon) = (Ports::reserve(2).unwrap(), Duration::from_millis(20));
    for process in 0..2 {
        let (cluster, absent) = (join(&ports.addresses, process), &ports.addresses[1 - process]);
        let wait = |cluster: Cluster, limits| cluster.run(0, &limits, |_| Ok(()));
        let cancelled = Limits::new().cancel(Arc::new(AtomicBool::new(true)));
        assert_fails(wait(cluster.clone(), cancelled), ErrorKind::Cancelled, absent);
        assert_fails(wait(cluster.clone(), Limits::new().time(soon)), ErrorKind::TimeLimit, absent);
        assert_fails(
            wait(cluster.connect_timeout(soon), Limits::new()),
            ErrorKind::Cluster,
            absent,
        );
    }
}

#[test]
fn a_cluster_that_cannot_work_is_refused_at_once() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap().to_string();
    for (cluster, words) in [
        (Cluster::local(0), "not 0"),
        (Cluster::local(usize::MAX), "from 1 to 1024"),
        (join([&taken], 1), "no process 1"),
        (join(["127.0.0.1"], 0), "not host:port"),
        (join([&taken, &taken], 0), "listed twice"),
        (join([&taken], 0), "cannot listen"),
    ] {
        assert_fails(cluster.run(0, &Limits::new(), |_| Ok(())), ErrorKind::Cluster, words);
    }
}
