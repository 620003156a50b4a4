//! The table of the script's stacks, which is made from its backtraces.

use std::fs;
use std::path::PathBuf;

use foldhash::HashMap;

use crate::samples::{Frame, MAX_FRAMES, Owner, Stack};

/// Past either limit, a new stack counts as the longest start of it that is known.
const MAX_DISTINCT_FRAMES: usize = 1 << 16;
const MAX_STACKS: usize = 1 << 18;
const LARGEST_SOURCE: u64 = 4 << 20;
const LONGEST_TEXT: usize = 200;

/// Tells the user's files from others, by parts of their paths.
#[derive(Default)]
pub struct Sources {
    pub own: Vec<String>,
    pub libraries: Vec<String>,
    /// Where relative paths start, wherever the script goes later.
    pub folder: PathBuf,
}

#[derive(Default)]
pub(crate) struct Stacks {
    pub frames: Vec<Frame>,
    pub table: Vec<Stack>,
    frame_numbers: HashMap<String, usize>,
    numbers: HashMap<Stack, usize>,
    pub sources: Sources,
    /// The file that was read last, and its text.
    source: (String, String),
}

impl Stacks {
    pub fn new(sources: Sources) -> Self {
        Self { sources, ..Self::default() }
    }

    /// The backtrace begins with its innermost frame.
    pub fn find(&mut self, backtrace: &[String]) -> Option<usize> {
        let mut stack = None;
        for line in backtrace.iter().take(MAX_FRAMES).rev() {
            let Some(deeper) = self.frame(line).and_then(|frame| self.stack(Stack { parent: stack, frame })) else {
                break;
            };
            stack = Some(deeper);
        }
        stack
    }

    /// The innermost frame that is not clverbs's own.
    pub fn caller(&self, stack: usize) -> Option<&Frame> {
        let outward = std::iter::successors(self.table.get(stack), |stack| self.table.get(stack.parent?));
        outward.map(|stack| &self.frames[stack.frame]).find(|frame| frame.owner != Owner::Clverbs)
    }

    /// Alike for the stacks that differ only in which methods one line has called: that line, and the stack around it.
    pub fn line_of(&self, stack: Option<usize>) -> Option<(&str, u32, Option<usize>)> {
        let line = self.caller(stack?)?;
        let around = std::iter::successors(stack, |stack| self.table[*stack].parent).find(|stack| {
            let frame = &self.frames[self.table[*stack].frame];
            frame.owner != Owner::Clverbs && (frame.line != line.line || frame.file != line.file)
        });
        Some((&line.file, line.line, around))
    }

    fn stack(&mut self, stack: Stack) -> Option<usize> {
        if !self.numbers.contains_key(&stack) && self.table.len() < MAX_STACKS {
            self.numbers.insert(stack, self.table.len());
            self.table.push(stack);
        }
        self.numbers.get(&stack).copied()
    }

    fn frame(&mut self, printed: &str) -> Option<usize> {
        if !self.frame_numbers.contains_key(printed) && self.frames.len() < MAX_DISTINCT_FRAMES {
            let (file, line, label) = parse(printed);
            let owner = self.sources.owner_of(file);
            let text = (owner == Owner::User).then(|| self.text_of(file, line)).flatten();
            self.frame_numbers.insert(printed.into(), self.frames.len());
            self.frames.push(Frame { label: label.into(), file: file.into(), line, owner, text });
        }
        self.frame_numbers.get(printed).copied()
    }

    fn text_of(&mut self, file: &str, line: u32) -> Option<String> {
        if self.source.0 != file {
            let path = self.sources.folder.join(file);
            // A script may come from a pipe, which must not be read.
            fs::metadata(&path).ok().filter(|found| found.is_file() && found.len() <= LARGEST_SOURCE)?;
            self.source = (file.into(), String::from_utf8_lossy(&fs::read(path).ok()?).into_owned());
        }
        let text = self.source.1.trim_start_matches('\u{feff}').lines().nth((line as usize).checked_sub(1)?)?;
        Some(text.trim().chars().take(LONGEST_TEXT).collect())
    }
}

impl Sources {
    pub(crate) fn owner_of(&self, file: &str) -> Owner {
        let is_among = |parts: &[String]| parts.iter().any(|part| file.contains(part));
        match () {
            () if is_among(&self.own) => Owner::Clverbs,
            () if is_among(&self.libraries) => Owner::Library,
            () => Owner::User,
        }
    }
}

/// Ruby prints `file:line:in 'label'`, with a backtick for the first quote before 3.4, and perhaps without the line.
fn parse(printed: &str) -> (&str, u32, &str) {
    let parts = printed.rsplit_once(":in `").or_else(|| printed.rsplit_once(":in '"));
    let (place, label) = parts.map_or((printed, ""), |(place, rest)| (place, rest.strip_suffix('\'').unwrap_or(rest)));
    let numbered = place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
    let (file, line) = numbered.unwrap_or((place, 0));
    (file, line, label)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rubys_backtrace_is_read() {
        assert_eq!(parse("a:1.rb:12:in `block in <main>'"), ("a:1.rb", 12, "block in <main>"));
        assert_eq!(parse("/x y/b.rb:3:in 'Kernel#`'"), ("/x y/b.rb", 3, "Kernel#`"));
        assert_eq!(parse("ruby:in 'Kernel#require'"), ("ruby", 0, "Kernel#require"));
    }

    #[test]
    fn past_the_limit_a_stack_counts_as_its_known_start() {
        let mut stacks = Stacks::new(Sources { libraries: vec!["lib".into()], ..Sources::default() });
        let mut find = |line: usize| stacks.find(&[format!("lib:{line}:in 'inner'"), "lib:1:in 'outer'".into()]);
        let found: Vec<_> = (0..MAX_DISTINCT_FRAMES + 5).map(&mut find).collect();
        assert_eq!((found[0], find(0), found.last()), (Some(1), Some(1), Some(&Some(0))));
        assert_eq!(stacks.frames.len(), MAX_DISTINCT_FRAMES);
    }
}
