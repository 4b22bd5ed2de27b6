//! Checks one map after another, and keeps count of the verdicts.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gridkeep::check::{self, Goal, Severity, Verdict};
use gridkeep::internals::draw::CheckScene;
use gridkeep::internals::{count, list};
use gridkeep::read::{self, Format, Loaded};
use gridkeep::{Budget, Progress};

use crate::failure::Failure;
use crate::levels::{Binding, Shelf};
use crate::report::Report;
use crate::status::Status;
use crate::{console, values};

use super::json::fields;

const GOALS: [Goal; 4] = [Goal::Exit, Goal::Treasure, Goal::Items, Goal::Floor];
const VERDICTS: [Verdict; 4] =
    [Verdict::Safe, Verdict::Softlock, Verdict::Unwinnable, Verdict::Undecided];

#[derive(clap::Args)]
pub(super) struct Rules {
    /// Any exit, all treasure, all treasure and keys, or all floor [default: the first that the level has]
    #[arg(long, value_parser = values::named(GOALS, Goal::name))]
    goal: Option<Goal>,

    /// Make every key used up by the door that it opens
    #[arg(long)]
    pub(super) spend_keys: bool,

    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,

    /// Stop the search on each level after this long, as undecided
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds, allow_negative_numbers = true)]
    time_limit: Duration,

    /// The same, once its tables take this much memory
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = values::at_least_one)]
    memory_limit: usize,
}

pub(super) struct Checker<'a> {
    pub(super) rules: &'a Rules,
    pub(super) shelf: Shelf<'a>,
    /// The maps with each verdict, and then those that could not be read.
    tally: [AtomicUsize; 5],
}

impl<'a> Checker<'a> {
    pub(super) fn new(rules: &'a Rules, shelf: Shelf<'a>) -> Self {
        Self { rules, shelf, tally: Default::default() }
    }

    pub(super) fn answer(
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
        if self.rules.spend_keys {
            loaded.level.spend_keys();
        }
        let (level, file) = (&loaded.level, report.file);
        let goal = self.rules.goal.unwrap_or_else(|| level.usual_goal());
        if goal == Goal::Floor
            && self.rules.goal.is_none()
            && matches!(loaded.format, Format::Tiled | Format::Ldtk)
        {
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
            Budget::time(self.rules.time_limit)
                .with_memory(self.rules.memory_limit.saturating_mul(1 << 20))
                .on_progress(show),
        );
        let before = found.findings.len();
        found.findings.retain(|finding| !binding.legend.allows(finding, level, path));

        let has_warnings = !loaded.warnings.is_empty()
            || found.findings.iter().any(|finding| {
                finding.severity == Severity::Warning && finding.code != check::Code::SearchCutShort
            });
        report.status = report.status.max(match found.verdict {
            _ if has_warnings && self.rules.deny_warnings => Status::Finding,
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

    /// `others` counts the files that were passed over.
    pub(super) fn summarise(
        &self,
        status: Status,
        others: usize,
        has_folder: bool,
        is_json: bool,
    ) -> Result<Status, Failure> {
        let tally = self.tally.each_ref().map(|it| it.load(Relaxed));
        let maps: usize = tally.iter().sum();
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
            if is_json {
                console::mention(&summary)
            } else {
                _ = console::print(format!("\n{summary}\n").as_bytes())?
            }
        }
        Ok(status)
    }
}
