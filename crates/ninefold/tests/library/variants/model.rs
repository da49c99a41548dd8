//! Random variants. Each rule's meaning is written out again here, so that no code of the library
//! takes part in the expected answers.

use ninefold::{Random, Status};

/// No sample has more solutions than this.
const MOST_SOLUTIONS: usize = 40;

pub struct Sample {
    pub side: usize,
    pub rules: Vec<String>,
    pub givens: Vec<u8>,
    /// By cell: the others that it must differ from.
    peers: Vec<Vec<usize>>,
    allowed: Vec<Vec<u8>>,
}

type Place = (usize, usize);

impl Sample {
    /// A puzzle of this side with up to three rules beside its layout. Most have a few solutions; some
    /// have none, or givens that clash.
    pub fn random(side: usize, random: &mut Random) -> Self {
        loop {
            let mut sample = Self::bare(side);
            let boxes = sample.add_layout(random);
            for _ in 0..random.below(4) {
                sample.add_rule(boxes, random);
            }
            if sample.add_givens(random).is_some() {
                return sample;
            }
        }
    }

    pub fn line(&self) -> String {
        let symbol = |&digit: &u8| if digit == 0 { ".".to_owned() } else { digit.to_string() };
        let cells: Vec<String> = self.givens.iter().map(symbol).collect();
        let grid = cells.join(if self.side > 9 { " " } else { "" });
        self.rules.iter().fold(grid, |line, rule| line + "+" + rule)
    }

    pub fn solutions(&self) -> Vec<Vec<u8>> {
        let mut all = self.search(&self.givens, usize::MAX, None, u32::MAX).unwrap();
        all.sort();
        all
    }

    pub fn status(&self) -> Status {
        match self.solutions().len() {
            _ if self.has_clash(&self.givens) => Status::Invalid,
            0 => Status::Impossible,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }

    pub fn has_clash(&self, digits: &[u8]) -> bool {
        let clashes = |a: usize| self.peers[a].iter().any(|&b| digits[a] == digits[b]);
        (0..digits.len()).any(|cell| digits[cell] != 0 && clashes(cell))
    }

    /// Whether a full grid keeps the rules, whatever the givens.
    pub fn accepts(&self, digits: &[u8]) -> bool {
        !self.has_clash(digits) && digits.iter().zip(&self.allowed).all(|(d, own)| own.contains(d))
    }

    fn bare(side: usize) -> Self {
        let mut sample = Self {
            side,
            rules: Vec::new(),
            givens: vec![0; side * side],
            peers: vec![Vec::new(); side * side],
            allowed: vec![(1..=side as u8).collect(); side * side],
        };
        sample.keep_apart(|a, b| a.0 == b.0 || a.1 == b.1);
        sample
    }

    fn keep_apart(&mut self, differ: impl Fn(Place, Place) -> bool) {
        let (side, cells) = (self.side, 0..self.side * self.side);
        for (a, peers) in self.peers.iter_mut().enumerate() {
            let is_peer = |&b: &usize| a != b && differ((a / side, a % side), (b / side, b % side));
            peers.extend(cells.clone().filter(is_peer));
            peers.sort();
            peers.dedup();
        }
    }

    /// Gives the height and width of the boxes, if there are any.
    fn add_layout(&mut self, random: &mut Random) -> Option<Place> {
        let side = self.side;
        let heights: Vec<usize> = (2..side).filter(|&height| side.is_multiple_of(height)).collect();
        let choice = random.below(if heights.is_empty() { 2 } else { 5 });
        if choice == 0 {
            self.rules.push("latin".into());
            return None;
        } else if choice == 1 {
            // Rows, of which some cells have changed places. The regions are mostly scattered.
            let mut regions: Vec<usize> = (0..side * side).map(|cell| cell / side).collect();
            for _ in 0..side {
                regions.swap(random.below(side * side), random.below(side * side));
            }
            let symbols = regions.iter().map(|&region| char::from(b"a.7_Z0bcdefghijk"[region]));
            self.rules.push(format!("regions:{}", symbols.collect::<String>()));
            self.keep_apart(|a, b| regions[a.0 * side + a.1] == regions[b.0 * side + b.1]);
            return None;
        }
        let usual = heights.iter().rfind(|&&height| height * height <= side);
        let height = if choice == 2 { heights[random.below(heights.len())] } else { *usual? };
        let width = side / height;
        self.rules.extend((choice == 2).then(|| format!("box:{height}x{width}")));
        self.keep_apart(|a, b| (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width));
        Some((height, width))
    }

    fn add_rule(&mut self, boxes: Option<Place>, random: &mut Random) {
        let (side, root) = (self.side, self.side.isqrt());
        let gaps = |a: Place, b: Place| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let on_main = |a: Place, b: Place| a.0 == a.1 && b.0 == b.1;
        let on_anti = |a: Place, b: Place| a.0 + a.1 == side - 1 && b.0 + b.1 == side - 1;
        let rule = match (random.below(12), boxes) {
            (0, _) => self.rule("diagonal", |a, b| on_main(a, b) || on_anti(a, b)),
            (1, _) => self.rule("diagonal:main", on_main),
            (2, _) => self.rule("diagonal:anti", on_anti),
            (3, _) => self.rule("anti-knight", |a, b| matches!(gaps(a, b), (1, 2) | (2, 1))),
            (4, _) => self.rule("anti-king", |a, b| gaps(a, b) == (1, 1)),
            (5 | 6, _) if root * root == side => {
                let window = |line: usize| {
                    (0..root - 1).find(|k| (1..=root).any(|step| k * (root + 1) + step == line))
                };
                let of = |a: Place| window(a.0).zip(window(a.1));
                self.rule("windoku", |a, b| of(a).is_some() && of(a) == of(b))
            }
            (7, Some((height, width))) => {
                let of = |a: Place| (a.0 % height, a.1 % width);
                self.rule("disjoint", |a, b| of(a) == of(b))
            }
            (..=8, _) => {
                let (cells, text) =
                    self.some_cells(side + usize::from(random.below(8) == 0), random);
                let has = |a: Place| cells.contains(&(a.0 * side + a.1));
                self.rule(&format!("different:{text}"), |a, b| has(a) && has(b))
            }
            (9, _) => self.restrict("odd", |digit| digit % 2 == 1, random),
            (10, _) => self.restrict("even", |digit| digit % 2 == 0, random),
            _ => {
                let digits: Vec<u8> = (0..3).map(|_| 1 + random.below(side) as u8).collect();
                let texts: Vec<String> = digits.iter().map(u8::to_string).collect();
                let name = format!("only:{}", texts.join(if side > 9 { "." } else { "" }));
                self.restrict(&name, |digit| digits.contains(&digit), random)
            }
        };
        self.rules.insert(random.below(self.rules.len() + 1), rule);
    }

    fn rule(&mut self, text: &str, differ: impl Fn(Place, Place) -> bool) -> String {
        self.keep_apart(differ);
        text.to_owned()
    }

    fn restrict(&mut self, name: &str, fits: impl Fn(u8) -> bool, random: &mut Random) -> String {
        let (cells, text) = self.some_cells(4, random);
        cells.into_iter().for_each(|cell| self.allowed[cell].retain(|&digit| fits(digit)));
        format!("{name}:{text}")
    }

    /// Often exactly `most`, since a list as long as the side is a house.
    fn some_cells(&self, most: usize, random: &mut Random) -> (Vec<usize>, String) {
        let mut cells: Vec<usize> = (0..self.side * self.side).collect();
        random.shuffle(&mut cells);
        cells.truncate(most.min(1 + random.below(2 * most)));
        let name = |cell: &usize| format!("r{}c{}", cell / self.side + 1, cell % self.side + 1);
        let text = cells.iter().map(name).collect();
        (cells, text)
    }

    /// `None` if the plain search cannot settle these rules quickly.
    fn add_givens(&mut self, random: &mut Random) -> Option<()> {
        let Some(full) = self.search(&self.givens, 1, Some(random), 2000)?.pop() else {
            return (random.below(4) == 0).then_some(());
        };
        let mut cells: Vec<usize> = (0..full.len()).collect();
        random.shuffle(&mut cells);
        let enough = cells.len() * (2 + random.below(3)) / 10;
        for (count, &cell) in cells.iter().enumerate() {
            let few = || self.search(&self.givens, MOST_SOLUTIONS, None, 500);
            if count >= enough && few().is_some_and(|all| all.len() < MOST_SOLUTIONS) {
                break;
            }
            self.givens[cell] = full[cell];
        }
        if random.below(4) == 0 {
            let blank = cells.into_iter().rfind(|&cell| self.givens[cell] == 0)?;
            self.givens[blank] = 1 + random.below(self.side) as u8;
        }
        Some(())
    }

    /// Up to `limit` solutions, or `None` after so many steps. It tries each digit of the cell that has fewest.
    fn search(
        &self,
        givens: &[u8],
        limit: usize,
        mut random: Option<&mut Random>,
        mut steps: u32,
    ) -> Option<Vec<Vec<u8>>> {
        let (mut found, mut stack) = (Vec::new(), vec![givens.to_vec()]);
        let is_barred = |(digit, own): (&u8, &Vec<u8>)| *digit != 0 && !own.contains(digit);
        if self.has_clash(givens) || givens.iter().zip(&self.allowed).any(is_barred) {
            return Some(found);
        }
        while let Some(digits) = stack.pop().filter(|_| found.len() < limit) {
            steps = steps.checked_sub(1)?;
            let open = |cell: usize| {
                let seen =
                    self.peers[cell].iter().fold(0_u32, |set, &peer| set | 1 << digits[peer]);
                self.allowed[cell].iter().copied().filter(move |digit| seen >> digit & 1 == 0)
            };
            let blanks = (0..digits.len()).filter(|&cell| digits[cell] == 0);
            let Some(cell) = blanks.min_by_key(|&cell| open(cell).count()) else {
                found.push(digits);
                continue;
            };
            let mut choices: Vec<u8> = open(cell).collect();
            random.iter_mut().for_each(|random| random.shuffle(&mut choices));
            for digit in choices {
                stack.push([&digits[..cell], &[digit], &digits[cell + 1..]].concat());
            }
        }
        Some(found)
    }
}

/// So many samples of each side from 3 to 9, and a few above.
pub fn samples(each: usize, seed: u64) -> Vec<Sample> {
    let random = &mut Random::new(seed, 0);
    let sides = (3..=9).flat_map(|side| vec![side; each]).chain([10, 11, 12]);
    sides.map(|side| Sample::random(side, random)).collect()
}
