//! From paths or bytes to drafts of their legends.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::read::legend::FILE_NAME;
use crate::read::{FileKind, Legend};
use crate::report::Failure;
use crate::report::draft::{Draft, Input};

use super::Project;

impl Project {
    /// Drafts the legend of these level files and folders. It extends the legend that applies to them, or
    /// else is a new one beside them. Levels under different legends give a draft for each.
    ///
    /// The view, the goal and spent keys are written down if they are set. No file is written.
    ///
    /// # Errors
    /// If a folder has no levels, or a legend cannot be read or contradicts what is set.
    pub fn init(&self, paths: &[impl AsRef<Path>]) -> Result<Vec<Draft>, Failure> {
        let mut by_legend: BTreeMap<Option<PathBuf>, Vec<Input>> = BTreeMap::new();
        let mut common: Option<PathBuf> = None;
        for path in paths.iter().map(AsRef::as_ref) {
            let (folder, inputs) = match self.files().locate(path) {
                Ok((_, FileKind::Folder)) => {
                    (path, self.find_levels(path)?.files.into_iter().map(Input::Found).collect())
                }
                _ => (path.parent().unwrap_or(path), vec![Input::File(path.into())]),
            };
            for input in inputs {
                let legend = self.legend_for(input.path())?.path.clone();
                if let (None, Ok((folder, _))) = (&legend, self.files().locate(folder)) {
                    let is_above = |above: &&Path| common.iter().all(|it| it.starts_with(above));
                    common = folder.ancestors().find(is_above).map(PathBuf::from);
                }
                by_legend.entry(legend).or_default().push(input);
            }
        }
        let draft = |(path, inputs): (Option<PathBuf>, Vec<Input>)| {
            let legend = self.legend_for(inputs[0].path())?.legend.clone();
            let path = path.unwrap_or_else(|| common.clone().unwrap_or_default().join(FILE_NAME));
            Draft::new(self.clone(), path, &legend, inputs)
        };
        by_legend.into_iter().map(draft).collect()
    }

    /// The same for the bytes of a level file. It extends the legend that is set, or that of the working folder.
    ///
    /// # Errors
    /// If that legend cannot be read, or contradicts what is set.
    pub fn init_bytes(&self, bytes: &[u8]) -> Result<Draft, Failure> {
        let in_use = self.legend_for(None)?;
        let (path, legend): (_, &Legend) = (in_use.path.clone(), &in_use.legend);
        let inputs = vec![Input::Bytes(bytes.into())];
        Draft::new(self.clone(), path.unwrap_or(FILE_NAME.into()), legend, inputs)
    }
}
