//! Sources for Java's machine.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;

use crate::report::Failure;

use super::build::{Build, find_program};
use super::limits::{Limits, MEGABYTE};

pub(super) const STACK: &str = "-Xss256m";

/// `javac` wants the file named after its public class.
pub(super) fn java(build: &Build<'_>, limits: Limits) -> Result<Vec<OsString>, Failure> {
    let javac = find_program(&["javac"])?;
    let stem =
        build.source.file_stem().and_then(OsStr::to_str).filter(|stem| !stem.starts_with('.'));
    let public = public_class(&build.text).or(stem).unwrap_or("Main");
    let copy = build.copy(&format!("{public}.java"))?;
    let flags = ["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d"].map(OsStr::new);
    build.step(&javac, flags.into_iter().chain([build.folder.as_ref(), copy.as_ref()]))?;

    let main = classes_with_main(build.folder, "")
        .into_iter()
        .min_by_key(|name| (!name.ends_with(public), name != "Main", name.clone()));
    let main = main.ok_or_else(|| {
        Failure::new(format!("{}: no class has a `main` method", build.source.display()))
    })?;
    machine(limits, &["-cp", ".", &main])
}

pub(super) fn kotlin(build: &Build<'_>, limits: Limits) -> Result<Vec<OsString>, Failure> {
    let (copy, jar) = (build.copy("Main.kt")?, build.folder.join("solution.jar"));
    let flags = ["-J-XX:-UsePerfData", "-nowarn", "-include-runtime", "-d"].map(OsStr::new);
    build.step(
        &find_program(&[if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" }])?,
        flags.into_iter().chain([jar.as_ref(), copy.as_ref()]),
    )?;
    machine(limits, &["-jar", "solution.jar"])
}

fn machine(limits: Limits, program: &[&str]) -> Result<Vec<OsString>, Failure> {
    let heap = format!("-Xmx{}m", (limits.memory / MEGABYTE).max(8));
    let flags =
        [&heap, STACK, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:MaxJavaStackTraceDepth=32"];
    Ok([find_program(&["java"])?.into()]
        .into_iter()
        .chain(flags.iter().chain(program).map(OsString::from))
        .collect())
}

/// The least indented class, interface, enum or record that a line declares public.
fn public_class(text: &str) -> Option<&str> {
    let declared = |line| {
        let words = str::split(line, |it: char| !it.is_alphanumeric() && !"_$/*".contains(it));
        let words: Vec<&str> = words
            .filter(|&word| !["", "final", "abstract", "sealed", "strictfp"].contains(&word))
            .collect();
        let code = words.split(|word| word.starts_with(['/', '*'])).next()?;
        let name = code.windows(3).find(|words| {
            words[0] == "public" && ["class", "interface", "enum", "record"].contains(&words[1])
        })?[2];
        Some((line.len() - line.trim_start().len(), name.split('/').next()?))
    };
    text.lines().filter_map(declared).min_by_key(|&(indent, _)| indent).map(|(_, name)| name)
}

/// The classes under `folder` whose constants include the name and the type of `main`.
fn classes_with_main(folder: &Path, package: &str) -> Vec<String> {
    let mut classes = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        let signs: [&[u8]; 2] = [b"\x01\0\x04main", b"([Ljava/lang/String;)V"];
        let has_main =
            |class: Vec<u8>| signs.iter().all(|sign| memchr::memmem::find(&class, sign).is_some());
        if path.is_dir() {
            classes.extend(classes_with_main(&path, &format!("{name}.")));
        } else if fs::read(&path).is_ok_and(has_main) {
            classes.push(name);
        }
    }
    classes
}

#[cfg(test)]
mod tests {
    use super::public_class;

    #[test]
    fn the_public_class_is_found_among_comments_and_inner_classes() {
        let text = "// public class Old\n/*\n * public class Older\n */\nimport a.*;\npublic final class B_1{\n  public class C {}\n}";
        assert_eq!(public_class(text), Some("B_1"));
        assert_eq!(public_class("class Main {}"), None);
        assert_eq!(
            public_class("public interface Main{static void main(String[]a){}}"),
            Some("Main")
        );
        assert_eq!(public_class("public abstract class A {}"), Some("A"));
    }
}
