use ninefold_lab::{Lab, Study};

use crate::harness::*;

fn quick(name: &str) -> Study {
    name.parse::<Study>().unwrap().quick(true).seed(1)
}

fn verdict(folder: &TempDir, table: &str, figure: &str) -> String {
    let claims = rows(folder, &format!("tables/{table}.csv"));
    claims.iter().find(|row| row["figure"] == figure).unwrap()["verdict"].clone()
}

#[test]
fn reseda_agrees_and_disagrees_where_it_is_known_to() {
    let folder = tempdir().unwrap();
    let report = Lab::new().reproduce(&quick("reseda"), &folder).unwrap();
    assert_eq!(verdict(&folder, "table-1", "both, alpha 0.9: success"), "reproduced");
    assert_eq!(
        verdict(&folder, "table-1", "candidates, alpha 0.7: success"),
        "not reproduced: lower"
    );
    assert_eq!(verdict(&folder, "figure-4", "cells with the paper's grade"), "reproduced");
    assert_eq!(verdict(&folder, "enumeration", "permutations of the first box"), "reproduced");
    assert!(report.to_string().contains("Not reproduced in “Table 1”"));

    let runs = text(&folder, "table-4/runs.csv");
    Lab::new().reproduce(&"reseda".parse::<Study>().unwrap().quick(true), &folder).unwrap();
    assert_eq!(text(&folder, "table-4/runs.csv"), runs);
    let error = Lab::new().reproduce(&quick("reseda").quick(false), &folder).unwrap_err();
    assert!(error.to_string().contains("a different study"));
}

#[test]
fn stand_ins_are_labelled_and_get_no_verdict() {
    for (name, table, origin) in [("ret-ga", "table-1-ga", "uwasa.fi"), ("kth", "solving", "tdoku")]
    {
        let folder = tempdir().unwrap();
        let error = Lab::new()
            .reproduce(&quick(name).data(folder.path()), folder.path().join("out"))
            .unwrap_err();
        assert!(error.to_string().contains(origin) && !folder.path().join("out").exists());

        let report = Lab::new().reproduce(&quick(name), &folder).unwrap();
        assert!(report.to_string().contains(origin));
        for topic in ["Solving", "Parallelising", "Generation"] {
            let has_paragraph = report.conclusion().iter().any(|text| text.starts_with(topic));
            assert_eq!(has_paragraph, name == "kth", "{topic}");
        }
        let claims = rows(&folder, &format!("tables/{table}.csv"));
        assert!(
            claims.len() >= 5 && claims.iter().all(|row| row["verdict"] == "no verdict: stand-ins")
        );
    }
}
