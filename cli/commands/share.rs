//! `gridwright share`

use std::path::PathBuf;

use gridwright_formats::FileError;
use gridwright_share::Page;

use crate::shared::input::Input;
use crate::shared::options::{OutputFormat, Reading};
use crate::shared::outputs::Outputs;
use crate::shared::status::{Outcome, Status};

/// Write one web page on which anyone can play the levels, and which records how they do.
#[derive(clap::Args)]
pub(crate) struct Share {
    /// A level file.
    path: PathBuf,
    /// The .html file to write.
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Take only the level with this id.
    #[arg(long, value_name = "ID")]
    level: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Share {
    pub(crate) fn run(self) -> Outcome {
        let extension = self.output.extension().unwrap_or_default();
        if !["html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            return Err(FileError::new(&self.output, "the name must end in .html").into());
        }
        let mut input = Input::read(&self.path, &self.reading)?;
        input.keep(self.level.as_deref())?;
        let page =
            Page::of(&input.pack, &self.path.file_stem().unwrap_or_default().to_string_lossy());
        if page.levels == 0 {
            return Err(FileError::new(
                &self.path,
                "no level is valid; `gridwright check` says why",
            )
            .into());
        }
        let outputs =
            Outputs::of_file(&self.output, page.html.into_bytes(), page.levels, page.left_out);
        outputs.write((&self.path, &self.reading), &self.output, self.format)?;
        Ok(if page.levels < input.pack.levels.len() { Status::Failed } else { Status::Passed })
    }
}
