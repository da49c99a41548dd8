//! A reorder buffer: results come in as tasks finish, and go out in the order of the tasks.

use std::collections::BTreeMap;

/// How many results may wait for a slow task before threads stop working ahead.
const MOST_WAITING: usize = 4096;

/// Holds each result until those of all earlier tasks have been taken out. A task is known by its
/// key: usually its number, but anything that sorts will do.
pub struct InOrder<T, K = u64> {
    /// The tasks whose results have not been taken out, each with its result if it has finished.
    places: BTreeMap<K, Option<T>>,
    reserved: u64,
    waiting: usize,
    waiting_size: usize,
    size_of: fn(&T) -> usize,
}

impl<T, K: Ord> InOrder<T, K> {
    pub(crate) fn new() -> Self {
        Self::measuring(|_| 0)
    }

    /// A buffer that adds up the sizes of the waiting results, in a unit of the caller's choice.
    pub fn measuring(size_of: fn(&T) -> usize) -> Self {
        Self { places: BTreeMap::new(), reserved: 0, waiting: 0, waiting_size: 0, size_of }
    }

    /// Keeps a place for a task. Results with later keys will wait for it.
    pub(crate) fn reserve(&mut self, key: K) {
        self.places.insert(key, None);
        self.reserved += 1;
    }

    /// Puts a task's result in its reserved place.
    pub fn finish(&mut self, key: K, result: T) {
        self.waiting += 1;
        self.waiting_size += (self.size_of)(&result);
        self.places.insert(key, Some(result));
    }

    /// Takes out the earliest task's result, if that task has finished.
    pub fn pop(&mut self) -> Option<T> {
        let result = self.places.first_entry().filter(|first| first.get().is_some())?.remove()?;
        self.waiting -= 1;
        self.waiting_size -= (self.size_of)(&result);
        Some(result)
    }

    /// The earliest task whose result has not been taken out.
    pub fn first(&self) -> Option<&K> {
        self.places.keys().next()
    }

    /// How many places have been reserved since the start.
    pub(crate) const fn reserved(&self) -> u64 {
        self.reserved
    }

    /// How many results are waiting.
    pub(crate) const fn waiting(&self) -> usize {
        self.waiting
    }

    /// The total size of the waiting results.
    pub const fn waiting_size(&self) -> usize {
        self.waiting_size
    }

    /// Whether so many results are waiting that no later task should start.
    pub(crate) const fn is_full(&self) -> bool {
        self.waiting() >= MOST_WAITING
    }
}

impl<T> InOrder<T> {
    /// Keeps a place for the next task, and returns its number. Numbers count from 0.
    pub fn reserve_next(&mut self) -> u64 {
        let number = self.reserved;
        self.reserve(number);
        number
    }
}

#[cfg(test)]
#[test]
fn a_result_waits_for_every_earlier_key() {
    let mut buffer = InOrder::<&str, &str>::measuring(|text| text.len());
    ["a", "b"].into_iter().for_each(|key| buffer.reserve(key));
    buffer.finish("b", "third");
    assert_eq!((buffer.pop(), buffer.waiting_size()), (None, 5));

    // A task may leave part of its work to a new one, which sorts before those reserved earlier.
    buffer.reserve("ab");
    buffer.finish("a", "first");
    assert_eq!([buffer.pop(), buffer.pop()], [Some("first"), None]);
    assert_eq!(buffer.first(), Some(&"ab"));
    buffer.finish("ab", "second");
    assert_eq!([buffer.pop(), buffer.pop(), buffer.pop()], [Some("second"), Some("third"), None]);
    assert_eq!((buffer.first(), buffer.waiting(), buffer.waiting_size()), (None, 0, 0));
}
