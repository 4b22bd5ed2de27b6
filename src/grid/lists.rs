/// Many short lists in one allocation, numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Puts each entry in the list of its number, which is below `lists`, keeping their order.
    pub(crate) fn grouped(lists: usize, pairs: &[(u32, T)]) -> Self {
        let mut starts = vec![0; lists + 1];
        pairs.iter().for_each(|&(list, _)| starts[list as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries: Vec<T> = pairs.iter().map(|&(_, entry)| entry).collect();
        for &(list, entry) in pairs.iter().rev() {
            starts[list as usize] -= 1;
            entries[starts[list as usize] as usize] = entry;
        }
        Self { starts, entries }
    }

    pub(crate) fn new() -> Self {
        Self { starts: vec![0], entries: Vec::new() }
    }

    /// Adds the next list.
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.entries.extend(list);
        self.starts.push(self.entries.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many all the lists have together.
    pub(crate) fn entries(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn of(&self, list: u32) -> &[T] {
        &self.entries[self.starts[list as usize] as usize..self.starts[list as usize + 1] as usize]
    }
}
