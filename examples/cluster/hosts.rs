//! Reads the list of a cluster's addresses.

use std::net::Ipv6Addr;
use std::path::Path;

use bytesize::ByteSize;

use crate::common::input;

const INPUT_LIMIT: ByteSize = ByteSize::kib(256);
/// How much of a bad entry a message quotes.
const QUOTED: usize = 60;

/// Returns each `host:port` in order, or a message for the user.
pub fn read(path: &Path) -> Result<Vec<String>, String> {
    let text = input::read_text(path, INPUT_LIMIT)?;
    parse(&text, &input::name(path))
}

pub fn parse(text: &str, name: &str) -> Result<Vec<String>, String> {
    let mut addresses = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        read_line(line, &mut addresses)
            .map_err(|cause| format!("{name}, line {number}: {cause}"))?;
    }
    if addresses.is_empty() {
        return Err(format!("there is no host:port in {name}"));
    }
    Ok(addresses)
}

fn read_line(line: &str, addresses: &mut Vec<String>) -> Result<(), String> {
    let line = line.split('#').next().unwrap_or_default().to_lowercase();
    let words: Vec<_> = line
        .split(|c: char| c.is_whitespace() || ",;|\"'".contains(c))
        .filter(|word| !["", ":"].contains(word))
        .collect();
    if addresses.is_empty() && matches!(words[..], [_, "port"] | ["host:port"]) {
        return Ok(());
    }
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        let is_whole_host = word.parse::<Ipv6Addr>().is_ok() || word.ends_with(']');
        let (host, port) = word.rsplit_once(':').filter(|_| !is_whole_host).unwrap_or((word, ""));
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let port = if port.is_empty() { words.next_if(is_number) } else { Some(port) };
        let port = port.ok_or_else(|| {
            format!("\"{word:.QUOTED$}\" has no port: write host:port, or # before a comment")
        })?;
        addresses.push(address(host, port)?);
    }
    Ok(())
}

fn address(host: &str, port: &str) -> Result<String, String> {
    let Ok(port @ 1..) = port.parse::<u16>() else {
        return Err(format!("\"{port:.QUOTED$}\" is not a port from 1 to 65535"));
    };
    if let Ok(ip) = host.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
        return Ok(format!("[{ip}]:{port}"));
    }
    let is_name = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte));
    // The system would take a bare number, such as a row's, for an IP address.
    if !is_name || host.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("\"{host:.QUOTED$}\" is not a host name or an IP address"));
    }
    Ok(format!("{host}:{port}"))
}
