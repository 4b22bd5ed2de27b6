//! The files of a project, and the resources that they refer to.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use tscn::{Document, Field, ParseErrorKind, Section, SectionKind, Value};

use crate::read::error::{Error, ErrorKind};
use crate::read::files::{FileCache, FileKind, has_extension, resolve};
use crate::read::text::decode;

/// A scene lists what it refers to first, so the index reads no more than this of each.
const HEAD: u64 = 64 << 10;
const MOST_INDEXED: usize = 100_000;

pub(super) struct File {
    pub(super) path: PathBuf,
    pub(super) document: Document,
    /// By whether it is external and by its id, the section of each resource.
    resources: HashMap<(bool, String), usize>,
}

/// A section of a file.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) file: Arc<File>,
    pub(super) section: usize,
}

impl Part {
    pub(super) fn section(&self) -> &Section {
        &self.file.document.sections[self.section]
    }

    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.section().prop(key).map(|it| &it.value)
    }

    /// Its class, which for a whole file is in the header.
    pub(super) fn class(&self) -> &str {
        self.section()
            .field_str("type")
            .or(self.file.document.header().field_str("type"))
            .unwrap_or_default()
    }
}

fn id(value: &Value) -> Option<String> {
    value.as_str().map(String::from).or(value.as_num().map(|it| it.to_string()))
}

impl File {
    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let document = Document::parse(text).map_err(|error| {
            let at = text.split_inclusive('\n').take(error.line - 1).map(str::len).sum::<usize>()
                + error.column
                - 1;
            let kind = if matches!(error.kind, ParseErrorKind::ValueTooDeep(_)) {
                ErrorKind::Limit
            } else {
                ErrorKind::Malformed
            };
            Error::in_text(
                text,
                at..at + 1,
                "this is not a text scene or resource of Godot",
                format!("{:.200}", error.kind.to_string()),
            )
            .with_kind(kind)
        })?;
        let entry = |(index, section): (usize, &Section)| {
            let is_external = section.kind == SectionKind::ExtResource;
            (is_external || section.kind == SectionKind::SubResource)
                .then_some(((is_external, id(&section.field("id")?.value)?), index))
        };
        let resources = document.sections.iter().enumerate().filter_map(entry).collect();
        Ok(Self { path: path.into(), document, resources })
    }

    /// Whether one of its nodes is an instance of the scene with this uid or path.
    fn instances(&self, name: &str) -> bool {
        let sections = &self.document.sections;
        let mut scenes =
            sections.iter().filter_map(|it| self.named(&it.field("instance")?.value).ok()?);
        scenes.any(|it| ["uid", "path"].iter().any(|key| sections[it].field_str(key) == Some(name)))
    }

    pub(super) fn is_scene(&self) -> bool {
        self.document.is_scene()
    }

    pub(super) fn is_of_godot_3(&self) -> bool {
        self.document
            .header()
            .field("format")
            .and_then(|it: &Field| it.value.as_num())
            .is_none_or(|it| it < 3.0)
    }

    /// The section that `ExtResource(…)` or `SubResource(…)` names. `None` for any other value.
    fn named(&self, value: &Value) -> Result<Option<usize>, Error> {
        let Value::Call { name, args } = value else { return Ok(None) };
        if name != "ExtResource" && name != "SubResource" {
            return Ok(None);
        }
        let Some(id) = args.first().and_then(id) else {
            return Ok(None);
        };
        let found = self.resources.get(&(name == "ExtResource", id.clone())).copied();
        found.map(Some).ok_or_else(|| {
            self.fault(format!("{name}({id:.40}) is used, but the file does not declare it"))
        })
    }

    /// The path that an external resource is written with.
    pub(super) fn path_of(&self, value: &Value) -> Option<&str> {
        self.document.sections[self.named(value).ok()??].field_str("path")
    }

    pub(super) fn fault(&self, message: String) -> Error {
        let error = Error::malformed(message);
        if self.path.as_os_str().is_empty() { error } else { error.in_file(&self.path) }
    }
}

pub(super) struct Project {
    files: Arc<FileCache>,
    /// The nearest `project.godot`.
    settings: Option<PathBuf>,
}

/// What the heads of all scenes and resources say.
#[derive(Default)]
struct Index {
    by_uid: HashMap<String, PathBuf>,
    /// By uid or path, the files that refer to it.
    users: HashMap<String, Vec<PathBuf>>,
}

/// The text in quotes after `name=`.
fn quoted<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

impl Project {
    pub(super) fn new(files: Arc<FileCache>, folder: &Path) -> Self {
        Self { settings: files.nearest(folder, "godot"), files }
    }

    /// Whether its settings give gravity a strength of their own. Every project has some by default.
    pub(super) fn sets_gravity(&self) -> bool {
        struct Gravity(bool);
        let parse = |text: &str| {
            let mut values = text.lines().filter_map(|it| it.strip_prefix("2d/default_gravity="));
            Ok(Gravity(values.any(|it| it.trim().parse().is_ok_and(|it: f64| it != 0.0))))
        };
        let settings = self.settings.as_deref();
        settings.is_some_and(|it| self.files.shared(it, "project", parse).is_ok_and(|it| it.0))
    }

    /// The resource that a value of `file` names, which is `what` to it. `None` if it names none.
    pub(super) fn resource(
        &self,
        file: &Arc<File>,
        value: &Value,
        what: &str,
    ) -> Result<Option<Part>, Error> {
        let Some(section) = file.named(value)? else { return Ok(None) };
        if file.document.sections[section].kind == SectionKind::SubResource {
            return Ok(Some(Part { file: file.clone(), section }));
        }
        let file = self.open(file, &file.document.sections[section], what)?;
        let section = file
            .document
            .sections
            .iter()
            .position(|it| it.kind == SectionKind::Resource)
            .unwrap_or(0);
        Ok(Some(Part { file, section }))
    }

    /// The path of the file that a value of `file` names, which is not opened.
    pub(super) fn place_of(&self, file: &File, value: &Value) -> Option<PathBuf> {
        let rest = file.path_of(value)?.strip_prefix("res://")?;
        Some(resolve(self.settings.as_deref()?.parent()?, rest))
    }

    /// A uid that is known wins over the path, which may be stale.
    fn open(&self, from: &File, reference: &Section, what: &str) -> Result<Arc<File>, Error> {
        let (written, uid) =
            (reference.field_str("path").unwrap_or_default(), reference.field_str("uid"));
        let load = |path: &Path| {
            if has_extension(path, &["scn", "res"]) {
                let message = format!(
                    "the {what} {written} is binary; in Godot, save it as text (.tscn or .tres)"
                );
                return Err(Error::new(ErrorKind::Unsupported, &message, None));
            }
            self.files.shared(path, what, |text| File::parse(text, &self.real(path)))
        };
        let by_path = match (written.strip_prefix("res://"), self.settings.as_deref().and_then(Path::parent)) {
            (Some(rest), Some(root)) => load(&resolve(root, rest)),
            (Some(_), None) => Err(Error::malformed(format!(
                "the {what} {written} cannot be found: res:// is the folder of project.godot, and there is none above this scene"
            ))
            .with_kind(ErrorKind::Io)),
            (None, _) => load(&resolve(from.path.parent().unwrap_or(Path::new("")), written)),
        };
        let is_right =
            by_path.as_ref().is_ok_and(|it| it.document.header().field_str("uid") == uid);
        if is_right {
            return by_path;
        }
        match uid.and_then(|uid| self.index()?.by_uid.get(uid).cloned()) {
            Some(path) => load(&path),
            None => by_path,
        }
    }

    pub(super) fn real(&self, path: &Path) -> PathBuf {
        self.files.files().locate(path).map_or(path.into(), |(real, _)| real)
    }

    /// Whether another scene of the project has this one as a node. One that only names it, as the level
    /// to load next, does not.
    pub(super) fn is_instanced(&self, path: &Path) -> bool {
        let (path, root) = (self.real(path), self.settings.as_deref().and_then(Path::parent));
        let within = root
            .and_then(|root| path.strip_prefix(root).ok())
            .map(|it| format!("res://{}", it.to_string_lossy().replace('\\', "/")));
        let Some(index) = self.index() else { return false };
        let uids = index.by_uid.iter().filter(|&(_, file)| *file == path).map(|(uid, _)| uid);
        within.iter().chain(uids).any(|name| {
            let parsed = |user: &PathBuf| {
                self.files.shared(user, "scene", |text| File::parse(text, user)).ok()
            };
            index
                .users
                .get(name)
                .into_iter()
                .flatten()
                .filter_map(parsed)
                .any(|it| it.instances(name))
        })
    }

    fn index(&self) -> Option<Arc<Index>> {
        let (settings, files) = (self.settings.as_deref()?, self.files.files());
        let list = |_: &str| {
            let (mut index, mut stack, mut seen) = (
                Index::default(),
                Vec::from_iter(settings.parent().map(PathBuf::from)),
                HashSet::new(),
            );
            while let Some(path) = stack.pop()
                && seen.len() < MOST_INDEXED
            {
                match files.locate(&path).ok().filter(|(real, _)| seen.insert(real.clone())) {
                    Some((_, FileKind::Folder)) => {
                        let names = files.list(&path).unwrap_or_default().into_iter();
                        stack.extend(
                            names
                                .filter(|it| !it.as_encoded_bytes().starts_with(b"."))
                                .map(|it| path.join(it)),
                        );
                    }
                    Some((path, FileKind::File)) if has_extension(&path, &["tscn", "tres"]) => {
                        let mut head = Vec::new();
                        // A file that cannot be read fails where it is needed.
                        let _ =
                            files.open(&path).and_then(|it| it.take(HEAD).read_to_end(&mut head));
                        index.note(&decode::text(&head), &path);
                    }
                    _ => {}
                }
            }
            Ok(index)
        };
        self.files.shared(settings, "project", list).ok()
    }
}

impl Index {
    fn note(&mut self, head: &str, path: &Path) {
        for line in head.lines() {
            if line.starts_with("[ext_resource") {
                for name in ["uid", "path"].into_iter().filter_map(|it| quoted(line, it)) {
                    self.users.entry(name.into()).or_default().push(path.into());
                }
            } else if let Some(uid) = quoted(line, "uid")
                && line.contains("[gd_")
            {
                self.by_uid.insert(uid.into(), path.into());
            }
        }
    }
}
