//! Checks a Tiled map whose files are all in memory, and prints what `gridkeep check --json` does.

use gridkeep::read::MemoryFiles;
use gridkeep::report::{Failure, Project, Report};

const MAP: &str = r#"<map width="6" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../art/crypt.tsx"/>
  <layer name="Ground" width="6" height="1"><data encoding="csv">1,2,4,3,5,1</data></layer>
</map>"#;

const TILESET: &str = r#"<tileset name="crypt" tilewidth="8" tileheight="8">
  <tile id="0" type="Wall"/><tile id="1" type="Start"/><tile id="2" type="Rune"/>
  <tile id="3" type="Seal"/><tile id="4" type="Exit"/>
</tileset>"#;

const LEGEND: &str = r#"view = "top"
rule = [
  { match = { class = "Wall" }, role = "wall" },
  { match = { class = "Start" }, role = "start" },
  { match = { class = "Exit" }, role = "exit" },
  { match = { class = "Rune" }, role = "key", gives = "rune" },
  { match = { class = "Seal" }, role = "door", needs = "rune" },
]"#;

fn main() -> Result<(), Failure> {
    let files = MemoryFiles::new()
        .with("maps/crypt.tmx", MAP)
        .with("art/crypt.tsx", TILESET)
        .with("gridkeep.toml", LEGEND);
    for report in Project::in_files(files).check("maps/crypt.tmx") {
        println!("{}", report?.json());
    }
    Ok(())
}
