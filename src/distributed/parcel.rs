//! The bytes that one worker sends another in a round: records, a note, samples and a trailer.

use std::any::type_name;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) type Error = Box<dyn std::error::Error + Send + Sync>;

#[derive(Default)]
pub(super) struct Parcel {
    bytes: Vec<u8>,
    records: u64,
    /// States that the sender expanded, each with a hash of what its problem says about it.
    samples: Vec<u8>,
}

impl Parcel {
    pub(super) fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.samples.len()
    }

    /// Adds a record, and checks that its state will arrive as it is.
    #[inline]
    pub(super) fn add<S: Eq + Serialize + DeserializeOwned>(
        &mut self,
        state: &S,
        tag: &impl Serialize,
    ) -> Result<(), Error> {
        self.records += 1;
        write_checked(state, &mut self.bytes)?;
        postcard::to_io(tag, &mut self.bytes)?;
        Ok(())
    }

    pub(super) fn add_sample<S: Eq + Serialize + DeserializeOwned>(
        &mut self,
        state: &S,
        print: u64,
    ) -> Result<(), Error> {
        write_checked(state, &mut self.samples)?;
        postcard::to_io(&print, &mut self.samples)?;
        Ok(())
    }

    /// Appends the `note`, which is known only once the records are, and where to find it.
    pub(super) fn seal(mut self, note: &[u8]) -> Vec<u8> {
        let place = self.bytes.len() as u64;
        let trailer = [place, self.records].map(u64::to_le_bytes);
        self.bytes.extend([note, &self.samples, trailer.as_flattened()].concat());
        self.bytes
    }

    pub(super) fn open<N: DeserializeOwned>(mut bytes: Vec<u8>) -> Result<(N, Self), Error> {
        let (body, trailer) = bytes.split_at(bytes.len().saturating_sub(16));
        let [place, records] =
            postcard::from_bytes::<[[u8; 8]; 2]>(trailer)?.map(u64::from_le_bytes);
        let place = usize::try_from(place)?;
        let (note, samples) = postcard::take_from_bytes(body.get(place..).unwrap_or_default())?;
        let samples = samples.to_vec();
        bytes.truncate(place);
        Ok((note, Self { bytes, records, samples }))
    }

    #[inline]
    pub(super) fn records<R: DeserializeOwned>(&self) -> impl Iterator<Item = Result<R, Error>> {
        let mut reader = postcard::Deserializer::from_bytes(&self.bytes);
        (0..self.records).map(move |_| Ok(R::deserialize(&mut reader)?))
    }

    pub(super) fn samples<S: DeserializeOwned>(
        &self,
    ) -> impl Iterator<Item = postcard::Result<(S, u64)>> {
        let mut rest = &self.samples[..];
        std::iter::from_fn(move || {
            let bytes = Some(std::mem::take(&mut rest)).filter(|bytes| !bytes.is_empty())?;
            Some(postcard::take_from_bytes(bytes).map(|(sample, after)| {
                rest = after;
                sample
            }))
        })
    }
}

pub(super) fn encode(note: &impl Serialize) -> Result<Vec<u8>, Error> {
    Ok(postcard::to_stdvec(note)?)
}

/// Appends `state` to `bytes`, and reads it back. A state that changed on its way would merge with
/// others, and the search would miss them in silence.
#[inline]
pub(super) fn write_checked<S: Eq + Serialize + DeserializeOwned>(
    state: &S,
    bytes: &mut Vec<u8>,
) -> Result<(), Error> {
    let start = bytes.len();
    let written = postcard::to_io(state, &mut *bytes).map(drop);
    match written.and_then(|()| postcard::take_from_bytes::<S>(&bytes[start..])) {
        Ok((copy, [])) if copy == *state => Ok(()),
        outcome => Err(broken_round_trip(type_name::<S>(), outcome.err())),
    }
}

#[cold]
fn broken_round_trip(state: &str, error: Option<postcard::Error>) -> Error {
    let cause = match error {
        None => {
            "it comes back unequal, as when `serde(skip)` leaves out a field that counts in `Eq`"
                .to_owned()
        }
        Some(error) => format!(
            "the format has no field names, which serde's `tag`, `untagged`, `flatten` and \
             `skip_serializing_if` need; it reported \"{error}\""
        ),
    };
    format!("a state of type `{state}` does not survive a round trip through its encoding: {cause}")
        .into()
}
