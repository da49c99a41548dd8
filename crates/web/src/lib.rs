//! The engine for JavaScript: one function from JSON to JSON. `page/ninefold/ninefold.js` wraps it, and
//! `ninefold.d.ts` there describes each call.

mod arguments;
mod batch;
mod calls;
mod listener;
mod trace;

use anyhow::{Result, bail};
use arguments::Arguments;
use listener::{Listener, listening};
use ninefold::{Error, ErrorKind, ReadError};
use ninefold_operations::Failure;
use wasm_bindgen::prelude::*;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the page needs SIMD; RUSTFLAGS hides the flags in .cargo/config.toml");

/// Makes the call of this name. The subject, the options and the result are JSON; so is
/// the error, which is thrown as text. The subject comes as bytes, since a long text is slow to pass in.
#[wasm_bindgen]
pub fn call(
    name: &str,
    subject: &[u8],
    options: &str,
    listener: Listener,
) -> Result<String, String> {
    str::from_utf8(subject)
        .map_err(Into::into)
        .and_then(|subject| Arguments::new(subject, options))
        .and_then(|arguments| listening(listener, || dispatch(name, arguments)))
        .map_err(|error| calls::json(failure(&error)).expect("a failure is plain data"))
}

/// An error that is not the library's lies in the arguments.
fn failure(error: &anyhow::Error) -> Failure {
    let message = format!("{error:#}");
    let own = error.downcast_ref::<Error>().cloned().map(Failure::from);
    match own.or_else(|| error.downcast_ref::<ReadError>().cloned().map(Failure::from)) {
        Some(own) => Failure { message, ..own },
        None => Failure::new(ErrorKind::Argument, message),
    }
}

fn dispatch(name: &str, arguments: Arguments) -> Result<String> {
    macro_rules! by_name {
        ($($(#[$doc:meta])* $name:ident: $operation:ty,)*) => {
            match name {
                $(stringify!($name) => calls::operation::<$operation>(arguments),)*
                "solveBatch" => batch::solve(arguments),
                "trace" => trace::trace(arguments),
                "advance" => trace::advance(arguments),
                "generate" => calls::generate(arguments),
                "read" => calls::read(arguments),
                "print" => calls::json(calls::book(arguments)?.svg_pages()?),
                "pdf" => calls::json(calls::book(arguments)?.pdf()?),
                "solvers" => calls::json(ninefold_operations::solvers::solvers()),
                _ => bail!("there is no call {name}"),
            }
        };
    }
    ninefold_operations::with_operations!(by_name)
}
