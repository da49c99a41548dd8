//! Solving with a look at the iterations: all in one call, or some in each.

use std::cell::RefCell;

use anyhow::Result;
use ninefold_operations::Operation;
use ninefold_operations::advance::{SteppedRun, Stride};
use ninefold_operations::solve::Solve;
use ninefold_operations::trace::TraceRequest;

use crate::arguments::Arguments;
use crate::calls::json;
use crate::listener::tell;

/// The run of the last `advance`.
struct Kept {
    arguments: Arguments,
    iteration: u64,
    run: SteppedRun,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

pub fn trace(mut arguments: Arguments) -> Result<String> {
    let (subject, options) = (arguments.puzzle()?, arguments.timed()?);
    let options = arguments.part::<TraceRequest>()?.observe(options, subject.notation, tell);
    let solve = Solve::new(arguments.request()?)?;
    json(solve.respond(&subject, &solve.run(&subject, &options)?))
}

pub fn advance(mut arguments: Arguments) -> Result<String> {
    let stride: Stride = arguments.part()?;
    let kept =
        KEPT.take().filter(|kept| kept.arguments == arguments && kept.iteration <= stride.to);
    let mut run = kept.map_or_else(|| start(arguments.clone()), |kept| Ok(kept.run))?;
    let (iteration, standing) = (stride.to, run.advance(stride));
    KEPT.set(Some(Kept { arguments, iteration, run }));
    json(standing)
}

fn start(mut arguments: Arguments) -> Result<SteppedRun> {
    let (subject, timeout) = (arguments.puzzle()?, arguments.take("timeout")?);
    Ok(SteppedRun::new(Solve::new(arguments.request()?)?, subject, timeout)?)
}
