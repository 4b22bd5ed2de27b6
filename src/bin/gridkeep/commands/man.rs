use std::io::{self, Write};

use clap_mangen::Man;

use crate::console;
use crate::status::Status;
use gridkeep::report::Failure;

/// Print the manual page
///
/// Read it with `gridkeep man | man -l -`, or save it as ~/.local/share/man/man1/gridkeep.1.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(command: clap::Command) -> Result<Status, Failure> {
    console::print(&page(command).map_err(Failure::new)?)?;
    Ok(Status::Done)
}

/// One page, with a section for each command.
fn page(command: clap::Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (mut page, whole) = (Vec::new(), Man::new(command.clone()));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    for part in command.get_subcommands() {
        let (mut sections, man) = (Vec::new(), Man::new(part.clone()));
        let usage = part.clone().render_usage().to_string().replace("Usage:", "");
        for line in usage.lines() {
            writeln!(sections, "\\fB{}\\fR\n.br", line.trim().replace('-', "\\-"))?;
        }
        man.render_description_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"GRIDKEEP {}\"", part.get_name().to_uppercase())?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    writeln!(page, ".SH \"EXIT STATUS\"")?;
    for status in Status::ALL {
        writeln!(page, ".TP\n{}\n{}", status.code(), status.meaning())?;
    }
    Ok(page)
}
