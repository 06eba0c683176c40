//! Keeps the workers in step. In each round every worker sends every other a parcel with its
//! counts and either a note or a failure, so all reach the same conclusion in the same round.

use std::error::Error;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::net::{Link, SentKind};
use super::parcel::{self, Parcel};
use super::report::Report;
use crate::limits::Meter;
use crate::{ErrorKind, Limits, SearchError, Stats};

/// A worker past its time limit or cancelled waits this long to tell the others.
const GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Counts {
    expanded: u64,
    generated: u64,
    stored: u64,
    peak_bytes: usize,
    bytes_sent: u64,
}

#[derive(Serialize, Deserialize)]
struct Failure {
    kind: SentKind,
    cause: Option<String>,
}

pub(super) struct Rounds<'a> {
    pub(super) meter: Meter,
    /// The workers in each process.
    pub(super) workers_in_each: usize,
    link: &'a mut Link,
    /// The first error of the problem's in this process. Other processes get only its text.
    own_failure: &'a OnceLock<SearchError>,
    /// Each worker's, as of the last round.
    counts: Vec<Counts>,
    bytes_sent: u64,
}

impl<'a> Rounds<'a> {
    pub(super) fn new(
        link: &'a mut Link,
        workers_in_each: usize,
        limits: &Limits,
        own_failure: &'a OnceLock<SearchError>,
    ) -> Self {
        let mut meter = Meter::default();
        meter.begin_call(limits);
        Self { meter, workers_in_each, link, own_failure, counts: Vec::new(), bytes_sent: 0 }
    }

    pub(super) fn index(&self) -> usize {
        self.link.index()
    }

    pub(super) fn workers(&self) -> usize {
        self.link.workers()
    }

    /// Sends each worker its parcel and the `note`, without waiting.
    pub(super) fn post<N: Serialize>(&mut self, note: Result<N, ErrorKind>, parcels: Vec<Parcel>) {
        let Stats { expanded, generated, stored, peak_bytes, .. } = self.meter.stats();
        let counts =
            Counts { expanded, generated, stored, peak_bytes, bytes_sent: self.bytes_sent };
        let note = note.map_err(|kind| self.failure(kind));
        let note = parcel::encode(&(counts, note)).or_else(|error| {
            self.meter.faults.fail(error);
            parcel::encode(&(counts, Err::<N, _>(self.failure(ErrorKind::Problem))))
        });
        let note = note.expect("a failure is plain data");
        let parcels: Vec<_> = parcels.into_iter().map(|parcel| parcel.seal(&note)).collect();
        let bytes: usize = parcels.iter().map(Vec::len).sum();
        self.bytes_sent += (bytes - parcels[self.index()].len()) as u64;
        self.link.post(parcels);
    }

    /// Waits for the round, and returns each worker's note and parcel, or the first failure.
    pub(super) fn collect<N: DeserializeOwned>(&mut self) -> Result<Vec<(N, Parcel)>, SearchError> {
        let mut overdue: Option<(Instant, ErrorKind)> = None;
        let received = self.link.collect(|| {
            overdue =
                overdue.or_else(|| Some(Instant::now()).zip(self.meter.deadline.poll().err()));
            overdue.is_some_and(|(since, _)| since.elapsed() > GRACE)
        });
        let received = received.map_err(|lost| match overdue {
            Some((_, kind)) => SearchError::new(kind, self.stats(), None),
            None => SearchError::new(lost.kind(), self.stats(), lost.shared_source()),
        })?;
        self.counts.clear();
        let mut notes = Vec::with_capacity(received.len());
        for bytes in received {
            let ((counts, note), parcel) = Parcel::open::<(Counts, Result<N, Failure>)>(bytes)
                .map_err(SearchError::problem)?;
            self.counts.push(counts);
            notes.push(note.map(|note| (note, parcel)));
        }
        notes.into_iter().collect::<Result<_, _>>().map_err(|failure| self.error(failure))
    }

    /// A round with no records: returns every worker's note.
    pub(super) fn share<N: Serialize + DeserializeOwned>(
        &mut self,
        note: Result<N, ErrorKind>,
    ) -> Result<Vec<N>, SearchError> {
        self.post(note, (0..self.workers()).map(|_| Parcel::default()).collect());
        Ok(self.collect()?.into_iter().map(|(note, _)| note).collect())
    }

    /// The work of all, as of the last round.
    pub(super) fn stats(&self) -> Stats {
        let nothing = Stats { elapsed: self.meter.stats().elapsed, ..Stats::default() };
        self.counts.iter().fold(nothing, |sum, counts| Stats {
            expanded: sum.expanded + counts.expanded,
            generated: sum.generated + counts.generated,
            stored: sum.stored + counts.stored,
            peak_bytes: sum.peak_bytes.saturating_add(counts.peak_bytes),
            ..sum
        })
    }

    pub(super) fn report<T>(&self, answer: T) -> Report<T> {
        let stored = |workers: &[Counts]| workers.iter().map(|counts| counts.stored).sum();
        Report {
            answer,
            stored: self.counts.chunks(self.workers_in_each).map(stored).collect(),
            bytes_sent: self.counts.iter().map(|counts| counts.bytes_sent).sum(),
            stats: self.stats(),
        }
    }

    fn failure(&self, kind: ErrorKind) -> Failure {
        let error = self.meter.error(kind);
        let cause = error.source().map(ToString::to_string);
        if cause.is_some() {
            self.own_failure.get_or_init(|| error);
        }
        Failure { kind: SentKind::new(kind), cause }
    }

    fn error(&self, Failure { kind, cause }: Failure) -> SearchError {
        let source = cause.map(|text| {
            let own = self.own_failure.get().and_then(SearchError::shared_source);
            let text_only = || Arc::from(Box::<dyn Error + Send + Sync>::from(text.as_str()));
            own.filter(|own| own.to_string() == text).unwrap_or_else(text_only)
        });
        SearchError::new(kind.get(), self.stats(), source)
    }
}
