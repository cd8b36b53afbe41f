//! A run's results, which every report is made from. As JSON, fields may be added here, but never
//! changed or removed.

use std::path::Path;

use gridwright_check::Record;
use gridwright_formats::FileError;
use serde::{Deserialize, Serialize};

use crate::baseline::Change;
use crate::options::Shard;
use crate::status::Status;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Results {
    report: u32,
    pub(crate) levels: Vec<Record>,
    #[serde(default)]
    pub(crate) errors: Vec<Trouble>,
    #[serde(default)]
    pub(crate) seconds: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) shard: Option<Shard>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) interrupted: bool,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub(crate) changes: Option<Vec<Change>>,
}

/// A file that could not be read or written.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Trouble {
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
}

impl From<&FileError> for Trouble {
    fn from(error: &FileError) -> Self {
        Self {
            file: error.path.display().to_string(),
            line: error.line,
            message: error.cause.clone(),
        }
    }
}

impl Results {
    pub(crate) fn new(levels: Vec<Record>, errors: Vec<Trouble>, seconds: f64) -> Self {
        Self {
            report: VERSION,
            levels,
            errors,
            seconds,
            shard: None,
            interrupted: false,
            changes: None,
        }
    }

    pub(crate) fn load(path: &Path) -> Result<Self, FileError> {
        let text = gridwright_formats::load_text(path, 4096)?;
        let fault = |error: serde_json::Error| {
            FileError::new(path, format!("this is not a report from --format json: {error}"))
        };
        let results: Self = serde_json::from_str(&text).map_err(fault)?;
        if results.report > VERSION {
            return Err(FileError::new(
                path,
                format!("report {} is newer than this Gridwright", results.report),
            ));
        }
        Ok(results)
    }

    pub(crate) fn status(&self, allows_unknown: bool) -> Status {
        let levels = self
            .levels
            .iter()
            .map(Status::of)
            .filter(|&status| status != Status::Unknown || !allows_unknown);
        let others = self
            .errors
            .iter()
            .map(|_| Status::Trouble)
            .chain(self.interrupted.then_some(Status::Interrupted));
        levels.chain(others).max().unwrap_or(Status::Passed)
    }
}
