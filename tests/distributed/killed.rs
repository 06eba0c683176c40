//! Processes of the `cluster` example that are killed or suspended in the middle of a search.

use std::fs;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use crate::loopback::SECRET;
use crate::ports::Ports;
use crate::processes::{Hosts, Running};

/// Never ends by itself, but for the limit that keeps a failed test from running on.
const ENDLESS: &str = "--size 4x4 --time-limit 60";

fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "never happened: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// The parent of a process that is still running.
fn parent(id: u32) -> Option<u32> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    fields.next().filter(|&state| state != "Z")?;
    fields.next()?.parse().ok()
}

fn wait_for_search(id: u32) {
    wait_until("the search starts", || {
        let mut threads = fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten();
        threads.any(|thread| {
            fs::read_to_string(thread.path().join("comm"))
                .is_ok_and(|name| name.starts_with("timely"))
        })
    });
}

/// Starts a launcher, and returns it with its two followers once all search.
fn launch(flags: &str) -> (Running, Vec<u32>) {
    let launcher = Running::start(&format!("{flags} --processes 3"));
    wait_for_search(launcher.id());
    let all = fs::read_dir("/proc").unwrap().flatten();
    let ids = all.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let followers: Vec<u32> = ids.filter(|&id| parent(id) == Some(launcher.id())).collect();
    assert_eq!(followers.len(), 2);
    followers.iter().copied().for_each(wait_for_search);
    (launcher, followers)
}

fn signal(name: &str, id: u32) {
    let kill = Command::new("sh").arg("-c").arg(format!("kill -{name} {id}")).status();
    assert!(kill.unwrap().success());
}

#[test]
fn the_others_name_a_killed_peer_and_give_no_count() {
    for victim in [0, 2] {
        let hosts = Hosts::new(3);
        let mut processes: Vec<_> = (0..3).map(|process| hosts.start(process, ENDLESS)).collect();
        processes.iter().for_each(|process| wait_for_search(process.id()));
        drop(processes.remove(victim));
        for survivor in processes {
            survivor
                .fails(2, &format!("lost process {victim} ({})", hosts.ports.addresses[victim]));
        }
    }
}

#[test]
fn a_launcher_that_loses_a_follower_ends_the_rest_even_if_frozen() {
    let (launcher, followers) = launch(ENDLESS);
    signal("STOP", followers[0]);
    signal("KILL", followers[1]);
    launcher.fails(2, "lost process");
    assert_eq!(followers.into_iter().find_map(parent), None);
}

#[test]
fn the_others_wait_for_a_process_that_is_suspended_past_the_keepalive() {
    let (launcher, followers) = launch("--size 4x4 --time-limit 14");
    signal("STOP", followers[0]);
    thread::sleep(Duration::from_secs(12));
    signal("CONT", followers[0]);
    launcher.fails(3, "time limit");
}

#[test]
fn a_killed_launcher_leaves_nothing_behind() {
    let (launcher, followers) = launch(ENDLESS);
    drop(launcher);
    wait_until("the followers end", || followers.iter().all(|&id| parent(id).is_none()));
}

#[test]
fn a_follower_that_has_not_met_its_launcher_ends_with_it() {
    let ports = Ports::reserve(2).unwrap();
    let among = ports.addresses.join(",");
    let args = ["--size=3x3", "--launched-as=1", &format!("--launched-among={among}")];
    // Its standard input closes at once, as it does when a launcher dies.
    for input in [String::new(), format!("{SECRET}\n")] {
        let output = crate::runner::run("cluster", &args, input);
        assert_eq!((output.status, output.stderr.as_str()), (2, ""));
    }
}

#[test]
fn a_follower_gets_its_key_from_no_command_line_environment_or_file() {
    let (launcher, followers) = launch(ENDLESS);
    let read = |id: u32, part| fs::read(format!("/proc/{id}/{part}")).unwrap();
    for id in followers {
        assert!(!read(id, "cmdline").windows(32).any(|it| it.iter().all(u8::is_ascii_hexdigit)));
        assert!(!String::from_utf8_lossy(&read(id, "cmdline")).contains("--key"));
        assert!(read(id, "environ") == read(launcher.id(), "environ"));
        let input = fs::read_link(format!("/proc/{id}/fd/0")).unwrap();
        assert!(input.to_string_lossy().starts_with("pipe:"), "{input:?}");
    }
}
