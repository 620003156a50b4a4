# rubocop:disable all
# Written by `rake generate` from the comments in lib/, the signatures in sig/ and the tables. Do not edit.

raise LoadError, "#{__FILE__} is documentation for RDoc to read, and not code"

# What OpenCL and RDMA share, and the tools that are built on both.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type numbers = Numeric | _ToA[untyped]
module Clverbs
  # Records what the process does while the block runs, into a folder.
  #
  # `trace` keeps the events too, and `ruby` adds every Ruby method. `filter` is the path of a Score-P filter.
  # `counters` are perf's or PAPI's names. `throttle` stops timing a region after so many visits under 10 µs each.
  # :call-seq: record(?(String | _ToPath)? folder, ?trace: boolish, ?ruby: boolish, ?filter: (String | _ToPath)?, ?counters: (String | Symbol | Array[String | Symbol])?, ?throttle: (Integer | false)?) { () -> T } -> T
  def self.record() end
  # Gives the block's time a name in a recording. With none running, it only calls the block.
  # :call-seq: region(String | Symbol name) { () -> T } -> T
  def self.region() end
end

# What `require "clverbs/minitest"` adds to every test.
module Clverbs::Assertions
  # Each element of `actual` is within `atol + rtol * expected.abs` of its counterpart. Either side is a
  # buffer, an NDArray, nested Arrays or a number. By default `rtol` is 1e-5, but Integers must be equal.
  # :call-seq: assert_all_close(numbers expected, numbers actual, ?(String | Proc)? message, ?rtol: Numeric?, ?atol: Numeric?) -> true
  def assert_all_close() end
  # Minitest's hook, in which the test's `queue` is finished.
  # :call-seq: before_teardown
  def before_teardown() end
  # The device under test, which is also the one that `OpenCL.build`, `.buffer` and `.array` use.
  # :call-seq: device -> OpenCL::Device
  def device() end
  # Its queue. A test that asks for it ends only when the queue is empty, so its kernels fail no other test.
  # :call-seq: queue -> OpenCL::CommandQueue
  def queue() end
  # Skips the test unless it has each capability: :fp64, :fp16, :images, :rdma, or an extension's name.
  # :call-seq: skip_unless(*(Symbol | String) capabilities) -> nil
  def skip_unless() end
end

# Checks that a node works, and says how to mend it. No driver is ever called in this process.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type environment = Hash[String, String?]
#   type part = :opencl | :rdma
#   type requirement = :gpu | :rdma
#   type status = :ok | :skipped | :warning | :failure
module Clverbs::Doctor
  # Gives a Report, and yields each Finding as it is made. Each process that it starts has `timeout` seconds.
  # `required` names the REQUIREMENTS whose absence is a failure, and `only` the one of the PARTS to check.
  # :call-seq: run(?timeout: Numeric, ?required: requirement | Array[requirement], ?only: part?) ?{ (Finding) -> void } -> Report
  def self.run() end
end

# The outcome of one check on one thing.
class Clverbs::Doctor::Finding
  # A finding that the node does not work.
  # :call-seq: failure(Symbol check, String subject, String message, kind: Symbol, fix: String, ?detail: String?) -> Finding
  def self.failure() end
  # A `kind` that is not given is the status.
  # :call-seq: new(status status, Symbol check, String subject, String message, ?kind: Symbol, ?detail: String?, ?fix: String?)
  def self.new() end
  # A finding that all is well.
  # :call-seq: ok(Symbol check, String subject, String message) -> Finding
  def self.ok() end
  # A finding that there was nothing to check.
  # :call-seq: skipped(Symbol check, String subject, String message) -> Finding
  def self.skipped() end
  # A finding that leaves the node healthy, but needs a look.
  # :call-seq: warning(Symbol check, String subject, String message, kind: Symbol, fix: String, ?detail: String?) -> Finding
  def self.warning() end
  # What was checked, such as :driver, and a Symbol to tell its outcomes apart by, such as :hung.
  # :call-seq: check -> Symbol
  def check() end
  # The `detail` is what the driver or its compiler printed. Every warning and failure has a `fix`.
  # :call-seq: detail -> String?
  def detail() end
  # Whether it makes the node unhealthy.
  # :call-seq: failure? -> bool
  def failure?() end
  # The `detail` is what the driver or its compiler printed. Every warning and failure has a `fix`.
  # :call-seq: fix -> String?
  def fix() end
  # :call-seq: inspect -> String
  def inspect() end
  # What was checked, such as :driver, and a Symbol to tell its outcomes apart by, such as :hung.
  # :call-seq: kind -> Symbol
  def kind() end
  # The `detail` is what the driver or its compiler printed. Every warning and failure has a `fix`.
  # :call-seq: message -> String
  def message() end
  # Whether all is well.
  # :call-seq: ok? -> bool
  def ok?() end
  # Whether there was nothing to check.
  # :call-seq: skipped? -> bool
  def skipped?() end
  # One of the STATUSES.
  # :call-seq: status -> status
  def status() end
  # The file, device or port that it concerns.
  # :call-seq: subject -> String
  def subject() end
  # The finding as Strings, as `clverbs doctor --json` has it.
  # :call-seq: to_h -> Hash[Symbol, String?]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
  # Whether it needs a look, but leaves the node healthy.
  # :call-seq: warning? -> bool
  def warning?() end
end

# The folder in which PoCL compiles. If it cannot write there, PoCL offers no device and says nothing.
module Clverbs::Doctor::PoclCache
  # A Finding if one of the platforms is PoCL and its folder cannot be written to.
  # :call-seq: finding(Array[String] platform_names) -> Finding?
  def self.finding() end
end

# All the findings of one run.
class Clverbs::Doctor::Report
  # Doctor.run makes one.
  # :call-seq: new(Array[Finding] findings)
  def self.new() end
  # The findings that make the node unhealthy.
  # :call-seq: failures -> Array[Finding]
  def failures() end
  # Every Finding, in the order of the checks.
  # :call-seq: findings -> Array[Finding]
  def findings() end
  # Whether nothing failed.
  # :call-seq: healthy? -> bool
  def healthy?() end
  # :call-seq: inspect -> String
  def inspect() end
  # The report as `clverbs doctor --json` has it.
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
  # The findings that need a look, but leave the node healthy.
  # :call-seq: warnings -> Array[Finding]
  def warnings() end
end

# Measures the bandwidth between all pairs of a job's ranks, which meet through a shared folder. No rank is special:
# whatever one does for all, the lowest that is alive does.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type data = Hash[Symbol, untyped]
#   type link = [Integer, Integer]
#   type matrix = Array[Array[Float?]]
#   type min = Threshold | String | Numeric | nil
module Clverbs::Fabric
  # The seconds after which a silent rank is given up, by default.
  TIMEOUT = 20
  # The seconds that all ranks have to start, by default.
  WAIT = 60
  # The Report of a run's own folder, or of the latest run in a shared one, however far it got.
  # :call-seq: report(String | _ToPath folder, ?min: min) -> Report
  def self.report() end
  # Measures all pairs. Every rank calls this, with its Rank and a `folder` that all of them see. One is given the
  # Report, and the others nil. A link under `min` (see Threshold) fails the report. The ranks have `wait` seconds
  # to start, and one that is silent for `timeout` is given up. On one rank, the block is given each round's number
  # from 0, the count of rounds, and the path of the run's own folder.
  # :call-seq: run(String | _ToPath folder, rank: Rank, ?gauge: Gauge, ?min: min, ?wait: Numeric, ?timeout: Numeric) ?{ (Integer round, Integer rounds, String folder) -> void } -> Report?
  def self.run() end
end

# The ranks could not meet, or a folder holds no run.
class Clverbs::Fabric::Error < ::StandardError; end

# Measures one direction of one link, as one end of an RDMA::Perftest.
class Clverbs::Fabric::Gauge
  # The seconds of traffic for each link, unless `iters:` is given.
  DURATION = 1
  # The bytes of a message, by default.
  SIZE = 65536
  # The tests that it can run.
  TESTS = _
  # The ranks make contact over TCP: on the `interface`, or else by host name. Other settings are Perftest's.
  # :call-seq: new(?test: Symbol, ?interface: String?, ?size: Integer, **untyped settings)
  def self.new() end
  # The test and its settings, as the report records them.
  # :call-seq: to_h -> data
  def to_h() end
end

# The others began without this rank.
class Clverbs::Fabric::LateError < ::Clverbs::Fabric::Error; end

# What a run found. Figures are in Gb/s.
class Clverbs::Fabric::Report
  # Whether all ranks finished, and every link was tried.
  # :call-seq: complete? -> bool
  def complete?() end
  # Each link that failed: its `from` and `to`, and the `errors` that its ends gave.
  # :call-seq: failed_links -> Array[data]
  def failed_links() end
  # The ranks most of whose links failed, in the form of `slow_nodes`.
  # :call-seq: failing_nodes -> Array[data]
  def failing_nodes() end
  # All figures, from the least.
  # :call-seq: figures -> Array[Float]
  def figures() end
  # The path of the run's own folder, which has report.json and report.html.
  # :call-seq: folder -> String
  def folder() end
  # The run's name, which is also its folder's.
  # :call-seq: id -> String
  def id() end
  # :call-seq: inspect -> String
  def inspect() end
  # The launcher's name for the job, or nil.
  # :call-seq: job -> String?
  def job() end
  # The Gb/s under which a link is slow: `min`, or else 80% of the typical link.
  # :call-seq: limit -> Float?
  def limit() end
  # A row for each sender and a column for each receiver, with nil where there is no figure.
  # :call-seq: matrix -> matrix
  def matrix() end
  # The Threshold that was asked for, if any.
  # :call-seq: min -> Threshold?
  def min() end
  # Whether the run is complete, with no link failed and none under `min`.
  # :call-seq: passed? -> bool
  def passed?() end
  # For each rank: its host, and a status of :finished, :absent (never came), :lost (fell silent) or :unfinished.
  # :call-seq: ranks -> Array[data]
  def ranks() end
  # The test and its settings, as Gauge#to_h gave them.
  # :call-seq: settings -> data
  def settings() end
  # How many ranks the run has.
  # :call-seq: size -> Integer
  def size() end
  # Each link under the limit, the slowest first: its `from`, `to` and `gbit_per_second`.
  # :call-seq: slow_links -> Array[data]
  def slow_links() end
  # The ranks most of whose links are slow: each one's `rank`, `host` and `directions` (:sending, :receiving).
  # :call-seq: slow_nodes -> Array[data]
  def slow_nodes() end
  # What `clverbs fabric --json` prints.
  # :call-seq: to_h -> data
  def to_h() end
  # The heat map, as one page that loads nothing.
  # :call-seq: to_html -> String
  def to_html() end
  # What `clverbs fabric` prints. A block may colour it: it is given a line, and :bold, :green or :red.
  # :call-seq: to_text ?{ (String line, Symbol style) -> String } -> String
  def to_text() end
  # The upper quartile of the figures, or nil if there are none.
  # :call-seq: typical -> Float?
  def typical() end
  # How many links have neither a figure nor a failure.
  # :call-seq: unmeasured -> Integer
  def unmeasured() end
end

# The least that a link must carry: Gb/s such as 90, or a share of the typical link such as "80%".
class Clverbs::Fabric::Threshold
  # Raises ArgumentError for anything else than those two forms.
  # :call-seq: new(min value)
  def self.new() end
  # The limit in Gb/s, where a typical link carries so many.
  # :call-seq: limit(Float? typical) -> Float?
  def limit() end
  # :call-seq: to_s -> String
  def to_s() end
end

# What a device can do at best. Each figure is measured when it is first asked for, and its result is checked.
class Clverbs::Peak
  # The `label` and `unit` of each figure, by the name of its method.
  FIGURES = _
  # Each figure is timed for about so many `seconds`.
  # :call-seq: new(?OpenCL::Device device, ?seconds: Numeric)
  def self.new() end
  # The device that is measured.
  # :call-seq: device -> OpenCL::Device
  def device() end
  # The same as #single_flops in double precision, or nil if the device has none.
  # :call-seq: double_flops -> Float?
  def double_flops() end
  # From the device to pinned host memory, in GB/s.
  # :call-seq: download -> Float
  def download() end
  # :call-seq: inspect -> String
  def inspect() end
  # From a kernel's enqueue to its start on an idle device, in µs.
  # :call-seq: launch_latency -> Float
  def launch_latency() end
  # What kernels read from and write to global memory, in GB/s.
  # :call-seq: memory_bandwidth -> Float
  def memory_bandwidth() end
  # Single-precision arithmetic in GFLOP/s, with a multiply-add counted as two.
  # :call-seq: single_flops -> Float
  def single_flops() end
  # All the figures.
  # :call-seq: to_h -> Hash[Symbol, Float?]
  def to_h() end
  # From pinned host memory to the device, in GB/s.
  # :call-seq: upload -> Float
  def upload() end
end

# A device gave a wrong result.
class Clverbs::Peak::WrongResult < ::OpenCL::Error; end

# This process's place among those that Open MPI, MPICH or Slurm started.
class Clverbs::Rank
  # This process's Rank, from its launcher's variables, or nil outside a launcher.
  # :call-seq: from(?_Environment env) -> Rank?
  def self.from() end
  # For processes that were started some other way.
  # :call-seq: new(Integer rank, Integer size, ?String? job)
  def self.new() end
  # :call-seq: inspect -> String
  def inspect() end
  # The launcher's name for this run, or nil: MPICH has none. Names are reused in time, so it is no unique key.
  # :call-seq: job -> String?
  def job() end
  # From 0 to size - 1.
  # :call-seq: rank -> Integer
  def rank() end
  # How many ranks the job has.
  # :call-seq: size -> Integer
  def size() end
  # Its rank, size and job.
  # :call-seq: to_h -> Hash[Symbol, Integer | String | nil]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
end

# A Rake task that runs Minitest files once for each chosen device, each time in a process of its own. Rake's process
# loads no driver, so it outlives whatever a kernel does.
#
#   Clverbs::TestTask.new(:test) do |t|
#     t.devices = "gpu"
#     t.junit = "tmp/junit.xml"
#   end
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type globs = String | _ToA[String]
class Clverbs::TestTask < ::Rake::TaskLib
  # Defines the task `name`, after yielding itself for its settings. `name => dependencies` is taken too.
  # :call-seq: new(?(Symbol | String | Hash[Symbol | String, untyped]) name) ?{ (TestTask) -> void }
  def self.new() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: deps -> Symbol | String | Array[Symbol | String]
  def deps() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: deps=(Symbol | String | Array[Symbol | String] value)
  def deps=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: description -> String?
  def description() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: description=(String? value)
  def description=() end
  # One or more of the values that CLVERBS_DEVICE takes, which overrides them. Every match is tested; unset, all are.
  # :call-seq: devices -> (Symbol | String | Array[Symbol | String])?
  def devices() end
  # One or more of the values that CLVERBS_DEVICE takes, which overrides them. Every match is tested; unset, all are.
  # :call-seq: devices=((Symbol | String | Array[Symbol | String])? value)
  def devices=() end
  # The path to write JUnit XML to, which JUNIT overrides.
  # :call-seq: junit -> String?
  def junit() end
  # The path to write JUnit XML to, which JUNIT overrides.
  # :call-seq: junit=(String? value)
  def junit=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: libs -> Array[String]
  def libs() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: libs=(Array[String] value)
  def libs=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: name -> Symbol | String
  def name() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: name=(Symbol | String value)
  def name=() end
  # Tests of the node as a whole, which are run once and not for each device.
  # :call-seq: node_files -> globs?
  def node_files() end
  # Tests of the node as a whole, which are run once and not for each device.
  # :call-seq: node_files=(globs? value)
  def node_files=() end
  # Whether to run on the Oclgrind simulator instead of the devices, and fail on what it reports.
  # :call-seq: oclgrind -> boolish
  def oclgrind() end
  # Whether to run on the Oclgrind simulator instead of the devices, and fail on what it reports.
  # :call-seq: oclgrind=(boolish value)
  def oclgrind=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: options -> (String | Array[String])?
  def options() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: options=((String | Array[String])? value)
  def options=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: pattern -> globs?
  def pattern() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: pattern=(globs? value)
  def pattern=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: ruby_opts -> Array[String]
  def ruby_opts() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: ruby_opts=(Array[String] value)
  def ruby_opts=() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: test_files -> globs?
  def test_files() end
  # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
  # :call-seq: test_files=(globs? value)
  def test_files=() end
  # The seconds that each process gets for all of its tests.
  # :call-seq: timeout -> Numeric
  def timeout() end
  # Sets the seconds that each process gets, which must be above 0.
  # :call-seq: timeout=(Numeric value)
  def timeout=() end
end

# Measurement: recordings, and what is made of them.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type path = String | _ToPath
#   type row = Hash[Symbol, untyped]
#   type rule = [bool, bool, String]
module Clverbs::Trace
  # What a recording can be exported as.
  FORMATS = _
  # Writes the recording in `folder` to `path`, which is a folder for :otf2 and :tau, and else a file.
  # If the recording is partial, it yields each reason.
  # :call-seq: export(path folder, path path, format: Symbol | String) ?{ (String gap) -> void } -> nil
  def self.export() end
end

# A recording cannot be made, read or exported.
class Clverbs::Trace::Error < ::StandardError; end

# The visits to one call path on one location. Times are nanoseconds.
class Clverbs::Trace::Node
  # The bytes that its visits moved.
  # :call-seq: bytes -> Integer
  def bytes() end
  # The Nodes above it, from its parent up.
  # :call-seq: callers -> Array[Node]
  def callers() end
  # The Nodes that were called from it.
  # :call-seq: children -> Array[Node]
  def children() end
  # Each counter's total by its name, with the children's.
  # :call-seq: counters -> Hash[String, Integer]
  def counters() end
  # :call-seq: inspect -> String
  def inspect() end
  # Its thread, fiber or queue, one of the process's `locations`.
  # :call-seq: location -> row
  def location() end
  # Whether it is a command on a device's queue, and no visit on the host.
  # :call-seq: on_device? -> bool
  def on_device?() end
  # Whether none of its callers is the same region, whose time would have this one's already.
  # :call-seq: outermost? -> bool
  def outermost?() end
  # Its time less the children's.
  # :call-seq: own_time -> Integer
  def own_time() end
  # The Node that it was called from, or nil.
  # :call-seq: parent -> Node?
  def parent() end
  # Its process, one of Recording#processes.
  # :call-seq: process -> row
  def process() end
  # What was visited, one of Recording#regions.
  # :call-seq: region -> row
  def region() end
  # The time of all its visits, with the children's.
  # :call-seq: time -> Integer
  def time() end
  # How often it was visited.
  # :call-seq: visits -> Integer
  def visits() end
end

# A recording's folder, with its processes merged.
class Clverbs::Trace::Recording
  # Reads the folder, or raises an Error if it holds no recording or a damaged one.
  # :call-seq: new(path folder)
  def self.new() end
  # The names of the counters that every process has. For any other, a sum would be too low.
  # :call-seq: counters -> Array[String]
  def counters() end
  # Nanoseconds from the first process's start to the last one's end.
  # :call-seq: duration -> Integer
  def duration() end
  # A sentence for each reason why it is partial.
  # :call-seq: gaps -> Array[String]
  def gaps() end
  # :call-seq: inspect -> String
  def inspect() end
  # A Node for each call path on each location. A parent comes before its children.
  # :call-seq: nodes -> Array[Node]
  def nodes() end
  # What the recorder had to say, such as that the machine lacks a counter.
  # :call-seq: notes -> Array[String]
  def notes() end
  # Whether some of the run is missing, as after a crash.
  # :call-seq: partial? -> bool
  def partial?() end
  # The processes, each a Hash with a `name` and what docs/recording-format.md gives for a profile.
  # :call-seq: processes -> Array[row]
  def processes() end
  # The regions, each a Hash with its `name` and `role`. docs/recording-format.md describes them.
  # :call-seq: regions -> Array[row]
  def regions() end
end

# Where a recording's time went. Each table is an Array of Hashes; times are seconds, summed over all threads.
class Clverbs::Trace::Report
  # Reads the folder, or raises an Error if it holds no recording or a damaged one.
  # :call-seq: new(path folder)
  def self.new() end
  # Each process's devices, with their `busy` and `idle` times. A device is idle while its process is being recorded
  # and none of that process's commands is running.
  # :call-seq: devices -> Array[row]
  def devices() end
  # The text of a filter file for the regions that are brief, frequent and lead to no OpenCL or RDMA call.
  # :call-seq: filter -> String
  def filter() end
  # The host's regions, the most exclusive time first.
  # :call-seq: flat -> Array[row]
  def flat() end
  # Each region's exclusive time across the ranks, those that would gain most from evening out first.
  # :call-seq: imbalance -> Array[row]
  def imbalance() end
  # :call-seq: inspect -> String
  def inspect() end
  # Each kernel's `visits`, and its `time` and `mean` on the device, the most time first.
  # :call-seq: kernels -> Array[row]
  def kernels() end
  # The Recording that it is made from.
  # :call-seq: recording -> Recording
  def recording() end
  # The size that a trace would have, and a filter that would shrink it.
  # :call-seq: score -> row
  def score() end
  # All the tables: what `clverbs report --json` prints.
  # :call-seq: to_h -> row
  def to_h() end
  # The other commands, in the form of `kernels`, with their `bytes` and `gb_per_second`.
  # :call-seq: transfers -> Array[row]
  def transfers() end
  # The host's call paths, depth first.
  # :call-seq: tree -> Array[row]
  def tree() end
end
