//! The site is `crates/web/page` as it stands, with the engine added.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

use crate::run;

const TARGET: &str = "wasm32-unknown-unknown";
/// For all files together, with gzip.
const MOST_BYTES: usize = 1_500_000;

pub fn site(root: &Path) -> Result<PathBuf> {
    let (engine, site) = (compile(root)?, root.join("target/web"));
    if site.exists() {
        fs::remove_dir_all(&site).with_context(|| format!("cannot clear {}", site.display()))?;
    }
    let page = root.join("crates/web/page");
    for file in files(&page)? {
        let copy = site.join(file.strip_prefix(&page)?);
        fs::create_dir_all(copy.parent().unwrap_or(&site))?;
        fs::copy(file, copy)?;
    }
    // This folder is also the package that apps install.
    for name in ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE"] {
        fs::copy(root.join(name), site.join("ninefold").join(name))?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.remove_name_section(true);
    bindgen.generate(site.join("ninefold"))?;

    list_for_offline_use(&site)?;

    let bytes = files(&site)?.iter().map(|file| compressed_size(file)).sum::<Result<usize>>()?;
    println!("Built {}: {} kB with gzip", site.display(), bytes / 1000);
    ensure!(bytes <= MOST_BYTES, "the page must stay under {} kB", MOST_BYTES / 1000);
    Ok(site)
}

/// The service worker copies the files of this list. A browser does that again only if the worker's own
/// text changes, so that gets a digest of them all.
fn list_for_offline_use(site: &Path) -> Result<()> {
    let (mut all, mut digest) = (files(site)?, DefaultHasher::new());
    all.sort();
    let mut names = Vec::new();
    for file in all {
        fs::read(&file)?.hash(&mut digest);
        names.push(file.strip_prefix(site)?.to_string_lossy().replace('\\', "/"));
    }
    fs::write(site.join("files.json"), format!("{names:?}"))?;
    let mut worker = fs::File::options().append(true).open(site.join("offline.js"))?;
    Ok(writeln!(worker, "// {:016x}", digest.finish())?)
}

fn compile(root: &Path) -> Result<PathBuf> {
    let asked =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output();
    let library = String::from_utf8(asked.context("cannot start rustc")?.stdout)?;
    let mut cargo = Command::new("cargo");
    if cfg!(unix) && !Path::new(library.trim()).is_dir() {
        // It has rustup add the target, or else takes a toolchain from conda-forge.
        cargo = Command::new("bash");
        cargo.args(["-ec", r#"source .ci/tools.sh; cargo_for "$@""#, "bash", TARGET]);
    }
    // Cargo would take target/web for the profile's own folder.
    let folder = root.join("target/engine");
    cargo.args(["build", "--package", "ninefold-web", "--profile", "web", "--target", TARGET]);
    run(cargo.arg("--target-dir").arg(&folder).current_dir(root))
        .with_context(|| format!("if the target is missing, run: rustup target add {TARGET}"))?;
    Ok(folder.join(TARGET).join("web/ninefold_web.wasm"))
}

pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        all.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    Ok(all)
}

fn compressed_size(file: &Path) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&fs::read(file)?)?;
    Ok(encoder.finish()?.len())
}
