//! Starts the workers of one process, and sees that all of its threads end.

use std::io;
use std::net::Shutdown;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::{Allocator, Hooks};

use super::channel::Channel;
use super::departures::{Departure, Departures};
use super::wire::Wire;
use super::{Link, Membership, failure};
use crate::limits::Deadline;
use crate::{ErrorKind, SearchError};

/// How long the last messages may take before the sockets are cut. Normally the peers close first.
const PARTING: Duration = Duration::from_secs(10);
/// The same after a limit or a fault, when a peer may well never close.
const HASTY_PARTING: Duration = Duration::from_millis(250);

/// Makes a worker's channels, on the thread that will use them.
type Builder = Box<dyn FnOnce() -> Allocator + Send>;

/// Runs `work` on `workers` threads, joined to other processes by `channels` if there are any.
pub(crate) fn run_workers<T: Send>(
    membership: Option<&Membership>,
    channels: Vec<Option<Channel>>,
    workers: usize,
    deadline: &Deadline,
    work: impl Fn(&mut Link) -> Result<T, SearchError> + Sync,
) -> Result<T, SearchError> {
    let departures = Arc::new(Departures::new());
    let serve = |builder: Builder| {
        let mut link = Link::new(builder(), Arc::clone(&departures), deadline.clone());
        // Dropping the link during a panic would poison timely's queues, and panic its threads.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&mut link)));
        let name =
            membership.map_or(format!("worker {}", link.index()), |all| all.name(all.process));
        let rounds = link.rounds_collected();
        departures.record(match &outcome {
            Ok(Ok(_)) => Departure::fault(rounds, format!("{name} finished before the others")),
            Ok(Err(error)) => Departure::with_error(rounds, &name, error),
            Err(_) => Departure::fault(rounds, format!("{name} panicked")),
        });
        outcome
    };
    let outcomes = thread::scope(|scope| -> io::Result<Vec<_>> {
        // Timely's workers wait for each other, so none is built until all have a thread.
        let (mut starters, mut threads) = (Vec::new(), Vec::new());
        for worker in 0..workers {
            let (starter, start) = mpsc::channel();
            let thread = thread::Builder::new().name(format!("statewalk worker {worker}"));
            threads.push(thread.spawn_scoped(scope, move || start.recv().map(serve))?);
            starters.push(starter);
        }
        let (builders, network) = wire_up(membership, channels, workers, &departures)?;
        for (starter, builder) in starters.into_iter().zip(builders) {
            let _ = starter.send(builder);
        }
        let outcomes: Vec<_> = threads
            .into_iter()
            .map(|thread| thread.join().and_then(|served| served.expect("it was started")))
            .collect();
        if let Some(network) = network {
            let failed = |outcome: &thread::Result<Result<T, SearchError>>| match outcome {
                Ok(result) => result.as_ref().is_err_and(|e| e.kind() == ErrorKind::Cluster),
                Err(_) => true,
            };
            network.close(outcomes.iter().any(failed), deadline);
        }
        Ok(outcomes)
    })
    .map_err(|error| failure(format!("cannot start the workers: {error}")))?;
    let results: thread::Result<Vec<_>> = outcomes.into_iter().collect();
    results.unwrap_or_else(|payload| panic::resume_unwind(payload)).swap_remove(0)
}

/// Timely's sending and receiving threads, and their sockets.
struct Network {
    channels: Vec<Arc<Channel>>,
    /// Disconnects once no thread uses a socket.
    in_use: mpsc::Receiver<()>,
    threads: CommsGuard,
}

fn wire_up(
    membership: Option<&Membership>,
    channels: Vec<Option<Channel>>,
    workers: usize,
    departures: &Arc<Departures>,
) -> io::Result<(Vec<Builder>, Option<Network>)> {
    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(workers, hooks.refill.clone(), None);
    let Some(membership) = membership else {
        return Ok((
            local
                .into_iter()
                .map(|each| Box::new(|| Allocator::Process(each.build())) as _)
                .collect(),
            None,
        ));
    };
    let channels: Vec<_> = channels.into_iter().map(|channel| channel.map(Arc::new)).collect();
    let (using, in_use) = mpsc::channel();
    let mut wires = Vec::new();
    for (process, channel) in channels.iter().enumerate() {
        let name = membership.name(process);
        let wire = |channel| Wire::new(name, channel, Arc::clone(departures), using.clone());
        wires.push(channel.clone().map(wire).transpose()?);
    }
    let (builders, threads) =
        initialize_networking_from_sockets(local, wires, membership.process, workers, hooks)?;
    let network = Network { channels: channels.into_iter().flatten().collect(), in_use, threads };
    Ok((
        builders.into_iter().map(|each| Box::new(|| Allocator::Tcp(each.build())) as _).collect(),
        Some(network),
    ))
}

impl Network {
    fn close(self, failed: bool, deadline: &Deadline) {
        let start = Instant::now();
        while self.in_use.recv_timeout(Duration::from_millis(2))
            == Err(mpsc::RecvTimeoutError::Timeout)
        {
            let is_urgent = failed || deadline.reached().is_some();
            if start.elapsed() >= if is_urgent { HASTY_PARTING } else { PARTING } {
                break;
            }
        }
        for channel in &self.channels {
            let _ = channel.socket.shutdown(Shutdown::Both);
        }
        drop(self.threads);
    }
}
