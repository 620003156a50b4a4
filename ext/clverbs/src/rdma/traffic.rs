//! `RDMA::Traffic`, which is private: the measuring loops of the benchmarks.

use std::time::Duration;

use clverbs_rdma::{self as rdma, BufferRing, Operation, Pace, Plan, Progress, QpConfig, RunLength};
use magnus::{Error, Object, RArray, RHash, RModule, Ruby, Symbol, TryConvert, Value, function};

use super::completion::Completion;
use super::error::{check, unknown};
use super::memory::{Remote, Slice};
use super::queue_pair::QueuePair;
use super::wrapper::stretch;
use crate::vm::{entries, unlocked};

resource!(Traffic(Traffic), "RDMA::Traffic");

/// A Hash with Symbols for keys, in which nil stands for what is absent.
struct Fields<'a>(&'a Ruby, RHash);

impl Fields<'_> {
    fn get<T: TryConvert>(&self, name: &str) -> Result<T, Error> {
        self.1.lookup(self.0.sym_new(name))
    }

    fn choice<T: Copy>(&self, name: &str, names: &[&str], values: &[T]) -> Result<T, Error> {
        let given: Symbol = self.get(name)?;
        let text = given.name()?;
        let index = names.iter().position(|known| *known == text);
        index.map(|index| values[index]).ok_or_else(|| unknown(self.0, name, given, names))
    }

    fn seconds(&self, name: &str) -> Result<Option<Duration>, Error> {
        let seconds = self.get::<Option<f64>>(name)?.map(Duration::try_from_secs_f64).transpose();
        seconds.map_err(|error| Error::new(self.0.exception_range_error(), format!("{name}: {error}")))
    }

    fn plan(&self) -> Result<Plan, Error> {
        let paces = [Pace::Stream, Pace::RoundTrip, Pace::PingPong { leads: true }, Pace::PingPong { leads: false }];
        let length = match (self.get("iterations")?, self.seconds("duration")?) {
            (Some(count), _) => RunLength::Iterations(count),
            (_, Some(total)) => RunLength::Duration { total, margin: self.seconds("margin")?.unwrap_or_default() },
            _ => RunLength::Endless,
        };
        Ok(Plan {
            size: self.get("size")?,
            pace: self.choice("pace", &["stream", "round_trip", "ping", "pong"], &paces)?,
            length,
            ring: BufferRing { places: self.get("places")?, stride: self.get("stride")? },
            inline: self.get("inline")?,
            tx_depth: self.get("tx_depth")?,
            rx_depth: self.get("rx_depth")?,
            post_list: self.get("post_list")?,
            cq_mod: self.get("cq_mod")?,
            sleeps: self.get("sleeps")?,
        })
    }

    fn config(&self) -> Result<QpConfig, Error> {
        let slice = |name| Ok::<_, Error>(self.get::<Option<&Slice>>(name)?.map(|slice| slice.0.clone()));
        let outbound = slice("source")?.map(|source| self.operation().map(|operation| (operation, source)));
        Ok(QpConfig {
            qp: self.get::<&QueuePair>("qp")?.get(self.0)?,
            outbound: outbound.transpose()?,
            inbound: slice("sink")?,
        })
    }

    fn operation(&self) -> Result<Operation, Error> {
        let Some(remote) = self.get::<Option<Value>>("remote")? else { return Ok(Operation::Send) };
        let remote = Remote::convert(self.0, remote)?;
        let operations = [
            Operation::Send,
            Operation::Write(remote),
            Operation::Read(remote),
            Operation::FetchAdd(remote, 1),
            Operation::CompareSwap(remote, 0, self.get::<Option<u64>>("swap")?.unwrap_or(0)),
        ];
        self.choice("verb", &["send", "write", "read", "fetch_add", "compare_swap"], &operations)
    }
}

fn start(ruby: &Ruby, plan: RHash, configs: RArray) -> Result<Traffic, Error> {
    let configs = entries(configs).map(|config| Fields(ruby, RHash::try_convert(config)?).config());
    check(ruby, rdma::Traffic::new(Fields(ruby, plan).plan()?, configs.collect::<Result<_, _>>()?)).map(Traffic)
}

/// One stretch. Gives whether the run has ended, and the completion that failed, if any.
fn advance(ruby: &Ruby, own: &Traffic) -> Result<(bool, Option<Completion>), Error> {
    let traffic = own.get(ruby)?;
    let progress = unlocked(ruby, || traffic.advance(stretch(f64::INFINITY)))?;
    Ok(match check(ruby, progress)? {
        Progress::Going => (false, None),
        Progress::Done => (true, None),
        Progress::Failed(failed) => (true, Some(Completion(failed))),
    })
}

fn note_idle(ruby: &Ruby, own: &Traffic) -> Result<(), Error> {
    own.get(ruby).map(|traffic| traffic.note_idle())
}

fn counts(ruby: &Ruby, own: &Traffic) -> Result<(u64, u64), Error> {
    Ok(own.get(ruby)?.counts().into())
}

/// The messages, the seconds, the peak rate and the intervals.
type Report = (u64, f64, Option<f64>, Vec<(u64, u64)>);

fn report(ruby: &Ruby, own: &Traffic) -> Result<Report, Error> {
    let report = own.get(ruby)?.report();
    Ok((report.messages, report.elapsed.as_secs_f64(), report.peak_rate, report.intervals))
}

fn affinity(ruby: &Ruby, thread: i32) -> Result<Vec<usize>, Error> {
    check(ruby, rdma::Traffic::affinity(thread))
}

fn set_affinity(ruby: &Ruby, thread: i32, cpus: RArray) -> Result<(), Error> {
    let cpus = entries(cpus).map(usize::try_convert).collect::<Result<Vec<_>, _>>()?;
    check(ruby, rdma::Traffic::set_affinity(thread, &cpus))
}

pub fn init(ruby: &Ruby, rdma: RModule) -> Result<(), Error> {
    let class = Traffic::define_class(ruby, rdma)?;
    class.define_singleton_method("start", function!(start, 2))?;
    class.define_singleton_method("affinity", function!(affinity, 1))?;
    class.define_singleton_method("set_affinity", function!(set_affinity, 2))?;
    methods!(class, note_idle / 0, advance / 0, counts / 0, report / 0);
    Ok(())
}
