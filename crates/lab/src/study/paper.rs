//! What each study declares.

use super::findings::Findings;
use super::rerun::Rerun;
use crate::error::Result;

#[derive(Debug)]
pub(super) struct Paper {
    pub name: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    pub rerun: fn(&mut Rerun, &mut Findings) -> Result<()>,
}
