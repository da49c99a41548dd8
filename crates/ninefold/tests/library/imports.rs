//! Which source files of a crate use which, read from their tokens.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path's segments. For a module they lead from the crate's root, which has none.
pub type Segments = Vec<String>;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Code,
    Import,
    ReExport,
}

/// What one file says.
#[derive(Default)]
struct File {
    /// Every path in it, with the braces of a `use` spelt out. Declaring a module or re-exporting
    /// an item adds none.
    paths: BTreeSet<Segments>,
    /// The words outside paths.
    words: BTreeSet<String>,
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, Segments>,
}

/// A crate's files, by module.
pub struct Crate(BTreeMap<Segments, File>);

impl Crate {
    /// Takes each file's path below `src`, and its text.
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let parse = |(path, text): (&str, &str)| {
            let segments = path.trim_end_matches(".rs").split('/');
            let is_root = ["lib.rs", "main.rs"].contains(&path);
            let module = segments.filter(|&name| name != "mod" && !is_root).map(String::from);
            let mut file = File::default();
            file.scan(text.parse().unwrap_or_else(|error| panic!("{path}: {error}")), 0);
            // A file that re-exports an item may use it too, by its bare name.
            let used = file.imports.iter().filter(|(name, _)| file.words.contains(*name));
            file.paths.extend(used.map(|(_, path)| path.clone()));
            (module.collect(), file)
        };
        Self(files.into_iter().map(parse).collect())
    }

    pub fn read(source: &Path) -> Self {
        let (mut files, mut unvisited) = (Vec::new(), vec![source.to_owned()]);
        while let Some(path) = unvisited.pop() {
            if path.is_dir() {
                unvisited.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path.strip_prefix(source).unwrap().to_str().unwrap().replace('\\', "/");
                files.push((name, fs::read_to_string(&path).unwrap()));
            }
        }
        Self::new(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.0.contains_key([name.to_owned()].as_slice())
    }

    /// Each pair of a module and another whose item it names.
    pub fn uses(&self) -> BTreeSet<(&Segments, Segments)> {
        let all = self.0.iter().flat_map(|(module, file)| {
            file.paths.iter().map(move |path| (module, self.resolve(module.clone(), path)))
        });
        all.filter(|(user, used)| *user != used).collect()
    }

    /// The module that defines what a path names, behind any re-exports. A path into another crate
    /// stays in the module where it starts.
    fn resolve(&self, mut module: Segments, path: &[String]) -> Segments {
        for name in path {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ => match self.0[&module].imports.get(name).filter(|path| path[0] != *name) {
                    Some(import) => {
                        module = self.resolve(module, import);
                        if module.last() != import.last() {
                            break; // It is an item, so the rest names no module.
                        }
                    }
                    None => break,
                },
            }
        }
        module
    }
}

impl File {
    /// `depth` counts the inline modules, such as `mod tests`, around these tokens.
    fn scan(&mut self, tokens: TokenStream, depth: usize) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut follows_pub) = (&tokens[..], false);
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                (TokenTree::Ident(word), [_, body, after @ ..]) if word == "mod" => {
                    if let TokenTree::Group(body) = body {
                        self.scan(body.stream(), depth + 1);
                    }
                    after
                }
                (TokenTree::Ident(word), _) if word == "use" => {
                    let place = if follows_pub { Place::ReExport } else { Place::Import };
                    self.path(after, &[], depth, place)
                }
                (TokenTree::Ident(_), _) if after_colons(after).is_some() => {
                    self.path(rest, &[], depth, Place::Code)
                }
                (TokenTree::Ident(word), _) => {
                    self.words.insert(word.to_string());
                    after
                }
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), depth);
                    after
                }
                _ => after,
            };
            if let TokenTree::Ident(word) = first {
                follows_pub = word == "pub";
            }
        }
    }

    /// Reads a path, or a `use`'s tree of paths, and returns the tokens after it.
    fn path<'t>(
        &mut self,
        mut tokens: &'t [TokenTree],
        prefix: &[String],
        depth: usize,
        place: Place,
    ) -> &'t [TokenTree] {
        let mut path = prefix.to_vec();
        while let [TokenTree::Ident(name), after @ ..] = tokens {
            path.extend((name != "self").then(|| name.to_string()));
            tokens = after;
            let Some(after) = after_colons(after) else { break };
            tokens = after;
        }
        if let [TokenTree::Group(group), after @ ..] = tokens
            && place != Place::Code
            && group.delimiter() == Delimiter::Brace
        {
            let items: Vec<_> = group.stream().into_iter().collect();
            for item in
                items.split(|token| token.to_string() == ",").filter(|item| !item.is_empty())
            {
                self.path(item, &path, depth, place);
            }
            return after;
        }
        // From an inline module, the first `super` leads only to its own file.
        path.drain(..path.iter().take(depth).take_while(|name| *name == "super").count());
        let name = match tokens {
            [TokenTree::Ident(word), alias, ..] if word == "as" => Some(alias.to_string()),
            [TokenTree::Punct(star), ..] if star.as_char() == '*' => None,
            _ => path.last().cloned(),
        };
        if let Some(name) = name.filter(|_| place != Place::Code && !path.is_empty()) {
            self.imports.entry(name).or_insert(path.clone());
        }
        if place != Place::ReExport {
            self.paths.insert(path);
        }
        tokens
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), after @ ..]
            if [a.as_char(), b.as_char()] == [':'; 2] =>
        {
            Some(after)
        }
        _ => None,
    }
}
