// The notation of the two `released.rs` files. Generic parameters stand in square brackets.

/// Every trait that the compiler implements by itself, and that a new private field can take away.
trait AutoTraits: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe {}

impl<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe> AutoTraits for T {}

/// Compiles if the type has these traits.
macro_rules! implements {
    ([$($generic:tt)*] $owner:ty: $($bound:tt)+) => {
        const _: () = {
            #[allow(clippy::implied_bounds_in_impls)]
            fn released<$($generic)*>(value: $owner) -> impl $($bound)+ {
                value
            }
        };
    };
}

/// Compiles if the enum has these variants.
#[allow(unused_macros, reason = "not every crate has such an enum")]
macro_rules! variants {
    ($owner:ident: $($variant:ident)+) => {
        const _: &[$owner] = &[$($owner::$variant),+];
    };
}

/// Compiles if a function with this signature can pass its arguments on to `$path`.
macro_rules! function {
    (@[$($constness:tt)?] $path:expr, $name:ident $([$($generic:tt)*])?
        ($($argument:ident: $kind:ty),*) $(-> $result:ty)?) => {
        const _: () = {
            $($constness)? fn released<$($($generic)*)?>($($argument: $kind),*) $(-> $result)? {
                $path($($argument),*)
            }
        };
    };
    ($path:expr, fn $($signature:tt)+) => { function! { @[] $path, $($signature)+ } };
}

/// `function!` for each method of a type.
macro_rules! methods {
    ($owner:ty;) => {};
    ($owner:ty; const fn $name:ident $([$($generic:tt)*])? ($($arguments:tt)*) $(-> $result:ty)?;
        $($rest:tt)*) => {
        function! { @[const] <$owner>::$name, $name $([$($generic)*])? ($($arguments)*) $(-> $result)? }
        methods! { $owner; $($rest)* }
    };
    ($owner:ty; fn $name:ident $([$($generic:tt)*])? ($($arguments:tt)*) $(-> $result:ty)?;
        $($rest:tt)*) => {
        function! { @[] <$owner>::$name, $name $([$($generic)*])? ($($arguments)*) $(-> $result)? }
        methods! { $owner; $($rest)* }
    };
}
