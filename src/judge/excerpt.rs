//! What another program printed, as it is shown.

use crate::text::{count, printable};

/// Another program's output, made safe to print and cut down to its first and last lines.
pub(super) fn excerpt(text: &str, most_lines: usize) -> String {
    const WIDEST: usize = 200;
    let show = |line: &&str| {
        let kept: String = line.chars().take(WIDEST).collect();
        printable(&kept.replace('\t', "    "))
            + if kept.len() < line.len() { "...\n" } else { "\n" }
    };
    let lines: Vec<&str> = text.lines().collect();
    if lines.len() <= most_lines {
        return lines.iter().map(show).collect();
    }
    let (head, tail) = (most_lines * 3 / 4, most_lines / 4);
    let gap = format!("... {} left out ...", count(lines.len() - head - tail, "line"));
    lines[..head]
        .iter()
        .chain([&gap.as_str()])
        .chain(&lines[lines.len() - tail..])
        .map(show)
        .collect()
}
