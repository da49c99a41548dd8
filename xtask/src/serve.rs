//! A folder's files, for this machine alone.
//!
//! Each connection gets a thread and one answer. A pool, as in `tiny_http`, can leave a request waiting
//! behind the idle connections that a browser opens ahead.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result};

use crate::build::files;

const LONGEST_REQUEST: u64 = 1 << 16;

pub struct Server {
    listener: TcpListener,
    pub address: String,
}

impl Server {
    /// Port 0 stands for any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        Ok(Self { address: format!("http://{}/", listener.local_addr()?), listener })
    }

    pub fn serve(&self, site: &Path) {
        thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // A browser may go away at any time.
                scope.spawn(move || answer(&stream, site).ok());
            }
        });
    }
}

fn answer(mut stream: &TcpStream, site: &Path) -> Result<()> {
    let lines = BufReader::new(stream.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let target =
        request.first().and_then(|line| line.split([' ', '?']).nth(1)).context("no request")?;
    let path = site.join(if target == "/" { "index.html" } else { target.trim_start_matches('/') });
    let (status, kind, body) = match files(site)?.contains(&path) {
        true => ("200 OK", content_type(&path), fs::read(&path)?),
        false => ("404 Not Found", "text/plain", b"Not found".to_vec()),
    };
    let length = body.len();
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    Ok(stream.write_all(&[head.into_bytes(), body].concat())?)
}

fn content_type(path: &Path) -> &'static str {
    match path.extension().and_then(|end| end.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain",
    }
}
