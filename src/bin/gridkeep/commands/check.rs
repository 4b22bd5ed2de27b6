use std::cell::RefCell;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridkeep::check::{self, Goal, Severity, Verdict};
use gridkeep::internals::draw::CheckScene;
use gridkeep::internals::{count, list};
use gridkeep::level::Level;
use gridkeep::read::{self, ErrorKind, Loaded};
use gridkeep::rooms::Side;
use gridkeep::{Budget, Progress};
use serde::Serialize;

use crate::failure::Failure;
use crate::inputs::{self, Inputs};
use crate::json::{At, Each, InLevel};
use crate::levels::{Binding, LevelArgs, Shelf, Source};
use crate::report::{Outputs, Report};
use crate::status::Status;
use crate::{console, folders, memory, values};

const GOALS: [Goal; 4] = [Goal::Exit, Goal::Treasure, Goal::Items, Goal::Floor];
const VERDICTS: [Verdict; 4] =
    [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable, Verdict::Undecided];
/// Small maps go to a thread together until they have this many cells.
const BATCH_CELLS: usize = 1 << 16;

/// Prove that levels can be won, and cannot be lost by accident
///
/// Takes files, folders, or a stream of text maps with blank lines between them. The verdict is
/// safe (exit code 0), softlock or unwinnable (1), or undecided (3).
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    outputs: Outputs,

    /// Any exit, all treasure, all treasure and keys, or all floor [default: the first that the level has]
    #[arg(long, value_parser = PossibleValuesParser::new(GOALS.map(Goal::name)).try_map(|name| GOALS.into_iter().find(|goal| goal.name() == name).ok_or("unknown goal")))]
    goal: Option<Goal>,

    /// Make every key used up by the door that it opens
    #[arg(long)]
    spend_keys: bool,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Stop the search on each level after this long, as undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// The same, once its tables take this much memory
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = values::at_least_one)]
    memory_limit: usize,

    #[command(flatten)]
    levels: LevelArgs,
}

struct Run<'a> {
    args: &'a Args,
    shelf: Shelf<'a>,
    /// The maps with each verdict, and then those that could not be read.
    tally: [AtomicUsize; 5],
    others: AtomicUsize,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    if args.levels.from == Some(Source::Contest) {
        return Err(Failure::new("check reads levels, and not a contest's input"));
    }
    let listing = folders::expand(&args.inputs.files, args.levels.from == Some(Source::Image))?;
    let shelf = Shelf::new(&args.levels, args.inputs.reader())?;
    let run = Run { args, shelf, tally: Default::default(), others: listing.skipped_images.into() };
    let status = match &listing.files[..] {
        [only] if !listing.has_folder && args.outputs.draw.is_none() => run.stream(only)?,
        files => inputs::answer_files(
            files,
            files.len() > 1 || listing.has_folder,
            args.inputs.threads(),
            &args.outputs,
            |input, report| {
                let binding = run.shelf.bind(input.path)?;
                for loaded in binding.reader.levels(input.bytes) {
                    if loaded.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotALevel)
                        && input.path.is_some_and(|path| listing.doubtful.contains(path))
                    {
                        run.others.fetch_add(1, Relaxed);
                    } else {
                        run.answer(loaded, &binding, input.path, report);
                    }
                }
                Ok(())
            },
        )?,
    };
    run.shelf.warn_of_idle_rules();
    run.summarise(status, listing.has_folder)
}

impl Run<'_> {
    /// Checks the maps of one input as they arrive. What has been read is answered before more is
    /// waited for, so a generator can write a map and read its verdict.
    fn stream(&self, path: &Path) -> Result<Status, Failure> {
        let name = &inputs::name(path);
        let opened = inputs::open(path).and_then(|input| Ok((self.shelf.bind(input.path)?, input)));
        let (binding, input) = match opened {
            Ok(opened) => opened,
            Err(failure) => {
                return inputs::publish(&[], 1, |submit| {
                    let mut report = Report::new(name, &self.args.outputs);
                    report.fail(&failure);
                    submit(Box::new(|| report));
                });
            }
        };
        let (binding, path) = (&binding, input.path);
        inputs::publish(&[], self.args.inputs.threads(), |submit| {
            let (batch, sent) = (RefCell::new(Vec::new()), RefCell::new((submit, 0)));
            let send = || {
                let (maps, (submit, index)) = (batch.take(), &mut *sent.borrow_mut());
                let mut report = Report::new(name, &self.args.outputs);
                report.index = std::mem::replace(index, *index + maps.len());
                console::progress(|| format!("{name}: {}", count(*index, "map")));
                maps.is_empty()
                    || submit(Box::new(move || {
                        memory::blame(name);
                        maps.into_iter()
                            .for_each(|loaded| self.answer(loaded, binding, path, &mut report));
                        report
                    }))
            };
            let mut weight = 0;
            for loaded in binding.reader.levels(BeforeEachRead(input.bytes, &send)) {
                weight += loaded.as_ref().map_or(0, |loaded| self.weight(&loaded.level));
                batch.borrow_mut().push(loaded);
                if weight < BATCH_CELLS {
                    continue;
                } else if !send() {
                    return;
                }
                weight = 0;
            }
            send();
        })
    }

    /// A search may take any time, so a level with many doors to search goes alone.
    fn weight(&self, level: &Level) -> usize {
        let is_searched = self.args.spend_keys || level.has_irreversible_steps();
        if is_searched && level.census().doors > 10 {
            BATCH_CELLS
        } else {
            level.width() * level.height() + 64
        }
    }

    fn answer(
        &self,
        loaded: Result<Loaded, read::Error>,
        binding: &Binding,
        path: Option<&Path>,
        report: &mut Report<'_>,
    ) {
        let verdict = loaded
            .map_err(Failure::from)
            .and_then(|loaded| self.check(loaded, binding, path, report));
        let verdict = verdict.map_err(|failure| report.fail(&failure));
        self.tally[VERDICTS.iter().position(|&it| Ok(it) == verdict).unwrap_or(VERDICTS.len())]
            .fetch_add(1, Relaxed);
    }

    fn check(
        &self,
        mut loaded: Loaded,
        binding: &Binding,
        path: Option<&Path>,
        report: &mut Report<'_>,
    ) -> Result<Verdict, Failure> {
        self.shelf.note_use(binding, &loaded.rule_lines);
        if self.args.spend_keys {
            loaded.level.spend_keys();
        }
        let (level, file) = (&loaded.level, report.file);
        let goal = self.args.goal.unwrap_or_else(|| level.usual_goal());
        if goal == Goal::Floor && self.args.goal.is_none() && loaded.format.is_editor() {
            loaded.warnings.iter().for_each(|warning| report.warn(warning));
            let name = level.name().map(|name| format!("{name}: ")).unwrap_or_default();
            return Err(Failure::new(format!("{name}no exit, treasure or key was recognised, so there is no goal"))
                .with_help("--goal floor asks whether all floor can be reached; `gridkeep legend FILE` shows what was recognised"));
        }
        let show = |Progress { tried, .. }| {
            console::progress(|| format!("{file}: {tried} states searched"))
        };
        let mut found = level.check(
            goal,
            Budget::time(self.args.time_limit)
                .memory(self.args.memory_limit.saturating_mul(1 << 20))
                .on_progress(show),
        );
        let before = found.findings.len();
        found.findings.retain(|finding| !binding.legend.allows(finding, level, path));

        let has_warnings = !loaded.warnings.is_empty()
            || found.findings.iter().any(|finding| {
                finding.severity == Severity::Warning && finding.code != check::Code::SearchCutShort
            });
        report.status = report.status.max(match found.verdict {
            _ if has_warnings && self.args.deny_warnings => Status::Finding,
            Verdict::Safe => Status::Done,
            Verdict::Undecided => Status::Undecided,
            Verdict::Softlock | Verdict::Unwinnable => Status::Finding,
        });
        if found.verdict == Verdict::Undecided {
            report.warn("not proven within --time-limit and --memory-limit");
        }
        report.add_level(
            &loaded,
            &CheckScene { level, report: &found },
            fields(level, &found, before - found.findings.len()),
        );
        Ok(found.verdict)
    }

    fn summarise(&self, status: Status, has_folder: bool) -> Result<Status, Failure> {
        let tally = self.tally.each_ref().map(|it| it.load(Relaxed));
        let (maps, others): (usize, _) = (tally.iter().sum(), self.others.load(Relaxed));
        if maps == 0 && status == Status::Done {
            return Err(Failure::new("none of the files is a level"));
        } else if maps > 1 || has_folder {
            let names = VERDICTS.map(Verdict::name).into_iter().chain(["unreadable"]);
            let counts = list(
                tally
                    .iter()
                    .zip(names)
                    .filter(|&(&maps, _)| maps > 0)
                    .map(|(maps, name)| format!("{maps} {name}")),
                5,
            );
            let skipped = if others > 0 {
                format!(" Passed over {} of art or other data.", count(others, "file"))
            } else {
                String::new()
            };
            let summary = format!("Checked {}: {counts}.{skipped}", count(maps, "map"));
            if self.args.outputs.json {
                console::mention(&summary)
            } else {
                _ = console::print(format!("\n{summary}\n").as_bytes())?
            }
        }
        Ok(status)
    }
}

/// Calls a function before each read, which may block. If that says no, the input ends.
struct BeforeEachRead<'a, R>(R, &'a dyn Fn() -> bool);

impl<R: Read> Read for BeforeEachRead<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1() { self.0.read(buffer) } else { Ok(0) }
    }
}

#[derive(Serialize)]
struct Fields<Findings, Steps> {
    verdict: &'static str,
    goal: &'static str,
    findings: Findings,
    intended: usize,
    winning_order: Option<Steps>,
    losing_order: Option<Steps>,
}

#[derive(Serialize)]
struct Finding<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    at: Option<At>,
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    in_level: Option<InLevel<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repair: Vec<Removal>,
}

#[derive(Serialize)]
struct Removal {
    at: At,
    side: Option<char>,
}

#[derive(Serialize)]
struct Step {
    x: usize,
    y: usize,
    action: &'static str,
}

fn fields<'a>(level: &'a Level, report: &'a check::Report, intended: usize) -> impl Serialize + 'a {
    let steps = |steps: &'a Vec<check::Step>| {
        Each(steps.iter().map(|step| Step {
            x: step.at.x,
            y: step.at.y,
            action: step.action.name(),
        }))
    };
    Fields {
        verdict: report.verdict.name(),
        goal: report.goal.name(),
        findings: Each(report.findings.iter().map(|finding| {
            Finding {
                code: finding.code.name(),
                severity: finding.severity.name(),
                message: &finding.message,
                at: finding.at.map(At::from),
                in_level: finding.at.and_then(|at| InLevel::new(level, at)),
                repair: finding
                    .repair
                    .iter()
                    .map(|wall| Removal { at: wall.at.into(), side: wall.side.map(Side::letter) })
                    .collect(),
            }
        })),
        intended,
        winning_order: report.winning_order.as_ref().map(steps),
        losing_order: report.losing_order.as_ref().map(steps),
    }
}
