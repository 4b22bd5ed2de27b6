//! What nodes do in the physics, and which shapes stop the player.

use crate::read::raw_map::attributes::Attributes;

use super::geometry::Outline;
use super::properties::describe;
use super::tree::Node;
use super::values::{bits, number};

/// In the order in which it tells where a thing is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Physics {
    Static,
    /// Solid, but it may be moved.
    Loose,
    Character,
    Area,
}

impl Physics {
    pub(super) fn of(node: &Node) -> Option<Self> {
        match &*node.class {
            "StaticBody2D" => Some(Self::Static),
            "AnimatableBody2D" | "RigidBody2D" => Some(Self::Loose),
            "CharacterBody2D" | "KinematicBody2D" => Some(Self::Character),
            "Area2D" => Some(Self::Area),
            _ => None,
        }
    }

    /// Whether it stays where it is, as far as the file tells.
    pub(super) fn is_obstacle(self) -> bool {
        self <= Self::Loose
    }
}

/// A collision shape on the grid.
pub(super) struct Collider {
    pub(super) outline: Outline,
    /// What its body does.
    pub(super) physics: Physics,
    pub(super) is_disabled: bool,
    pub(super) stops_player: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Player {
    /// The collision layers that stop them.
    pub(super) mask: u32,
    /// In Godot 3, whatever looks for one of these layers stops them too.
    layers: u32,
    /// If not, all layers are taken to stop them.
    is_known: bool,
}

impl Player {
    /// They are known if a start has a body, and all such bodies collide alike.
    pub(super) fn of(
        root: &Node,
        is_of_godot_3: bool,
        is_start: &mut impl FnMut(Attributes) -> bool,
    ) -> Self {
        let mut bodies = Vec::new();
        for child in root.in_world() {
            find_bodies(child, &mut Vec::new(), is_start, &mut bodies);
        }
        let mut players = bodies.into_iter().map(|body| Self {
            mask: bits(body.get("collision_mask")),
            layers: if is_of_godot_3 { bits(body.get("collision_layer")) } else { 0 },
            is_known: true,
        });
        match players.next() {
            // A body that looks for nothing is stopped by its script.
            Some(first) if first.mask != 0 && players.all(|other| other == first) => first,
            _ => Self {
                mask: u32::MAX,
                layers: if is_of_godot_3 { u32::MAX } else { 0 },
                is_known: false,
            },
        }
    }

    /// The node is a body, an area, or a tile map of Godot 3.
    pub(super) fn is_stopped_by(self, node: &Node) -> bool {
        // Unless its `disable_mode` says otherwise, a disabled body leaves the physics.
        let is_removed = node.is_disabled && number(node.get("disable_mode"), 0.0) == 0.0;
        let layers_meet = bits(node.get("collision_layer")) & self.mask != 0
            || bits(node.get("collision_mask")) & self.layers != 0;
        layers_meet && !is_removed && Physics::of(node) != Some(Physics::Area)
    }

    /// Adds `@physics` and `oneway` to a thing with these shapes.
    pub(super) fn describe(self, colliders: &[Collider], thing: &mut Attributes) {
        let solid = || colliders.iter().filter(|it| it.physics != Physics::Area);
        let stopping = || solid().filter(|it| it.stops_player);
        let physics = if solid().next().is_none() {
            "open"
        } else if stopping().next().is_none() {
            "outside"
        } else if stopping().all(|it| it.outline.is_one_way) {
            "one-way"
        } else if self.is_known {
            "blocks"
        } else {
            "unknown"
        };
        thing.derive("@physics", physics);
        thing.derive("@mask", if self.is_known { "known" } else { "" });
        if solid().any(|it| it.outline.is_one_way) {
            thing.add("oneway", true);
        }
    }
}

/// The player's body is the start's own node, or else a child of it. Their rays and areas stop nothing.
fn find_bodies<'a>(
    node: &'a Node,
    path: &mut Vec<String>,
    is_start: &mut impl FnMut(Attributes) -> bool,
    bodies: &mut Vec<&'a Node>,
) {
    let can_move =
        |it: &&Node| matches!(Physics::of(it), Some(Physics::Character | Physics::Loose));
    let own: Vec<&Node> =
        if can_move(&node) { vec![node] } else { node.in_world().filter(can_move).collect() };
    path.push(node.name.clone());
    if !own.is_empty() && is_start(describe(node, path)) {
        bodies.extend(own);
    } else {
        for child in node.in_world() {
            find_bodies(child, path, is_start, bodies);
        }
    }
    path.pop();
}
