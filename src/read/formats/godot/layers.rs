//! The layers of tiles in a scene, with their cells unpacked.

use std::rc::Rc;

use base64::Engine;
use hashbrown::HashMap;
use tscn::Value;

use crate::read::error::{Error, ErrorKind};
use crate::read::raw_map::shapes::Point;
use crate::read::raw_map::turn::Turn;

use super::files::Project;
use super::geometry::Transform;
use super::physics::{Collider, Physics, Player};
use super::placement::{Placement, turned};
use super::tileset::{Tile, TileId, TileSet, not_square};
use super::tree::Node;
use super::values::{entries, flag, number, numbers, point};

/// A scene that is instanced many times can claim any number.
const MOST_CELLS: usize = 1 << 24;
const EMPTY: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) at: (i16, i16),
    pub(super) tile: TileId,
    pub(super) turn: Turn,
}

pub(super) struct Layer {
    pub(super) name: String,
    /// The names of the nodes around it, the nearest first.
    pub(super) within: Vec<String>,
    pub(super) transform: Transform,
    /// In pixels.
    pub(super) cell: Point,
    pub(super) tileset: Rc<TileSet>,
    /// The collision layers on which its tiles stop the player.
    mask: u32,
    placement: Placement,
    /// Whether its scene tiles inherit a `process_mode` of "disabled". Other tiles collide all the same.
    pub(super) is_disabled: bool,
    pub(super) cells: Vec<Cell>,
}

impl Layer {
    pub(super) fn colliding_cells(&self) -> usize {
        let collides = |cell: &&Cell| {
            let tile = self.tileset.tile(cell.tile);
            tile.is_some_and(|tile| tile.shapes(cell.tile).any(|it| it.layers & self.mask != 0))
        };
        self.cells.iter().filter(collides).count()
    }

    /// The shapes of the tile on `cell`, in cells from its top left.
    pub(super) fn colliders(&self, cell: Cell, tile: &Tile) -> Vec<Collider> {
        let ((width, height), picture) = (self.cell, tile.picture.unwrap_or(self.cell));
        let mut colliders = Vec::new();
        for shape in tile.shapes(cell.tile) {
            let (left, top) = self.placement.origin(shape.origin, cell.turn, picture, self.cell);
            let outline = shape.outline.moved(|point| {
                let (x, y) = turned(point, cell.turn);
                ((left + x) / width, (top + y) / height)
            });
            let stops_player = shape.layers & self.mask != 0;
            colliders.push(Collider {
                outline,
                physics: Physics::Static,
                is_disabled: false,
                stops_player,
            });
        }
        colliders
    }
}

struct Finder<'a> {
    project: &'a Project,
    player: Player,
    /// By the address of its file, and its section.
    tilesets: HashMap<(usize, usize), Rc<TileSet>>,
    layers: Vec<Layer>,
    cells: usize,
}

/// Those that are enabled and not empty.
pub(super) fn find(project: &Project, root: &Node, player: Player) -> Result<Vec<Layer>, Error> {
    let mut finder =
        Finder { project, player, tilesets: HashMap::new(), layers: Vec::new(), cells: 0 };
    finder.visit(root, Transform::IDENTITY, &mut Vec::new())?;
    Ok(finder.layers)
}

impl Finder<'_> {
    fn visit<'n>(
        &mut self,
        node: &'n Node,
        parent: Transform,
        path: &mut Vec<&'n Node>,
    ) -> Result<(), Error> {
        let transform = node.placed(parent);
        path.push(node);
        if node.is_tile_map() {
            self.add(node, transform, path).map_err(|error| error.about(Some(&node.name)))?;
        }
        for child in node.in_world() {
            self.visit(child, transform, path)?;
        }
        path.pop();
        Ok(())
    }

    /// `path` leads from the root to the node.
    fn add(&mut self, node: &Node, transform: Transform, path: &[&Node]) -> Result<(), Error> {
        // The root is named after the level.
        let names =
            || path.iter().skip(usize::from(path.len() > 1)).rev().map(|it| it.name.clone());
        let mut lists: Vec<(Option<&str>, Vec<Cell>)> = Vec::new();
        if let Some(data) = node.get("tile_map_data")
            && flag(node.get("enabled"), true)
        {
            lists.push((None, of_bytes(data)?));
        } else if let Some(data) = node.get("tile_data") {
            lists.push((None, of_godot_3(data, number(node.get("format"), 0.0) != 0.0)?));
        }
        let keys = node
            .parts
            .iter()
            .flat_map(|it| &it.section().props)
            .filter_map(|it| it.key.strip_suffix("/tile_data"));
        for layer in keys.collect::<std::collections::BTreeSet<_>>() {
            let get = |key: &str| node.get(&format!("{layer}/{key}"));
            if number(node.get("format"), 2.0) != 2.0 {
                return Err(Error::new(
                    ErrorKind::Unsupported,
                    "these tiles are still as Godot 3 had them; save the scene again in Godot 4",
                    None,
                ));
            } else if let Some(data) = get("tile_data")
                && flag(get("enabled"), true)
            {
                lists.push((get("name").and_then(Value::as_str), of_godot_4(&halves(data))?));
            }
        }
        for (name, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            self.cells += cells.len();
            if self.cells > MOST_CELLS {
                return Err(Error::limit(format!(
                    "the tile maps have more than the limit of {MOST_CELLS} tiles"
                )));
            }
            let tileset = self.tileset(node)?;
            let is_old = tileset.is_of_godot_3;
            if is_old
                && (number(node.get("mode"), 0.0) != 0.0
                    || number(node.get("cell_half_offset"), 2.0) != 2.0)
            {
                return Err(not_square());
            }
            let collides = if !is_old {
                flag(node.get("collision_enabled"), true)
            } else if flag(node.get("collision_use_parent"), false) {
                // The shapes are then the parent's, and are lost if that can have none.
                matches!(path, [.., parent, _] if Physics::of(parent).is_some() && self.player.is_stopped_by(parent))
            } else {
                self.player.is_stopped_by(node)
            };
            let mut names = name.map(String::from).into_iter().chain(names());
            self.layers.push(Layer {
                name: names.next().unwrap_or_default(),
                within: names.collect(),
                transform,
                cell: point(node.get("cell_size"), tileset.cell),
                mask: if collides { self.player.mask } else { 0 },
                placement: if is_old {
                    Placement::of_godot_3(node)
                } else {
                    Placement::AboutCentre
                },
                is_disabled: node.is_disabled,
                tileset,
                cells,
            });
        }
        Ok(())
    }

    fn tileset(&mut self, node: &Node) -> Result<Rc<TileSet>, Error> {
        let set = node
            .with_file("tile_set")
            .map(|(file, value)| self.project.resource(file, value, "tile set"))
            .transpose()?;
        let set = set.flatten().ok_or_else(|| Error::malformed("it has tiles, but no tile set"))?;
        let key = (std::sync::Arc::as_ptr(&set.file).addr(), set.section);
        if !self.tilesets.contains_key(&key) {
            self.tilesets.insert(key, Rc::new(TileSet::read(self.project, &set)?));
        }
        Ok(self.tilesets[&key].clone())
    }
}

fn cut_short() -> Error {
    Error::malformed("its tile data ends inside a cell")
}

/// Each 32-bit number as its low half and its high half.
fn halves(data: &Value) -> Vec<u16> {
    numbers(data).into_iter().flat_map(|it| [it as i64 as u16, (it as i64 >> 16) as u16]).collect()
}

/// A version and then the cells, in Base64 or as a list of bytes.
fn of_bytes(data: &Value) -> Result<Vec<Cell>, Error> {
    let bytes = match entries(data).first().and_then(Value::as_str) {
        Some(text) => base64::engine::general_purpose::STANDARD
            .decode(text)
            .map_err(|it| Error::malformed(format!("its tile data is not Base64: {it}")))?,
        None => numbers(data).into_iter().map(|it| it as u8).collect(),
    };
    let (pairs, []) = bytes.as_chunks() else { return Err(cut_short()) };
    match &pairs.iter().copied().map(u16::from_le_bytes).collect::<Vec<_>>()[..] {
        [] => Ok(Vec::new()),
        [0, cells @ ..] => of_godot_4(cells),
        [version, ..] => Err(Error::new(
            ErrorKind::Unsupported,
            &format!("its tile data has the version {version}, and only 0 is known"),
            None,
        )),
    }
}

fn of_godot_4(halves: &[u16]) -> Result<Vec<Cell>, Error> {
    let (cells, []) = halves.as_chunks() else { return Err(cut_short()) };
    let cell = |&[x, y, source, across, down, alternative]: &[u16; 6]| Cell {
        at: (x as i16, y as i16),
        tile: TileId {
            source: source.into(),
            atlas: (across, down),
            alternative: alternative & 0xfff,
        },
        turn: turn(alternative >> 12),
    };
    Ok(cells.iter().filter(|it| it[2] != EMPTY).map(cell).collect())
}

fn of_godot_3(data: &Value, has_subtiles: bool) -> Result<Vec<Cell>, Error> {
    let (halves, length) = (halves(data), if has_subtiles { 6 } else { 4 });
    let cell = |it: &[u16]| Cell {
        at: (it[0] as i16, it[1] as i16),
        tile: TileId {
            source: u32::from(it[2]) | u32::from(it[3] & 0x1fff) << 16,
            atlas: if has_subtiles { (it[4], it[5]) } else { (0, 0) },
            alternative: 0,
        },
        turn: turn(it[3] >> 13),
    };
    if halves.len() % length == 0 {
        Ok(halves.chunks(length).map(cell).collect())
    } else {
        Err(cut_short())
    }
}

fn turn(bits: u16) -> Turn {
    Turn { mirrors_x: bits & 1 != 0, mirrors_y: bits & 2 != 0, swaps_axes: bits & 4 != 0 }
}
