//! What a release has promised: the public API, and legends of each format version.

use std::process::Command;

use gridkeep::check::Verdict;
use gridkeep::internals::getters::OfLevel;
use gridkeep::level::Start;
use gridkeep::read::Legend;
use gridkeep::report::{Project, Report, Source};
use gridkeep::{Moves, Pos};

/// `SNAPSHOTS=overwrite` renews the listing. What the manual shows may go only with an upgrade step.
#[test]
#[ignore = "reads rustdoc's JSON, whose format depends on the compiler's version"]
fn the_public_api_is_as_listed() {
    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/api");
    let built = Command::new(env!("CARGO"))
        .args(["rustdoc", "--lib", "--target-dir", target])
        .args(["--", "-Z", "unstable-options", "--output-format", "json"])
        .env("RUSTC_BOOTSTRAP", "1")
        .status();
    assert!(built.unwrap().success());
    let api = public_api::Builder::from_rustdoc_json(format!("{target}/doc/gridkeep.json"));
    let api = api.omit_blanket_impls(true).build().unwrap();
    // These follow from the rest, or cannot be named on a stable compiler.
    let is_noise = |line: &String| {
        line.starts_with("pub fn")
            && ["::clone(", "::eq(", "::fmt(", "::hash<", "cmp("].iter().any(|it| line.contains(it))
            || ["Freeze", "Unpin", "StructuralPartialEq", "UnwindSafe"]
                .iter()
                .any(|it| line.contains(it))
    };
    let lines = api.items().map(|item| format!("{item}\n").replace("gridkeep::", ""));
    let listing: String = lines.filter(|line| !is_noise(line)).collect();
    snapbox::assert_data_eq!(listing, snapbox::file!["../data/public-api.txt"].raw());
}

#[test]
fn a_legend_of_version_1_keeps_its_meaning() {
    let legend: Legend = include_str!("../data/legend-v1.toml").parse().unwrap();
    let project = Project::new().legend(legend);
    let source = Source::from(&b"~,~SSoG!=)1###2&kE"[..]).at("keep.txt");
    let report = project.check(source).next().unwrap().unwrap();
    let level = report.reading().unwrap().level();
    assert_eq!((level.start(), level.moves()), (Start::At(Pos::new(1, 0)), Moves::Eight));
    let counts = ["walls", "doors", "switches", "one_ways", "portals", "exits"];
    assert_eq!(counts.map(|name| level.census()[name]), [4, 3, 1, 1, 1, 1]);
    assert!(level.has_irreversible_steps());

    assert_eq!(report.verdict(), Verdict::Safe);
    assert_eq!((report.evidence().findings.len(), report.intended().len()), (0, 1));
}
