//! What a rule can match of a node.

use hashbrown::HashSet;
use tscn::Value;

use crate::read::raw_map::attributes::{Attributes, Source};

use super::tree::Node;
use super::values::{add_property, flag};

/// How the names of the engine's own properties start. They say nothing about keys and doors, so only the
/// user's rules look at them.
const ENGINE: &str = "position rotation scale skew transform z_ y_sort visib modulate self_modulate show_behind top_level light_ texture material use_parent process_ pause_mode editor_ script collision_ input_ monitor motion_ platform_ floor_ wall_min slide_ safe_margin sync_to physics_ gravity mass linear_ angular_ disable_mode priority centered offset flip_ hframes vframes frame region_ sprite_frames animation autoplay playing speed_scale unique_name gizmo_ audio_bus clip_children up_direction max_slides constant_ freeze lock_rotation";

/// `path` has the names of the nodes above it, but for the root, and then its own.
pub(super) fn describe(node: &Node, path: &[String]) -> Attributes {
    let (mut attributes, id) = (Attributes::default(), path.join("/"));
    for name in path.iter().rev().skip(1) {
        attributes.add("layer", name);
    }
    attributes.add("class", &node.class);
    attributes.add("name", &node.name);
    attributes.add("id", &id);
    for scene in &node.scenes {
        attributes.add("scene", scene);
        attributes.add("scene", scene.rsplit_once('.').map_or("", |(stem, _)| stem));
    }
    for group in node.groups() {
        attributes.add("group", group);
    }
    attributes.add("visibility", if flag(node.get("visible"), true) { "" } else { "hidden" });
    let mut seen = HashSet::new();
    for title in node.titles() {
        if seen.insert(title) {
            attributes.derive("@called", title);
        }
    }
    // Rules have `x` and `y` for places. With its position, no two nodes would be of one kind.
    let mut seen: HashSet<&str> = HashSet::from(["position"]);
    for part in node.parts.iter().rev() {
        let mut add = |name, value, is_engines: bool| {
            if seen.insert(name) {
                let is_own = !is_engines && !str::starts_with(name, '_');
                let source = if is_own { Source::Property } else { Source::Format };
                add_property(&mut attributes, name, value, (&part.file, &id), source);
            }
        };
        for property in &part.section().props {
            let (key, value) = (&*property.key, &property.value);
            if let Some(name) = key.strip_prefix("metadata/") {
                add(name, value, false);
            } else if let ("__meta__", Value::Dict(metadata)) = (key, value) {
                for (name, value) in metadata {
                    add(name.as_str().unwrap_or_default(), value, false);
                }
            } else {
                add(key, value, ENGINE.split(' ').any(|start| key.starts_with(start)));
            }
        }
    }
    attributes
}
