//! Right or refused: every command and solver, with every rule.

use ninefold::{FileFormat, Puzzle, Rules, Solver};

use crate::harness::*;

/// For each rule, a puzzle that has one solution with it, and not without it.
const EXAMPLES: &str = include_str!("../../../ninefold/tests/data/rules.txt");
const JIGSAW: &str = "...2..3..4..3...+regions:1113133322442244";

/// The commands that take no puzzle. Any other must have a case in [`check_command`].
const TAKE_NO_PUZZLE: [&str; 6] = ["report", "reproduce", "solvers", "completions", "man", "help"];

struct Example {
    rule: &'static str,
    line: &'static str,
    solution: String,
}

impl Example {
    fn all() -> impl Iterator<Item = Self> {
        Rules::catalogue().map(|rule| {
            let has_rule = |line: &&str| line.split(['+', ':']).nth(1) == Some(rule);
            let line = EXAMPLES.lines().find(has_rule).expect(rule);
            let solution = line.parse::<Puzzle>().unwrap().solve().solution().unwrap().to_string();
            Self { rule, line, solution }
        })
    }

    /// Whether the call was refused. A refusal must name the rule, and exit with 2.
    fn is_refused(&self, finished: &Finished) -> bool {
        let names_rule = finished.err.contains(&format!("does not support the rule {}", self.rule));
        assert_eq!(finished.status == 2, names_rule, "{}: {}", self.line, finished.err);
        names_rule
    }

    /// The record of a call that must either be `unsupported` or succeed.
    fn answer(&self, arguments: &[&str]) -> Option<serde_json::Value> {
        let finished = run(&[arguments, &[self.line, "--format", "json"]].concat());
        let record = finished.objects().remove(0);
        assert_eq!(record["puzzle"], self.line);
        assert_eq!(self.is_refused(&finished), record["status"] == "unsupported", "{arguments:?}");
        Some(record).filter(|_| finished.status != 2)
    }
}

fn commands() -> Vec<String> {
    let help = run(&["--help"]).out;
    let listing = help.split_once("Commands:\n").unwrap().1.split("\n\n").next().unwrap();
    let entries = listing.lines().filter(|line| !line.starts_with("   "));
    entries.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
}

fn solve(text: &str) -> String {
    feed(&["solve"], text).out.trim().to_owned()
}

fn check_command(command: &str, example: &Example) {
    let Example { line, solution, rule } = example;
    let (folder, context) = (Folder::new(), format!("{command}, {rule}"));
    match command {
        "solve" => {
            for name in Solver::catalogue().iter().map(|solver| solver.name()) {
                let call = ["solve", "--solver", name, "--seed", "1", "--max-evaluations", "20000"];
                match example.answer(&call) {
                    Some(record) if record["status"] == "unknown" => {}
                    Some(record) => assert_eq!(record["solution"], **solution, "{name}, {rule}"),
                    None => assert!(["boltzmann", "sinkhorn"].contains(&name), "{rule}"),
                }
            }
        }
        "count" => {
            assert_eq!(example.answer(&["count"]).unwrap()["count"], 1, "{context}");
            assert_eq!(run(&["count", "--list", line]).out.trim(), solution, "{context}");
        }
        "candidates" => assert_eq!(
            run(&["candidates", line]).out.replace([' ', '\n'], ""),
            *solution,
            "{context}"
        ),
        "check" => assert_eq!(example.answer(&["check"]).unwrap()["status"], "unique", "{context}"),
        "rate" => {
            example.answer(&["rate", "--canonical"]).inspect(|_| assert_eq!(*rule, "box"));
            assert!(example.answer(&["rate"]).unwrap()["er"].is_number(), "{context}");
        }
        "hint" | "explain" => {
            let record = example.answer(&[command]).unwrap();
            let steps = record["steps"].as_array().unwrap();
            assert!(!steps.is_empty(), "{context}");
            for placed in steps.iter().flat_map(|step| step["placements"].as_array().unwrap()) {
                let [row, column, digit] =
                    ["row", "column", "digit"].map(|key| placed[key].as_u64().unwrap() as usize);
                let index = (row - 1) * solution.len().isqrt() + column - 1;
                assert_eq!(solution[index..=index], digit.to_string(), "{context}");
            }
        }
        "canon" | "shuffle" => {
            let Some(record) = example.answer(&[command, "--seed", "1"]) else { return };
            let result = record[if command == "canon" { "canonical" } else { "shuffled" }].as_str();
            assert_eq!(run(&["count", result.unwrap()]).out, "1\n", "{context}");
        }
        "convert" => {
            for format in FileFormat::all().map(FileFormat::name) {
                let finished = run(&["convert", "--to", format, line]);
                let says_why = ["cannot hold", "holds only", "does not support the rule"];
                if !says_why.iter().any(|words| finished.err.contains(words)) {
                    assert_eq!(solve(&finished.out), *solution, "{format}, {rule}");
                }
            }
        }
        "print" => {
            let finished = run(&["print", line, "-o", &folder.path("sheet.svg")]);
            assert!(finished.err.contains("holds 1 puzzle"), "{context}");
        }
        "split" => {
            run(&[
                "split",
                line,
                "--out",
                &folder.path("set"),
                "--shares",
                "1,0,0",
                "--to",
                "txt",
                "--seed",
                "1",
            ]);
            assert_eq!(solve(&folder.read("set/train.txt")), *solution, "{context}");
        }
        "generate" => {
            let rules = line.split_once('+').unwrap().1;
            let size = solution.len().isqrt().to_string();
            let made = run(&["generate", "--size", &size, "--rules", rules, "--seed", "1"]).out;
            assert!(made.trim().ends_with(rules), "{context}");
            assert_eq!(feed(&["count"], made).out, "1\n", "{context}");
        }
        "compare" => {
            for solver in ["sat", "sinkhorn"] {
                let out = folder.path(solver);
                let finished =
                    run(&["compare", line, "--solver", solver, "--seed", "1", "--out", &out]);
                if example.is_refused(&finished) {
                    assert_ne!(solver, "sat");
                } else {
                    assert!(
                        folder.read(&format!("{solver}/runs.csv")).contains(",solved,1,"),
                        "{context}"
                    );
                    assert_eq!(run(&["report", &out]).status, 0, "{context}");
                }
            }
        }
        "tune" => {
            let rules = line.split_once('+').unwrap().1;
            let (puzzles, out) =
                (format!("{line}\n.{}+{rules}\n", &solution[1..]), folder.path("tuned"));
            let call = ["tune", "--solver", "annealing", "--budget", "60", "--out", &out];
            let finished =
                feed(&[&call[..], &["--seed", "1", "--max-evaluations", "3000"]].concat(), puzzles);
            assert_eq!(finished.status, 0, "{context}: {}", finished.err);
            assert!(!folder.read("tuned/runs.csv").contains(",wrong,"), "{context}");
        }
        _ => assert!(TAKE_NO_PUZZLE.contains(&command), "say how `{command}` treats rules"),
    }
}

#[test]
fn every_command_and_solver_honours_every_rule_or_refuses_it_by_name() {
    let commands = commands();
    assert!(commands.len() > 12, "{commands:?}");
    for example in Example::all() {
        commands.iter().for_each(|command| check_command(command, &example));
    }
}

#[test]
fn the_option_adds_rules_to_every_puzzle() {
    for Example { line, solution, .. } in Example::all() {
        let (grid, rules) = line.split_once('+').unwrap();
        let solved = feed(&["solve", "--rules", rules, "--format", "json"], lines(&[grid, line]));
        for record in solved.objects() {
            assert_eq!([&record["puzzle"], &record["solution"]], [line, &solution]);
        }
    }
    assert_eq!(run(&["count", "1........", "--rules", "latin"]).out, "4\n");
    assert_eq!(
        run(&[
            "count",
            "--size",
            "3",
            "--rules",
            "latin",
            "--rules",
            "odd:r1c1",
            "---------+even:r1c2"
        ])
        .out,
        "4\n"
    );
    let sized =
        run(&["count", "--size", "3", "1........+latin", "1........", "1........+odd:r1c1"]);
    assert_eq!(sized.out, "4\nunreadable\nunreadable\n");
    assert_eq!(sized.err.matches("needs the rule latin or regions").count(), 2);

    let folder = Folder::new();
    folder.write("p.txt", FOUR_WAYS);
    let file = folder.write("e.toml", "puzzles = ['p.txt']\nsolvers = ['exact']");
    assert_eq!(
        run(&["compare", &file, "--rules", "odd:r1c1", "--out", &folder.path("out")]).status,
        0
    );
    assert!(folder.read("out/puzzles.csv").contains("+odd:r1c1"));
}

#[test]
fn a_refused_record_keeps_its_place() {
    let input = lines(&[JIGSAW, ".Lockout~4~R1C1~R1C2~R1C3", "................+diagnal", ESCARGOT]);
    let solved = feed(&["solve"], &*input);
    let answers: Vec<&str> = solved.out.lines().skip(1).collect();
    assert_eq!((answers, solved.status), (vec!["unsupported", "unreadable", SOLUTION], 2));
    assert!(solved.err.contains("line 2: this puzzle of") && solved.err.contains("\"Lockout\""));
    assert!(solved.err.contains("line 3: unknown rule \"diagnal\"; the nearest is diagonal"));

    let summary = feed(&["check", "--format", "json"], input).objects().remove(0);
    assert_eq!(
        [&summary["proper"], &summary["unsupported"]["count"], &summary["unreadable"]["count"]],
        [2, 1, 1]
    );
}

#[test]
fn a_typed_variant_with_a_fault_is_not_taken_for_a_file() {
    for (line, cause) in [
        ("A...............+diagonal", "r1c1 is 'A'"),
        ("................+odd:r5c1", "rule \"odd:r5c1\": a 4x4 grid has no cell r5c1"),
        (
            "................+regions:aaaabbbbcccc..dd",
            "region ., at r4c1, has 2 cells, but needs 4",
        ),
        (
            "1..............1+diagonal",
            "r1c1 and r4c4 hold the same digit, which the rule diagonal forbids",
        ),
    ] {
        assert!(run(&["solve", line]).err.contains(cause), "{line}");
    }
}

#[test]
fn candidates_are_a_line_a_grid_or_json() {
    let line = "12..............+thermo:r2c1r2c2+cage:7:r3c1r3c2";
    let listed = run(&["candidates", line, "................+v:r1c1r1c2+odd:r1c1r1c2"]);
    assert_eq!(
        (&*listed.out, listed.status),
        ("1 2 34 34 3 4 12 12 4 3 12 12 2 1 34 34\nnone\n", 1)
    );
    let drawn = run(&["candidates", line, "--format", "grid"]);
    assert_eq!((drawn.out.lines().nth(1), drawn.status), (Some("| 1 2 | 34 34 |"), 0));
    let record = run(&["candidates", line, "--format", "json"]).objects().remove(0);
    assert_eq!((&record["status"], &record["candidates"][2]), (&"multiple".into(), &[3, 4].into()));

    let large = vec!["0"; 4096].join(" ") + "+cage:3:r1c1r1c2";
    let stopped = run(&["candidates", &large, "--timeout", "0.01"]);
    assert!(
        stopped.status == 1 && stopped.out.starts_with("unknown: ") && stopped.out.contains("?1,2")
    );
}

#[test]
fn check_names_the_rule_that_a_given_or_a_solution_breaks() {
    let words = "The rule \"thermo:r1c1r1c2\" is broken at r1c1, r1c2.";
    assert!(run(&["check", "21..............+thermo:r1c1r1c2"]).out.contains(words));
    let labelled = feed(&["check"], "..34341243211243+thermo:r1c1r1c2 2134341243211243\n");
    assert!(labelled.out.contains(words), "{}", labelled.out);
}

#[test]
fn a_table_keeps_the_hyphens_of_rules() {
    let table =
        run(&["shuffle", "-----2-3-4------+anti-knight", "--format", "csv", "--seed", "1"]).out;
    assert_eq!(table.matches("+anti-knight").count(), 2, "{table}");
    assert!(table.contains("\n.....2.3.4......+anti-knight,"));
}

#[test]
fn invented_variants_are_graded_explained_drawn_and_printed() {
    let folder = Folder::new();
    for names in ["killer", "jigsaw+kropki", "kenken", "sandwich+thermo"] {
        let made = run(&[
            "generate",
            "--variant",
            names,
            "--size",
            "6",
            "--difficulty",
            "medium",
            "--seed",
            "1",
        ])
        .out;
        assert_eq!(feed(&["rate", "--format", "json"], &*made).objects()[0]["grade"], "medium");
        let drawn = feed(&["count", "--format", "grid"], &*made).out;
        assert_eq!(feed(&["convert", "--to", "line"], drawn).out, made);
        for (command, file) in [("explain", "steps.html"), ("print", "sheet.pdf")] {
            assert_eq!(feed(&[command, "-o", &folder.path(file)], &*made).status, 0, "{names}");
        }
    }
    for (arguments, cause) in
        [(["--variant", "kiler"], "killer"), (["--rules", "anti-king"], "no 4x4 grid obeys")]
    {
        let finished = run(&[&["generate", "--size", "4"], &arguments[..]].concat());
        assert!(finished.status == 2 && finished.err.contains(cause), "{}", finished.err);
    }
}

#[test]
fn one_hint_leads_to_the_next_until_a_variant_is_solved() {
    let killer = run(&["generate", "--variant", "killer", "--size", "4", "--seed", "1"]).out;
    let steps = feed(&["explain", "--format", "json"], &*killer).objects()[0]["steps"]
        .as_array()
        .unwrap()
        .len();
    let next = |position: String, _| {
        feed(&["hint", "--format", "json"], position).objects()[0]["next"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert!((0..steps).fold(killer.clone(), next).starts_with(&solve(&killer)));
}
