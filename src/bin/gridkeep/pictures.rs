//! Where pictures go.

use std::path::{Path, PathBuf};

use gridkeep::report::Picture;

use crate::console::mention;
use crate::files::{Protected, write_whole};
use gridkeep::report::Failure;

/// The value of `--draw`.
#[derive(Clone)]
pub struct PicturePath {
    path: PathBuf,
    pub kind: Picture,
}

impl PicturePath {
    pub fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        clap::builder::TypedValueParser::try_map(clap::builder::PathBufValueParser::new(), |path| {
            let kind =
                match path.extension().map(|it| it.to_string_lossy().to_lowercase()).as_deref() {
                    Some("svg") => Picture::Svg,
                    Some("png") => Picture::Png,
                    Some("html" | "htm") => Picture::Html,
                    _ => return Err("expected a name that ends in .svg, .png or .html"),
                };
            Ok(Self { path, kind })
        })
    }

    /// Writes a picture, as `name-2.svg` if it has a number, and never over one of the `inputs`.
    pub fn write(
        &self,
        number: Option<usize>,
        picture: &[u8],
        inputs: &Protected<'_>,
    ) -> Result<(), Failure> {
        let path = number.map_or_else(|| self.path.clone(), |number| numbered(&self.path, number));
        if inputs.contains(&path) {
            return Err(Failure::new(format!(
                "--draw would overwrite the input {}",
                path.display()
            )));
        }
        write_whole(&path, picture)?;
        mention(&format!("Wrote {}", path.display()));
        Ok(())
    }
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
