//! Shares one journal's missing rows among threads, and writes each as it is finished.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use ninefold::internal::lock;
use ninefold_operations::grouped;

use super::bench::Bench;
use super::share_out;
use crate::error::Result;
use crate::experiment::{Design, Key};
use crate::store::{Journal, Row};

pub(super) struct Stage<'a, R> {
    bench: Bench<'a>,
    name: &'static str,
    journal: Mutex<Journal<R>>,
    /// The rows that were there before, in order.
    stored: Vec<Key>,
}

impl<'a, R: Row<Context = Design>> Stage<'a, R> {
    pub fn open(bench: Bench<'a>, name: &'static str) -> Result<Self> {
        Self::open_keeping(bench, name, |_| true)
    }

    /// The stored rows that `stays` refuses are made again.
    pub fn open_keeping(
        bench: Bench<'a>,
        name: &'static str,
        stays: impl Fn(&R) -> bool,
    ) -> Result<Self> {
        let (journal, rows) = Journal::resume(bench.folder.path(), bench.plan.design(), stays)?;
        let mut stored: Vec<Key> = rows.iter().map(R::key).collect();
        stored.sort_unstable();
        Ok(Self { bench, name, journal: journal.into(), stored })
    }

    pub fn has(&self, key: Key) -> bool {
        self.stored.binary_search(&key).is_ok()
    }

    /// Has `work` make the row for each of the `keys` that has none.
    pub fn complete<K: Iterator<Item = Key> + Send>(
        &self,
        keys: impl Fn() -> K,
        threads: usize,
        work: impl Fn(Key) -> Result<R> + Sync,
    ) -> Result<()> {
        let Bench { plan, folder, lab } = self.bench;
        let keys = || keys().filter(|key| plan.engines[key[0] as usize].is_some());
        let missing = || keys().filter(|&key| !self.has(key));
        let (total, left) = (keys().count() as u64, missing().count() as u64);
        if left == 0 {
            return Ok(());
        } else if !self.stored.is_empty() {
            let stored = self.stored.len() as u64;
            let (done, total) = (grouped(stored), grouped(stored + left));
            (lab.note)(&format!("resuming: {} has {done} of its {total} rows", R::FILE));
        }
        folder.sign(&plan.manifest.machines)?;

        let done = AtomicU64::new(total - left);
        let make = |key| {
            let row = work(key)?;
            // A run that was cancelled says nothing about its solver.
            lab.go_on()?;
            lock(&self.journal).append(&[row], plan.design())?;
            done.fetch_add(1, Ordering::Relaxed);
            Ok(())
        };
        share_out(missing(), threads.min(left as usize), make, || {
            (lab.progress)(self.name, done.load(Ordering::Relaxed), total);
            lock(&self.journal).sync_now_and_then()
        })?;
        lock(&self.journal).sync()
    }
}
