//! One page that needs no other file and runs no script. The templates escape all text.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use ninefold::internal::printable;

use super::layout::Medium;
use super::{Block, Cell, Document, Table, Tone};

const MOST_UNFOLDED: usize = 15;

impl Document {
    pub(super) fn html(&self) -> Markup {
        let title = printable(&self.title);
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    header { h1 { (title) } p { (printable(&self.subtitle)) } }
                    main {
                        section.conclusion { h2 { "Conclusion" } (paragraphs(&self.conclusion)) }
                        @if !self.warnings.is_empty() { aside.warnings { (paragraphs(&self.warnings)) } }
                        nav {
                            @for (number, section) in (1..).zip(&self.sections) {
                                a href={ "#part-" (number) } { (section.title) } " "
                            }
                        }
                        @for (number, section) in (1..).zip(&self.sections) {
                            "\n" section id={ "part-" (number) } {
                                h2 { (section.title) }
                                @for part in &section.blocks { "\n" (block(part)) }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn paragraphs(texts: &[String]) -> Markup {
    html! { @for text in texts { p { (printable(text)) } } }
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Text(text) => p { (printable(text)) },
            Block::Table(own) if own.is_folded && own.rows.len() > MOST_UNFOLDED => details {
                summary { (printable(&own.title)) " (" (own.rows.len()) " rows)" }
                (figure("", &table(own), &own.caption))
            },
            Block::Table(own) => (figure(&own.title, &table(own), &own.caption)),
            Block::Plot(plot) => (figure("", &plot.draw(&Medium::SCREEN).svg(&printable(&plot.title)), &plot.caption)),
            Block::Links(links) => ul { @for (text, target) in links { li { a href=(target) { (text) } } } },
            Block::Grids(grids) => div.grids {
                @for (title, cells) in grids {
                    figure {
                        h3 { (title) }
                        table {
                            @for row in cells.chunks(cells.len().isqrt()) {
                                tr { @for (text, tone) in row { td class=[class(*tone)] { (text) } } }
                            }
                        }
                    }
                }
            },
        }
    }
}

fn figure(title: &str, content: &Markup, caption: &str) -> Markup {
    html! {
        figure {
            @if !title.is_empty() { h3 { (printable(title)) } }
            div.scroll tabindex="0" { (content) }
            @if !caption.is_empty() { figcaption { (printable(caption)) } }
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        table {
            thead { tr {
                @for (column, title) in table.columns.iter().enumerate() {
                    th.number[table.is_numeric(column)] scope="col" { (printable(title)) }
                }
            } }
            tbody { @for row in &table.rows { "\n" tr { @for own in row { (cell(own)) } } } }
        }
    }
}

fn cell(cell: &Cell) -> Markup {
    html! {
        @match cell {
            Cell::Text(_, tone) => td class=[class(*tone)] { (cell) },
            Cell::Figure(figure, tone) => td.number style=[heat(*tone)] {
                (figure.main_text())
                @if let Some(interval) = figure.interval_text() { " " small { (interval) } }
            },
        }
    }
}

const fn class(tone: Tone) -> Option<&'static str> {
    match tone {
        Tone::Good => Some("good"),
        Tone::Fair => Some("fair"),
        Tone::Bad => Some("bad"),
        Tone::Plain | Tone::Heat(_) => None,
    }
}

fn heat(tone: Tone) -> Option<String> {
    let Tone::Heat(heat) = tone else { return None };
    let colour = if heat < 0.0 { "213 94 0" } else { "0 114 178" };
    Some(format!("background: rgb({colour} / {:.2})", 0.45 * heat.abs()))
}
