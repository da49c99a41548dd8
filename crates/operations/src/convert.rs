//! A puzzle in another program's format.

use ninefold::internal::only_record;
use ninefold::{Error, FileFormat, Options, Writer};
use serde::Deserialize;

use crate::operation::{Operation, Subject};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ConvertOptions"))]
pub struct ConvertRequest {
    /// A format of the command's `convert --to`, such as `f-puzzles`.
    pub to: String,
}

pub struct Convert(FileFormat);

impl Operation for Convert {
    const IS_TIMED: bool = false;

    type Request = ConvertRequest;
    type Output = String;
    type Response<'a> = &'a str;

    fn new(request: ConvertRequest) -> Result<Self, Error> {
        Ok(Self(request.to.parse()?))
    }

    fn run(&self, subject: &impl Subject, _: &Options) -> Result<String, Error> {
        let record = only_record(&subject.puzzle().to_string(), None)?;
        let writer = Writer::new(self.0, Some(&record));
        Ok([&writer.head(), &writer.write(&record)?, writer.tail()].concat())
    }

    fn respond<'a>(&self, _: &impl Subject, text: &'a String) -> &'a str {
        text
    }
}
