//! One case of an input, as numbers.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Case {
    /// By slot. Those of a list's columns mean nothing.
    pub(crate) numbers: Vec<i32>,
    /// By line of the shape. That of a line of numbers is empty.
    pub(crate) blocks: Vec<Block>,
}

impl Case {
    /// A line of numbers and then a block.
    pub(crate) fn new(numbers: &[i32], block: Block) -> Self {
        Self { numbers: numbers.to_vec(), blocks: vec![Block::default(), block] }
    }

    /// The block that follows the first line.
    pub(crate) fn block(&self) -> &Block {
        &self.blocks[1]
    }
}

/// The cells of a grid or a table, or the numbers of a list, row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Block {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: Vec<i32>,
}

impl Block {
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        mut cell: impl FnMut(usize, usize) -> i32,
    ) -> Self {
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..height {
            cells.extend((0..width).map(|x| cell(x, y)));
        }
        Self { width, height, cells }
    }

    pub(crate) fn from_bytes(width: usize, bytes: &[u8]) -> Self {
        let height = bytes.len().checked_div(width).unwrap_or(1);
        Self { width, height, cells: bytes.iter().map(|&byte| byte.into()).collect() }
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.cells.iter().map(|&cell| cell as u8).collect()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[i32]> {
        (0..self.height).map(|y| &self.cells[y * self.width..][..self.width])
    }

    /// The cells that hold `value`.
    pub(crate) fn find(&self, value: impl Into<i32>) -> impl Iterator<Item = usize> + Clone {
        let value = value.into();
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == value)
    }
}
