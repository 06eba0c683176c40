//! The secret behind a cluster's key: read from a file, or made for one run.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;
use statewalk::distributed::Key;

const SHORTEST: usize = 64;
const INPUT_LIMIT: ByteSize = ByteSize::kib(64);

/// Returns 64 random hexadecimal digits.
pub fn random() -> io::Result<String> {
    let mut bytes = [0; SHORTEST / 2];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Returns the key in a file, or a message for the user. No message quotes the file.
pub fn read_key(path: &Path) -> Result<Key, String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(INPUT_LIMIT.as_u64() + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read the key file {name}: {error}"))?;
    if bytes.len() as u64 > INPUT_LIMIT.as_u64() {
        return Err(format!("the key file {name} is larger than the limit of {INPUT_LIMIT}"));
    }
    let secret = match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => as_typed(&text).into_bytes(),
        // It is not text, so every byte counts.
        (_, _, true) => bytes.clone(),
    };
    if secret.len() < SHORTEST {
        return Err(format!(
            "the key in {name} is too short: it has {} characters, and needs {SHORTEST} \
             hexadecimal digits or a longer secret. `openssl rand -hex 32` makes one",
            secret.len()
        ));
    }
    Key::new(secret).map_err(|error| format!("{error:#}"))
}

/// Leaves out what differs between two copies of a key that were typed or saved apart.
fn as_typed(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    let joined = words.concat();
    if joined.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        joined.to_ascii_lowercase()
    } else {
        words.join(" ")
    }
}
