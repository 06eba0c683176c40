//! Searches sliding-tile puzzles on several processes or machines:
//! `cargo run --release --features distributed --example cluster -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod hosts;
mod job;
mod launch;
mod ports;
mod secret;
mod show;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use statewalk::distributed::{Cluster, Key};
use statewalk::puzzles::npuzzle::Board;
use statewalk::{ErrorKind, Limits};

use common::args::{SearchArgs, seconds};
use common::board_run::unsolvable;
use common::boards::{BoardArgs, known_size};
use common::progress::{Stopped, with_spinner};
use common::report::{Report, Reporter, Status};
use job::{Answer, EngineName, Job};

const DEMO_PROCESSES: u16 = 3;
/// Each pair of workers has its channels, so memory grows with the square of this.
const MAX_LOCAL_WORKERS: u16 = 256;

/// Shares a sliding-tile search among processes, each of which holds a part of the states.
///
/// Given a board, it solves it. Given only --size or a goal board, it counts the positions at each
/// distance from the goal. Given neither, it counts those of 3x3 on three processes.
///
/// The memory limit is for each process. Connections are encrypted, and need the key.
/// Exit status: 0 answered, 1 unsolvable, 2 bad input or a failed cluster, 3 a limit was reached.
#[derive(Parser)]
#[command(mut_arg("size", |size| size.help("Columns and rows, up to 144 cells; with no board, count the layers of this size")))]
struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// How to solve a board
    #[arg(long, value_enum, ignore_case = true, default_value = "astar")]
    engine: EngineName,

    /// Run as N processes on this machine, over loopback [default: 1]
    #[arg(long, value_name = "N", group = "where", value_parser = clap::value_parser!(u16).range(1..=32))]
    processes: Option<u16>,

    /// Join the processes listed in FILE, one host:port a line (up to 256 KiB)
    #[arg(long, value_name = "FILE", group = "where", requires_all = ["process", "key_file"])]
    hosts: Option<PathBuf>,

    /// The secret that all hosts share: 64 hexadecimal digits (`openssl rand -hex 32`), or any longer one
    #[arg(long, value_name = "FILE", requires = "hosts", conflicts_with = "processes")]
    key_file: Option<PathBuf>,

    /// Which of the hosts this is, counted from 0
    #[arg(long, value_name = "I", requires = "hosts", conflicts_with = "processes")]
    process: Option<usize>,

    /// The addresses of the cluster, from the process that launched this one
    #[arg(long, hide = true, value_delimiter = ',', requires = "launched_as")]
    launched_among: Vec<String>,

    /// Which of those addresses is this one's
    #[arg(long, hide = true, requires = "launched_among", group = "where")]
    launched_as: Option<usize>,

    /// Workers in each process, and up to 256 in all on this machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_LOCAL_WORKERS)))]
    threads: u16,

    /// How long to wait for the other processes to start
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    connect_timeout: Duration,

    #[command(flatten)]
    search: SearchArgs,
}

/// Where the other processes come from.
enum Peers {
    None,
    Launch { processes: usize },
    Join { addresses: Vec<String>, process: usize, key: Key },
}

fn main() -> ExitCode {
    let args = Args::parse();
    let target = args.boards.goal();
    Reporter::run(args.search.json, |out| {
        let (size, boards) = (args.boards.size(target), args.boards.tasks(target));
        let peers = match args.peers(boards.is_none() && size.is_none()) {
            Ok(peers) => peers,
            Err(message) => return out.report(Report::invalid(message)),
        };
        let Some(boards) = boards else {
            let goal = Board::solved(size.unwrap_or(known_size(3, 3)), target);
            let job = Job { board: goal, goal, engine: None };
            return out.report(answer(&job, &peers, &args));
        };
        if let [(_, Ok(board))] = &boards[..] {
            out.say(format_args!("{board}\n"))?;
        }
        for (line, board) in boards {
            let report = match board.map(|board| (Board::solved(board.size(), target), board)) {
                Err(message) => Report::invalid(message),
                Ok((goal, board)) if !board.can_reach(&goal) => unsolvable(&board, &goal),
                Ok((goal, board)) => {
                    let report =
                        answer(&Job { board, goal, engine: Some(args.engine) }, &peers, &args);
                    // Peers that are gone would be waited for again at each board.
                    if report.status == Status::Invalid && args.hosts.is_some() {
                        return out.report(report.line(line));
                    }
                    report
                }
            };
            out.report(report.line(line))?;
        }
        Ok(())
    })
}

fn answer(job: &Job, peers: &Peers, args: &Args) -> Report {
    let started = Instant::now();
    let outcome = with_spinner(&job.to_string(), || match peers {
        Peers::None => args.search(job, Cluster::local(1), args.limits()),
        Peers::Join { addresses, process, key } => {
            let cluster = Cluster::join(addresses, *process, key, job.description());
            args.search(job, cluster, args.limits())
        }
        Peers::Launch { processes } => {
            launch::lead(*processes, &args.flags_for(job), |addresses, key, cancel| {
                let cluster = Cluster::join(addresses, 0, key, job.description());
                args.search(job, cluster, args.limits().cancel(cancel))
            })
        }
    });
    match outcome {
        Ok(answer) => show::report(answer),
        Err(Stopped { kind: ErrorKind::Cluster, message }) => {
            Report::failure(Status::Invalid, started.elapsed(), message)
        }
        Err(stopped) => stopped.into_report(started.elapsed()),
    }
}

impl Args {
    fn peers(&self, is_demo: bool) -> Result<Peers, String> {
        if let Some(process) = self.process.or(self.launched_as) {
            let (addresses, key) = match self.hosts.as_ref().zip(self.key_file.as_ref()) {
                Some((hosts, key_file)) => (hosts::read(hosts)?, secret::read_key(key_file)?),
                None => (self.launched_among.clone(), launch::follow()),
            };
            return Ok(Peers::Join { addresses, process, key });
        }
        Ok(match self.processes.unwrap_or(if is_demo { DEMO_PROCESSES } else { 1 }) {
            processes if processes * self.threads > MAX_LOCAL_WORKERS => {
                return Err(format!("the limit is {MAX_LOCAL_WORKERS} workers on one machine"));
            }
            1 => Peers::None,
            processes => Peers::Launch { processes: processes.into() },
        })
    }

    /// The library's memory limit is for each worker.
    fn limits(&self) -> Limits {
        self.search.limits().memory(self.search.memory_bytes() / usize::from(self.threads))
    }

    fn search(&self, job: &Job, cluster: Cluster, limits: Limits) -> Result<Answer, Stopped> {
        let cluster = cluster.workers(self.threads.into()).connect_timeout(self.connect_timeout);
        job.run(&cluster, &limits)
            .map_err(|error| Stopped { kind: error.kind(), message: format!("{error:#}") })
    }

    /// What a launched process needs to do the same. The launcher's time limit stops them all.
    fn flags_for(&self, job: &Job) -> Vec<String> {
        let mut flags = job.flags();
        flags.extend([
            format!("--threads={}", self.threads),
            format!("--memory-limit={}", self.search.memory_bytes()),
            format!("--connect-timeout={}", self.connect_timeout.as_secs_f64()),
        ]);
        flags
    }
}
