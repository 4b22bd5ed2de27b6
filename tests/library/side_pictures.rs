//! Pictures of levels that are seen from the side.

use gridkeep::read::MemoryFiles;
use gridkeep::report::{Picture, Project, Report};
use serde_json::Value;

const LEGEND: &str = include_str!("../../examples/platformer/gridkeep.toml");
const CLIFFS: &str = include_str!("../../examples/platformer/cliffs.txt");
const BROKEN: &str = include_str!("../../examples/platformer/broken.txt");

fn project(level: &str) -> Project {
    Project::in_files(MemoryFiles::new().with("gridkeep.toml", LEGEND).with("level", level))
}

fn check(level: &str) -> impl Report + use<> {
    project(level).check("level").next().unwrap().unwrap()
}

/// Without its colour codes.
fn terminal(report: &dyn Report, columns: usize) -> String {
    let text = format!("m{}", report.explain(columns));
    text.split('\x1b').map(|part| part.split_once('m').unwrap().1).collect()
}

fn svg(report: &dyn Report) -> String {
    let text = String::from_utf8(report.picture(Picture::Svg).unwrap()).unwrap();
    roxmltree::Document::parse(&text).unwrap();
    text
}

fn data(report: &dyn Report) -> Value {
    let viewer = report.viewer().unwrap();
    let (_, rest) = viewer.split_once("application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn check_and_route_show_the_jump_that_fails() {
    let route = project(BROKEN).route("level").next().unwrap().unwrap();
    for picture in [svg(&check(BROKEN)), svg(&route)] {
        for words in [">jump that fails<", ">the target of its jump<", ">1. error[jump-too-far]"] {
            assert!(picture.contains(words), "{words}");
        }
    }
}

#[test]
fn a_trap_is_marked_and_what_is_out_of_reach_is_not() {
    let text = terminal(
        &check(
            "###.........\n............\n............\n............\n.@........>.\n####...#####\n####...#####\n####...#####\n############",
        ),
        80,
    );
    assert!(text.contains("4 __@ ____") && text.contains("×  where they are stuck"), "{text}");
    assert!(text.lines().any(|line| line.starts_with("7 ") && line.contains('×')), "{text}");
    let text = terminal(&check("....\n###.\n....\n....\n....\n@..>\n####"), 80);
    assert!(text.contains("\n0 \n1 ######\n"), "{text}");
}

#[test]
fn a_coin_that_is_taken_in_the_air_is_not_missed() {
    let report = project("..$.\n....\n@..>\n####").keys("level").next().unwrap().unwrap();
    assert!(svg(&report).contains(">treasure<") && !svg(&report).contains("missed"));
}

#[test]
fn keys_shows_the_round_of_each_ledge_and_a_tall_door_open() {
    let report =
        project("########\n....A...\n@.a.A..>\n########").keys("level").next().unwrap().unwrap();
    assert!(terminal(&report, 80).contains("2 @ 0 a 0 A 1 1 >"), "{}", terminal(&report, 80));
    assert!(svg(&report).contains(">reached in round 1<"));
}

#[test]
fn the_page_has_every_frame_and_a_step_for_each_event() {
    let report = project(CLIFFS).check("level").next().unwrap().unwrap();
    let (data, play) = (data(&report), report.evidence().winning_play.as_ref().unwrap());
    assert_eq!(data["replay"]["frames"].as_array().unwrap().len(), 1 + play.frames.len());
    assert!(data["steps"].as_array().unwrap().len() <= 5);
}

#[test]
fn a_long_level_is_folded() {
    let air = format!("{}\n", ".".repeat(200)).repeat(14);
    let report = check(&format!("{air}@{}>\n{}", ".".repeat(198), "#".repeat(200)));
    assert_eq!(svg(&report).matches("<use").count(), 2 * 3);
    #[cfg(feature = "png")]
    assert!(report.picture(Picture::Png).is_ok());
    let text = terminal(&report, 90);
    assert_eq!(text.matches("\n15 ####").count(), 5, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 90));
    assert!(terminal(&report, 3).contains("too large"));
}

#[test]
fn the_inventory_has_a_picture_too() {
    assert!(project(CLIFFS).inventory("level").next().unwrap().unwrap().viewer().is_ok());
}
