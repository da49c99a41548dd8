//! Finds out what each line belongs to, and hands it to that format.
//!
//! Words are passed over above the data and around grids. Among puzzles of one line each, they are an
//! error, so that results keep in step with lines.

use super::alphabet::narrow;
use super::code::{self, Code};
use super::drawn::{self, Grids, Row};
use super::file_format::Layout;
use super::opensudoku::OpenSudoku;
use super::ruled::{self, Ruled};
use super::table::Table;
use super::{Entry, Hints, ReadError, Ready, Record, columns, excerpt, one_line, prose, symbols};

/// Past so many lines of words in a row, the input is no file of puzzles.
const MOST_WORDS: u32 = 1000;

/// What came last.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Context {
    #[default]
    Start,
    /// A puzzle with this many cells on one line, or an error in its place.
    Line(usize),
    Block,
}

/// A format that has taken over.
enum Mode {
    Table(Table),
    Code(Code),
    Xml(OpenSudoku),
}

#[derive(Default)]
pub(super) struct Detector {
    pub hints: Hints,
    pub layout: Option<Layout>,
    pub column: Option<String>,
    pub ready: Ready,
    pub remarks: Vec<String>,
    context: Context,
    mode: Option<Mode>,
    grids: Grids,
    /// The last words: a title, a heading or a table's header.
    words: Option<(u64, String)>,
    lines_of_words: u32,
    /// Bare numbers, as the Lloyd-Amos format has above its rows.
    prelude: Vec<(u64, String)>,
    /// Some line was a whole value of JSON by itself.
    has_json_lines: bool,
    /// The puzzles so far that were lines of 16 cells, and the last one's line.
    small_lines: (u64, u64),
    has_remarked_on_label: bool,
}

impl Detector {
    #[inline]
    pub fn is_between_lines(&self) -> bool {
        self.mode.is_none()
            && self.context == Context::Line(81)
            && self.ready.is_empty()
            && self.grids.is_idle()
            && self.words.is_none()
            && self.prelude.is_empty()
            && symbols::allows_classic(self.hints)
    }

    /// The kinds of line that come by the million.
    #[inline]
    pub fn quickly(&mut self, line: &str, number: u64) -> Option<Record> {
        match &self.mode {
            Some(Mode::Table(table)) => table.quickly(line, number, self.hints),
            None if self.is_between_lines() && !line.contains('\x1B') => {
                one_line::parse_labelled(line, number, self.hints)
            }
            _ => None,
        }
    }

    pub fn take_line(&mut self, line: &str, number: u64) {
        match &mut self.mode {
            Some(Mode::Table(table)) => table.take(line, number, self.hints, &mut self.ready),
            Some(Mode::Code(code)) if code.is_cut_off_by(line, self.has_json_lines) => {
                self.end_mode();
                self.take_line(line, number);
            }
            Some(_) => self.continue_document(line, true, number),
            None => self.detect(&prose::clean(line), number),
        }
    }

    pub fn takes_pieces(&self, start: &str) -> bool {
        match self.mode {
            None => self.document(&prose::clean(start), 0).is_some(),
            Some(Mode::Table(_)) => false,
            Some(_) => true,
        }
    }

    pub fn take_piece(&mut self, piece: &str, number: u64) {
        if self.mode.is_some() {
            return self.continue_document(piece, false, number);
        }
        let piece =
            piece.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{FEFF}');
        if !self.start_document(piece, false, number) {
            self.abort(ReadError::fatal(number, "the line is too long, and neither JSON nor XML"));
        }
    }

    /// The source is waiting, so what is held back only on a slim chance goes out.
    pub fn release_doubtful(&mut self) {
        self.grids.release_doubtful(self.hints, &mut self.ready);
    }

    pub fn finish(&mut self) {
        self.end_mode();
        self.flush();
        if let (Some((line, words)), Context::Start) = (self.words.take(), self.context) {
            let cause =
                format!("expected a puzzle, but found only words, such as {}", excerpt(&words));
            self.ready.push_back(Err(ReadError::at(line, cause)));
        }
        if let (16, last) = self.small_lines
            && self.hints.shape.is_none()
            && self.layout.is_none()
        {
            self.remarks.push(format!("line {last}: sixteen lines were read as 4x4 puzzles; if they are one 16x16, give --size 16"));
        }
        self.remarks.extend(self.grids.remark());
    }

    pub fn abort(&mut self, error: ReadError) {
        self.grids.release(&mut self.ready);
        self.ready.push_back(Err(error));
    }

    fn detect(&mut self, line: &str, number: u64) {
        let (hints, bare) = (self.hints, line.trim());
        let allows = |layout| self.layout.is_none_or(|own| own == layout);
        let (allows_grids, allows_tables) = (allows(Layout::Grids), allows(Layout::Table));
        let (width, flat) = (self.grids.width(hints), code::unbracketed(line));
        let ruled = ruled::find(line);
        let row = Row::classify(flat.unwrap_or(line), number, width)
            .filter(|_| allows_grids && ruled.is_none());
        if ruled::at_start(bare).is_some_and(|rules| self.take_rules(rules, number)) {
            return;
        }

        if allows_grids
            && self.grids.take_frame(bare, number, row.is_some(), hints, &mut self.ready)
        {
            return;
        }
        let is_empty =
            row.is_none() && (bare.is_empty() || bare.starts_with('#') || prose::is_chatter(bare));
        let may_start = flat.is_none() && (row.is_none() || width.is_none());
        let may_head = row.is_none() && allows_tables && self.context == Context::Start;
        if is_empty
            || (may_start && self.start_document(line, true, number))
            || (may_head && self.start_table(line, number))
        {
            return;
        } else if let Some(ruled) = ruled {
            return self.add_ruled(&ruled, line, number);
        } else if row.is_none() && allows_grids && self.is_prelude(bare) {
            return self.prelude.push((number, bare.to_owned()));
        }
        let whole = one_line::parse(flat.unwrap_or(line), number, hints);
        match (row, whole) {
            (Some(row), Ok(small)) if self.may_be_row(&row, &small) => {
                self.add_row(row.or_whole(Ok(small)))
            }
            (Some(row), Err(cause))
                if self.context != Context::Line(row.width()) || row.is_framed() =>
            {
                self.add_row(row.or_whole(Err(cause)));
            }
            (_, Err(_)) if self.passes_over(bare) => self.add_words(bare, number),
            (_, Ok(_)) if flat.is_none() && !self.allows_lines() => self.refuse_line(number),
            (_, whole) => self.add_line(whole.map_err(|cause| ReadError::at(number, cause))),
        }
    }

    fn allows_lines(&self) -> bool {
        self.layout.is_none_or(|own| own == Layout::Lines || own == Layout::Table)
    }

    fn refuse_line(&mut self, number: u64) {
        let cause = "this is a puzzle on one line, not the format that --from names";
        self.add_line(Err(ReadError::at(number, cause)));
    }

    fn add_ruled(&mut self, ruled: &Ruled, line: &str, number: u64) {
        if !self.allows_lines() {
            return self.refuse_line(number);
        }
        let small_lines = self.small_lines;
        self.add_line(ruled.parse(line, number, self.hints).map_err(|e| ReadError::of(number, e)));
        // A line with rules is no row of a larger grid.
        self.small_lines = small_lines;
    }

    /// Takes a line of rules alone. If no grid is there to take them, other words may begin with a `+` too.
    fn take_rules(&mut self, rules: &str, number: u64) -> bool {
        if self.grids.take_rules(rules, number, self.hints, &mut self.ready) {
            return true;
        }
        let is_rules = ruled::is_named(rules);
        if is_rules {
            let cause = "these rules belong to no grid; write them straight after its last cell, or give --rules";
            self.ready.push_back(Err(ReadError::at(number, cause)));
        }
        is_rules
    }

    /// A line of 16, 36 or 64 cells may be a whole puzzle, or one row of a large one.
    fn may_be_row(&self, row: &Row, small: &Record) -> bool {
        let cells = small.puzzle.shape().cell_count();
        if cells != row.width() && !(cells + 1 == row.width() && row.has_empty_cell()) {
            // Nine cells with all their candidates also pass for the nine rows of a puzzle.
            return row.is_all_candidates();
        }
        let is_likely_whole = self.context == Context::Line(cells)
            || small.text.is_some()
            || drawn::repeats_a_digit(small);
        self.layout == Some(Layout::Grids)
            || self.prelude.len() == 2
            || (self.hints.shape.is_none() && !is_likely_whole)
    }

    fn is_prelude(&self, line: &str) -> bool {
        let line: String = line.chars().take(10).map(narrow).collect();
        let longest =
            [2, 9].get(self.prelude.len()).filter(|_| self.grids.width(self.hints).is_none());
        longest.is_some_and(|&longest| line.len() <= longest) && line.parse::<i32>().is_ok()
    }

    fn passes_over(&self, line: &str) -> bool {
        let is_among_lines = matches!(self.context, Context::Line(_)) && self.grids.is_idle();
        self.layout != Some(Layout::Lines)
            && prose::is_prose(line)
            && (!is_among_lines || prose::is_numbered_heading(line))
    }

    fn add_words(&mut self, words: &str, number: u64) {
        self.flush_prelude();
        self.grids.take_words(prose::is_numbered_heading(words), self.hints, &mut self.ready);
        self.lines_of_words = if self.words.is_some() { self.lines_of_words + 1 } else { 1 };
        if self.lines_of_words > MOST_WORDS {
            self.abort(ReadError::fatal(
                number,
                "there are only words, past the limit of 1,000 lines of them",
            ));
        }
        self.words = Some((number, words.to_owned()));
    }

    fn add_row(&mut self, row: Row) {
        let is_announced =
            std::mem::take(&mut self.prelude).len() == 2 || self.layout == Some(Layout::Grids);
        let row = if is_announced { row.and_nothing_else() } else { row };
        let heading =
            self.words.take().map(|(_, words)| words.trim_end_matches([',', ';', ':']).to_owned());
        self.grids.take_row(row, heading, self.hints, &mut self.ready);
        self.context = Context::Block;
    }

    fn add_line(&mut self, entry: Entry) {
        self.flush();
        if let (Some((line, words)), Context::Start) = (self.words.take(), self.context)
            && columns::named_as_puzzle(&[&words]).next().is_none()
        {
            self.remarks.push(format!("line {line}: {} was taken for a title", excerpt(&words)));
        }
        if let Some(label) = entry.as_ref().ok().and_then(Record::label)
            && let Ok(Record { line, .. }) = entry
            && ruled::is_like_rules(label)
            && !std::mem::replace(&mut self.has_remarked_on_label, true)
        {
            let label = excerpt(label);
            self.remarks.push(format!("line {line}: {label} was taken for a label; rules have no space or comma before or in them"));
        }
        self.context = match (&entry, self.context) {
            (Ok(record), _) => Context::Line(record.puzzle.shape().cell_count()),
            (Err(_), Context::Line(cells)) => Context::Line(cells),
            (Err(_), _) => Context::Line(81),
        };
        if let (Ok(record), Context::Line(16)) = (&entry, self.context)
            && record.text.is_none()
        {
            self.small_lines = (self.small_lines.0 + 1, record.line);
        }
        self.ready.push_back(entry);
    }

    fn flush(&mut self) {
        self.grids.flush(self.hints, &mut self.ready);
        self.flush_prelude();
    }

    fn flush_prelude(&mut self) {
        for (number, text) in std::mem::take(&mut self.prelude) {
            self.grids.flush(self.hints, &mut self.ready);
            let entry = one_line::parse(&text, number, self.hints);
            self.ready.push_back(entry.map_err(|cause| ReadError::at(number, cause)));
        }
    }

    fn start_table(&mut self, line: &str, number: u64) -> bool {
        let header = self.words.as_ref().map(|(_, words)| words.as_str());
        let Some(table) = Table::detect(header, line, self.column.as_deref(), self.hints) else {
            return false;
        };
        let top = self.words.take().map_or(number, |(line, _)| line);
        self.flush();
        self.context = Context::Block;
        match table {
            Ok(table) => {
                self.mode = Some(Mode::Table(table));
                self.take_line(line, number);
            }
            Err(cause) => self.abort(ReadError::fatal(top, cause)),
        }
        true
    }

    /// With the place in the line at which it starts.
    fn document(&self, line: &str, number: u64) -> Option<(Mode, usize)> {
        let allows = |layout| self.layout.is_none_or(|own| own == layout);
        if allows(Layout::Xml) && OpenSudoku::starts(line.trim_start()) {
            return Some((Mode::Xml(OpenSudoku::default()), 0));
        }
        let start = code::start(line).filter(|_| allows(Layout::Code))?;
        Some((Mode::Code(Code::new(number, self.hints, self.column.clone())), start))
    }

    fn start_document(&mut self, line: &str, is_whole: bool, number: u64) -> bool {
        let Some((mode, start)) = self.document(line, number) else { return false };
        self.flush();
        (self.mode, self.words, self.context) = (Some(mode), None, Context::Block);
        self.continue_document(&line[start..], is_whole, number);
        if self.mode.is_none() && start == 0 {
            (self.has_json_lines, self.context) = (true, Context::Line(0));
        }
        true
    }

    fn continue_document(&mut self, text: &str, ends_line: bool, number: u64) {
        let earlier = self.ready.len();
        let is_over = match &mut self.mode {
            Some(Mode::Code(code)) => code.take(text, ends_line, number, &mut self.ready),
            Some(Mode::Xml(xml)) => xml.take(text, ends_line, number, self.hints, &mut self.ready),
            _ => false,
        };
        if is_over {
            self.mode = None;
            ruled::after_bracket(text).inspect(|rules| self.add_rules_from(earlier, rules, number));
        }
    }

    /// Gives rules to the finished records from this place on.
    fn add_rules_from(&mut self, place: usize, rules: &str, number: u64) {
        for entry in self.ready.split_off(place) {
            let ruled = |record: Record| rules.parse().and_then(|rules| record.with_rules(&rules));
            self.ready
                .push_back(entry.and_then(|own| ruled(own).map_err(|e| ReadError::of(number, e))));
        }
    }

    fn end_mode(&mut self) {
        match self.mode.take() {
            Some(Mode::Table(table)) => table.finish(&mut self.ready),
            Some(Mode::Code(code)) => code.finish(&mut self.ready),
            Some(Mode::Xml(xml)) => xml.finish(&mut self.ready),
            None => {}
        }
    }
}
