//! The control-flow graph of a list of commands, as the engine's interpreter runs it.
//!
//! A node is a command's place in the list, and the place after the last one is the end. A block is the
//! commands with a deeper indent that follow a branch, an answer, a loop or a skip.

use hashbrown::HashMap;

use crate::read::error::Error;
use crate::read::formats::rpgmaker::model::Command;

use super::code;
use super::work::Work;

#[derive(Clone, Copy)]
pub(super) enum Next {
    Go(usize),
    Branch { yes: usize, no: usize, is_choice: bool },
}

pub(super) struct Flow {
    pub(super) next: Vec<Next>,
    /// The commands that can run. Each comes before those that it leads to, except round a loop.
    pub(super) order: Vec<usize>,
    /// By command, whether it lies between a jump back and its target.
    pub(super) is_in_loop: Vec<bool>,
}

impl Next {
    fn targets(self) -> [usize; 2] {
        match self {
            Self::Go(next) => [next, next],
            Self::Branch { yes, no, .. } => [yes, no],
        }
    }
}

impl Flow {
    /// `may_hang` says by common event whether a call of it may never return.
    pub(super) fn of(list: &[Command], may_hang: &[bool]) -> Self {
        let (blocks, jumps) = (Blocks::of(list), jumps(list));
        let mut next = Vec::with_capacity(list.len());
        for (index, command) in list.iter().enumerate() {
            let (yes, block_end) = (blocks.resume[index + 1], blocks.ends[index]);
            let has_alternative = blocks.has_alternative[index];
            let no = if has_alternative { block_end } else { blocks.resume[block_end] };
            next.push(match command.code {
                code::BRANCH => Next::Branch { yes, no, is_choice: command.is_choice() },
                // The last answer is the one that is left.
                _ if command.is_choice() && has_alternative => {
                    Next::Branch { yes, no, is_choice: true }
                }
                code::SKIP => Next::Go(no),
                code::EXIT | code::GAME_OVER | code::TITLE_SCREEN => Next::Go(list.len()),
                code::CALL if may_hang.get(command.number(0) as usize) == Some(&true) => {
                    Next::Branch { yes, no: index, is_choice: false }
                }
                _ => Next::Go(jumps.get(&index).map_or(yes, |&target| blocks.resume[target])),
            });
        }
        let order = reverse_postorder(&next);
        Self { is_in_loop: loops(&next, &order), next, order }
    }

    /// Whether it may come to a loop that the player's answers alone cannot end.
    pub(super) fn may_hang(&self, work: &mut Work) -> Result<bool, Error> {
        if !self.is_in_loop.contains(&true) {
            return Ok(false);
        }
        let can_finish = self.can_finish(&vec![false; self.next.len()], work)?;
        Ok(self.order.iter().any(|&index| !can_finish[index]))
    }

    /// By node, whether the player's answers can lead from it to the end, whichever way the other branches
    /// go, and past no command that is `avoided`.
    pub(super) fn can_finish(&self, avoided: &[bool], work: &mut Work) -> Result<Vec<bool>, Error> {
        let mut can_finish = vec![false; self.next.len()];
        can_finish.push(true);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            work.spend(self.order.len())?;
            for &index in self.order.iter().rev() {
                let finishes = match self.next[index] {
                    Next::Go(next) => can_finish[next],
                    Next::Branch { yes, no, is_choice: true } => can_finish[yes] || can_finish[no],
                    Next::Branch { yes, no, is_choice: false } => can_finish[yes] && can_finish[no],
                };
                if finishes && !avoided[index] && !can_finish[index] {
                    (can_finish[index], has_grown) = (true, true);
                }
            }
        }
        Ok(can_finish)
    }
}

struct Blocks {
    /// By command, the first one after its block.
    ends: Vec<usize>,
    /// By command, whether that one is its `else` or the next answer.
    has_alternative: Vec<bool>,
    /// By node, where the list goes on for one who runs into it. That is past the alternatives of a block.
    resume: Vec<usize>,
}

impl Blocks {
    fn of(list: &[Command]) -> Self {
        let mut ends = vec![list.len(); list.len()];
        let (mut has_alternative, mut is_alternative) =
            (vec![false; list.len()], vec![false; list.len()]);
        let mut open: Vec<usize> = Vec::new();
        for (index, command) in list.iter().enumerate() {
            while let Some(head) = open.pop_if(|head| list[*head].indent() >= command.indent()) {
                ends[head] = index;
                let belongs = matches!(
                    (list[head].code, command.code),
                    (code::BRANCH, code::ELSE)
                        | (code::WHEN_CHOSEN, code::WHEN_CHOSEN | code::WHEN_CANCELLED)
                        | (code::IF_WON | code::IF_ESCAPED, code::IF_ESCAPED | code::IF_LOST)
                );
                if belongs && list[head].indent() == command.indent() {
                    (has_alternative[head], is_alternative[index]) = (true, true);
                }
            }
            open.push(index);
        }
        let mut resume: Vec<usize> = (0..=list.len()).collect();
        for index in (0..list.len()).rev() {
            if is_alternative[index] {
                resume[index] = resume[ends[index]];
            }
        }
        Self { ends, has_alternative, resume }
    }
}

/// Where each repeat, break and jump leads. A jump to a label that is missing does nothing.
fn jumps(list: &[Command]) -> HashMap<usize, usize> {
    let (mut targets, mut labels, mut last_by_indent) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    for (index, command) in list.iter().enumerate() {
        let before = last_by_indent.insert(command.indent(), index);
        if command.code == code::REPEAT {
            targets.insert(index, before.unwrap_or(index));
        } else if command.code == code::LABEL {
            labels.entry(command.text(0)).or_insert(index);
        }
    }
    let mut loop_ends = Vec::new();
    for (index, command) in list.iter().enumerate().rev() {
        match command.code {
            code::REPEAT => loop_ends.push(index + 1),
            code::LOOP => _ = loop_ends.pop(),
            code::BREAK => {
                _ = targets.insert(index, loop_ends.last().copied().unwrap_or(list.len()))
            }
            code::JUMP_TO_LABEL => {
                if let Some(&label) = labels.get(&command.text(0)) {
                    targets.insert(index, label);
                }
            }
            _ => {}
        }
    }
    targets
}

/// Of the commands that the first one leads to. Without jumps, it is the order of the list.
fn reverse_postorder(next: &[Next]) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; next.len()]);
    let mut stack = vec![(0, false)];
    while let Some((index, is_done)) = stack.pop() {
        if is_done {
            order.push(index);
        } else if index < next.len() && !std::mem::replace(&mut is_seen[index], true) {
            stack.push((index, true));
            stack.extend(next[index].targets().map(|target| (target, false)));
        }
    }
    order.reverse();
    order
}

fn loops(next: &[Next], order: &[usize]) -> Vec<bool> {
    // By command, the place after the last one that leads back to it.
    let mut ends = vec![0; next.len()];
    for &index in order {
        for target in next[index].targets() {
            if target <= index {
                ends[target] = ends[target].max(index + 1);
            }
        }
    }
    let (mut is_in_loop, mut farthest) = (Vec::new(), 0);
    for (index, end) in ends.into_iter().enumerate() {
        farthest = farthest.max(end);
        is_in_loop.push(index < farthest);
    }
    is_in_loop
}
