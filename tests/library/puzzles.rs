//! Sokoban collections and PICO-8 carts.

use gridkeep::check::Verdict;
use gridkeep::internals::getters::{OfAssumption, OfLevel};
use gridkeep::internals::{About, Reader};
use gridkeep::level::{Level, Start};
use gridkeep::read::{Format, Legend, MemoryFiles};
use gridkeep::report::Project;
use gridkeep::{Budget, Pos};

fn boards(text: &str) -> Vec<Result<Level, String>> {
    let levels = Reader::new().format(Format::Sokoban).levels(text.as_bytes());
    levels.map(|it| it.map(|it| it.level).map_err(|it| it.to_string())).collect()
}

#[test]
fn every_form_of_a_board_takes_the_same_moves() {
    for text in [
        "  ####\n###  #\n#+$  #\n#   *#\n######",
        "--4#|3#2-#|#+$2-#|#3_*#|2(3#)",
        "\u{feff}    ####\r\n  ###  #\r\n  #+$  # ; top\r\n  #   *#\r\n  ######\r\n",
    ] {
        let level = boards(text).remove(0).unwrap();
        let (census, route) =
            (level.census(), level.route(level.usual_goal(), Budget::unlimited()));
        assert_eq!(
            (level.width(), census["crates"], census["plates"], level.is_floor(Pos::new(0, 0))),
            (6, 2, 2, false),
            "{text}"
        );
        assert_eq!(route.steps, Some(5));
        assert_eq!(level.check(level.usual_goal(), Budget::unlimited()).verdict, Verdict::Safe);
    }
}

#[test]
fn titles_go_with_their_boards() {
    for text in [
        "; A set\n; of two\n\n; one\n\nB\n; two\nB",
        "Title: A set\nAuthor: Nobody\n\nB\nTitle: one\nComment:\n#####\nComment-End:\n\nB\nTitle: two",
        "Title: one\nB\n\nTitle: two\nB",
        "B\n; one\n\nB\n; two",
    ] {
        let names: Vec<_> = boards(&text.replace('B', "#####\n#@$.#\n#####"))
            .into_iter()
            .map(|it| it.unwrap().name().map(String::from))
            .collect();
        assert_eq!(names, [Some("one".into()), Some("two".into())], "{text}");
    }
}

#[test]
fn a_board_in_plain_text_is_recognised_or_the_flag_is_named() {
    let read = |text: &str| Reader::new().levels(text.as_bytes()).next().unwrap().unwrap();
    assert_eq!(read("######\n#@ $.#\n######").format, Format::Sokoban);
    let doubtful = read("#####\n#@$.#\n#####");
    assert!(
        doubtful.format == Format::Text && doubtful.warnings[0].message.contains("--from sokoban")
    );
    assert!(read("######\n#@.$.#\n######").warnings.is_empty());
}

#[test]
fn a_bad_board_is_refused_with_its_place() {
    for (text, cause) in [
        ("#####\n#@x.#\n#####", "2:3"),
        ("#####\n#@$.#\n#$ .#x\n#####", "3:6"),
        ("9999(9999#)", "limited to"),
        ("#@2(#", "not finished"),
        ("####\n#$.#", "no player"),
    ] {
        let error = boards(text).remove(0).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Sprite 1 has flag 0, and sprites 2, 3 and 0x1a have the bytes of flags 2, 4 and 8.
fn cart(map: &str, shared: &str) -> String {
    let flags = format!("00010204{}08", "00".repeat(0x1a - 4));
    format!(
        "pico-8 cartridge // http://www.pico-8.com\nversion 41\n__lua__\nx=1\n__gfx__\n{}{shared}\n__label__\nuv\n\n__gff__\n{flags}\n__map__\n{map}\n",
        "0\n".repeat(64)
    )
}

#[test]
fn the_shared_half_of_a_map_has_its_digits_the_other_way_round() {
    let read = |cart: String| Reader::new().start(Start::Outside).level(cart.as_bytes()).unwrap();
    let level = read(cart("0001", "0\n0010"));
    assert_eq!((level.height(), level.census()["walls"]), (64, 2));
    assert!(!level.is_floor(Pos::new(1, 0)) && !level.is_floor(Pos::new(65, 32)));
    // The map shows sprite 0x80, which lies there.
    assert_eq!(read(cart("8001", "0\n0010")).height(), 32);
    // With a map further down, the rows beside that sprite are kept too.
    assert_eq!(read(cart("8001", &format!("0\n0010\n{}10", "0\n".repeat(8)))).census()["walls"], 3);
    let cut = cart(&format!("{}\n01", "01".repeat(128)), "");
    assert!(
        Reader::new()
            .level(cut.trim_end().as_bytes())
            .unwrap_err()
            .to_string()
            .contains("ends inside a row")
    );
    assert!(
        Reader::new()
            .level(cart("01x1", "").as_bytes())
            .unwrap_err()
            .to_string()
            .contains(":3: this does not belong in __map__")
    );
}

#[test]
fn a_legend_cuts_a_cart_into_screens() {
    let check_by = |more_rules: &str, screens: &str| {
        let rules =
            "{ match = { flag = 1 }, role = 'start' }, { match = { tile = 26 }, role = 'exit' }";
        let legend = format!("view = 'top'\nrule = [{rules}, {more_rules}]\n{screens}");
        let project =
            Project::in_files(MemoryFiles::new()).legend(legend.parse::<Legend>().unwrap());
        project.check(cart("02001a0102011a01", "").as_bytes()).collect::<Vec<_>>()
    };
    let check = |screens: &str| check_by("{ match = { flag = 0 }, role = 'wall' }", screens);
    let screens = "[[screen]]\nsize = [4, 1]";
    let verdicts: Vec<_> = check(screens).into_iter().map(|it| it.unwrap().verdict()).collect();
    assert_eq!(verdicts, [Verdict::Safe, Verdict::Unwinnable]);
    let guessed = check_by("", screens).remove(1).unwrap();
    let open: Vec<_> = guessed.assumptions().iter().map(|it| it.about()).collect();
    assert_eq!((guessed.likely(), open), (Some(Verdict::Unwinnable), vec![About::FlagIsWall]));
    assert!(
        check("[[screen]]\nat = [126, 0]\nsize = [4, 1]")[0]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("is not on the map")
    );
}
