//! The options of `print`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use ninefold::Book;
use ninefold::internal::Cutting;
use ninefold_operations::print::on_paper;

use crate::arguments::{InputArguments, RunArguments, has_extension};

const LARGEST_FONT: u64 = 64 << 20;

/// Make a book, a sheet of puzzles or one picture, as PDF, SVG or PNG
#[derive(Args)]
#[command(after_help = "\
An INPUT that ends in .toml describes a whole book; examples/book.toml is one. An option on the \
command line replaces that file's setting.

Examples:
  ninefold print puzzles.txt -o sheets.pdf
  ninefold print examples/book.toml -o book.pdf
  ninefold print examples/book.toml --paper 8.5x11in --large-print -o large.pdf
  ninefold generate --difficulty easy --newspaper | ninefold print --crop --width 80mm -o monday.pdf")]
#[command(mut_arg("seed", |arg| arg.help("The seed for a book file's new puzzles [default: the file's, or drawn and reported]")))]
pub struct Arguments {
    /// The .pdf, .svg or .png file to write. Put {page} in its name to get a numbered file for each
    /// SVG page, or for each cropped puzzle
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,

    /// The title, on the cover and above each page [default: Sudoku]
    #[arg(long)]
    pub(super) title: Option<String>,

    /// The page size. a4 and letter give loose sheets. A size such as 6x9in or 148x210mm gives a
    /// book's pages, with margins for binding [default: a4]
    #[arg(long)]
    pub(super) paper: Option<String>,

    /// Puzzles on a page: 1, 2, 4 or 6 [default: 4, or fewer if the pages are small, or the puzzles
    /// are large or have pencil marks or many rules]
    #[arg(long, value_name = "N")]
    pub(super) per_page: Option<usize>,

    /// Set all text in at least 16 points, the answers too
    #[arg(long)]
    pub(super) large_print: bool,

    /// Leave out the title page, which a book gets if it has several pages of puzzles
    #[arg(long)]
    pub(super) no_cover: bool,

    /// Leave out the answers
    #[arg(long)]
    pub(super) no_answers: bool,

    /// Do not print a puzzle's label, such as the text after it on its line, as its caption in a
    /// book
    #[arg(long)]
    pub(super) no_labels: bool,

    /// A TrueType font for the PDF [default: Noto Sans, with Latin, Greek and Cyrillic letters]
    #[arg(long, value_name = "FILE")]
    pub(super) font: Option<PathBuf>,

    /// Show no summary; faults in the input are still reported
    #[arg(short, long)]
    pub(super) quiet: bool,

    /// Draw the grid alone, with no page around it. A PNG file is always cropped
    #[arg(long, help_heading = "One puzzle", conflicts_with_all = ["title", "paper", "per_page", "large_print"])]
    pub(super) crop: bool,

    /// The width of the cropped grid [default: 90mm]
    #[arg(long, help_heading = "One puzzle", value_name = "LENGTH", value_parser = Cutting::read_width)]
    pub(super) width: Option<f32>,

    /// A PNG file's pixels to the inch [default: 300]
    #[arg(long, help_heading = "One puzzle", value_name = "N", value_parser = value_parser!(u32).range(10..=4800))]
    pub(super) dpi: Option<u32>,

    /// Draw the solution in place of the puzzle
    #[arg(long, help_heading = "One puzzle", conflicts_with = "no_answers")]
    pub(super) answer: bool,

    #[command(flatten)]
    pub(super) input: InputArguments,

    #[command(flatten)]
    pub(super) run: RunArguments,
}

impl Arguments {
    pub(super) fn is_pdf(&self) -> bool {
        has_extension(&self.output, &["pdf"])
    }

    pub(super) fn apply_to(&self, book: Book) -> Result<Book> {
        let book = self.title.as_deref().into_iter().try_fold(book, Book::title)?;
        let book = self.paper.as_deref().into_iter().try_fold(book, on_paper)?;
        let book = self.per_page.into_iter().try_fold(book, Book::per_page)?.cover(!self.no_cover);
        let book = if self.large_print { book.large_print(true) } else { book };
        let book = if self.no_answers { book.answers(false) } else { book };
        self.font.as_deref().into_iter().try_fold(book, with_font)
    }
}

pub fn with_font(book: Book, path: &Path) -> Result<Book> {
    let read = || {
        let file = fs::metadata(path)?;
        ensure!(file.is_file() && file.len() <= LARGEST_FONT, "it is no file of up to 64 MiB");
        Ok(book.font(fs::read(path)?)?)
    };
    read().with_context(|| format!("cannot use {}", path.display()))
}
