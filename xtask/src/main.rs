//! `cargo xtask web`: builds the page, and serves or tests it.

mod build;
mod serve;

use std::path::Path;
use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result, bail, ensure};

const USAGE: &str = "\
Usage: cargo xtask web [--serve [PORT] | --test]

Builds the page into target/web/.
  --serve [PORT]  Then serve it on 127.0.0.1; the default port is 8080
  --test          Then drive it in headless Chromium; that needs Node.js and npm too.
                  With NINEFOLD_BROWSER=firefox, in Firefox";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no workspace")?;
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => build::site(root).map(drop),
        ["web", "--serve", ref port @ ..] if port.len() < 2 => {
            let port = port.first().unwrap_or(&"8080");
            let port = port.parse().ok().with_context(|| format!("{port:?} is no port"))?;
            let server = serve::Server::bind(port)?;
            let site = build::site(root)?;
            println!("Serving {}; Ctrl-C stops", server.address);
            server.serve(&site);
            Ok(())
        }
        ["web", "--test"] => test(root),
        [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("{USAGE}"),
    }
}

fn test(root: &Path) -> Result<()> {
    let (site, server) = (build::site(root)?, serve::Server::bind(0)?);
    let (package, address) = (root.join("crates/web"), server.address.clone());
    let npm = || {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.current_dir(&package).env("NINEFOLD_ADDRESS", &address).env("NINEFOLD_SITE", &site);
        npm.env(
            "NINEFOLD_COMMAND",
            root.join(format!("target/debug/ninefold{}", env::consts::EXE_SUFFIX)),
        );
        npm
    };
    if !package.join("node_modules").is_dir() {
        run(npm().args(["ci", "--no-audit", "--no-fund"]))?;
    }
    // The tests compare the page's results with the command's.
    run(Command::new("cargo").args(["build", "--target-dir", "target"]).current_dir(root))?;
    let served = site.clone();
    thread::spawn(move || server.serve(&served));
    run(npm().arg("test"))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} failed with {status}");
    Ok(())
}
