//! Defining a class's methods.

/// Defines private methods, each under its function's name with `native_` before it. Ruby's half calls them.
macro_rules! natives {
    ($class:expr, $($function:ident/$arity:tt),+ $(,)?) => {
        $(magnus::Module::define_private_method($class, concat!("native_", stringify!($function)), magnus::method!($function, $arity))?;)+
    };
}

/// Defines public methods, each under its function's name.
macro_rules! methods {
    ($class:expr, $($function:ident/$arity:tt),+ $(,)?) => {
        $(magnus::Module::define_method($class, stringify!($function), magnus::method!($function, $arity))?;)+
    };
}
