//! `ninefold print`.

mod arguments;
mod file;
mod filling;
mod whole;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
pub use arguments::Arguments;
use file::BookFile;
use filling::Filling;
use ninefold::Book;
use ninefold::internal::Cutting;

use crate::arguments::has_extension;
use crate::pipeline::{Destination, Exit, Files, Source};
use crate::present::{self, counted};

/// Stands for the number of a page, or of a cropped puzzle, in a file's name.
const PAGE: &str = "{page}";

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (path, inputs) = (&arguments.output, &arguments.input.inputs);
    ensure!(
        has_extension(path, &["pdf", "svg", "png"]),
        "the name after -o must end in .pdf, .svg or .png"
    );
    let is_cropped = arguments.crop || has_extension(path, &["png"]);
    ensure!(
        is_cropped || !(arguments.answer || arguments.width.is_some()),
        "--width and --answer need --crop"
    );
    ensure!(arguments.dpi.is_none() || has_extension(path, &["png"]), "--dpi is for a .png file");

    let sources = Source::resolve(inputs)?;
    let mut files = Files::reading(&sources);
    let (filling, pages) =
        match inputs.iter().map(Path::new).find(|input| has_extension(input, &["toml"])) {
            Some(file) => {
                ensure!(
                    inputs.len() == 1,
                    "a book file must be the only INPUT; name the others in its sections"
                );
                let (filling, pages) = whole::make(&BookFile::open(file)?, &arguments, &mut files)?;
                (filling, Some(pages).filter(|_| !is_cropped))
            }
            None => {
                let mut filling = Filling::new(
                    arguments.apply_to(Book::new())?,
                    arguments.is_pdf(),
                    arguments.run.options(false)?,
                );
                filling.add_files(&sources, &arguments.input, !arguments.no_labels, u64::MAX)?;
                (filling, None)
            }
        };

    let output = Output { path, files: &files };
    if is_cropped {
        write_cuttings(&filling.book, &arguments, &output)?;
    } else if arguments.is_pdf() {
        output.write(path, &filling.book.pdf()?)?;
    } else if output.is_numbered() {
        output
            .write_each(filling.book.svg_pages()?.into_iter().map(|page| Ok(page.into_bytes())))?;
    } else {
        output.write(path, filling.book.svg()?.as_bytes())?;
    }
    if !arguments.quiet {
        let pages = pages.map(|count| format!(" on {count} pages")).unwrap_or_default();
        let noun = if filling.count == 1 { "puzzle" } else { "puzzles" };
        present::tell(format_args!("{} holds {} {noun}{pages}", path.display(), filling.count));
    }
    Ok(filling.exit)
}

fn write_cuttings(book: &Book, arguments: &Arguments, output: &Output) -> Result<()> {
    let width = arguments.width.map_or_else(|| Cutting::read_width("90mm"), Ok)?;
    let cuttings = || book.cuttings(arguments.answer, width);
    let count = cuttings().len();
    ensure!(count > 0, "there is no puzzle to print");
    ensure!(
        count == 1 || output.is_numbered(),
        "a cropped picture holds one puzzle, and there are {}; put {PAGE} in the file's name",
        counted(count, "puzzle")
    );
    output.write_each(cuttings().map(|cutting| match output.path {
        _ if arguments.is_pdf() => Ok(cutting.pdf()?),
        path if has_extension(path, &["png"]) => Ok(cutting.png(arguments.dpi.unwrap_or(300))?),
        _ => Ok(cutting.svg().into_bytes()),
    }))?;
    // Some rules cannot be seen in a grid.
    let rules = BTreeSet::from_iter(
        cuttings().map(|cutting| cutting.rules().join(" ")).filter(|own| !own.is_empty()),
    );
    rules
        .iter()
        .filter(|_| !arguments.quiet)
        .for_each(|own| present::tell(format_args!("print these rules beside it: {own}")));
    Ok(())
}

struct Output<'a> {
    path: &'a Path,
    files: &'a Files,
}

impl Output<'_> {
    fn is_numbered(&self) -> bool {
        self.path.to_str().is_some_and(|name| name.contains(PAGE))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut destination = Destination::open(Some(path), self.files)?;
        destination.write(bytes)?;
        destination.finish(true)
    }

    fn write_each(&self, contents: impl ExactSizeIterator<Item = Result<Vec<u8>>>) -> Result<()> {
        let digits = contents.len().to_string().len();
        (1..).zip(contents).try_for_each(|(number, bytes)| match self.path.to_str() {
            Some(name) => {
                self.write(Path::new(&name.replace(PAGE, &format!("{number:0digits$}"))), &bytes?)
            }
            None => self.write(self.path, &bytes?),
        })
    }
}
