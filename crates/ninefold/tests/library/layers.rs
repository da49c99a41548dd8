//! Imports run one way, as docs/architecture.md says.

use std::fs;
use std::path::{Path, PathBuf};

/// A crate's modules, each of which may use only those of earlier groups.
const LAYERS: [(&str, &str); 3] = [
    (
        "ninefold",
        "error escape, grid, run, format exact logic stochastic, solver analysis, generate draw",
    ),
    ("lab", "error, lab, experiment, store, running stats page, report, conduct, study cluster"),
    ("cli", "present, arguments, pipeline, commands"),
];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect()
        }
    }
}

#[test]
fn imports_run_one_way() {
    for (name, layers) in LAYERS {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        let modules = || {
            (0..)
                .zip(layers.split(", "))
                .flat_map(|(rank, group)| group.split(' ').map(move |own| (rank, own)))
        };
        for (rank, module) in modules() {
            let files = files(&source.join(module));
            assert!(!files.is_empty(), "{name} has no module {module}");
            for file in files {
                let text = fs::read_to_string(&file).unwrap();
                for (_, other) in modules().filter(|&(own, other)| own >= rank && other != module) {
                    let is_used = text.contains(&format!("crate::{other}::"));
                    assert!(!is_used, "{} uses {other}", file.display());
                }
            }
        }
    }
}
