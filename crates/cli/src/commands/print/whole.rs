//! A whole book, made as its file says.

use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use ninefold::internal::{Chapter, FrontMatter};
use ninefold::{Book, Generator, Notation, Options, Random};
use ninefold_operations::generate::GenerateRequest;
use ninefold_operations::print::{example_like, on_paper};
use toml::Spanned;

use super::arguments::{Arguments, with_font};
use super::file::{BookFile, Key, Section, Settings};
use super::filling::Filling;
use crate::arguments::{parse_count, parse_range, parse_rating};
use crate::pipeline::{Exit, Files, Source};
use crate::present;

const USUAL_PAPER: &str = "6x9in";
const MOST_SECTIONS: usize = 200;
const MOST_PUZZLES: u64 = 10_000;
const LONGEST_LINE: usize = 120;
const LONGEST_TEXT: usize = 2000;
/// For one section, unless `--timeout` says otherwise. Some orders would never be met.
const PATIENCE: Duration = Duration::from_secs(120);

/// Where a section's puzzles come from.
enum Supply {
    Files(Vec<Source>),
    Made(Box<Generator>),
}

/// The answer has the book and its number of pages. The files that it reads are added to `files`.
pub fn make(file: &BookFile, arguments: &Arguments, files: &mut Files) -> Result<(Filling, usize)> {
    let settings = file.settings()?;
    let count = settings.section.len();
    ensure!(
        (1..=MOST_SECTIONS).contains(&count),
        "{}: a book has from 1 to {MOST_SECTIONS} of [[section]], and this has {count}",
        file.path.display()
    );
    let mut filling = Filling::new(
        arguments.apply_to(empty_book(file, &settings)?)?,
        arguments.is_pdf(),
        arguments.run.options(false)?,
    );
    let front = front_matter(file, &settings, &filling)?;
    let has_instructions = front.has_instructions;
    filling.book = filling.book.front_matter(front);

    // All sections are checked before any puzzle is made.
    let read = |section: &Spanned<Section>| {
        Ok((chapter(file, section.get_ref(), arguments, &filling)?, supply(file, section)?))
    };
    let plans = settings.section.iter().map(read).collect::<Result<Vec<_>>>()?;
    let mut seed = arguments.run.given_seed().or(settings.seed);
    for (index, ((chapter, supply), spanned)) in (0..).zip(plans.into_iter().zip(&settings.section))
    {
        let (section, before) = (spanned.get_ref(), filling.count);
        let count = value(&section.count);
        filling.book.begin_chapter(chapter);
        match supply {
            Supply::Files(sources) => {
                files.add_sources(&sources);
                let has_labels = section.labels.unwrap_or(true) && !arguments.no_labels;
                filling.add_files(
                    &sources,
                    &arguments.input,
                    has_labels,
                    count.map_or(u64::MAX, |count| before + count),
                )?;
            }
            Supply::Made(generator) => {
                // With one seed for all, sections of different grades would share their solutions.
                let derived =
                    || Random::new(*seed.get_or_insert_with(|| arguments.run.seed()), index).bits();
                let options = arguments
                    .run
                    .options(false)?
                    .seed(value(&section.seed).unwrap_or_else(derived));
                let options = options.timeout(arguments.run.timeout.unwrap_or(PATIENCE));
                add_made(
                    &mut filling,
                    &generator,
                    count.unwrap_or(0),
                    &options,
                    &file.place(spanned),
                )?;
            }
        }
        let (found, wanted) = (filling.count - before, count.unwrap_or(1));
        if filling.exit != Exit::Success {
            return Err(
                file.fault(spanned, "a book takes proper puzzles only; mend or remove those above")
            );
        } else if found < wanted {
            return Err(file.fault(
                spanned,
                format!(
                    "the section needs {}, and its files hold {found}",
                    present::counted(wanted, "puzzle")
                ),
            ));
        }
    }
    if has_instructions {
        filling.book.add_examples(example_like);
    }
    let (pages, warnings) = filling.book.proof(arguments.is_pdf()).map_err(|misfit| {
        let Some(section) = misfit.chapter.map(|index| &settings.section[index]) else {
            return anyhow!("{}: {}", file.path.display(), misfit.message);
        };
        let crowding = section
            .get_ref()
            .per_page
            .as_ref()
            .or(settings.per_page.as_ref())
            .filter(|own| *own.get_ref() > 1);
        let paper = settings.paper.as_ref().filter(|_| arguments.paper.is_none());
        let place =
            crowding.map(|own| file.place(own)).or_else(|| paper.map(|own| file.place(own)));
        anyhow!("{}: {}", place.unwrap_or_else(|| file.place(section)), misfit.message)
    })?;
    warnings.iter().for_each(|warning| present::tell(format_args!("warning: {warning}")));
    Ok((filling, pages))
}

fn value<T: Clone>(key: &Key<T>) -> Option<T> {
    key.as_ref().map(|own| own.get_ref().clone())
}

fn empty_book(file: &BookFile, settings: &Settings) -> Result<Book> {
    let book = on_paper(Book::new(), USUAL_PAPER)?;
    let book = book
        .answers(settings.answers.unwrap_or(true))
        .large_print(value(&settings.large_print).unwrap_or(false));
    let book = file.read(&settings.title, |title| book.clone().title(title))?.unwrap_or(book);
    let book = file.read(&settings.paper, |name| on_paper(book.clone(), name))?.unwrap_or(book);
    let book =
        file.read(&settings.per_page, |&count| book.clone().per_page(count))?.unwrap_or(book);
    Ok(file
        .read(&settings.font, |path| with_font(book.clone(), &file.beside(path)))?
        .unwrap_or(book))
}

fn front_matter(file: &BookFile, settings: &Settings, filling: &Filling) -> Result<FrontMatter> {
    let text = |key, what, longest| {
        file.read(key, |text: &String| filling.text(text, what, longest))
            .map(Option::unwrap_or_default)
    };
    text(&settings.title, "title", usize::MAX)?;
    file.read(&settings.isbn, |isbn| check_isbn(isbn))?;
    Ok(FrontMatter {
        subtitle: text(&settings.subtitle, "subtitle", 2 * LONGEST_LINE)?,
        author: text(&settings.author, "name", LONGEST_LINE)?,
        publisher: text(&settings.publisher, "name", LONGEST_LINE)?,
        copyright: text(&settings.copyright, "copyright notice", LONGEST_TEXT)?,
        isbn: text(&settings.isbn, "number", LONGEST_LINE)?,
        has_instructions: settings.instructions.unwrap_or(true),
    })
}

/// A printer refuses a book whose ISBN has a typo.
fn check_isbn(isbn: &str) -> Result<()> {
    let digits: Option<Vec<u32>> = isbn
        .chars()
        .filter(|symbol| !" -".contains(*symbol))
        .map(|symbol| symbol.to_digit(10))
        .collect();
    let Some(digits) = digits.filter(|digits| digits.len() == 13) else {
        bail!("an ISBN has 13 digits, which hyphens may part")
    };
    let sum: u32 =
        digits.iter().zip([1, 3].iter().cycle()).map(|(digit, weight)| digit * weight).sum();
    ensure!(
        sum.is_multiple_of(10),
        "the ISBN's last digit does not fit the others; one of them is mistyped"
    );
    Ok(())
}

fn chapter(
    file: &BookFile,
    section: &Section,
    arguments: &Arguments,
    filling: &Filling,
) -> Result<Chapter> {
    file.read(&section.per_page, |&count| Book::new().per_page(count))?;
    let title = file
        .read(&section.title, |text| filling.text(&text.replace('\n', " "), "title", LONGEST_LINE))?
        .unwrap_or_default();
    let text = file.read(&section.text, |text| {
        ensure!(!title.is_empty(), "the text stands under the section's title, and it has none");
        filling.text(text, "text", LONGEST_TEXT)
    })?;
    Ok(Chapter {
        title,
        text: text.unwrap_or_default(),
        per_page: arguments.per_page.or(value(&section.per_page)),
    })
}

fn supply(file: &BookFile, spanned: &Spanned<Section>) -> Result<Supply> {
    let section = spanned.get_ref();
    file.read(&section.count, |count| {
        (1..=MOST_PUZZLES).contains(count).then_some(()).ok_or("a count is from 1 to 10,000")
    })?;
    let texts = [
        &section.difficulty,
        &section.variant,
        &section.rules,
        &section.technique,
        &section.symmetry,
    ]
    .map(|key| key.as_ref().map(Spanned::span));
    let ranges = [&section.clues, &section.rating].map(|key| key.as_ref().map(Spanned::span));
    let numbers =
        [section.size.as_ref().map(Spanned::span), section.seed.as_ref().map(Spanned::span)];
    let mut orders =
        texts.into_iter().chain(ranges).chain(numbers).flatten().map(|span| Spanned::new(span, ()));
    let sources = file.read(&section.puzzles, |paths| {
        paths.all().iter().map(|path| Source::file(&file.beside(path))).collect::<Result<Vec<_>>>()
    })?;
    match (sources, orders.next()) {
        (Some(_), Some(order)) => Err(file.fault(
            &order,
            "this key is for new puzzles, and the section takes its puzzles from files",
        )),
        (Some(sources), None) => Ok(Supply::Files(sources)),
        (None, _) if section.count.is_none() => {
            Err(file.fault(spanned, "a section needs puzzles = \"FILE\", or a count of new ones"))
        }
        (None, _) => generator(file, spanned).map(Box::new).map(Supply::Made),
    }
}

fn generator(file: &BookFile, spanned: &Spanned<Section>) -> Result<Generator> {
    let section = spanned.get_ref();
    // A word is tried alone first, so that a typo is found on its own line.
    file.read(&section.difficulty, |word| word.parse::<ninefold::Grade>())?;
    file.read(&section.technique, |word| word.parse::<ninefold::Technique>())?;
    file.read(&section.symmetry, |word| word.parse::<ninefold::Symmetry>())?;
    file.read(&section.rules, |word| word.parse::<ninefold::Rules>())?;
    file.read(&section.variant, |words| {
        words.split('+').try_for_each(|word| word.trim().parse::<ninefold::Variant>().map(drop))
    })?;
    let mut request = GenerateRequest {
        size: value(&section.size),
        rules: value(&section.rules),
        variant: value(&section.variant),
        difficulty: value(&section.difficulty),
        technique: value(&section.technique),
        symmetry: value(&section.symmetry),
        clues: file.read(&section.clues, |range| parse_range(&range.text(), parse_count))?,
        rating: file.read(&section.rating, |range| parse_range(&range.text(), parse_rating))?,
        ..GenerateRequest::default()
    };
    let mut as_in_print = || {
        request.newspaper = request.newspaper_clues()?.is_some();
        if request.variant.is_none() && request.clues.is_none() {
            request.symmetry.get_or_insert_with(|| "rotate-180".to_owned());
        }
        request.generator()
    };
    as_in_print().map_err(|cause| file.fault(spanned, cause))
}

fn add_made(
    filling: &mut Filling,
    generator: &Generator,
    count: u64,
    options: &Options,
    place: &str,
) -> Result<()> {
    let puzzles =
        generator.generate(count, options).map_err(|cause| anyhow!("{place}: {cause}"))?;
    ensure!(
        puzzles.len() as u64 == count,
        "{place}: time ran out with {} of its {count} puzzles made; --timeout gives each section more",
        puzzles.len()
    );
    puzzles.iter().try_for_each(|puzzle| {
        filling.add(&place, puzzle, Notation::usual(puzzle.shape())).map(drop)
    })
}
