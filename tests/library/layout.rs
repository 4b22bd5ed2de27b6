//! The layout that `docs/architecture.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (folders, loose): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir());
    assert!(loose.len() <= 14, "{} has {} files", folder.display(), loose.len());
    folders.iter().flat_map(|folder| files(folder)).chain(loose).collect()
}

/// Each file's module, and its lines that are no comments or tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let path = path.strip_prefix(&root).unwrap().to_owned();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").into();
        (
            path,
            module,
            text.lines()
                .take_while(|&line| line != "#[cfg(test)]")
                .filter(|line| !line.trim().starts_with("//"))
                .collect(),
        )
    };
    files(&root).into_iter().map(source).collect()
}

#[test]
fn a_module_imports_only_from_the_rows_below_its_own() {
    let table =
        include_str!("../../docs/architecture.md").lines().filter(|it| it.starts_with("| `"));
    let rows: Vec<&str> = table.map(|row| row.split('|').nth(1).unwrap()).collect();
    let row = |module: &str| rows.iter().position(|row| row.contains(&format!("`{module}`")));
    for (path, module, code) in sources().into_iter().filter(|(_, module, _)| module != "lib") {
        let own = row(&module).expect(&module);
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap();
            let is_above = used != module && row(used).is_some_and(|row| row < own);
            assert!(!is_above, "{} uses {used}", path.display());
        }
    }
}

#[test]
fn the_command_has_no_private_access_and_the_library_no_disk() {
    for (path, module, code) in sources() {
        assert!(module == "lib" || !code.contains("internals"), "{}", path.display());
        let may_touch_disk = module == "bin" || module == "judge" || path.ends_with("disk.rs");
        assert!(
            may_touch_disk
                || !["std::fs", "path.is_file()", ".is_dir()", ".exists()"]
                    .iter()
                    .any(|it| code.contains(it)),
            "{}",
            path.display()
        );
    }
}
