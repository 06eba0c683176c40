//! Builds an example and runs it.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

/// With the features of the tests, cargo finds the examples already built.
const FEATURES: [(&str, bool); 5] = [
    ("distributed", cfg!(feature = "distributed")),
    ("ordered-float", cfg!(feature = "ordered-float")),
    ("petgraph", cfg!(feature = "petgraph")),
    ("serde", cfg!(feature = "serde")),
    ("web", cfg!(feature = "web")),
];

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// The objects printed under `--json`.
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect("a JSON line")).collect()
    }
}

/// Runs `example` to its end, with `input` on standard input.
pub fn run(example: &str, args: &[&str], input: impl AsRef<[u8]>) -> Output {
    finish(spawn(example, args), input.as_ref())
}

/// Runs `example` with nobody reading its standard output.
pub fn run_with_closed_pipe(example: &str, args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut child = spawn(example, args);
    drop(child.stdout.take());
    finish(child, input.as_ref())
}

/// Starts `example` with all three streams piped.
pub fn spawn(example: &str, args: &[&str]) -> Child {
    let mut command = Command::new(executable(example));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().expect("the example starts")
}

/// Gives `child` its input and waits for its end.
pub fn finish(mut child: Child, input: &[u8]) -> Output {
    let mut stdin = child.stdin.take().expect("a pipe");
    let output = std::thread::scope(|scope| {
        // An example may rightly stop reading early, so a failed write is no fault.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().expect("the example ends")
    });
    Output {
        status: output.status.code().expect("an exit status, not a signal"),
        stdout: String::from_utf8(output.stdout).expect("UTF-8"),
        stderr: String::from_utf8(output.stderr).expect("UTF-8"),
    }
}

pub fn executable(example: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    built.entry(example.to_owned()).or_insert_with(|| build(example)).clone()
}

/// `cargo test --test examples` builds no examples, and would leave stale ones in place.
fn build(example: &str) -> PathBuf {
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let output = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args([
            "build",
            "--message-format=json-render-diagnostics",
            "--profile",
            profile,
            "--example",
            example,
        ])
        .args(FEATURES.iter().filter(|it| it.1).flat_map(|it| ["--features", it.0]))
        .output()
        .expect("cargo starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut paths =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    paths.next().expect("cargo names the executable")
}
