//! Clusters whose "processes" are threads, each with sockets of its own on loopback.

use std::fmt::Debug;
use std::thread;

use statewalk::distributed::Key;
use statewalk::{ErrorKind, SearchError};

use crate::ports::Ports;

pub const SECRET: &str = "5f0c9a7be1d2483ca6b07e94d13f58c2a9e6410b7dc8f3257e1ba04c96d8f2e3";

pub fn key() -> Key {
    Key::new(SECRET).unwrap()
}

/// Runs `process` for each member of a new cluster.
pub fn together<T: Send>(count: usize, process: impl Fn(usize, &[String]) -> T + Sync) -> Vec<T> {
    let ports = Ports::reserve(count).unwrap();
    let (addresses, process) = (&ports.addresses, &process);
    thread::scope(|scope| {
        let threads: Vec<_> =
            (0..count).map(|index| scope.spawn(move || process(index, addresses))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[track_caller]
pub fn assert_cluster_fails<T: Debug>(result: Result<T, SearchError>, words: &str) {
    let error = result.unwrap_err();
    assert!(
        error.kind() == ErrorKind::Cluster && format!("{error:#}").contains(words),
        "{error:#}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn reserved_ports_go_to_nobody_else_and_can_be_listened_at() {
    use std::net::TcpListener;

    let ports = Ports::reserve(32).unwrap();
    for _ in 0..5_000 {
        let other = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        assert!(!ports.addresses.contains(&other.to_string()), "{other}");
    }
    for address in &ports.addresses {
        TcpListener::bind(address).unwrap();
    }
}
