//! Files that ask for too much, and systems that give too little.

use std::fs;
use std::io::Write;

use base64::Engine;
use snapbox::cmd::{Command, cargo_bin};
use tempfile::TempDir;

use crate::listing;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn under(ulimit: &str, arguments: &str, folder: &TempDir) -> Command {
    let script = format!("ulimit {ulimit}; exec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script]).arg(cargo_bin!("gridkeep")).current_dir(folder.path())
}

fn tmx(side: usize, body: &str) -> String {
    format!(
        r#"<map width="{side}" height="{side}" tilewidth="1" tileheight="1"><tileset firstgid="1" tilewidth="1"/>{body}<objectgroup name="walls"><object/><object class="player" x="2"/></objectgroup></map>"#
    )
}

fn packed_layer(side: usize, tiles: usize) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[1, 0, 0, 0].repeat(tiles)).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
    format!(
        r#"<layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer>"#
    )
}

#[test]
fn a_greedy_file_is_refused_by_name_within_512_mb() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let ldtk = include_str!("../../examples/levels/cellar.ldtk");
    let own_level = r#"{"identifier": "a", "layerInstances": null, "externalRelPath": "level"}"#;
    let huge_exit =
        r#"<objectgroup><object class="exit" width="20000" height="20000"/></objectgroup>"#;
    for (text, cause) in [
        ("P5 30000 30000 255\nab".into(), "after 0 of its 30000 rows"),
        ("P5 60000 60000 255\nab".into(), "the limit is 1073741824"),
        (tmx(30_000, &packed_layer(30_000, 9)), "has 9 tiles, but its size calls for 900000000"),
        (tmx(4, &packed_layer(4, 100_000)), "the limit is 16"),
        (tmx(4, &packed_layer(30_000, 9)), "the limit is its map's 4x4"),
        (tmx(20_000, huge_exit), "the limit is 4194304"),
        (tmx(4, &deep("<group>", "</group>")), "the limit is 128 levels"),
        (
            format!(
                r#"{{"type": "map", "tilewidth": 1, "layers": [{}]}}"#,
                deep(r#"{"layers":["#, "]}")
            ),
            "the limit is 128 levels",
        ),
        (tmx(4, r#"<tileset firstgid="2" source="tileset"/>"#), "the limit is one step"),
        (
            tmx(4, r#"<objectgroup><object template="template"/></objectgroup>"#),
            "the limit is one step",
        ),
        (
            format!(r#"{{"jsonVersion": "1", "defs": {{}}, "levels": [{own_level}]}}"#),
            "the limit is one step",
        ),
        (
            ldtk.replace(r#""pxWid": "#, r#""pxWid": 300"#)
                .replace(r#""pxHei": "#, r#""pxHei": 300"#),
            "the level's size calls for",
        ),
        ("#".repeat(65_536), "the limit is 65535"),
        (
            format!("+{}+\n{}", "-".repeat(100_000), "|\n+\n".repeat(60_000)),
            "the limit for such gaps",
        ),
        // This one is within every limit but that of the memory.
        (format!("#@>{}\n{}", "#".repeat(65_000), "#\n".repeat(16_000)), "the limit of 512 MB"),
    ] {
        let folder = folder_with(&[
            ("level", &text),
            ("tileset", r#"<tileset source="tileset"/>"#),
            ("template", r#"<template><object template="template"/></template>"#),
        ]);
        let run = under("-v 524288", "check ./level --threads 2", &folder).assert().code(2);
        let error = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(error.contains(cause) && error.contains("./level"), "{cause}: {error}");
    }
}

#[test]
fn a_file_that_cannot_grow_leaves_the_older_ones_as_they_were() {
    let folder = folder_with(&[("map.txt", "#@.$#"), ("map.png", "older")]);
    let run = under("-f 1", "keys map.txt --draw map.png", &folder).assert().code(2);
    run.stderr_eq("error: map.txt: cannot write map.png: [..]\n");
    assert_eq!(listing(folder.path()), ["map.png", "map.txt"]);
    assert_eq!(fs::read(folder.path().join("map.png")).unwrap(), b"older");

    under("-f 1", "gen keys --seed 1 --out set", &folder).assert().code(2);
    let names = listing(folder.path().join("set"));
    assert!(
        !names.is_empty() && names.chunks(2).all(|pair| pair[0].replace(".in", ".out") == pair[1])
    );
}

#[test]
fn a_full_standard_output_is_an_error_and_loses_no_failing_input() {
    let folder = folder_with(&[]);
    let run = under("-c 0", "judge defend --save found -- true > /dev/full", &folder).assert();
    run.code(2).stderr_eq("error: cannot write the answer: [..]\n");
    assert_eq!(listing(folder.path()), ["found"]);
}
