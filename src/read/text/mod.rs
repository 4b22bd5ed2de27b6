//! From bytes to lines, words and documents, with errors that point into them.

pub(crate) mod decode;
pub(super) mod json;
pub(super) mod line;
pub(super) mod lines;
pub(super) mod scanner;
pub(super) mod xml;
