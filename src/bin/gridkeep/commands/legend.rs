use std::collections::BTreeSet;
use std::fmt::Write;

use gridkeep::internals::{Entry, Ruling, Survey, count, list, printable, survey};
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::{self, Inputs};
use crate::json::{self, At, Each, MapObject};
use crate::levels::{LevelArgs, Shelf};
use crate::report::Outputs;
use crate::status::Status;

/// Show what is in a level file, and what the legend makes of each thing
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Print a commented legend to start from instead
    #[arg(long, conflicts_with = "json")]
    draft: bool,

    /// Print one JSON object to a line for each map
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    levels: LevelArgs,
}

const DRAFT_HEAD: &str = "\
# A legend for gridkeep. Save it as gridkeep.toml, beside or above your levels.
# The first rule that matches a thing gives it its role, and the built-in rules follow these.
# Roles: wall, floor, start, exit, treasure, key, door, switch, one-way, portal, ignore.
# To use a rule, remove its `#` marks and set its role. A key `gives` a name and a door `needs` one.
version = 1
moves = 4
";

pub fn run(args: &Args) -> Result<Status, Failure> {
    let shelf = Shelf::new(&args.levels, args.inputs.reader())?;
    let (outputs, files) = (Outputs { json: args.json, ..Outputs::default() }, &args.inputs.files);
    let drafted = std::sync::Mutex::new(BTreeSet::new());
    let status = inputs::answer_files(
        files,
        files.len() > 1 && !args.draft,
        1,
        &outputs,
        |input, report| {
            let binding = shelf.bind(input.path)?;
            let legend = binding
                .legend_path
                .as_ref()
                .map(|path| path.display().to_string())
                .unwrap_or_default();
            for survey in survey(&binding.reader, input.bytes) {
                let Ok(survey) = survey.map_err(|error| report.fail(&error.into())) else {
                    continue;
                };
                let lines: Vec<usize> = survey
                    .entries
                    .iter()
                    .filter_map(|entry| entry.verdict.as_ref()?.line)
                    .collect();
                shelf.note_use(&binding, &lines);
                survey.warnings.iter().for_each(|warning| report.warn(warning));
                if args.json {
                    let (width, height, name) =
                        (survey.width, survey.height, survey.name.as_deref());
                    json::push_line(
                        &mut report.text,
                        &MapObject {
                            file: report.file,
                            index: report.index,
                            name,
                            width,
                            height,
                            fields: fields(&survey),
                        },
                    );
                    report.index += 1;
                } else if let (true, Ok(mut drafted)) = (args.draft, drafted.lock()) {
                    report.add_plain(&draft(&survey, &mut drafted));
                } else {
                    report.add_plain(&table(&survey, report.index, &legend));
                }
            }
            Ok(())
        },
    );
    shelf.warn_of_idle_rules();
    status
}

fn table(survey: &Survey, index: usize, legend: &str) -> String {
    let name = survey.name.clone().unwrap_or(format!("Map {}", index + 1));
    let mut lines = vec![String::new(); usize::from(index > 0)];
    lines.push(format!("{name}: {}, {}x{}.", survey.format.name(), survey.width, survey.height));
    lines.extend(
        (survey.origin != (0, 0)).then(|| {
            format!("The cell 0,0 is the editor's {},{}.", survey.origin.0, survey.origin.1)
        }),
    );
    for layer in survey.entries.chunk_by(|a, b| a.layer == b.layer) {
        lines.extend(layer[0].layer.as_ref().map(|name| format!("layer {name}")));
        for entry in layer {
            let source = match entry.verdict.as_ref().map(|it| it.line) {
                Some(Some(line)) => format!("{legend}:{line}"),
                Some(None) => "built-in".into(),
                None => "no rule".into(),
            };
            let place = entry.first.map(|at| at.to_string()).unwrap_or_default();
            lines.push(format!(
                "{:>8}  {:<16}  {:<9} {}  ({source})",
                entry.count,
                role(entry.verdict.as_ref()),
                place,
                description(entry)
            ));
        }
    }
    let ignored: usize = survey
        .entries
        .iter()
        .filter(|entry| entry.verdict.is_none())
        .map(|entry| entry.count)
        .sum();
    lines.extend((ignored > 0).then(|| {
        format!(
            "{} matched no rule. --draft prints a legend to start from.",
            count(ignored, "thing")
        )
    }));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn role(ruling: Option<&Ruling>) -> String {
    ruling.map_or("ignored".into(), |Ruling { role, names, .. }| {
        format!("{role} {}", list(names, 3)).trim_end().into()
    })
}

fn description(entry: &Entry) -> String {
    let attributes = entry
        .attributes
        .iter()
        .map(|(name, value)| format!("{name}={}", quoted(&format!("{value:.60}"))));
    let tiles = (!entry.tiles.is_empty()).then(|| format!("tile {}", list(&entry.tiles, 6)));
    attributes.chain(tiles).collect::<Vec<_>>().join(" ")
}

/// A commented rule for each kind of thing whose `match` is not yet among those `drafted`.
fn draft(survey: &Survey, drafted: &mut BTreeSet<String>) -> String {
    let mut text = String::from(if drafted.insert(String::new()) { DRAFT_HEAD } else { "" });
    for entry in &survey.entries {
        let mut names = BTreeSet::new();
        let is_titled = entry
            .attributes
            .first()
            .is_some_and(|(name, _)| ["class", "intgrid", "character"].contains(&name.as_str()));
        let attributes = entry.attributes.iter().filter(|(name, value)| {
            !value.is_empty() && value != "(an object)" && names.insert(name)
        });
        let layer = entry.layer.iter().filter(|_| !is_titled).map(|layer| ("layer", layer));
        let conditions = layer.chain(
            attributes
                .take(if is_titled { 1 } else { 4 })
                .map(|(name, value)| (name.as_str(), value)),
        );
        let is_bare = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let condition = |(name, value): (&str, &String)| {
            // A brace would start a capture.
            let value = if name == "character" { value.clone() } else { value.replace('{', "*") };
            format!(
                "{} = {}",
                if is_bare(name) { name.into() } else { quoted(name) },
                quoted(&value)
            )
        };
        let conditions = conditions.map(condition).collect::<Vec<_>>().join(", ");
        if drafted.insert(conditions.clone()) {
            let state = entry
                .verdict
                .as_ref()
                .map_or("not understood".into(), |it| format!("now {}", role(Some(it))));
            let about = printable(&format!(
                "{} with {}: {state}",
                count(entry.count, "thing"),
                description(entry)
            ));
            let role = entry.verdict.as_ref().map_or("ignore", |it| it.role);
            let _ = write!(
                text,
                "\n# {about}\n# [[rule]]\n# match = {{ {conditions} }}\n# role = \"{role}\"\n"
            );
            if let Some((setting, name)) = entry.verdict.as_ref().and_then(|it| {
                Some((if it.role == "door" { "needs" } else { "gives" }, it.names.first()?))
            }) {
                let _ = writeln!(text, "# {setting} = {}", quoted(name));
            }
        }
    }
    text
}

/// As a TOML string, with nothing in it that could steer a terminal.
fn quoted(text: &str) -> String {
    let escaped = |it: char| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if printable(&it.to_string()).len() != it.len_utf8() => {
            format!("\\u{:04X}", u32::from(it))
        }
        _ => it.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[derive(Serialize)]
struct Fields<Things> {
    format: &'static str,
    things: Things,
}

#[derive(Serialize)]
struct Thing<'a> {
    layer: Option<&'a str>,
    attributes: &'a [(String, String)],
    tiles: &'a [String],
    count: usize,
    at: Option<At>,
    role: Option<&'static str>,
    names: &'a [String],
    rule_line: Option<usize>,
}

fn fields(survey: &Survey) -> impl Serialize {
    let things = survey.entries.iter().map(|entry| Thing {
        layer: entry.layer.as_deref(),
        attributes: &entry.attributes,
        tiles: &entry.tiles,
        count: entry.count,
        at: entry.first.map(At::from),
        role: entry.verdict.as_ref().map(|it| it.role),
        names: entry.verdict.as_ref().map_or(&[], |it| &it.names),
        rule_line: entry.verdict.as_ref().and_then(|it| it.line),
    });
    Fields { format: survey.format.name(), things: Each(things) }
}
