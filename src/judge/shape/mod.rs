//! A shape is a few lines that describe a problem's input. From it come a validator, a generator and
//! the ways to shrink an input.

mod case;
mod check;
pub(crate) mod cuts;
mod designed;
mod edits;
mod fill;
mod formula;
mod layout;
mod make;
mod options;
mod parse;
mod read;
mod strict;

pub(crate) use case::{Block, Case};
pub(crate) use edits::{Edit, Weight};
pub(crate) use layout::{Guarantee, Shape};
pub(crate) use options::MapOptions;
pub(crate) use strict::StrictReader;
