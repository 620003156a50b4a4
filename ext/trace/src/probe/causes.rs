//! Which of the script's code the next commands and builds are charged to.

use std::cell::{Cell, RefCell};

use super::CURRENT;
use super::threads::{StackId, ThreadId};
use crate::Role;
use crate::recorder::{Causes, Label, Site, now, with};

thread_local! {
    static SITE: Cell<Option<Site>> = const { Cell::new(None) };
    /// What stands in for the site while a [`Blame`] lives.
    static BLAMED: RefCell<Causes> = const { RefCell::new(Vec::new()) };
}

/// Says where the script is, as it calls into a library. The current location must be set.
pub fn set_site(thread: ThreadId, stack: StackId) {
    SITE.set(with(|recorder| recorder.site(thread, stack, CURRENT.get())).flatten());
}

/// Where the script is. None outside a recording.
#[inline]
pub fn site() -> Option<Site> {
    super::is_on().then(|| SITE.get())?
}

/// While it lives, this thread's commands are charged to sites that the script has left.
pub struct Blame {
    /// Those sites' files and lines, such as "heat.rb:5,6".
    pub lines: String,
}

impl Blame {
    /// None unless one of the sites is of the running recording.
    pub fn on(sites: impl Iterator<Item = (Site, f64)>) -> Option<Self> {
        let mut causes = Causes::new();
        for (site, weight) in sites {
            match causes.iter_mut().rfind(|(known, _)| *known == site) {
                Some((_, sum)) => *sum += weight,
                None => causes.push((site, weight)),
            }
        }
        let lines = with(|recorder| {
            causes.retain(|(site, _)| recorder.knows(*site));
            (!causes.is_empty()).then(|| recorder.lines_of(&causes))
        })??;
        BLAMED.set(causes);
        Some(Self { lines })
    }
}

impl Drop for Blame {
    fn drop(&mut self) {
        BLAMED.take();
    }
}

/// Of a command that this thread enqueues now.
pub fn causes() -> Causes {
    BLAMED.with_borrow(|blamed| if blamed.is_empty() { Vec::from_iter(site().zip(Some(1.0))) } else { blamed.clone() })
}

pub fn is_build(call: &str) -> bool {
    matches!(call, "clBuildProgram" | "clCompileProgram" | "clLinkProgram")
}

/// A build, which is charged when this is dropped.
pub struct Build {
    call: &'static str,
    start: u64,
}

impl Build {
    #[inline]
    pub fn begin(call: &'static str) -> Option<Self> {
        (super::is_on() && is_build(call)).then(|| Self { call, start: now() })
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        let (time, causes) = (now() - self.start, causes());
        with(|recorder| recorder.charge_build(Label::new(self.call, Role::OpenclCall), &causes, time));
    }
}
