use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use gridkeep::check::Goal;
use gridkeep::read::Legend;
use gridkeep::report::{Assumption, Draft, Failure, Project, printable};

use crate::files::write_whole;
use crate::levels::{LevelArgs, ViewArgs};
use crate::status::Status;
use crate::{console, values};

const MOST_LISTED: usize = 12;

/// Write down what your levels' things are, so that check can give a verdict
///
/// Reads the levels, and writes gridkeep.toml beside them, or adds to the legend that applies and
/// keeps all its lines. Firm guesses become rules, and what is open becomes comments. On a terminal
/// it asks about those. The exit code is 0 if nothing is open, and otherwise 3.
#[derive(clap::Args)]
#[command(mut_arg("start", |arg| arg.hide(true)), mut_arg("literal", |arg| arg.hide(true)))]
pub struct Args {
    /// The level files and folders
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    view: ViewArgs,

    /// What the player must do to win
    #[arg(long, value_parser = values::named(Goal::ALL, Goal::name))]
    goal: Option<Goal>,

    /// State that every key is used up by the door that it opens
    #[arg(long)]
    spend_keys: bool,

    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    args.levels.refuse_contest("init")?;
    args.levels.refuse_what_no_legend_keeps()?;
    let mut project = args.view.apply(Project::new().spend_keys(args.spend_keys));
    if let Some(goal) = args.goal {
        project = project.goal(goal);
    }
    let (project, new_legend) = args.levels.apply_with_new_legend(project)?;
    let mut worst = Status::Done;
    for mut draft in project.init(&args.paths)? {
        let path = new_legend.unwrap_or(draft.path()).to_owned();
        for failure in draft.failures() {
            console::to_stderr(&failure.explain());
        }
        if !draft.failures().is_empty() {
            worst = Status::Failed;
        }
        if draft.levels() == 0 && draft.open().is_empty() {
            if draft.failures().is_empty() {
                console::warn(&format!("no level was found for {}", shown(&path)));
            }
            worst = Status::Failed;
            continue;
        }
        if io::stdin().is_terminal() && io::stderr().is_terminal() {
            ask(&mut draft)?;
        }
        worst = worst.max(save(&draft, &path)?);
    }
    Ok(worst)
}

fn save(draft: &Draft, path: &Path) -> Result<Status, Failure> {
    let (text, name, is_new) = (draft.text()?, shown(path), !path.exists());
    if !is_new {
        let bytes = std::fs::read(path)
            .map_err(|error| Failure::new(format!("{name} cannot be read: {error}")))?;
        if Legend::from_bytes(&bytes, path)?.text() != draft.original() {
            return Err(Failure::new(format!(
                "{name} has changed meanwhile, so it is left as it is"
            )));
        }
    }
    let mut lines = Vec::new();
    if text == draft.original() {
        lines.push(format!("{name} needs nothing new."));
    } else {
        write_whole(path, text.as_bytes())?;
        lines.push(format!("{} {name}.", if is_new { "Wrote" } else { "Added to" }));
    }
    let open = draft.open();
    lines.extend(open.iter().take(MOST_LISTED).map(|it| format!("open: {}", it.message())));
    if open.len() > MOST_LISTED {
        lines.push(format!("open: {} more.", open.len() - MOST_LISTED));
        let rule = "a last rule with `match = {}` and `role = \"ignore\"`";
        lines.push(format!(
            "help: once the things that matter have rules, {rule} settles all others"
        ));
    }
    if open.is_empty() {
        lines.push(
            "Nothing is open. Read its rules once: `gridkeep check` takes them as true.".into(),
        );
    } else if open.iter().any(|it| !it.rule().is_empty()) {
        lines.push(format!(
            "help: {name} has these as comments; correct each, and remove its `#` marks"
        ));
    }
    let text: String = lines.iter().map(|line| wrapped(line)).collect();
    console::print(text.as_bytes())?;
    Ok(if open.is_empty() { Status::Done } else { Status::Undecided })
}

/// Goes through the open questions until none is left that was not put off.
fn ask(draft: &mut Draft) -> Result<(), Failure> {
    let mut asked = HashSet::new();
    loop {
        // A start takes a cell, which is for the user to write.
        let is_new = |it: &Assumption| {
            (it.has_guess() || it.answers().len() > 1 || it.asks_for_jump())
                && !asked.contains(&it.rule())
        };
        let Some(index) = draft.open().iter().position(is_new) else { return Ok(()) };
        let left = draft.open().iter().filter(|it| is_new(it)).count();
        let question = draft.open()[index].clone();
        asked.insert(question.rule());
        let (answers, picture) = (question.answers(), draft.picture(index));
        let numbered = answers.iter().zip(1..).map(|(name, number)| format!("{number}:{name}"));
        let choices = match question.asks_for_jump() {
            true => "HEIGHT,DISTANCE, such as 3.2,5".into(),
            false => Vec::from_iter(numbered).join(" "),
        };
        let keys = [
            question.has_guess().then_some("Enter takes the first"),
            picture.as_ref().map(|_| "d draws where"),
            Some("s skips, a takes all the guesses, q saves and stops"),
        ];
        console::to_stderr(&format!(
            "\n{}{}{}",
            wrapped(&format!("({left} left) {}", question.message())),
            wrapped(&format!("  {choices}")),
            wrapped(&format!("  {}", Vec::from_iter(keys.into_iter().flatten()).join(", "))),
        ));
        loop {
            let reply = reply().unwrap_or("q".into());
            let by_number =
                reply.parse().ok().and_then(|it: usize| answers.get(it.checked_sub(1)?));
            match (&*reply, by_number.or(answers.iter().find(|it| **it == reply)), &picture) {
                (_, Some(answer), _) => break draft.answer(index, answer)?,
                ("", ..) if question.has_guess() => break draft.answer(index, answers[0])?,
                ("a", ..) => break draft.accept_guesses()?,
                ("s", ..) => break,
                ("q", ..) => return Ok(()),
                ("d", _, Some(picture)) => console::to_stderr(picture),
                _ if question.asks_for_jump() => match draft.answer(index, &reply) {
                    Ok(()) => break,
                    Err(_) => console::to_stderr("  Type two lengths of up to 64 cells.\n"),
                },
                _ => console::to_stderr("  Type an answer's number or name.\n"),
            }
        }
    }
}

/// `None` at the end of the input.
fn reply() -> Option<String> {
    let _ = io::stderr().write_all(b"> ");
    let line = io::stdin().lines().next();
    if line.is_none() {
        console::to_stderr("\n");
    }
    Some(line?.ok()?.trim().to_lowercase())
}

fn wrapped(line: &str) -> String {
    gridkeep::report::wrapped(line, console::columns())
}

/// From the working folder, if it is below that.
fn shown(path: &Path) -> String {
    let here = std::env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    printable(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}
