//! `gridwright convert`

use std::path::PathBuf;

use gridwright_formats::{FileError, Format, Pack, save_text};
use gridwright_rules::counted;

use crate::inputs::Input;
use crate::options::OutputFormat;
use crate::output;
use crate::status::{Outcome, Status};

/// Convert between level formats.
#[derive(clap::Args)]
pub(crate) struct Convert {
    /// The file to read.
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. Its extension picks the format: .toml, or .xsb, .txt or .sok.
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// How to print the results.
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Convert {
    pub(crate) fn run(self) -> Outcome {
        let refusal = |cause: &str| FileError::new(&self.output, cause);
        let format = Format::from_path(&self.output);
        let format =
            format.ok_or_else(|| refusal("the name must end in .toml, .xsb, .txt or .sok"))?;
        let pack = Input::read(&self.input)?.pack;
        if self.output.canonicalize().ok() == Some(self.input.canonicalize()?) {
            return Err(refusal("this is the input; give the output another name").into());
        }

        let mut status = Status::Passed;
        for problem in pack.levels.iter().flat_map(|level| level.problems()) {
            output::diagnostic(output::problem_line(&self.input, problem));
            status = status.max(if problem.is_error() { Status::Failed } else { Status::Passed });
        }
        let written = pack.write(format);
        for what in &written.left_out {
            output::diagnostic(format!("{}: left out {what}", self.output.display()));
        }
        let levels = Pack::parse(&written.text, format)?.levels.len();
        if levels == 0 {
            return Err(refusal("this format can hold none of the levels").into());
        }
        save_text(&self.output, &written.text)?;

        let file = self.output.display().to_string();
        let summary = match self.format {
            OutputFormat::Human => {
                output::plain(&format!("{file}: wrote {}", counted(levels, "level")))
            }
            OutputFormat::Json => {
                serde_json::json!({ "file": file, "levels": levels, "left_out": written.left_out })
                    .to_string()
            }
        };
        output::print(&(summary + "\n"))?;
        Ok(status)
    }
}
