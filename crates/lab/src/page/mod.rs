//! A report as data, and that data as HTML, SVG, PDF, CSV, Markdown, LaTeX and terminal text.

mod axis;
mod drawing;
mod export;
mod figure;
mod html;
mod latex;
mod layout;
mod look;
mod pdf;
mod plot;
mod table;
mod terminal;
mod wrap;

use std::path::Path;

pub(crate) use axis::Axis;
pub(crate) use figure::{Figure, Unit, listed};
use layout::Medium;
use ninefold::internal::printable;
pub(crate) use ninefold_operations::{counted, grouped};
pub(crate) use plot::{Plot, Point, Series, Style};
pub(crate) use table::{Cell, Table, Tone, row};

use crate::Error;
use crate::error::Result;
use crate::store::replace_quickly;

pub(crate) const PAGE_FILE: &str = "report.html";

#[derive(Debug, Default)]
pub(crate) struct Document {
    pub title: String,
    /// What was run, in a line.
    pub subtitle: String,
    pub conclusion: Vec<String>,
    /// Reasons to read the conclusion with care.
    pub warnings: Vec<String>,
    pub sections: Vec<Section>,
    /// These get their files, but no place on the page.
    pub extras: Vec<Block>,
}

#[derive(Debug)]
pub(crate) struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub(crate) enum Block {
    Text(String),
    Table(Table),
    Plot(Plot),
    /// Sudoku grids side by side, each with a caption and a text for each cell.
    Grids(Vec<(String, Vec<(String, Tone)>)>),
    /// Texts and their targets, which are files beside the page.
    Links(Vec<(String, String)>),
}

impl Document {
    /// Leaves out tables and plots that show nothing, and then the section if nothing is left.
    pub fn add(&mut self, title: &str, blocks: impl IntoIterator<Item = Block>) {
        let blocks: Vec<Block> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        if !blocks.is_empty() {
            self.sections.push(Section { title: title.to_owned(), blocks });
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.sections.iter().flat_map(|section| &section.blocks)
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks()
            .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }

    pub fn add_extras(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.extras.extend(blocks.into_iter().filter(|block| !block.is_empty()));
    }

    /// For each table that is named, the last choice counts.
    pub fn choose_columns(&mut self, choices: &[(String, Vec<String>)]) -> Result<()> {
        let blocks = self
            .sections
            .iter_mut()
            .flat_map(|section| &mut section.blocks)
            .chain(&mut self.extras);
        let tables = blocks
            .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
        let tables: Vec<&mut Table> = tables.collect();
        if let Some((name, _)) =
            choices.iter().find(|(name, _)| !tables.iter().any(|table| table.is_called(name)))
        {
            let names: Vec<&str> = tables.iter().map(|table| &*table.name).collect();
            return Err(Error::new(format!(
                "the report has no table {name:?}; its tables: {}",
                names.join(", ")
            )));
        }
        for table in tables {
            if let Some((_, columns)) = choices.iter().rfind(|(name, _)| table.is_called(name)) {
                table.choose(columns)?;
            }
        }
        Ok(())
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for block in self.blocks().chain(&self.extras) {
            let (stem, forms) = match block {
                Block::Table(table) => (
                    format!("tables/{}", table.name),
                    [
                        (".csv", table.csv().into_bytes()),
                        (".md", table.markdown().into()),
                        (".tex", table.latex(latex::ONE_COLUMN).into()),
                        ("-wide.tex", table.latex(latex::TWO_COLUMNS).into()),
                    ],
                ),
                Block::Plot(plot) => (
                    format!("plots/{}", plot.name),
                    [
                        (".csv", plot.data().csv().into()),
                        (".svg", plot.draw(&Medium::SCREEN).svg(&printable(&plot.title)).0.into()),
                        (".pdf", plot.draw(&Medium::ONE_COLUMN).pdf()?),
                        ("-wide.pdf", plot.draw(&Medium::TWO_COLUMNS).pdf()?),
                    ],
                ),
                _ => continue,
            };
            for (ending, content) in forms {
                replace_quickly(&folder.join(stem.clone() + ending), &content)?;
            }
        }
        replace_quickly(&folder.join(PAGE_FILE), self.html().0.as_bytes())
    }
}

impl Block {
    fn is_empty(&self) -> bool {
        match self {
            Self::Table(table) => table.rows.is_empty(),
            Self::Plot(plot) => plot.series.iter().all(|series| series.points.is_empty()),
            _ => false,
        }
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Plot> for Block {
    fn from(plot: Plot) -> Self {
        Self::Plot(plot)
    }
}
