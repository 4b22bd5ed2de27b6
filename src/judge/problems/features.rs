//! Words for what sets an input apart. Each follows "only".

use crate::judge::shape::{Case, Shape, cuts};

pub(crate) const SEVERAL_CASES: &str = "with several cases";
pub(crate) const NOT_SQUARE: &str = "when not square";

pub(super) fn present<const N: usize>(features: [(bool, &str); N]) -> Vec<String> {
    features.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.into()).collect()
}

pub(super) fn of_size(width: usize, height: usize) -> Vec<String> {
    present([
        (width.min(height) == 1, "with a single row or column"),
        (width.max(height) > 10, "with a side longer than 10"),
        (width > height, "when not square, but wider than tall"),
        (width < height, "when not square, but taller than wide"),
        (width != height, NOT_SQUARE),
    ])
}

/// Those that need no knowledge of the problem. `answer` is empty if it is not known.
pub(super) fn of_grids(shape: &Shape, case: &Case, answer: &str) -> Vec<String> {
    let mut found =
        shape.size_of(case).map_or(Vec::new(), |(width, height)| of_size(width, height));
    if let "-1\n" | "0\n" = answer {
        found.push(format!("when the answer is {}", answer.trim()));
    }
    for (block, values) in shape.grids(case) {
        let (Some(first), Some(last)) = (block.cells.first(), block.cells.last()) else { continue };
        for (value, name) in &values {
            let (count, mut edge) =
                (block.find(*value).count(), cuts::edge(block.width, block.height));
            found.extend(present([
                (count == 0 && values.len() <= 4, &format!("with no {name}")),
                (first == value, &format!("with {name} in the first cell")),
                (last == value, &format!("with {name} in the last cell")),
                (edge.any(|it| block.cells[it] == *value), &format!("with {name} on the edge")),
                (count > 1, &format!("with more than one {name}")),
            ]));
        }
    }
    found
}
