//! Writes the TypeScript declarations from the operations' types, and fails if the committed ones differ.
//! `NINEFOLD_UPDATE=1 cargo test -p ninefold-operations` brings them up to date.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ninefold::{ErrorKind, Grade, Status};
use ts_rs::{Config, TS, TypeVisitor};

use crate::advance::{Standing, Stride};
use crate::generate::GenerateRequest;
use crate::operation::Operation;
use crate::print::PrintRequest;
use crate::read::{ReadRequest, RecordFields};
use crate::shared::failure::Failure;
use crate::shared::position::GivenPosition;
use crate::shared::settings::NoOptions;
use crate::solvers::SolverFields;
use crate::trace::{Frame, TraceRequest};

const MARKER: &str =
    "// The rest is generated from the types in crates/operations; see its typescript.rs.\n";

// An operation refuses a rule with an error, and so never has the status `unsupported`.
const STATUSES: [Status; 6] = [
    Status::Unique,
    Status::Solved,
    Status::Multiple,
    Status::Impossible,
    Status::Invalid,
    Status::Unknown,
];

const ERROR_KINDS: [ErrorKind; 6] = [
    ErrorKind::Argument,
    ErrorKind::Unreadable,
    ErrorKind::BadRule,
    ErrorKind::Unsupported,
    ErrorKind::Clash,
    ErrorKind::Limit,
];

struct Declarations {
    config: Config,
    /// The text of each type, by its name.
    types: BTreeMap<String, String>,
    /// The members of `interface Operations`.
    methods: String,
    names: Vec<&'static str>,
    seeded: Vec<&'static str>,
}

impl Declarations {
    fn of_all() -> Self {
        let config = Config::new().with_large_int("number");
        let (types, methods, names, seeded) = Default::default();
        let mut all = Self { config, types, methods, names, seeded };
        macro_rules! add {
            ($($(#[doc = $doc:literal])+ $name:ident: $operation:ty,)*) => {
                $(all.operation::<$operation>(stringify!($name), concat!($($doc),+));)*
            };
        }
        crate::with_operations!(add);
        // The calls that are not about one puzzle are declared by hand, with these types.
        all.declare::<GenerateRequest>(Some("Timed"));
        all.declare::<PrintRequest>(Some("Timed"));
        all.declare::<ReadRequest>(Some("Boxed"));
        all.visit::<(TraceRequest, Frame, RecordFields, SolverFields, GivenPosition, Failure)>();
        all.visit::<(Stride, Standing)>();
        all.union("Status", STATUSES.map(Status::name));
        all.union("ErrorKind", ERROR_KINDS.map(ErrorKind::name));
        all.union("Grade", Grade::all().map(Grade::name));
        all
    }

    fn operation<O>(&mut self, name: &'static str, comment: &str)
    where
        O: Operation<Request: TS + 'static, Response<'static>: TS + 'static>,
    {
        let mut options = if O::IS_TIMED { "Timed" } else { "Boxed" }.to_owned();
        if O::Request::name(&self.config) != NoOptions::name(&self.config) {
            self.declare::<O::Request>(Some(&options));
            options = O::Request::name(&self.config);
        }
        self.visit::<O::Response<'static>>();
        let response = O::Response::<'static>::name(&self.config);
        self.methods += &format!("  /**{comment} */\n");
        self.methods += &format!("  {name}(puzzle: Puzzle, options?: {options}): {response};\n");
        self.names.push(name);
        self.seeded.extend(O::IS_SEEDED.then_some(name));
    }

    /// Declares a type, which extends the interface `base`, and all that it uses.
    fn declare<T: TS + 'static + ?Sized>(&mut self, base: Option<&str>) {
        let (name, body) = (T::name(&self.config), T::inline(&self.config));
        let base = base.map(|base| format!(" extends {base}")).unwrap_or_default();
        let text = match body.strip_prefix('{').and_then(|body| body.strip_suffix('}')) {
            Some(fields) => format!("interface {name}{base} {{\n{}}}", one_a_line(fields)),
            None => format!("type {name} = {body};"),
        };
        let comment = T::docs().map(|docs| comment(&docs) + "\n").unwrap_or_default();
        if self.types.insert(name, format!("{comment}export {text}\n")).is_none() {
            T::visit_dependencies(self);
        }
    }

    fn union(&mut self, name: &str, words: impl IntoIterator<Item = &'static str>) {
        let words: Vec<_> = words.into_iter().map(|word| format!("{word:?}")).collect();
        self.types.insert(name.into(), format!("export type {name} = {};\n", words.join(" | ")));
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path; a list or a tuple just holds them.
        match T::output_path() {
            Some(_) => self.declare::<T>(None),
            None => T::visit_generics(self),
        }
    }
}

/// A `/** ... */` comment on one line.
fn comment(block: &str) -> String {
    let text = block.trim().trim_start_matches("/**").trim_end_matches("*/");
    let lines: Vec<_> = text.trim().lines().map(|line| line.trim_matches([' ', '*'])).collect();
    format!("/** {} */", lines.join(" "))
}

/// `ts-rs` writes an object's fields in a row, each ending in a comma.
fn one_a_line(fields: &str) -> String {
    let (mut rest, mut lines) = (fields.trim(), String::new());
    while !rest.is_empty() {
        let (line, end) = if rest.starts_with("/**") {
            let end = rest.find("*/").expect("a comment ends") + 2;
            (comment(&rest[..end]), end)
        } else {
            let mut depth = 0;
            let ends_field = |symbol| {
                depth += i32::from("[<{".contains(symbol)) - i32::from("]>}".contains(symbol));
                symbol == ',' && depth == 0
            };
            let comma = rest.find(ends_field).expect("a field ends in a comma");
            (format!("{};", &rest[..comma]), comma + 1)
        };
        lines += &format!("  {line}\n");
        rest = rest[end..].trim_start();
    }
    lines
}

/// Checks what follows the marker in a file of the JavaScript module.
fn assert_is_current(name: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/page/ninefold").join(name);
    let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (by_hand, committed) = text.split_once(MARKER).expect("the file has the marker");
    if env::var_os("NINEFOLD_UPDATE").is_some() {
        fs::write(&path, format!("{by_hand}{MARKER}{generated}")).unwrap();
    } else {
        let advice = "run NINEFOLD_UPDATE=1 cargo test -p ninefold-operations";
        assert!(committed == generated, "{name} is out of date; {advice}");
    }
}

#[test]
fn the_declarations_are_those_of_the_types() {
    let Declarations { types, methods, .. } = Declarations::of_all();
    let types: Vec<_> = types.into_values().collect();
    let operations = format!("export interface Operations {{\n{methods}}}\n");
    assert_is_current("ninefold.d.ts", &format!("\n{operations}\n{}", types.join("\n")));
}

#[test]
fn the_module_has_a_method_for_each_operation() {
    let Declarations { names, seeded, .. } = Declarations::of_all();
    let list = |name, words| format!("\n// prettier-ignore\nexport const {name} = {words:?};\n");
    assert_is_current("operations.js", &(list("OPERATIONS", names) + &list("SEEDED", seeded)));
}
