//! The bytes that one worker sends another in a round: records, then a trailer.

use bincode::{DefaultOptions, Options};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) type Error = bincode::Error;

/// Whole-width integers are the quickest to write and to read.
fn encoding() -> impl Options {
    DefaultOptions::new().with_fixint_encoding().allow_trailing_bytes()
}

#[derive(Default)]
pub(super) struct Parcel {
    bytes: Vec<u8>,
    records: u64,
}

impl Parcel {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), records: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline]
    pub(super) fn add(&mut self, record: &impl Serialize) -> Result<(), Error> {
        self.records += 1;
        encoding().serialize_into(&mut self.bytes, record)
    }

    /// Appends the `note`, which is known only once the records are, and where to find it.
    pub(super) fn seal(mut self, note: &[u8]) -> Vec<u8> {
        let place = self.bytes.len() as u64;
        self.bytes.extend([note, &place.to_le_bytes(), &self.records.to_le_bytes()].concat());
        self.bytes
    }

    pub(super) fn open<N: DeserializeOwned>(mut bytes: Vec<u8>) -> Result<(N, Self), Error> {
        let trailer = &bytes[bytes.len().saturating_sub(16)..];
        let (place, records): (usize, u64) = encoding().deserialize(trailer)?;
        let note = encoding().deserialize(bytes.get(place..).unwrap_or_default())?;
        bytes.truncate(place);
        Ok((note, Self { bytes, records }))
    }

    #[inline]
    pub(super) fn records<R: DeserializeOwned>(&self) -> impl Iterator<Item = Result<R, Error>> {
        let mut reader = bincode::Deserializer::from_slice(&self.bytes, encoding());
        (0..self.records).map(move |_| R::deserialize(&mut reader))
    }
}

pub(super) fn encode(note: &impl Serialize) -> Result<Vec<u8>, Error> {
    encoding().serialize(note)
}
