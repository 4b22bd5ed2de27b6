//! Tiled's XML, brought into the shape of its JSON.

use crate::read::error::{Error, ErrorKind};
use crate::read::text::xml::{self, Element};

use super::model::{Chunk, Corner, Data, Layer, Map, Object, Template, Tile, Tileset};
use super::properties::{Content, Properties, Property};

/// Reads a document whose root must be `name`.
pub(super) fn root<T>(
    text: &str,
    name: &str,
    read: fn(Element<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    xml::read(text, |root| {
        if root.name() != name {
            return Err(root
                .error(&format!("this is not a Tiled {name}"), format!("expected <{name}>"))
                .with_kind(ErrorKind::NotALevel));
        }
        read(root)
    })
}

pub(super) fn map(element: Element<'_>) -> Result<Map, Error> {
    Ok(Map {
        orientation: element.string("orientation"),
        width: element.number_or_zero("width")?,
        height: element.number_or_zero("height")?,
        tilewidth: element.number_or_zero("tilewidth")?,
        tileheight: element.number_or_zero("tileheight")?,
        infinite: matches!(element.attribute("infinite"), Some("1" | "true")),
        properties: properties(element),
        tilesets: element.all("tileset").map(tileset).collect::<Result<_, _>>()?,
        layers: layers(element)?,
    })
}

pub(super) fn tileset(element: Element<'_>) -> Result<Tileset, Error> {
    // What only art needs is no cause to refuse a map.
    let of_art = |element: Element<'_>, name| element.number_or_zero(name).unwrap_or(0.0);
    let image = |element: Element<'_>| {
        element.child("image").map(|it| it.string("source")).unwrap_or_default()
    };
    let tile = |tile: Element<'_>| {
        let of_image = |side| tile.child("image").map_or(Ok(0.0), |it| it.number_or_zero(side));
        Ok(Tile {
            id: tile.number_or_zero("id")?,
            kind: tile.string("type"),
            class: tile.string("class"),
            properties: properties(tile),
            image: image(tile),
            x: of_art(tile, "x"),
            y: of_art(tile, "y"),
            imagewidth: of_image("width")?,
            imageheight: of_image("height")?,
            width: tile.number_or_zero("width")?,
            height: tile.number_or_zero("height")?,
            objectgroup: tile.child("objectgroup").map(layer).transpose()?,
        })
    };
    let offset = |axis| element.child("tileoffset").map_or(Ok(0.0), |it| it.number_or_zero(axis));
    Ok(Tileset {
        firstgid: element.number_or_zero("firstgid")?,
        source: element.attribute("source").map(String::from),
        name: element.string("name"),
        tilewidth: element.number_or_zero("tilewidth")?,
        tileheight: element.number_or_zero("tileheight")?,
        image: image(element),
        imagewidth: element.child("image").map_or(0.0, |it| of_art(it, "width")),
        columns: of_art(element, "columns"),
        margin: of_art(element, "margin"),
        spacing: of_art(element, "spacing"),
        objectalignment: element.string("objectalignment"),
        tileoffset: Corner { x: offset("x")?, y: offset("y")? },
        tilerendersize: element.string("tilerendersize"),
        tiles: element.all("tile").map(tile).collect::<Result<_, Error>>()?,
        ..Tileset::default()
    })
}

pub(super) fn template(element: Element<'_>) -> Result<Template, Error> {
    let lacks_object = || element.error("this template has no object", "expected <object>".into());
    Ok(Template {
        tileset: element.child("tileset").map(tileset).transpose()?,
        object: object(element.child("object").ok_or_else(lacks_object)?)?,
    })
}

fn layers(parent: Element<'_>) -> Result<Vec<Layer>, Error> {
    parent
        .children()
        .filter(|child| matches!(child.name(), "layer" | "objectgroup" | "group"))
        .map(layer)
        .collect()
}

fn layer(element: Element<'_>) -> Result<Layer, Error> {
    let mut layer = Layer {
        name: element.string("name"),
        class: element.string("class"),
        visible: Some(element.string("visible")).filter(|it| !it.is_empty()).map(|it| it != "0"),
        offsetx: element.number_or_zero("offsetx")?,
        offsety: element.number_or_zero("offsety")?,
        properties: properties(element),
        width: element.number_or_zero("width")?,
        height: element.number_or_zero("height")?,
        objects: element.all("object").map(object).collect::<Result<_, _>>()?,
        layers: layers(element)?,
        ..Layer::default()
    };
    let Some(holder) = element.child("data") else { return Ok(layer) };
    let encoding = holder.attribute("encoding");
    layer.compression = holder.string("compression");
    for chunk in holder.all("chunk") {
        let (x, y) = (chunk.number_or_zero("x")?, chunk.number_or_zero("y")?);
        let (width, height) = (chunk.number_or_zero("width")?, chunk.number_or_zero("height")?);
        layer.chunks.push(Chunk { x, y, width, height, data: data(chunk, encoding)? });
    }
    if layer.chunks.is_empty() {
        layer.data = Some(data(holder, encoding)?);
    }
    Ok(layer)
}

fn data(element: Element<'_>, encoding: Option<&str>) -> Result<Data, Error> {
    let number = |word: &str| {
        word.parse().map_err(|_| {
            element.error(
                "this layer holds something that is no tile",
                format!("expected a number, found `{word:.40}`"),
            )
        })
    };
    let numbers: Result<_, _> = match encoding {
        Some("base64") => return Ok(Data::Base64(element.text())),
        Some("csv") => element
            .text()
            .split([',', '\n'])
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(number)
            .collect(),
        None => element.all("tile").map(|tile| tile.number_or_zero("gid")).collect(),
        Some(other) => Err(element.error(
            &format!("the encoding `{other:.40}` is unknown"),
            "expected csv or base64".into(),
        )),
    };
    numbers.map(Data::Numbers)
}

fn object(element: Element<'_>) -> Result<Object, Error> {
    let corners = |name| {
        let Some(shape) = element.child(name) else { return Ok(Vec::new()) };
        let corner = |(x, y): (&str, &str)| Some(Corner { x: x.parse().ok()?, y: y.parse().ok()? });
        let corners = shape.attribute("points").unwrap_or_default().split_whitespace();
        let corners: Option<_> =
            corners.map(|pair| pair.split_once(',').and_then(corner)).collect();
        corners.ok_or_else(|| {
            shape.error("these points cannot be read", "expected pairs such as `0,0 16,8`".into())
        })
    };
    Ok(Object {
        id: element.number("id")?,
        name: element.string("name"),
        kind: element.string("type"),
        class: element.string("class"),
        x: element.number_or_zero("x")?,
        y: element.number_or_zero("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        visible: Some(element.string("visible")).filter(|it| !it.is_empty()).map(|it| it != "0"),
        rotation: element.number("rotation")?,
        gid: element.number("gid")?,
        template: element.attribute("template").map(String::from),
        ellipse: element.child("ellipse").is_some(),
        capsule: element.child("capsule").is_some(),
        point: element.child("point").is_some(),
        text: element.child("text").map(|_| serde::de::IgnoredAny),
        polygon: corners("polygon")?,
        polyline: corners("polyline")?,
        properties: properties(element),
    })
}

fn properties(owner: Element<'_>) -> Properties {
    Properties(
        owner.all("properties").flat_map(|list| list.all("property")).map(property).collect(),
    )
}

fn property(element: Element<'_>) -> Property {
    let kind = element.string("type");
    let content = match &*kind {
        "class" => Content::Members(properties(element).0),
        "list" => Content::Items(element.all("item").map(property).collect()),
        _ => {
            Content::Simple(element.attribute("value").map_or_else(|| element.text(), String::from))
        }
    };
    Property { name: element.string("name"), kind, custom: element.string("propertytype"), content }
}
