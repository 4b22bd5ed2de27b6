//! The nodes that the engine would build from a scene, with instanced and inherited scenes put in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hashbrown::HashMap;
use tscn::{SectionKind, Value};

use crate::read::error::Error;

use super::files::{File, Part, Project};
use super::geometry::Transform;
use super::values::{entries, flag, number};

const DEEPEST_SCENE: usize = 32;
const DEEPEST_NODE: usize = 128;
const MOST_NODES: usize = 1 << 18;

#[derive(Default)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) class: String,
    /// The files of the scene that it is an instance of, and of those that that inherits.
    pub(super) scenes: Vec<String>,
    /// What the scenes say of it. A later part overrides an earlier one.
    pub(super) parts: Vec<Part>,
    pub(super) children: Vec<Node>,
    /// Whether its `process_mode`, or the one that it inherits, is "disabled".
    pub(super) is_disabled: bool,
    places: HashMap<String, usize>,
}

impl Node {
    pub(super) fn get(&self, key: &str) -> Option<&Value> {
        self.with_file(key).map(|(_, value)| value)
    }

    /// Ids count only within the file that a value is from.
    pub(super) fn with_file(&self, key: &str) -> Option<(&Arc<File>, &Value)> {
        self.parts.iter().rev().find_map(|it| Some((&it.file, it.get(key)?)))
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = &str> {
        let lists = self.parts.iter().filter_map(|it| it.section().field("groups"));
        lists.flat_map(|it| entries(&it.value)).filter_map(Value::as_str)
    }

    /// What it goes by: its name, its scenes and its groups.
    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        let scenes =
            self.scenes.iter().map(|it| it.rsplit_once('.').map_or(&**it, |(stem, _)| stem));
        [self.name.trim_end_matches(|it: char| it.is_ascii_digit()), &self.name]
            .into_iter()
            .chain(scenes)
            .chain(self.groups())
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter(|it| ["CollisionShape2D", "CollisionPolygon2D"].contains(&&*it.class))
    }

    /// Its transform in the scene, given its parent's. A plain `Node` hands none down.
    pub(super) fn placed(&self, parent: Transform) -> Transform {
        let own = Transform::of(|key| self.get(key));
        if self.class == "Node" || flag(self.get("top_level"), false) { own } else { parent * own }
    }

    /// The children that are in the same world, unlike a menu or a backdrop.
    pub(super) fn in_world(&self) -> impl Iterator<Item = &Self> + Clone {
        let is_apart = |class: &str| {
            class == "CanvasLayer" || class.starts_with("Parallax") || class.ends_with("3D")
        };
        self.children.iter().filter(move |it| !is_apart(&it.class))
    }

    pub(super) fn is_tile_map(&self) -> bool {
        self.class == "TileMap" || self.class == "TileMapLayer"
    }

    /// Whether it, or a node below it, is such a one.
    pub(super) fn has(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.in_world().any(|it| it.has(is_wanted))
    }

    /// Sets `is_disabled` throughout a finished tree.
    pub(super) fn inherit_process_mode(&mut self, is_parent_disabled: bool) {
        const INHERIT: f64 = 0.0;
        const DISABLED: f64 = 4.0;
        let mode = number(self.get("process_mode"), INHERIT);
        self.is_disabled = mode == DISABLED || mode == INHERIT && is_parent_disabled;
        for child in &mut self.children {
            child.inherit_process_mode(self.is_disabled);
        }
    }

    fn depth(&self) -> usize {
        1 + self.children.iter().map(Self::depth).max().unwrap_or(0)
    }
}

/// Builds trees, within one limit for all.
pub(super) struct Trees<'a> {
    project: &'a Project,
    nodes: usize,
    /// The scenes that are being built.
    open: Vec<PathBuf>,
}

impl<'a> Trees<'a> {
    pub(super) fn new(project: &'a Project) -> Self {
        Self { project, nodes: 0, open: Vec::new() }
    }

    pub(super) fn build(&mut self, file: &Arc<File>) -> Result<Node, Error> {
        let path =
            if self.open.is_empty() { self.project.real(&file.path) } else { file.path.clone() };
        if self.open.contains(&path) {
            return Err(file.fault("this scene instances or inherits itself".into()));
        } else if self.open.len() == DEEPEST_SCENE {
            return Err(Error::limit(format!(
                "scenes are nested past the limit of {DEEPEST_SCENE} levels"
            )));
        }
        self.open.push(path);
        let mut root = None;
        for (section, _) in file
            .document
            .sections
            .iter()
            .enumerate()
            .filter(|(_, section)| section.kind == SectionKind::Node)
        {
            self.add(&mut root, Part { file: file.clone(), section })?;
        }
        self.open.pop();
        root.ok_or_else(|| file.fault("this scene has no node".into()))
    }

    /// The root of the scene that a value of `file` names.
    pub(super) fn instance(&mut self, file: &Arc<File>, scene: &Value) -> Result<Node, Error> {
        let name = file
            .path_of(scene)
            .and_then(|it| Path::new(it).file_name())
            .map(|it| it.to_string_lossy().into_owned());
        // A model or another import has no nodes in text.
        let is_import = name.as_ref().is_none_or(|it| !it.ends_with("scn") && !it.ends_with("res"));
        let part = if is_import { None } else { self.project.resource(file, scene, "scene")? };
        let mut root = part.as_ref().map_or(Ok(Node::default()), |it| self.build(&it.file))?;
        root.scenes.splice(
            ..0,
            part.and_then(|it| Some(it.file.path.file_name()?.to_string_lossy().into())).or(name),
        );
        Ok(root)
    }

    fn add(&mut self, root: &mut Option<Node>, part: Part) -> Result<(), Error> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            return Err(Error::limit(format!(
                "this scene has more than the limit of {MOST_NODES} nodes"
            )));
        }
        let (section, file) = (part.section(), &part.file);
        let name = section.field_str("name").unwrap_or_default();
        let new = match (section.field("instance"), section.field_str("type")) {
            (Some(scene), _) => Some(self.instance(file, &scene.value)?),
            (_, Some(class)) => Some(Node { class: class.into(), ..Node::default() }),
            _ => section.field("instance_placeholder").map(|_| Node::default()),
        };
        let new = new.map(|it| Node { name: name.into(), ..it });
        let node = match (root, section.field_str("parent")) {
            (root @ None, None) => root.insert(new.unwrap_or_default()),
            (Some(root), Some(parent)) => {
                let names = || parent.split('/').filter(|&it| it != ".");
                if names().count() + new.as_ref().map_or(0, Node::depth) >= DEEPEST_NODE {
                    return Err(Error::limit(format!(
                        "nodes are nested past the limit of {DEEPEST_NODE} levels"
                    )));
                }
                // As in the engine, a change to a node that its scene has since lost is dropped, and a new
                // node whose parent is gone goes to the root.
                let has_parent = names()
                    .try_fold(&*root, |node, name| Some(&node.children[*node.places.get(name)?]))
                    .is_some();
                let parent = if has_parent {
                    names().fold(root, |node, name| &mut node.children[node.places[name]])
                } else {
                    root
                };
                if let Some(new) = new {
                    parent.places.insert(name.into(), parent.children.len());
                    parent.children.push(new);
                } else if !has_parent {
                    return Ok(());
                }
                let Some(&place) = parent.places.get(name) else { return Ok(()) };
                &mut parent.children[place]
            }
            _ => {
                return Err(file.fault(format!(
                    "the node {name:.40} has no place: a scene has one root, which comes first"
                )));
            }
        };
        node.parts.push(part.clone());
        Ok(())
    }
}
