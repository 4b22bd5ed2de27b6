use std::fs;

use gridkeep::internals::{Castle, Family, Random};
use tempfile::tempdir;

use crate::{gridkeep, listing};

fn svg_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().into())
        .collect()
}

#[test]
fn the_manuals_pictures_are_what_the_command_draws() {
    let folder = tempdir().unwrap();
    for (problem, command, status) in [
        ("keys", "keys examples/keys.txt", 0),
        ("rooms", "rooms examples/rooms.txt", 0),
        ("defend", "defend examples/defend.txt", 0),
        ("platformer", "check examples/platformer/cliffs.txt", 0),
        ("platformer-broken", "check examples/platformer/broken.txt", 1),
    ] {
        let path = folder.path().join("picture.svg");
        gridkeep(&format!("{command} --draw")).arg(&path).assert().code(status);
        let kept = format!("{}/docs/pictures/{problem}.svg", env!("CARGO_MANIFEST_DIR"));
        assert!(
            fs::read(path).unwrap() == fs::read(kept).unwrap(),
            "remake {problem}.svg as the README says"
        );
    }
}

#[test]
fn a_png_has_each_room_in_its_own_colour() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("picture.PNG");
    gridkeep("rooms --draw")
        .arg(&path)
        .stdin("2 1\n15 15")
        .assert()
        .success()
        .stdout_eq("2\n1\n2\n");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    for tint in [[0xb2, 0xdd, 0xf5], [0xf6, 0xf0, 0x97]] {
        assert!(pixels.chunks(3).filter(|pixel| *pixel == tint).count() > 1000);
    }
}

#[test]
fn the_smallest_and_thinnest_maps_can_be_drawn() {
    let folder = tempdir().unwrap();
    let wide = format!("3000 1\n{}", "15 ".repeat(3000));
    for (command, input) in [
        ("keys", "1\n1 1\n*\n0"),
        ("rooms", "1 1\n15"),
        ("rooms", &wide),
        ("defend --archers 1", "1 1 0\n0"),
    ] {
        for name in ["a.svg", "a.png", "a.html"] {
            gridkeep(command)
                .args(["--explain", "--draw"])
                .arg(folder.path().join(name))
                .stdin(input)
                .assert()
                .success();
        }
        assert!(
            svg_texts(&fs::read_to_string(folder.path().join("a.svg")).unwrap())
                .contains(&"<stdin>".into())
        );
    }
}

#[test]
fn several_maps_give_numbered_files() {
    let folder = tempdir().unwrap();
    gridkeep("keys tests/data/keys-1.in examples/keys.txt --draw")
        .arg(folder.path().join("map.svg"))
        .assert()
        .success();
    assert_eq!(listing(&folder), ["map-1.svg", "map-2.svg", "map-3.svg", "map-4.svg"]);
}

#[test]
fn a_failed_run_leaves_the_older_picture() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("map.svg");
    fs::write(&path, "older").unwrap();
    gridkeep("keys --draw").arg(&path).stdin("1\n1 1\n$\n0\nmore").assert().code(2);
    let large = Castle::new(Family::Open, 1025, 1024, &mut Random::new(1)).input(true);
    gridkeep("rooms --draw")
        .arg(&path)
        .stdin(large)
        .assert()
        .code(2)
        .stderr_eq("error: [..] draw it as PNG (.png)\n");
    assert_eq!(
        (fs::read_to_string(path).unwrap(), listing(&folder)),
        ("older".into(), vec!["map.svg".into()])
    );
}

#[test]
fn a_picture_that_cannot_be_written_is_an_error() {
    let run = gridkeep("keys examples/keys.txt --draw absent/map.svg").assert().code(2);
    run.stdout_eq("3\n").stderr_eq("error: examples/keys.txt: cannot write absent/map.svg: [..]\n");
    gridkeep("keys examples/keys.txt --draw map.jpg")
        .assert()
        .code(2)
        .stderr_eq("[..].svg, .png or .html\n...\n");
}

#[test]
fn an_input_is_never_drawn_over() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("castle.svg");
    fs::write(&path, "1 1\n15").unwrap();
    gridkeep("rooms").arg(&path).arg("--draw").arg(&path).assert().code(2);
    assert_eq!(fs::read_to_string(path).unwrap(), "1 1\n15");
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let folder = tempdir().unwrap();
    let name = "<script>&\"{map}\x1b";
    fs::write(folder.path().join(name), "1 1\n15").unwrap();
    let drawn = |picture: &str| {
        gridkeep("rooms")
            .current_dir(folder.path())
            .args([name, "--draw", picture])
            .assert()
            .success();
        fs::read_to_string(folder.path().join(picture)).unwrap()
    };
    assert_eq!(
        svg_texts(&drawn("a.svg")).iter().filter(|text| *text == "<script>&\"{map}\\u{1b}").count(),
        1
    );
    assert!(drawn("a.html").contains("<h1>&lt;script&gt;&amp;&quot;{map}\\u{1b}</h1>"));
}
