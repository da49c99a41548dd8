use crate::harness::*;

#[test]
fn options_and_a_file_make_one_experiment_whose_shards_merge() {
    let folder = Folder::new();
    folder.write("p.txt", lines(&[ESCARGOT, FOUR_WAYS, IMPOSSIBLE, CLASHING]));
    folder.write("e.toml", "puzzles = ['p.txt']\nsolvers = ['exact']\nruns = 9\nseed = 5");
    let first = run_in(
        &folder,
        "compare --solver exact backtrack @p.txt --runs 2 --seed 5 --shard 1/2 --out @1",
    );
    let second =
        run_in(&folder, "compare @e.toml --solver backtrack --runs 2 --shard 2/2 --out @2");
    assert_eq!((first.status, second.status), (0, 0), "{}{}", first.err, second.err);
    assert_eq!(run_in(&folder, "report @1").status, 1);
    assert!(run_in(&folder, "report @1 -o @1/runs.csv").err.contains("belongs to the experiment"));

    let merged = run_in(&folder, "report @2 @1 --out @all --format json");
    assert_eq!(merged.status, 0);
    assert!(
        merged
            .objects()
            .iter()
            .map(|row| (&row["runs"], &row["success"]))
            .eq([(&8.into(), &0.75.into()); 2])
    );
    assert_eq!(folder.read("all/runs.csv").lines().count(), 17);
    assert!(folder.read("all/report.html").contains("<svg"));
}

#[test]
fn wrong_calls_write_nothing() {
    let folder = Folder::new();
    folder.write("p.txt", lines(&[ESCARGOT, "123"]));
    for (line, words) in [
        ("compare @p.txt --solver exact --out @out", "p.txt, line 2"),
        ("compare @p.txt --out @out", "name a --solver"),
        ("compare --generate 1 --solver exact --shard 0/2 --out @out", "count from 1/N"),
        ("compare --generate 1 --solver reseda --sweep alpha --out @out", "alpha=0.5,0.7"),
        ("compare --generate 1 --solver exact --columns speed --out @out", "no column \"speed\""),
        (
            &format!("tune {ESCARGOT} --solver reseda --budget 50 --range alpha --out @out"),
            "alpha=0.5..0.9",
        ),
        (&format!("tune {ESCARGOT} --solver reseda --budget 50 --out @out"), "2 different puzzles"),
        ("report @out", "is not a folder"),
        ("reproduce kth --data @gone --out @out", "is not there"),
    ] {
        let finished = run_in(&folder, line);
        assert!(finished.status == 2 && finished.err.contains(words), "{}", finished.err);
        assert!(!folder.0.path().join("out").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_loses_nothing_and_a_second_process_is_refused() {
    let folder = Folder::new();
    let gate = format!("own=test -e {} || sleep 3", folder.path("open"));
    let words = call(
        &format!("compare {ESCARGOT} --solver exact --runs 60 --out @out --external"),
        &folder,
    );
    let arguments: Vec<&str> = words.iter().map(String::as_str).chain([&*gate]).collect();
    let rows = || std::fs::read_to_string(folder.path("out/runs.csv")).unwrap_or_default();

    let mut first = start(&arguments);
    while rows().lines().count() < 2 {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(run(&arguments).err.contains("in use by another process"));
    first.kill().unwrap();
    first.wait().unwrap();
    folder.write("open", "");

    // A limit on the size of files fails a write just as a full disk does.
    let limited =
        ["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_ninefold")];
    let full = std::process::Command::new("sh").args(limited).args(&arguments).output().unwrap();
    assert!(String::from_utf8(full.stderr).unwrap().contains("the rows so far are kept"));
    let before = rows();

    assert_eq!(run(&arguments).status, 0);
    let after = rows();
    assert!(after.starts_with(&before[..before.rfind('\n').unwrap()]));
    let keys: std::collections::HashSet<Vec<&str>> =
        after.lines().map(|line| line.split(',').take(3).collect()).collect();
    assert_eq!((keys.len(), after.lines().count()), (121, 121));
}

#[test]
fn options_for_reading_hold_for_an_experiment_files_puzzles() {
    let folder = Folder::new();
    let (empty, other) = (".".repeat(36), format!("1{}", ".".repeat(35)));
    folder.write("p.csv", format!("puzzle,other\n{empty},{other}\n"));
    folder.write("e.toml", "puzzles = ['p.csv']\nsolvers = ['exact']");
    assert_eq!(run_in(&folder, "compare @e.toml --box 3x2 --column other --out @out").status, 0);
    let puzzles = folder.read("out/puzzles.csv");
    assert!(puzzles.contains("3x2") && puzzles.contains(&other), "{puzzles}");
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let folder = Folder::new();
    // The solver's shell is a child of the command, which is listening for signals by then.
    let script = format!(
        "trap '' HUP; exec \"$0\" compare {FOUR_WAYS} --runs 2 --threads 1 --out {} \
         --external 'own=kill -HUP $PPID; sleep 0.1; echo unknown'",
        folder.path("out")
    );
    let shell = ["-c", &script, env!("CARGO_BIN_EXE_ninefold")];
    assert!(std::process::Command::new("sh").args(shell).output().unwrap().status.success());
    assert_eq!(folder.read("out/runs.csv").lines().count(), 3);
}
