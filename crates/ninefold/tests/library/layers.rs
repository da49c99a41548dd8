//! Imports run one way, between modules and within them, as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::imports::{Crate, Segments};

/// A crate's modules, each of which may use only those of earlier groups.
const LAYERS: [(&str, &str); 3] = [
    (
        "ninefold",
        "error escape, grid, run, belief, exact logic stochastic, format, solver analysis, generate draw stepper",
    ),
    (
        "lab",
        "error beside, presentation, lab, experiment, store, running stats page, report, conduct, study cluster tuning",
    ),
    ("cli", "present, arguments, pipeline, commands"),
];

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

#[test]
fn imports_run_one_way() {
    for (name, layers) in LAYERS {
        let source = Crate::read(&crates().join(name).join("src"));
        let groups = (0..).zip(layers.split(", "));
        let ranks: BTreeMap<&str, u32> =
            groups.flat_map(|(rank, group)| group.split(' ').map(move |own| (own, rank))).collect();
        for module in ranks.keys() {
            assert!(source.has_module(module), "{name} has no module {module}");
        }
        for (user, used) in source.uses() {
            let [own, other] = [user, &used].map(|path| ranks.get_key_value(&**path.first()?));
            if let (Some(own), Some(other)) = (own, other) {
                let [user, used] = [user, &used].map(|path| path.join("::"));
                assert!(own == other || own.1 > other.1, "in {name}, {user} uses {used}");
            }
        }
    }
}

type Imports = BTreeSet<(Segments, Segments)>;

/// The imports that lie on a cycle, listed under the innermost module that holds both their ends.
/// Cycles are sought among single files, and among neighbours where a folder counts as one.
fn cycles(name: &str, source: &Crate) -> BTreeMap<String, BTreeSet<String>> {
    let shared = |a: &Segments, b: &Segments| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let files: Imports = source.uses().into_iter().map(|(a, b)| (a.clone(), b)).collect();
    let neighbours = files.iter().filter_map(|(user, used)| {
        let fork = shared(user, used);
        Some((user.get(..=fork)?.to_vec(), used.get(..=fork)?.to_vec()))
    });
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for imports in [&neighbours.collect(), &files] {
        for (user, used) in imports.iter().filter(|(user, used)| reaches(imports, used, user)) {
            let fork = shared(user, used);
            let module = user[..fork].iter().fold(name.to_owned(), |path, own| path + "/" + own);
            let [user, used] = [user, used].map(|path| match &path[fork..] {
                [] => "mod".to_owned(),
                rest => rest.join("/"),
            });
            found.entry(module).or_default().insert(format!("{user} -> {used}"));
        }
    }
    found
}

fn reaches(imports: &Imports, from: &Segments, goal: &Segments) -> bool {
    let (mut seen, mut unvisited) = (BTreeSet::new(), vec![from]);
    while let Some(module) = unvisited.pop() {
        if seen.insert(module) {
            let own = imports.range((module.clone(), Vec::new())..);
            unvisited.extend(own.take_while(|(user, _)| user == module).map(|(_, used)| used));
        }
    }
    seen.contains(goal)
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut found = BTreeMap::new();
    for folder in fs::read_dir(crates()).unwrap().map(Result::unwrap) {
        let name = folder.file_name().into_string().unwrap();
        found.extend(cycles(&name, &Crate::read(&folder.path().join("src"))));
    }
    assert!(found.is_empty(), "these imports form cycles: {found:#?}");
}

/// The cycles in a made-up module `m`, in which the file `a` uses the folder `b`.
fn cycles_with(in_b: &str) -> Vec<String> {
    let source = Crate::new([
        ("lib.rs", "mod m; pub use m::A as Top;"),
        ("m/mod.rs", "mod a; mod b; pub use a::A; pub(crate) use self::b::B;"),
        ("m/a.rs", "use super::B; pub struct A;"),
        ("m/b/mod.rs", "mod inner; mod other; pub use inner::B;"),
        ("m/b/inner.rs", "pub struct B;"),
        ("m/b/other.rs", in_b),
    ]);
    cycles("x", &source).into_values().flatten().collect()
}

#[test]
fn a_cycle_is_found_however_it_is_written() {
    for text in [
        "use super::super::a::A;",
        "use crate::m::{self, A};",
        "use crate::{m::{a::*}};",
        "fn f() { vec![crate::Top::new()]; }",
        "use crate::m; fn f() -> m::A {}",
        "mod tests { use super::super::super::A; }",
    ] {
        assert_eq!(cycles_with(text), ["a -> b", "b -> a"], "{text}");
    }
    assert!(cycles_with("/// [`crate::Top`]\nconst T: &str = \"crate::Top\";").is_empty());
}

#[test]
fn a_parent_is_on_a_cycle_only_if_it_uses_its_child() {
    let cycles_with = |parent: &str| {
        let parent = format!("mod a; pub use a::A; struct Parent; {parent}");
        let source = Crate::new([("m/mod.rs", &*parent), ("m/a.rs", "use super::Parent;")]);
        cycles("x", &source).into_values().flatten().collect::<Vec<_>>()
    };
    assert!(cycles_with("fn f(a: u8) {}").is_empty());
    for text in ["fn f(_: A) {}", "fn f() { a::g() }", "use a::g;"] {
        assert_eq!(cycles_with(text), ["a -> mod", "mod -> a"], "{text}");
    }
}
