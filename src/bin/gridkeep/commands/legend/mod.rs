mod draft;
mod table;
mod words;

use std::collections::BTreeSet;

use gridkeep::internals::{Survey, survey};
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::{self, Inputs};
use crate::json::{self, At, Each, MapObject};
use crate::levels::{LevelArgs, Shelf};
use crate::report::Outputs;
use crate::status::Status;

use draft::draft;
use table::table;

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

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("legend")?;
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
