//! The manual says what the code declares.

use ninefold::Solver;

#[test]
fn each_solver_has_its_table_of_parameters() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/solvers.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    for solver in Solver::catalogue() {
        let mut table = "| Key | Default | Range | Meaning |\n|---|---|---|---|\n".to_owned();
        for key in solver.parameters() {
            let (name, default, help) = (key.name(), key.default_value(), key.help());
            table += &format!(
                "| `{name}` | {default} | {} | {help} |\n",
                key.range().replace('|', ", ")
            );
        }
        let heading = format!("## `{}`", solver.name());
        let section = manual.split_once(&heading).and_then(|(_, rest)| rest.split("\n## ").next());
        let holds_table = section.is_some_and(|section| section.contains(&table));
        assert!(holds_table, "docs/solvers.md needs this under {heading}:\n\n{table}");
    }
}
