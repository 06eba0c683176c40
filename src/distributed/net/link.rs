//! One worker's end of the dataflow: input, exchange, probe. A round is a timestamp.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use timely::WorkerConfig;
use timely::communication::Allocator;
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Operator, Probe};
use timely::dataflow::{InputHandleVec, ProbeHandle};
use timely::worker::{ProgressMode, Worker};

use super::departures::Departures;
use super::{explained, failure};
use crate::limits::Deadline;
use crate::{ErrorKind, SearchError};

/// How long a wait yields before it parks. Waking a parked thread costs more than a thin round.
const SPIN_TIME: Duration = Duration::from_micros(300);
/// Eager progress messages shorten a round, but grow with the square of the workers.
const MOST_EAGER_WORKERS: usize = 8;
const PARK_TIME: Duration = Duration::from_millis(2);

/// A parcel and its address.
#[derive(Clone, Serialize, Deserialize)]
struct Envelope {
    round: u64,
    from: usize,
    to: usize,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

/// The parcels that have arrived, by round.
type Inbox = Rc<RefCell<BTreeMap<u64, Vec<Envelope>>>>;

pub(crate) struct Link {
    input: InputHandleVec<u64, Envelope>,
    probe: ProbeHandle<u64>,
    inbox: Inbox,
    worker: Worker,
    collected: u64,
    departures: Arc<Departures>,
    deadline: Deadline,
}

impl Link {
    pub(super) fn new(
        allocator: Allocator,
        departures: Arc<Departures>,
        deadline: Deadline,
    ) -> Self {
        let is_small = allocator.peers() <= MOST_EAGER_WORKERS;
        let mode = if is_small { ProgressMode::Eager } else { ProgressMode::Demand };
        let config = WorkerConfig::default().progress_mode(mode).idle_spin(Duration::ZERO);
        // Without a clock, a worker never parks.
        let mut worker = Worker::new(config, allocator, Some(Instant::now()));
        let (mut input, inbox) = (InputHandleVec::new(), Inbox::default());
        let arrived = Rc::clone(&inbox);
        let probe = worker.dataflow(|scope| {
            let route = Exchange::new(|parcel: &Envelope| parcel.to as u64);
            let parcels = input.to_stream(scope);
            let delivered = parcels.unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                route,
                "Deliver",
                |_, _| {
                    move |incoming, _| {
                        incoming.for_each(|_, parcels: &mut Vec<Envelope>| {
                            for parcel in parcels.drain(..) {
                                arrived.borrow_mut().entry(parcel.round).or_default().push(parcel);
                            }
                        });
                    }
                },
            );
            delivered.probe().0
        });
        Self { input, probe, inbox, worker, collected: 0, departures, deadline }
    }

    /// Returns this worker's number. Those of a process are consecutive.
    pub(crate) fn index(&self) -> usize {
        self.worker.index()
    }

    /// Returns the number of workers in all processes.
    pub(crate) fn workers(&self) -> usize {
        self.worker.peers()
    }

    /// Sends one round, a parcel for each worker and this one too, without waiting.
    pub(crate) fn post(&mut self, parcels: Vec<Vec<u8>>) {
        assert_eq!(parcels.len(), self.workers(), "a round has a parcel for each worker");
        let (round, from) = (*self.input.time(), self.index());
        for (to, bytes) in parcels.into_iter().enumerate() {
            self.input.send(Envelope { round, from, to, bytes });
        }
        self.input.advance_to(round + 1);
        self.worker.step();
    }

    /// Waits for the oldest round not yet collected, and returns its parcels by sender.
    ///
    /// It fails if a worker has left without finishing that round, or if `give_up` says so: then
    /// with the time limit or the cancel, if one is due. The others learn of it when this worker's
    /// `work` returns.
    pub(crate) fn collect(
        &mut self,
        mut give_up: impl FnMut() -> bool,
    ) -> Result<Vec<Vec<u8>>, SearchError> {
        let round = self.collected;
        assert!(round < *self.input.time(), "a round is posted before it is collected");
        let start = Instant::now();
        self.worker.step();
        while self.probe.less_equal(&round) {
            if let Some(error) = self.departures.error_in(round) {
                return Err(error);
            }
            if give_up() {
                let kind = self.deadline.reached().unwrap_or(ErrorKind::Cluster);
                return Err(explained(kind, "gave up waiting for the other workers".into()));
            }
            if start.elapsed() < SPIN_TIME {
                if self.worker.activations().borrow().empty_for() != Some(Duration::ZERO) {
                    thread::yield_now();
                }
                self.worker.step();
            } else {
                self.worker.step_or_park(Some(PARK_TIME));
            }
        }
        let mut parcels = self.inbox.borrow_mut().remove(&round).unwrap_or_default();
        if parcels.len() != self.workers() {
            let short = || failure(format!("round {round} ended without all of its parcels"));
            return Err(self.departures.error_in(round).unwrap_or_else(short));
        }
        self.collected += 1;
        parcels.sort_unstable_by_key(|parcel| parcel.from);
        Ok(parcels.into_iter().map(|parcel| parcel.bytes).collect())
    }

    pub(super) fn rounds_collected(&self) -> u64 {
        self.collected
    }
}
