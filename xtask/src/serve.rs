//! A folder's files, for this machine alone.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

use crate::build::files;

pub struct Server(tiny_http::Server);

impl Server {
    /// Port 0 stands for any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let server = tiny_http::Server::http(("127.0.0.1", port));
        server.map(Self).map_err(|error| anyhow!("cannot listen on port {port}: {error}"))
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.0.server_addr())
    }

    pub fn serve(&self, site: &Path) {
        for request in self.0.incoming_requests() {
            let name = request.url().split('?').next().unwrap_or("").trim_start_matches('/');
            let path = site.join(if name.is_empty() { "index.html" } else { name });
            let is_ours = files(site).is_ok_and(|files| files.contains(&path));
            let response = match is_ours.then(|| fs::read(&path)) {
                Some(Ok(bytes)) => Response::from_data(bytes).with_header(content_type(&path)),
                _ => Response::from_string("Not found").with_status_code(404),
            };
            // A browser may go away at any time.
            let _ = request.respond(response);
        }
    }
}

fn content_type(path: &Path) -> Header {
    let kind = match path.extension().and_then(|end| end.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "text/plain",
    };
    Header::from_bytes("Content-Type", kind).expect("the header is ASCII")
}
