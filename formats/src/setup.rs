//! What a pack defines once for all its levels, whatever their genre.

use std::collections::BTreeMap;

use gridwright_rules::Skin;

use crate::{Fewest, Field, Policy};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub(crate) skin: Option<Skin>,
    pub(crate) skin_line: Option<usize>,
    pub(crate) fields: Vec<Field>,
    /// The policy of each world that has one.
    pub(crate) worlds: BTreeMap<String, Policy>,
    pub(crate) par: Option<Fewest>,
}

impl Setup {
    /// The pack's keys that it is read from.
    pub(crate) const KEYS: [&str; 4] = ["skin", "field", "world", "par"];
}
