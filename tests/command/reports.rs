//! The forms of the reports of `check` and `route`.

use crate::gridkeep;

fn printed(arguments: &str, input: &str) -> String {
    String::from_utf8(gridkeep(arguments).stdin(input).output().unwrap().stdout).unwrap()
}

#[test]
fn no_line_is_wider_than_100_columns() {
    let wide = format!("#{0}A{0}@{0}Bb{0}a#{0}>#", ".".repeat(90));
    for arguments in
        ["check", "route", "check tests/data/cases", "route examples/cave examples/levels"]
    {
        let text = printed(arguments, &wide);
        assert!(text.contains("error["), "{text}");
        for line in text.lines() {
            assert!(line.chars().count() <= 100, "{line}");
        }
    }
}

#[test]
fn findings_of_one_code_are_told_together() {
    let text = printed("check", "#abcdefgh@>#");
    assert_eq!(text.matches("warning[key-without-door]").count(), 1);
    assert!(text.contains("  also: key b at 2,0 opens no door\n"), "{text}");
    assert!(text.contains("  also: 2 more; --json lists them\n"), "{text}");
}

#[test]
fn annotations_name_their_files_and_escape_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    for (name, map) in [("a,b.txt", "; 100%\n#@Aa>#"), ("open.txt", "#@..#"), ("bad.txt", "#@\n#~")]
    {
        std::fs::write(folder.path().join(name), map).unwrap();
    }
    let run = gridkeep("check --output-format github a,b.txt open.txt bad.txt");
    let run = run.current_dir(folder.path()).assert().code(2);
    let text = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let starts = [
        "::error title=gridkeep (key-behind-own-door),file=a%2Cb.txt::a,b.txt: 100%25: key a at 3,0",
        "::error title=gridkeep (undecided),file=open.txt::open.txt: probably safe",
        "::warning title=gridkeep (open goal),file=open.txt::open.txt: what is the goal?",
        "::error title=gridkeep (unreadable),file=bad.txt,line=2,col=2::",
    ];
    assert_eq!(text.lines().count(), starts.len(), "{text}");
    for (line, start) in text.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
}
