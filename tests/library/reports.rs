//! From files to reports, through a project.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use gridkeep::check::{Code, Goal, Verdict};
use gridkeep::internals::getters::{OfAssumption, OfFailure, OfLevel};
use gridkeep::internals::{About, ErrorKind, Reader};
use gridkeep::level::Start;
use gridkeep::read::{FileKind, Files, MemoryFiles, WarningCode};
use gridkeep::report::{CheckReport, Picture, Project, Report, Source};
use gridkeep::{Cancel, Pos};

const MAP: &str = r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../t.tsx"/>
    <layer><data encoding="csv">2,3,1</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="t"><tile id="0" type="Wall"/><tile id="1" type="Start"/><tile id="2" type="Exit"/></tileset>"#;

fn only<'a>(project: &Project, source: impl Into<Source<'a>>) -> CheckReport {
    let [report] = project.check(source).collect::<Vec<_>>().try_into().unwrap();
    report.unwrap()
}

/// Notes each file that is opened.
struct Watched(MemoryFiles, Arc<Mutex<Vec<PathBuf>>>);

impl Files for Watched {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        self.1.lock().unwrap().push(self.0.locate(path)?.0);
        self.0.open(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.0.list(folder)
    }

    fn locate(&self, path: &Path) -> io::Result<(PathBuf, FileKind)> {
        self.0.locate(path)
    }
}

#[test]
fn a_shared_file_is_read_once_and_reports_cross_threads() {
    let files = MemoryFiles::new().with("a/1.tmx", MAP).with("b/2.tmx", MAP).with("t.tsx", TILESET);
    let opened = Arc::default();
    let legend = "view = 'top'\nrule = [{ match = { class = 'Wall' }, role = 'wall' },
        { match = { class = 'Start' }, role = 'start' }, { match = { class = 'Exit' }, role = 'exit' }]";
    let project =
        Project::in_files(Watched(files.with("gridkeep.toml", legend), Arc::clone(&opened)));
    let found = project.find_levels(".").unwrap().files;
    let reports: Vec<CheckReport> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            found.iter().map(|it| scope.spawn(|| only(&project, it.as_path()))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(reports.iter().map(CheckReport::verdict).collect::<Vec<_>>(), [Verdict::Safe; 2]);
    let mut opened = opened.lock().unwrap();
    opened.sort();
    assert_eq!(*opened, ["a/1.tmx", "b/2.tmx", "gridkeep.toml", "t.tsx"].map(PathBuf::from));
}

#[test]
fn a_reader_sees_a_tileset_that_has_changed() {
    let (folder, reader) = (tempfile::tempdir().unwrap(), Reader::new());
    std::fs::create_dir(folder.path().join("a")).unwrap();
    let exits = |tileset: &str| {
        std::fs::write(folder.path().join("t.tsx"), tileset).unwrap();
        let reader = reader.clone().path(folder.path().join("a/1.tmx"));
        reader.level(MAP.as_bytes()).unwrap().census()["exits"]
    };
    assert_eq!([exits(TILESET), exits(&TILESET.replace("Exit", "Coin"))], [1, 0]);
}

#[test]
fn files_in_memory_never_reach_the_disk() {
    let project = Project::in_files(MemoryFiles::new());
    let absolute = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/levels/cellar.tmx");
    for source in
        [absolute.into(), "examples/levels/cellar.tmx".into(), Source::stream(MAP.as_bytes())]
    {
        assert_eq!(project.check(source).next().unwrap().unwrap_err().kind(), Some(ErrorKind::Io));
    }
}

#[test]
fn the_legend_the_start_the_goal_and_allow_are_applied() {
    let legend = "[[start]]\nat = [2, 0]\n[[allow]]\ncode = 'key-without-door'\n[[rule]]\nmatch = { layer = 'x' }\nrole = 'wall'";
    let project = Project::in_files(MemoryFiles::new().with("game/gridkeep.toml", legend));
    let source = || Source::stream("$#.a>".as_bytes()).at("game/a.txt");
    let report = only(&project, source());
    assert_eq!((report.verdict(), report.file()), (Verdict::Safe, "game/a.txt"));
    assert_eq!(report.reading().unwrap().level().start(), Start::At(Pos::new(2, 0)));
    assert_eq!(report.intended()[0].code, Code::KeyWithoutDoor);
    assert_eq!(project.idle_entries()[0].code, WarningCode::IdleEntry);
    let project = project.goal(Goal::Treasure);
    assert_eq!(only(&project, source()).verdict(), Verdict::Unwinnable);
    assert_eq!(only(&project.start(Start::Outside), source()).verdict(), Verdict::Safe);
}

#[test]
fn a_warning_has_its_code_and_place_in_every_form() {
    let accepting = MemoryFiles::new().with("gridkeep.toml", "accept = ['reading']");
    let report = only(&Project::in_files(accepting), "@@>".as_bytes());
    assert_eq!(report.verdict(), Verdict::Safe);
    let warning = &report.reading().unwrap().warnings()[0];
    assert_eq!((warning.code, warning.at), (WarningCode::SeveralStarts, Some(Pos::new(0, 0))));
    let json: serde_json::Value = serde_json::from_str(&report.json()).unwrap();
    let details = serde_json::json!([{"code": "several-starts", "message": json["warnings"][0], "at": {"x": 0, "y": 0}}]);
    assert_eq!(json["warning_details"], details);
    assert_eq!(report.warnings(), [warning.to_string()]);
    assert!(report.picture(Picture::Svg).unwrap().starts_with(b"<svg"));

    // Until it is accepted, it is told once, as a question.
    let open = only(&Project::in_files(MemoryFiles::new()), "@@>".as_bytes());
    let [question] = open.assumptions() else { panic!("{open}") };
    assert_eq!((question.about(), question.at()), (About::Reading, warning.at));
    assert!(question.message().to_lowercase().contains(&warning.message), "{open}");
    assert_eq!((open.likely(), open.warnings()), (Some(Verdict::Safe), vec![]));
    let json: serde_json::Value = serde_json::from_str(&open.json()).unwrap();
    assert_eq!(json["warning_details"], details);
}

#[test]
fn a_search_can_be_cancelled_while_it_runs() {
    let rows = [format!("@a{}", ".".repeat(118)), "A#".repeat(60), "a#".repeat(59) + ">#"];
    let cancel = Cancel::new();
    let project = Project::in_files(MemoryFiles::new()).spend_keys(true).memory_limit(usize::MAX);
    let project = project.cancel(cancel.clone()).on_progress(move |_, _| cancel.cancel());
    let report = only(&project, rows.join("\n").as_bytes());
    assert_eq!(report.verdict(), Verdict::Undecided);
    assert!(report.evidence().findings[0].message.contains("was cancelled"));
}

#[test]
fn bytes_that_are_no_text_are_named_where_they_matter() {
    let latin = |text: &str| text.chars().map(|it| it as u8).collect::<Vec<u8>>();
    let files = MemoryFiles::new()
        .with("a/1.tmx", MAP)
        .with("t.tsx", latin(&TILESET.replace("\"t\"", "\"é\"")));
    let report =
        only(&Project::in_files(files.clone().with("gridkeep.toml", latin("# clé"))), "a/1.tmx");
    assert_eq!(report.reading().unwrap().warnings()[0].code, WarningCode::NotUnicode);
    let project = Project::in_files(files.with("a/gridkeep.toml", latin("holding = 'clé'")));
    for source in ["a/1.tmx".into(), Source::stream(&b"#@\xa7>#"[..])] {
        let failure = project.check(source).next().unwrap().unwrap_err();
        assert!(failure.to_string().contains("not UTF-8"), "{failure}");
    }
}
