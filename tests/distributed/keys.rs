//! What someone without the key can do to a cluster, and learn from it.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use statewalk::distributed::{Cluster, Key};
use statewalk::{ErrorKind, Limits, SearchError, from_fn};

use crate::allocator::measure;
use crate::loopback::{SECRET, assert_cluster_fails, key, together};
use crate::ports::Ports;

const INPUT: &str = "a confidential input";
const IN_EVERY_STATE: &str = "a confidential state";
const LAYERS: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];
/// The start of a first message, which is 48 bytes long.
const OPENING: [u8; 2] = [0, 48];
const PATIENCE: Duration = Duration::from_secs(30);

type Layers = Result<Vec<u64>, SearchError>;

fn join(addresses: &[String], process: usize) -> Cluster {
    Cluster::join(addresses, process, &key(), INPUT).connect_timeout(PATIENCE)
}

fn count(cluster: &Cluster, limits: &Limits) -> Layers {
    let children = |(text, n): &(String, u32)| {
        let children = (2 * n..2 * n + 2).filter(|&child| child < 128);
        children.map(|child| ((text.clone(), child), 1u32)).collect::<Vec<_>>()
    };
    let tree = from_fn((IN_EVERY_STATE.to_owned(), 1), children, |_| false);
    Ok(cluster.layers(&tree, limits)?.into_answer())
}

/// Connects once `address` listens, and sends `bytes` as far as they are taken.
fn call(address: &str, bytes: &[u8]) -> TcpStream {
    let start = Instant::now();
    loop {
        match TcpStream::connect(address) {
            Ok(mut socket) => {
                socket.set_read_timeout(Some(PATIENCE)).unwrap();
                let _ = socket.write_all(bytes);
                return socket;
            }
            Err(error) => assert!(start.elapsed() < PATIENCE, "{error}"),
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Waits until the other side hangs up, and returns what it said.
fn hear_out(mut socket: TcpStream) -> Vec<u8> {
    let mut heard = Vec::new();
    if let Err(error) = socket.read_to_end(&mut heard) {
        assert!(!matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut));
    }
    heard
}

/// Has two processes count, after `disturb` has had its way with the port of the first.
fn assert_meeting_survives<T>(disturb: impl Fn(&[String]) -> T + Sync) {
    for layers in together(2, |process, addresses| {
        let _kept_open = (process == 1).then(|| disturb(addresses));
        count(&join(addresses, process), &Limits::new())
    }) {
        assert_eq!(layers.unwrap(), LAYERS);
    }
}

/// Has two processes count through a relay, which applies `change` to each byte from the caller and
/// its place. Returns their results, and what each sent.
fn relayed(change: fn(usize, u8) -> u8) -> (Vec<Layers>, [Vec<u8>; 2]) {
    let pass_on = |mut from: &TcpStream, mut to: &TcpStream, change: fn(usize, u8) -> u8| {
        let (mut seen, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let changed = (seen.len()..).zip(&buffer[..length]).map(|(at, &byte)| change(at, byte));
            let _ = to.write_all(&changed.collect::<Vec<_>>());
            seen.extend(&buffer[..length]);
        }
        let _ = to.shutdown(Shutdown::Write);
        seen
    };
    let (relay, sent) = (TcpListener::bind("127.0.0.1:0").unwrap(), Mutex::default());
    let results = together(2, |process, addresses| {
        if process == 0 {
            return count(&join(addresses, 0), &Limits::new());
        }
        thread::scope(|scope| {
            scope.spawn(|| {
                let (caller, answerer) = (relay.accept().unwrap().0, call(&addresses[0], &[]));
                thread::scope(|scope| {
                    let back = scope.spawn(|| pass_on(&answerer, &caller, |_, byte| byte));
                    let forth = pass_on(&caller, &answerer, change);
                    *sent.lock().unwrap() = [back.join().unwrap(), forth];
                });
            });
            let addresses = [relay.local_addr().unwrap().to_string(), addresses[1].clone()];
            count(&join(&addresses, 1), &Limits::new())
        })
    });
    (results, sent.into_inner().unwrap())
}

#[test]
fn a_missing_or_short_secret_makes_no_key() {
    assert_cluster_fails(Key::new(""), "at least 32 random bytes, not 0");
    assert_cluster_fails(Key::new(&SECRET[..31]), "not 31");
    assert!(Key::new(&SECRET[..32]).is_ok());
}

#[test]
fn debug_output_does_not_depend_on_the_key() {
    let shown = |key: Key| format!("{key:?} {:#?}", Cluster::join(["127.0.0.1:1"], 0, &key, ""));
    assert_eq!(shown(key()), shown(Key::new([0; 40]).unwrap()));
}

#[test]
fn two_keys_are_named_on_both_sides_at_the_timeout() {
    let timeout = Duration::from_secs(1);
    together(2, |process, addresses| {
        // They differ only at the very end.
        let key = Key::new(format!("{SECRET}{SECRET}{process}")).unwrap();
        let cluster = Cluster::join(addresses, process, &key, INPUT).connect_timeout(timeout);
        let error = count(&cluster, &Limits::new()).unwrap_err();
        assert!(format!("{error:#}").contains("no answer within 1s"), "{error:#}");
        assert_cluster_fails(Err::<(), _>(error), "caller had another key");
    });
}

#[test]
fn a_process_with_another_key_takes_no_seat() {
    assert_meeting_survives(|addresses| {
        let other = Cluster::join(addresses, 1, &Key::new([0; 32]).unwrap(), "another input");
        hear_out(call(&addresses[0], b"are you up?"));
        let outcome = count(&other.connect_timeout(Duration::from_millis(500)), &Limits::new());
        assert_cluster_fails(outcome, "another key");
    });
}

#[test]
fn callers_that_send_garbage_are_dropped_and_told_nothing() {
    let old_hello = [&b"statewalk\0"[..], &[0; 1014]].concat();
    let forged = [&OPENING[..], &[9; 48]].concat();
    assert_meeting_survives(|addresses| {
        for garbage in [&b"GET / HTTP/1.0\r\n\r\n"[..], &old_hello, &[0; 99], &[255; 100_000]] {
            assert_eq!(hear_out(call(&addresses[0], garbage)), b"");
        }
        assert_eq!(hear_out(call(&addresses[0], &forged)), [&OPENING[..], &[0; 48]].concat());
    });
}

#[test]
fn silent_and_slow_callers_hold_nobody_up_and_the_oldest_are_dropped() {
    assert_meeting_survives(|addresses| {
        let starts = [&[][..], &[0], &OPENING, &[0, 48, 1, 2, 3]].into_iter().cycle();
        let mut callers: Vec<_> = starts.take(100).map(|it| call(&addresses[0], it)).collect();
        callers.drain(..20).for_each(|oldest| assert_eq!(hear_out(oldest), b""));
        callers
    });
}

#[test]
fn a_stream_of_callers_does_not_keep_a_peer_out() {
    let Ports { addresses, .. } = &Ports::reserve(3).unwrap();
    let timeout = Duration::from_millis(700);
    thread::scope(|scope| {
        let first = scope.spawn(|| count(&join(addresses, 0), &Limits::new()));
        let mut callers = vec![call(&addresses[0], &[])];
        // Process 1 comes and gives up on process 2, which process 0 can only see if they met.
        let second =
            scope.spawn(|| count(&join(addresses, 1).connect_timeout(timeout), &Limits::new()));
        while !second.is_finished() {
            callers.push(call(&addresses[0], &OPENING));
            callers.drain(..callers.len().saturating_sub(80));
            thread::sleep(Duration::from_micros(200));
        }
        assert_cluster_fails(second.join().unwrap(), "from process 2");
        assert_cluster_fails(first.join().unwrap(), &format!("({}) left", addresses[1]));
    });
}

#[test]
fn a_recorded_call_takes_no_seat() {
    let (_, [_, recording]) = relayed(|_, byte| byte);
    assert_meeting_survives(|addresses| {
        let heard = hear_out(call(&addresses[0], &recording));
        assert!(heard.len() <= 50, "no hello follows the answer");
        call(&addresses[0], &recording[..50])
    });
}

#[test]
fn callers_without_the_key_cost_a_few_kilobytes() {
    let (_, [_, recording]) = relayed(|_, byte| byte);
    let peak_with = |disturb: &(dyn Fn(&str) + Sync)| {
        let cancel = Arc::new(AtomicBool::new(false));
        let peaks = together(2, |process, addresses| {
            if process == 1 {
                disturb(&addresses[0]);
                hear_out(call(&addresses[0], b"the last caller"));
                cancel.store(true, Relaxed);
                return 0;
            }
            let limits = Limits::new().cancel(Arc::clone(&cancel));
            let endless = from_fn(0u8, |&n| [(n, 1u32)], |_| false);
            let (outcome, usage) = measure(|| join(addresses, 0).layers(&endless, &limits));
            assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
            usage.peak
        });
        peaks[0]
    };
    let quiet = peak_with(&|_| ());
    let forged = [&OPENING[..], &[9; 1 << 20]].concat();
    let long_hello = [&recording[..50], &[255; 1 << 20]].concat();
    for bytes in [&[255; 1 << 20][..], &forged, &long_hello, &recording] {
        let peak = peak_with(&|address| drop(hear_out(call(address, bytes))));
        assert!(peak < quiet + (4 << 10), "{peak} bytes against {quiet}");
    }
    let crowd = peak_with(&|address| {
        let mut callers: Vec<_> = (0..150).map(|_| call(address, &OPENING)).collect();
        hear_out(callers.swap_remove(70));
    });
    assert!(crowd < quiet + (48 << 10), "{crowd} bytes against {quiet}");
}

#[test]
fn nothing_can_be_read_on_the_way() {
    let (results, sent) = relayed(|_, byte| byte);
    results.into_iter().for_each(|layers| assert_eq!(layers.unwrap(), LAYERS));
    for bytes in sent {
        assert!(bytes.len() > 20 * IN_EVERY_STATE.len());
        // Timely's headers are mostly zeros.
        for plain in [INPUT, IN_EVERY_STATE, SECRET, "protocol", "finished", "\0\0\0\0\0\0"] {
            assert!(!bytes.windows(plain.len()).any(|it| it == plain.as_bytes()), "{plain:?}");
        }
    }
}

#[test]
fn a_changed_byte_ends_the_search() {
    // The handshake is over by then, and the first message after it is longer than this.
    let (mut results, _) = relayed(|at, byte| byte ^ u8::from(at == 190));
    assert_cluster_fails(results.remove(0), "a message was changed on its way");
    assert_eq!(results.remove(0).unwrap_err().kind(), ErrorKind::Cluster);
}
