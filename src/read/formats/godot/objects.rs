//! The nodes that are things on the map: bodies, areas, instances, markers, and what has a script or a
//! group. Other nodes only hold these, and their names are layers.

use crate::codes::About;
use crate::grid::ones;
use crate::read::error::Error;
use crate::read::raw_map::figure::Figure;
use crate::read::raw_map::footprint::{Footprint, Word};
use crate::read::raw_map::shapes::Rasteriser;
use crate::read::raw_map::stated::Unmodelled;
use crate::read::raw_map::{Description, Thing};
use crate::read::warning::Warning;

use super::files::Project;
use super::geometry::{Outline, Transform, add_to_figure, body};
use super::physics::{Collider, Physics, Player};
use super::properties::describe;
use super::tree::{Node, Trees};
use super::values::{flag, number, points};

pub(super) struct Reader<'a> {
    project: &'a Project,
    pub(super) trees: Trees<'a>,
    /// From the scene's pixels.
    pub(super) to_cells: Transform,
    pub(super) player: Player,
    pub(super) rasteriser: Rasteriser,
    pub(super) things: Vec<Thing>,
    pub(super) warnings: Vec<Warning>,
    pub(super) unmodelled: Vec<Unmodelled>,
    /// The first and the last column and row of the tiles.
    pub(super) bounds: Option<[i32; 4]>,
    pub(super) is_from_side: bool,
    /// From the side a level goes on past its tiles, with coins in the sky. The map takes in these cells too.
    pub(super) outliers: Vec<Word>,
}

fn is_thing(node: &Node) -> bool {
    let (is_instance, instances) =
        (!node.scenes.is_empty(), node.in_world().filter(|it| !it.scenes.is_empty()).count());
    let is_placed = node.get("position").is_some() || node.class.ends_with("2D") && is_instance;
    let is_marked = is_instance || node.get("script").is_some() || node.groups().next().is_some();
    let is_drawn =
        ["Marker2D", "Position2D", "Sprite", "Sprite2D", "AnimatedSprite", "AnimatedSprite2D"]
            .contains(&&*node.class);
    let is_holder = instances > usize::from(is_instance)
        || !is_instance && node.in_world().filter(|it| Physics::of(it).is_some()).count() > 2;
    !node.has(&Node::is_tile_map)
        && (Physics::of(node).is_some() || !is_holder && (is_drawn || is_marked && is_placed))
}

impl<'a> Reader<'a> {
    pub(super) fn new(
        project: &'a Project,
        trees: Trees<'a>,
        to_cells: Transform,
        player: Player,
        is_from_side: bool,
    ) -> Self {
        Self {
            project,
            trees,
            to_cells,
            player,
            rasteriser: Rasteriser::default(),
            things: Vec::new(),
            warnings: Vec::new(),
            unmodelled: Vec::new(),
            bounds: None,
            is_from_side,
            outliers: Vec::new(),
        }
    }

    /// Notes something that may block, and is not on the map.
    pub(super) fn note_unmodelled(&mut self, noun: &'static str) {
        self.unmodelled.push(Unmodelled { about: About::UnreadIsHarmless, noun, at: None });
    }

    pub(super) fn add_objects(&mut self, root: &Node) -> Result<(), Error> {
        let transform = root.placed(Transform::IDENTITY);
        self.add_holder(root, transform, std::slice::from_ref(&root.name))?;
        root.in_world().try_for_each(|it| self.visit(it, transform, &mut Vec::new()))
    }

    /// `path` has the names of the nodes above it, but for the root.
    pub(super) fn visit(
        &mut self,
        node: &Node,
        parent: Transform,
        path: &mut Vec<String>,
    ) -> Result<(), Error> {
        let (transform, is_thing) = (node.placed(parent), is_thing(node));
        path.push(node.name.clone());
        let added = if is_thing {
            self.add(node, transform, path, true)
        } else {
            self.add_holder(node, transform, path)
        };
        added.map_err(|error| error.about(Some(&node.name)))?;
        self.visit_children(node, (transform, is_thing), path)?;
        path.pop();
        Ok(())
    }

    /// Within a thing, only those that are no part of it.
    fn visit_children(
        &mut self,
        node: &Node,
        (transform, is_in_thing): (Transform, bool),
        path: &mut Vec<String>,
    ) -> Result<(), Error> {
        node.in_world().try_for_each(|child| {
            match is_in_thing && self.is_part(child, node, transform) {
                true => self.visit_children(child, (child.placed(transform), true), path),
                false => self.visit(child, transform, path),
            }
        })
    }

    /// A node that is no thing may still be a body, with shapes of its own.
    fn add_holder(
        &mut self,
        node: &Node,
        transform: Transform,
        path: &[String],
    ) -> Result<(), Error> {
        let may_block = |it: &Node| it.is_tile_map() || Physics::of(it) == Some(Physics::Static);
        for _ in node.children.iter().filter(|it| it.class == "CanvasLayer" && it.has(&may_block)) {
            self.note_unmodelled("solid-looking canvas layer");
        }
        let is_body =
            Physics::of(node).is_some_and(Physics::is_obstacle) && node.shapes().next().is_some();
        if is_body { self.add(node, transform, path, false) } else { Ok(()) }
    }

    /// A thing's children are its parts, unless they were placed under it in the level, or are solid and
    /// stand somewhere else.
    fn is_part(&self, child: &Node, thing: &Node, transform: Transform) -> bool {
        let place = |node: &Node, transform| {
            (self.to_cells * node.shapes().next().map_or(transform, |it| it.placed(transform)))
                .apply((0.0, 0.0))
        };
        let stands_apart = || {
            let (a, b) = (place(thing, transform), place(child, child.placed(transform)));
            let has_place = thing.shapes().next().is_some() || thing.get("position").is_some();
            has_place && (a.0 - b.0).abs().max((a.1 - b.1).abs()) > 0.99
        };
        (child.scenes.is_empty() || !thing.scenes.is_empty())
            && !(Physics::of(child).is_some_and(Physics::is_obstacle) && stands_apart())
    }

    /// Adds the shapes of the node and perhaps of its parts.
    fn add_colliders(
        &mut self,
        node: &Node,
        (transform, has_parts): (Transform, bool),
        colliders: &mut Vec<Collider>,
    ) -> Result<(), Error> {
        for child in node.in_world() {
            let placed = child.placed(transform);
            if has_parts && self.is_part(child, node, transform) {
                self.add_colliders(child, (placed, true), colliders)?;
            }
            let Some(physics) = Physics::of(node) else { continue };
            let is_disabled = flag(child.get("disabled"), false);
            let is_one_way = flag(child.get("one_way_collision"), false);
            let stops_player = !is_disabled && self.player.is_stopped_by(node);
            for outline in self.outlines(child, stops_player)? {
                let in_cells = outline.moved(|point| (self.to_cells * placed).apply(point));
                let outline = Outline { is_one_way, ..in_cells };
                colliders.push(Collider { outline, physics, is_disabled, stops_player });
            }
        }
        Ok(())
    }

    /// Those of a node that is a collision shape or polygon, in its own pixels.
    fn outlines(&mut self, node: &Node, stops_player: bool) -> Result<Vec<Outline>, Error> {
        Ok(match (&*node.class, node.with_file("shape"), node.get("polygon").map(points)) {
            ("CollisionShape2D", Some((file, shape)), _) => {
                let Some(shape) = self.project.resource(file, shape, "shape")? else {
                    return Ok(Vec::new());
                };
                if stops_player && ["WorldBoundaryShape2D", "LineShape2D"].contains(&shape.class())
                {
                    self.note_unmodelled("world boundary shape");
                }
                Outline::of_shape(&shape)
            }
            ("CollisionPolygon2D", _, Some(corners))
                if corners.len() > 1 && number(node.get("build_mode"), 0.0) == 1.0 =>
            {
                vec![Outline::line([&corners[..], &corners[..1]].concat())]
            }
            ("CollisionPolygon2D", _, Some(corners)) => Vec::from_iter(Outline::area(corners)),
            _ => Vec::new(),
        })
    }

    fn add(
        &mut self,
        node: &Node,
        transform: Transform,
        path: &[String],
        has_parts: bool,
    ) -> Result<(), Error> {
        let (mut attributes, mut colliders) = (describe(node, path), Vec::new());
        self.add_colliders(node, (transform, has_parts), &mut colliders)?;
        self.player.describe(&colliders, &mut attributes);
        colliders.retain(|it| !it.is_disabled);
        // A thing is where it blocks. If it blocks nowhere, it is where its firmest shapes are.
        let blocks = |it: &Collider| it.stops_player && it.physics.is_obstacle();
        let own = Physics::of(node).filter(|&it| it != Physics::Area);
        let leading = own.or(colliders.iter().map(|it| it.physics).min());
        let is_solid = own != Some(Physics::Character) && colliders.iter().any(blocks);
        colliders.retain(|it| if is_solid { blocks(it) } else { Some(it.physics) == leading });
        let outlines: Vec<Outline> = colliders.into_iter().map(|it| it.outline).collect();
        let (covered, is_whole) = body(&outlines, &mut self.rasteriser)?;
        let cells = if covered.cells.is_empty() || leading == Some(Physics::Character) {
            let middle = outlines.first().map(|it| {
                let sum = it
                    .points
                    .iter()
                    .fold((0.0, 0.0), |(sum_x, sum_y), (x, y)| (sum_x + x, sum_y + y));
                (sum.0 / it.points.len() as f64, sum.1 / it.points.len() as f64)
            });
            self.rasteriser
                .line(&[middle.unwrap_or((self.to_cells * transform).apply((0.0, 0.0)))])?
        } else {
            covered.cells.clone()
        };
        if is_solid {
            attributes.add("collider", true);
            attributes.derive(
                "@solid",
                if is_whole && leading == Some(Physics::Static) { "whole" } else { "part" },
            );
            attributes.derive("@shut", true);
        }
        let [left, top, right, bottom] = self.bounds.unwrap_or_default();
        let is_on_tiles = |word: &Word| {
            (top..=bottom).contains(&word.y)
                && ones(word.cells).any(|it| (left..=right).contains(&(word.x + it as i32)))
        };
        let is_art = node.class.contains("Sprite")
            && node.scenes.is_empty()
            && node.groups().next().is_none();
        // An exit or a target that was dragged off the tiles is left out, and the goal would shrink unseen.
        let is_stray = !is_solid && !is_art && !cells.iter().any(is_on_tiles);
        let mut figure = Figure::default();
        if self.is_from_side {
            add_to_figure(&mut figure, &outlines, Transform::IDENTITY);
            if is_stray || is_solid {
                self.outliers.extend(&cells);
            }
        } else if is_stray {
            self.note_unmodelled("stray object");
        }
        let body = (is_solid && !covered.edges.is_empty()).then(|| Box::new(covered));
        self.things.push(Thing {
            body,
            figure: figure.finish(),
            ..Thing::new(Description::Described(attributes), Footprint::Shapes(vec![cells]))
        });
        Ok(())
    }
}
