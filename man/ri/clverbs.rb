# rubocop:disable all
# Written by `rake generate` from the comments in lib/, the signatures in sig/ and the tables. Do not edit.

raise LoadError, "#{__FILE__} is documentation for RDoc to read, and not code"

# What OpenCL and RDMA share, and the tools that are built on both.
module Clverbs
  # Records what the process does while the block runs, into a folder. See Trace::Session for the options.
  # :call-seq: record(?(String | _ToPath)? folder, ?trace: boolish, ?ruby: boolish, ?filter: (String | _ToPath)?, ?counters: (String | Symbol | Array[String | Symbol])?, ?throttle: (Integer | false)?) { () -> T } -> T
  def self.record() end
  # Gives the block's time a name in a recording. With none running, it only calls the block.
  # :call-seq: region(String | Symbol name) { () -> T } -> T
  def self.region() end
end

# The `clverbs` command. Results go to stdout, and everything else to stderr.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type stream = IO | StringIO
module Clverbs::CLI
  # The command `name` is a Command in cli/name_command.rb, which is loaded only to run it.
  COMMANDS = _
  # The arguments that the program's name stands for: a link called ib_write_bw means `perftest write_bw`.
  # :call-seq: implied_by(String program) -> Array[String]
  def self.implied_by() end
  # Returns the exit status.
  # :call-seq: run(Array[String] arguments, ?out: stream, ?err: stream) -> Integer
  def self.run() end
  # A message about a wrong word, with the nearest right one.
  # :call-seq: unknown(String what, String word, Array[String] known) -> String
  def self.unknown() end
end

# `clverbs bench`: each device's peak figures. It fails if one cannot be measured, or is worse than its baseline.
class Clverbs::CLI::BenchCommand < ::Clverbs::CLI::Command; end

# The base of every command. A subclass defines `operands` and `define_options` for its usage, and `call`, whose
# parameters are its operands and whose result says whether it succeeded.
class Clverbs::CLI::Command
  # :call-seq: new(String name, String summary, Output out, Output err)
  def self.new() end
  # Returns the exit status.
  # :call-seq: run(Array[String] arguments) -> Integer
  def run() end
end

# `clverbs console`: irb, after a list of the devices. They are in local variables because irb completes a
# variable's own methods, but can only guess at those of a call's result.
class Clverbs::CLI::ConsoleCommand < ::Clverbs::CLI::Command; end

# `clverbs doctor`: each finding as it is made, and a verdict. It succeeds if none is a failure.
class Clverbs::CLI::DoctorCommand < ::Clverbs::CLI::Command; end

# `clverbs export`: a recording for another tool.
class Clverbs::CLI::ExportCommand < ::Clverbs::CLI::Command; end

# `clverbs fabric`: one rank of an all-pairs measurement, or the report of one. Only the rank that reports can fail
# the check, because a launcher may kill the others as soon as one rank fails.
class Clverbs::CLI::FabricCommand < ::Clverbs::CLI::Command
  # Each option that is a Gauge's setting.
  SETTINGS = _
end

# The command could not do its job, for a reason that its message gives in full.
class Clverbs::CLI::Failure < ::StandardError; end

# The parts of `clverbs info`. A Listing gathers what a Selection asks for, and a report words it.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type group_kind = :online | :offline
#   type unexpected = :answered | :all | nil
module Clverbs::CLI::Info; end

# Judges whether a Subject should have a property. A fact that its driver withholds counts as false.
module Clverbs::CLI::Info::Conditions
  # :call-seq: met?(Field field, Subject subject) -> bool
  def self.met?() end
end

# A row of a property table, with what layouts/ adds about listing it.
class Clverbs::CLI::Info::Field
  # :call-seq: new(String kind, Symbol name, OpenCL::Property row, *String? layout)
  def self.new() end
  # The fields of a "platform", "device" or "loader", in order and by accessor.
  # :call-seq: of(String kind) -> Hash[Symbol, Field]
  def self.of() end
  # Lists of terms. The property is expected if all those of any list hold.
  # :call-seq: condition -> Array[Array[String]]
  def condition() end
  # :call-seq: label -> String
  def label() end
  # :call-seq: name -> Symbol
  def name() end
  # Whether it is a kernel that answers it, for the device.
  # :call-seq: of_kernel? -> bool
  def of_kernel?() end
  # :call-seq: row -> OpenCL::Property
  def row() end
  # :call-seq: style -> String?
  def style() end
  # Its name in the specification.
  # :call-seq: symbol -> String
  def symbol() end
end

# Makes the Value of an enum or a bit field, with the names that its members have in the specification.
module Clverbs::CLI::Info::Flags
  # The key under which clinfo's JSON has the names of a property's bits. For all others it is "capabilities".
  JSON_KEYS = _
  # Where clinfo prefers another of a member's names.
  RENAMED = _
  # :call-seq: bits(OpenCL::Bitfield field, Symbol property) -> Value
  def self.bits() end
  # :call-seq: member(OpenCL::Enum enum) -> Value
  def self.member() end
end

# The default output: labels, units and short lines.
class Clverbs::CLI::Info::HumanReport < ::Clverbs::CLI::Info::TextReport
  # :call-seq: new(Listing listing, Output out)
  def self.new() end
end

# `--json`: a list of platforms, a list of their devices in the same order, and the loader.
class Clverbs::CLI::Info::JSONReport
  # :call-seq: new(Listing listing)
  def self.new() end
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
end

# `-l`: only the names, as a tree or, if `raw`, after their numbers.
class Clverbs::CLI::Info::ListReport
  # :call-seq: new(Listing listing, raw: bool)
  def self.new() end
  # :call-seq: lines -> Array[String]
  def lines() end
end

# The platforms and devices that a Selection asks for.
class Clverbs::CLI::Info::Listing
  # AMD's driver crashes on most other questions about an offline device.
  OFFLINE_FIELDS = _
  # :call-seq: new(Selection selection, Probes probes)
  def self.new() end
  # :call-seq: null_platform -> OpenCL::Platform
  def self.null_platform() end
  # Nil if it is not wanted, or does not describe itself.
  # :call-seq: loader -> Subject?
  def loader() end
  # :call-seq: platforms -> Array[Platform]
  def platforms() end
  # What went wrong and has no line in the listing.
  # :call-seq: problems -> Array[String]
  def problems() end
  # :call-seq: selection -> Selection
  def selection() end
  # The number of platforms, chosen or not, less the NULL one.
  # :call-seq: total -> Integer
  def total() end
  # :call-seq: values(Subject subject, ?group_kind group) -> Hash[Field, Value]
  def values() end
end

# `devices` are the chosen Subjects by number, out of `total`.
class Clverbs::CLI::Info::Listing::Group < ::Struct
  # :call-seq: devices -> Hash[Integer, Subject]
  def devices() end
  # :call-seq: devices=(Hash[Integer, Subject] value)
  def devices=() end
  # :call-seq: total -> Integer
  def total() end
  # :call-seq: total=(Integer value)
  def total=() end
end

# `groups` has the :online devices, and perhaps the :offline ones.
class Clverbs::CLI::Info::Listing::Platform < ::Struct
  # :call-seq: groups -> Hash[group_kind, Group]
  def groups() end
  # :call-seq: groups=(Hash[group_kind, Group] value)
  def groups=() end
  # :call-seq: number -> Integer
  def number() end
  # :call-seq: number=(Integer value)
  def number=() end
  # :call-seq: subject -> Subject
  def subject() end
  # :call-seq: subject=(Subject value)
  def subject=() end
  # :call-seq: suffix -> String
  def suffix() end
  # :call-seq: suffix=(String value)
  def suffix=() end
end

# What a program gets if it names no platform, which the specification leaves to the loader.
class Clverbs::CLI::Info::NullBehaviour
  # :call-seq: new(Array[Listing::Platform] platforms)
  def self.new() end
  # A description of each call's outcome, by the call.
  # :call-seq: outcomes -> Hash[String, String]
  def outcomes() end
end

# Asks devices the one question that takes a kernel. Building it is the slowest step of a listing, and leaves the
# GVL, so it can go on while the rest of the command is loaded.
class Clverbs::CLI::Info::Probes
  # With `ahead`, it starts at once on every device that has a compiler.
  # :call-seq: new(ahead: bool)
  def self.new() end
  # The preferred work-group size multiple as a driver's bytes, or an OpenCL::Error.
  # :call-seq: [](OpenCL::Device device) -> (String | OpenCL::Error)
  def []() end
end

# `--raw`: the specification's names, with each device's lines tagged as in "[POCL/0]".
class Clverbs::CLI::Info::RawReport < ::Clverbs::CLI::Info::TextReport; end

# What the command line asks for. `places` are pairs of a platform's and a device's number, and `names` are parts
# of properties' names. `unexpected` is which properties to show though their condition fails: those that are
# :answered, :all, or nil for none.
class Clverbs::CLI::Info::Selection < ::Struct
  # :call-seq: brief -> bool
  def brief() end
  # :call-seq: brief=(bool value)
  def brief=() end
  # :call-seq: device?(*Integer place) -> bool
  def device?() end
  # :call-seq: everything? -> bool
  def everything?() end
  # :call-seq: field?(Field field) -> bool
  def field?() end
  # :call-seq: loader? -> bool
  def loader?() end
  # :call-seq: names -> Array[String]
  def names() end
  # :call-seq: names=(Array[String] value)
  def names=() end
  # :call-seq: null_platform -> bool
  def null_platform() end
  # :call-seq: null_platform=(bool value)
  def null_platform=() end
  # :call-seq: offline -> bool
  def offline() end
  # :call-seq: offline=(bool value)
  def offline=() end
  # :call-seq: places -> Array[[Integer, Integer]]
  def places() end
  # :call-seq: places=(Array[[Integer, Integer]] value)
  def places=() end
  # :call-seq: platform?(Integer number) -> bool
  def platform?() end
  # :call-seq: unexpected -> unexpected
  def unexpected() end
  # :call-seq: unexpected=(unexpected value)
  def unexpected=() end
end

# A platform, a device or the loader, as it is questioned. Unlike an accessor it asks the driver whatever the
# version, and takes a refusal for an answer.
class Clverbs::CLI::Info::Subject
  # :call-seq: new(String kind, OpenCL::Platform | OpenCL::Device | OpenCL::Loader object, ?platform: Subject?, ?probes: Probes?)
  def self.new() end
  # :call-seq: extension?(String name) -> bool
  def extension?() end
  # :call-seq: name -> String
  def name() end
  # :call-seq: number(Symbol name) -> Integer
  def number() end
  # :call-seq: object -> OpenCL::Platform | OpenCL::Device | OpenCL::Loader
  def object() end
  # A device's platform, as a Subject.
  # :call-seq: platform -> Subject?
  def platform() end
  # Nil if the driver refuses.
  # :call-seq: text(Symbol name) -> String?
  def text() end
  # The Value of each Field that the selection wants, of those named `among` if that is given.
  # :call-seq: values(Selection selection, ?among: Array[Symbol]?) -> Hash[Field, Value]
  def values() end
  # :call-seq: version -> Float
  def version() end
end

# The order of the lines, which is the same for people and for scripts. A subclass words them.
class Clverbs::CLI::Info::TextReport
  # :call-seq: new(Listing listing)
  def self.new() end
  # :call-seq: lines -> Array[String]
  def lines() end
end

# An answer in each of the three outputs. For people it may be a list of lines.
class Clverbs::CLI::Info::Value < ::Struct
  # :call-seq: human -> String | Array[String]
  def human() end
  # :call-seq: human=(String | Array[String] value)
  def human=() end
  # :call-seq: json -> untyped
  def json() end
  # :call-seq: json=(untyped value)
  def json=() end
  # :call-seq: raw -> String
  def raw() end
  # :call-seq: raw=(String value)
  def raw=() end
end

# Makes the Value of a driver's answer, by the type in its row.
module Clverbs::CLI::Info::Values
  # A short answer of a fixed size is padded, so that a careless driver cannot upset the decoding.
  FIXED = _
  # The types that a method here spells: from their bytes, or from what Decoding makes of those.
  FROM_BYTES = _
  # :call-seq: of(Field field, String bytes) -> Value
  def self.of() end
  # :call-seq: refusal(String what, OpenCL::Error error) -> Value
  def self.refusal() end
end

# Turns the specification's names and numbers into words for people.
module Clverbs::CLI::Info::Wording
  # "warp_size_nv" is "Warp size (NV)".
  # :call-seq: label(String name) -> String
  def self.label() end
  # :call-seq: memory(Integer bytes) -> String
  def self.memory() end
  # "ROUND_TO_INF" is "round to infinity". A vendor's suffix is dropped.
  # :call-seq: phrase(String name) -> String
  def self.phrase() end
  # The bits that are set, such as "0-3, 8".
  # :call-seq: ranges(Integer bits) -> String
  def self.ranges() end
end

# `clverbs info`: clinfo's listings. What a driver refuses is part of the listing, and no failure.
class Clverbs::CLI::InfoCommand < ::Clverbs::CLI::Command; end

# Stdout or stderr, as a command writes to it.
class Clverbs::CLI::Output
  # :call-seq: new(stream io)
  def self.new() end
  # :call-seq: json(untyped data) -> nil
  def json() end
  # The text in one of the STYLES, if it is going to a terminal.
  # :call-seq: paint(String text, Symbol style) -> String
  def paint() end
  # On a terminal, shows a line that the next one replaces. Without a text, it clears that line.
  # :call-seq: progress(?String? text) -> nil
  def progress() end
  # A reader that has gone, as `head` does, changes nothing: the command still ends with its own status.
  # :call-seq: puts(*String lines) -> nil
  def puts() end
end

# The parts of `clverbs perftest`.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type bandwidth = RDMA::Perftest::Bandwidth
#   type figures = Hash[Symbol, Integer | Float]
#   type latency = RDMA::Perftest::Latency
module Clverbs::CLI::Perftest; end

# What perftest says of a test before its results: in text, and as the `test_info` of its JSON.
class Clverbs::CLI::Perftest::Banner
  # A line is left out if the test lacks its fact.
  LINES = _
  # :call-seq: new(Run run, RDMA::Perftest::Setup setup)
  def self.new() end
  # :call-seq: address_lines -> Array[String]
  def address_lines() end
  # :call-seq: lines -> Array[String]
  def lines() end
  # :call-seq: to_h -> Hash[Symbol, String | Integer]
  def to_h() end
end

# A result in perftest's units: as a row of its table, and under the names that its JSON has. The spacing is
# perftest's to the tab, because scripts cut these lines by position too.
module Clverbs::CLI::Perftest::Columns
  # :call-seq: for(Run run) -> (Bandwidth | Latency | TimedLatency)
  def self.for() end
end

# perftest's MB is 2^20 bytes, and its Gb 10^9 bits.
class Clverbs::CLI::Perftest::Columns::Bandwidth
  # :call-seq: new(boolish gbits)
  def self.new() end
  # :call-seq: figures(bandwidth result) -> figures
  def figures() end
  # :call-seq: heading -> String
  def heading() end
  # :call-seq: row(bandwidth result) -> String
  def row() end
end

# Of a count of iterations.
class Clverbs::CLI::Perftest::Columns::Latency
  # :call-seq: figures(latency result) -> figures
  def figures() end
  # :call-seq: heading -> String
  def heading() end
  # :call-seq: row(latency result) -> String
  def row() end
end

# Of a duration.
class Clverbs::CLI::Perftest::Columns::TimedLatency
  # :call-seq: figures(latency result) -> figures
  def figures() end
  # :call-seq: heading -> String
  def heading() end
  # :call-seq: row(latency result) -> String
  def row() end
end

# The flags that we take, and what a command line made of them.
class Clverbs::CLI::Perftest::Flags
  # A setting of RDMA::Perftest or one of OUTPUT, the method of Values that reads it, and its OptionParser lines.
  STOCK = _
  # :call-seq: new
  def self.new() end
  # Refuses what the library's Settings never see, and so cannot.
  # :call-seq: check(String test, String? host)
  def check() end
  # :call-seq: define(untyped parser)
  def define() end
  # :call-seq: histogram? -> bool
  def histogram?() end
  # :call-seq: json? -> bool
  def json?() end
  # :call-seq: json_file -> String?
  def json_file() end
  # :call-seq: settings -> Hash[Symbol, untyped]
  def settings() end
end

# `--out_json`. `results` is the last result, as perftest's readers expect, and `all_results` has every size. The
# file is written after each, so a test that is interrupted leaves what it had measured.
class Clverbs::CLI::Perftest::JSONFile
  # Checked now, so that no peer is kept waiting for a test whose results would be lost.
  # :call-seq: new(Run run, String path)
  def self.new() end
  # :call-seq: connected(setup)
  def connected() end
  # :call-seq: finished(_outcome)
  def finished() end
  # :call-seq: listening
  def listening() end
  # :call-seq: measured(result)
  def measured() end
end

# `--json`: the library's report when the test ends. A test with no end gives a line for each interval.
class Clverbs::CLI::Perftest::JSONReport
  # :call-seq: new(Run run, Output out, histogram: bool)
  def self.new() end
  # :call-seq: connected(_setup)
  def connected() end
  # :call-seq: finished(outcome)
  def finished() end
  # :call-seq: listening
  def listening() end
  # :call-seq: measured(result)
  def measured() end
end

# The flags that some release of perftest has and we lack. Each is declared, because OptionParser would otherwise
# take some for abbreviations of ours: -g for --gid-index, or -v for --verify.
module Clverbs::CLI::Perftest::Refusals
  # By what the user is told. A comma joins the forms of one flag.
  FLAGS = _
  # The parser knows them only during the block, which keeps them out of its help.
  # :call-seq: enforce(untyped parser) { () -> T } -> T
  def self.enforce() end
end

# What was asked for, as far as it decides what is printed.
class Clverbs::CLI::Perftest::Run
  # :call-seq: new(RDMA::Perftest::Settings settings, String? host)
  def self.new() end
  # Reads and atomics bring data back, and so have outstanding requests where the others have inline data.
  # :call-seq: fetches? -> bool
  def fetches?() end
  # :call-seq: latency? -> bool
  def latency?() end
  # :call-seq: receives? -> boolish
  def receives?() end
  # The server of a read or atomic latency test takes no part, and is told no result.
  # :call-seq: results? -> bool
  def results?() end
  # :call-seq: server? -> bool
  def server?() end
  # :call-seq: settings -> RDMA::Perftest::Settings
  def settings() end
  # :call-seq: transmits? -> boolish
  def transmits?() end
  # :call-seq: verb -> Symbol
  def verb() end
end

# What perftest prints, each part as soon as it is known.
class Clverbs::CLI::Perftest::TextReport
  # :call-seq: new(Run run, Output out, histogram: bool)
  def self.new() end
  # :call-seq: connected(setup)
  def connected() end
  # :call-seq: finished(outcome)
  def finished() end
  # :call-seq: listening
  def listening() end
  # :call-seq: measured(result)
  def measured() end
end

# Reads the values of flags, in perftest's syntax. Their ranges are RDMA::Perftest::Settings' business.
module Clverbs::CLI::Perftest::Values
  # As C's strtol reads it: decimal, hexadecimal after 0x, octal after 0.
  INTEGER = _
  # :call-seq: atomic(String word) -> Symbol
  def self.atomic() end
  # :call-seq: bytes(String word) -> Integer
  def self.bytes() end
  # :call-seq: connection(String word) -> Symbol
  def self.connection() end
  # :call-seq: integer(String word) -> Integer
  def self.integer() end
  # :call-seq: seconds(String word) -> Float
  def self.seconds() end
  # :call-seq: text(String word) -> String
  def self.text() end
end

# `clverbs perftest`: perftest's command line and output, around RDMA::Perftest.
class Clverbs::CLI::PerftestCommand < ::Clverbs::CLI::Command; end

# `clverbs rdma`: the probe's report. It succeeds if a device that it shows can be used.
class Clverbs::CLI::RDMACommand < ::Clverbs::CLI::Command; end

# `clverbs record`: it becomes the script's Ruby, so signals, streams and the exit status are the script's.
class Clverbs::CLI::RecordCommand < ::Clverbs::CLI::Command; end

# `clverbs report`: a recording's tables.
class Clverbs::CLI::ReportCommand < ::Clverbs::CLI::Command; end

# A Trace::Report's tables, for a terminal. Names come last on a line, so that a long one moves no column.
class Clverbs::CLI::ReportText
  # :call-seq: new(Trace::row report, Output out, Integer most_rows)
  def self.new() end
  # :call-seq: to_s -> String
  def to_s() end
end

# The command line is wrong.
class Clverbs::CLI::UsageError < ::StandardError; end

# A process that may hang or crash, and how it ended.
class Clverbs::Child
  # The start of a command line for a Ruby that finds this copy of the gem.
  RUBY = _
  # Runs a command, without a shell, for at most `seconds`. The `redirections` are those of Process.spawn. However
  # this returns, the process and all that it started have been killed.
  # :call-seq: run(String program, *String arguments, seconds: Numeric?, ?env: Hash[String, String?], **untyped redirections) -> Child
  def self.run() end
  # :call-seq: crashed? -> bool
  def crashed?() end
  # :call-seq: hung? -> bool
  def hung?() end
  # A Process::Status, or nil if the time ran out.
  # :call-seq: status -> Process::Status?
  def status() end
  # :call-seq: success? -> bool
  def success?() end
  # How it ended, to follow its name in a sentence.
  # :call-seq: to_s -> String
  def to_s() end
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

# Whether this user may open the files through which drivers reach GPUs and accelerators.
module Clverbs::Doctor::DeviceFiles
  # :call-seq: findings(?String folder) -> Array[Finding]
  def self.findings() end
end

# One driver, with no other beside it: whether it loads, lists its devices, and computes on each.
class Clverbs::Doctor::DriverCheck
  # With no `icd`, the driver is whatever stands in the loader's place.
  # :call-seq: new(ICD? icd, Numeric seconds)
  def self.new() end
  # Whether it got through the listing, which every OpenCL program begins with.
  # :call-seq: answered? -> bool
  def answered?() end
  # What it listed, as Hashes with a :name and :gpu.
  # :call-seq: devices -> Array[{ name: String, gpu: bool }]
  def devices() end
  # :call-seq: run { (Finding) -> void }
  def run() end
end

# The outcome of one check on one thing.
class Clverbs::Doctor::Finding
  # :call-seq: failure(Symbol check, String subject, String message, kind: Symbol, fix: String, ?detail: String?) -> Finding
  def self.failure() end
  # :call-seq: new(status status, Symbol check, String subject, String message, ?kind: Symbol, ?detail: String?, ?fix: String?)
  def self.new() end
  # :call-seq: ok(Symbol check, String subject, String message) -> Finding
  def self.ok() end
  # :call-seq: skipped(Symbol check, String subject, String message) -> Finding
  def self.skipped() end
  # :call-seq: warning(Symbol check, String subject, String message, kind: Symbol, fix: String, ?detail: String?) -> Finding
  def self.warning() end
  # What was checked, such as :driver, and a Symbol to tell its outcomes apart by, such as :hung.
  # :call-seq: check -> Symbol
  def check() end
  # The `detail` is what the driver or its compiler printed. Every warning and failure has a `fix`.
  # :call-seq: detail -> String?
  def detail() end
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
  # :call-seq: ok? -> bool
  def ok?() end
  # :call-seq: skipped? -> bool
  def skipped?() end
  # One of the STATUSES.
  # :call-seq: status -> status
  def status() end
  # The file, device or port that it concerns.
  # :call-seq: subject -> String
  def subject() end
  # :call-seq: to_h -> Hash[Symbol, String?]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
  # :call-seq: warning? -> bool
  def warning?() end
end

# A driver's entry: the name of its library, exactly as the loader takes it, and where that name stands.
class Clverbs::Doctor::ICD
  # :call-seq: new(String source, String library)
  def self.new() end
  # A Finding about the entry itself, if anything is wrong with it.
  # :call-seq: flaw -> Finding?
  def flaw() end
  # :call-seq: library -> String
  def library() end
  # How to have the loader leave this driver out.
  # :call-seq: removal -> String
  def removal() end
  # :call-seq: source -> String
  def source() end
  # :call-seq: to_s -> String
  def to_s() end
end

# An ICD file. A loader strips one line feed from it and nothing else: ocl-icd from its first line, and Khronos's
# from the whole file.
class Clverbs::Doctor::ICDFile < ::Clverbs::Doctor::ICD
  # What editors and people add to a name, by the pattern that shows it.
  BLEMISHES = _
  # :call-seq: new(String path, first_line: bool)
  def self.new() end
  # :call-seq: flaw -> Finding?
  def flaw() end
  # :call-seq: removal -> String
  def removal() end
  # :call-seq: to_s -> String
  def to_s() end
end

# An OpenCL loader, and where it looks for drivers. The two in use, ocl-icd and Khronos's, heed different variables,
# as do their versions, so the names inside its file decide.
class Clverbs::Doctor::Loader
  # The loader among some libraries. A driver that stands in a loader's place, as Oclgrind can, is none.
  # :call-seq: among(Array[String] paths) -> Loader?
  def self.among() end
  # Yields an environment in which a loader finds these libraries and no others.
  # :call-seq: limited_to(*String libraries) { (environment) -> T } -> T
  def self.limited_to() end
  # :call-seq: new(String path, ?untyped env)
  def self.new() end
  # :call-seq: heeds?(String variable) -> bool
  def heeds?() end
  # Every driver that it would try.
  # :call-seq: icds -> Array[ICD]
  def icds() end
  # The variables that are set to no effect.
  # :call-seq: ignored -> Array[String]
  def ignored() end
  # :call-seq: name -> String
  def name() end
  # :call-seq: path -> String
  def path() end
  # Where it looks for ICD files.
  # :call-seq: place -> String
  def place() end
end

# The OpenCL side of a node, from the loader down to each device.
class Clverbs::Doctor::OpenCLCheck
  # :call-seq: new(Numeric seconds, gpu: bool)
  def self.new() end
  # Yields each Finding.
  # :call-seq: run { (Finding) -> void }
  def run() end
end

# What a Worker does with OpenCL.
module Clverbs::Doctor::OpenCLJobs; end

# The RDMA side of a node: the probe, and a transfer through each active port.
class Clverbs::Doctor::RDMACheck
  # The problems that mean no more than that the node has no RDMA, unless they concern a device.
  ABSENCES = _
  # :call-seq: new(Numeric seconds, required: bool)
  def self.new() end
  # Yields each Finding.
  # :call-seq: run { (Finding) -> void }
  def run() end
end

# What a Worker does with RDMA.
module Clverbs::Doctor::RDMAJobs
  # Several packets at any MTU, and with its two copies still within the lowest usual memlock limit.
  BYTES = 12288
end

# All the findings of one run.
class Clverbs::Doctor::Report
  # :call-seq: new(Array[Finding] findings)
  def self.new() end
  # :call-seq: failures -> Array[Finding]
  def failures() end
  # :call-seq: findings -> Array[Finding]
  def findings() end
  # :call-seq: healthy? -> bool
  def healthy?() end
  # :call-seq: inspect -> String
  def inspect() end
  # :call-seq: to_h -> Hash[Symbol, untyped]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
  # :call-seq: warnings -> Array[Finding]
  def warnings() end
end

# One of the Worker's jobs, done in a process of its own, and how far it got.
class Clverbs::Doctor::Trial
  # Ruby catches a driver's segmentation fault, names it thus in a long report, and aborts.
  RUBY_REPORT = _
  # :call-seq: new(Child child, String notes, String output)
  def self.new() end
  # :call-seq: run(Symbol job, *String | Integer arguments, seconds: Numeric, ?env: environment) -> Trial
  def self.run() end
  # The Finding for a trial that did not succeed.
  # :call-seq: failure(Symbol check, String subject, fix: String) -> Finding
  def failure() end
  # How it went wrong.
  # :call-seq: kind -> (:error | :hung | :crashed)
  def kind() end
  # What the job returned.
  # :call-seq: result -> untyped
  def result() end
  # :call-seq: success? -> bool
  def success?() end
end

# The child's side of a Trial. It notes each stage before it begins, since it may not live to tell of it.
class Clverbs::Doctor::Worker
  include ::Clverbs::Doctor::RDMAJobs
  include ::Clverbs::Doctor::OpenCLJobs
  # :call-seq: main(String path, String job, *String arguments)
  def self.main() end
  # :call-seq: new(IO notes)
  def self.new() end
  # :call-seq: perform(String job, *String arguments)
  def perform() end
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
  # Seconds: for all ranks to start, and for a silent one to be given up.
  WAIT = 60
  # The Report of a run's own folder, or of the latest run in a shared one, however far it got.
  # :call-seq: report(String | _ToPath folder, ?min: min) -> Report
  def self.report() end
  # Every rank calls this. One of them is given the Report, and the others nil. The block is told of each round
  # that this rank begins, with the Run.
  # :call-seq: run(String | _ToPath folder, rank: Rank, ?gauge: Gauge, ?min: min, ?wait: Numeric, ?timeout: Numeric) ?{ (Integer round, Integer rounds, Run run) -> void } -> Report?
  def self.run() end
end

# A rank's file, which says what it is doing, and keeps changing for as long as it lives.
class Clverbs::Fabric::Beacon
  # `patience` is the seconds for which others will wait for a change.
  # :call-seq: new(Folder folder, Integer rank, patience: Numeric)
  def self.new() end
  # Beats until the block gives a value. It is asked less and less often, to spare the file server.
  # :call-seq: await { () -> untyped } -> untyped
  def await() end
  # Beats while the block runs, and gives its value.
  # :call-seq: during { () -> T } -> T
  def during() end
  # :call-seq: remove
  def remove() end
  # :call-seq: show(**untyped state)
  def show() end
end

# Tells a bad node from bad links: a node is to blame if most of what it sends, or most of what it receives, is bad.
# The worst are set aside first, with their links, so that their partners are not blamed as well.
class Clverbs::Fabric::Blame
  # `bad` has the [from, to] of the bad links, and `matrix` a figure for at least all the others that were tried.
  # :call-seq: new(Array[link] bad, matrix matrix)
  def self.new() end
  # For each rank to blame, which of :sending and :receiving are bad.
  # :call-seq: nodes -> Hash[Integer, Array[:sending | :receiving]]
  def nodes() end
end

# The ranks could not meet, or a folder holds no run.
class Clverbs::Fabric::Error < ::StandardError; end

# A folder that other machines use at the same time, as over NFS. Nothing here locks, or looks at a file's time.
class Clverbs::Fabric::Folder
  # :call-seq: new(String | _ToPath path)
  def self.new() end
  # :call-seq: [](String name) -> Folder
  def []() end
  # NFS cannot append for two writers, so a log must have only one. Closing it sends the line to the server.
  # :call-seq: append(String name, data data)
  def append() end
  # :call-seq: delete(String name)
  def delete() end
  # A log's entries, without a last one that its writer's death cut short.
  # :call-seq: entries(String name) -> Array[data]
  def entries() end
  # :call-seq: file(String name) -> String
  def file() end
  # :call-seq: make -> Folder
  def make() end
  # :call-seq: path -> String
  def path() end
  # The Hash in a file, or nil if there is none yet.
  # :call-seq: read(String name) -> data?
  def read() end
  # :call-seq: write(String name, data data)
  def write() end
  # A reader sees the old text or the new, never a part.
  # :call-seq: write_text(String name, String text)
  def write_text() end
end

# Measures one direction of one link, as one end of an RDMA::Perftest.
class Clverbs::Fabric::Gauge
  # The ranks make contact over TCP: on the `interface`, or else by host name. Other settings are Perftest's.
  # :call-seq: new(?test: Symbol, ?interface: String?, ?size: Integer, **untyped settings)
  def self.new() end
  # How other ranks reach this one.
  # :call-seq: card -> data
  def card() end
  # The client posts the requests, and a read brings the data to it.
  # :call-seq: client?(sending: bool) -> bool
  def client?() end
  # Seconds of traffic, if that is known.
  # :call-seq: duration -> Numeric
  def duration() end
  # Gb/s, with the server that has this card.
  # :call-seq: measure(data card, Integer port, timeout: Numeric) -> Float
  def measure() end
  # Yields the port that it listens on.
  # :call-seq: serve(timeout: Numeric) { (Integer port) -> void } -> nil
  def serve() end
  # :call-seq: to_h -> data
  def to_h() end
end

# A Report's matrix as lines of text. With too many ranks for figures, a link is one character, and with too many
# for that, a character is the worst of a square of links.
class Clverbs::Fabric::Grid
  # From the best to the worst.
  MARKS = _
  # :call-seq: new(Report report)
  def self.new() end
  # One of the keys of MARKS.
  # :call-seq: kind(Integer from, Integer to) -> Symbol
  def kind() end
  # :call-seq: lines -> Array[String]
  def lines() end
  # A link's figure, or what stands in for it.
  # :call-seq: text(Integer from, Integer to) -> String
  def text() end
end

# A Report as one HTML page that loads nothing. A small matrix is a table, and a large one is drawn on a canvas.
class Clverbs::Fabric::HeatMap
  # Each from the slowest. Orange and blue stay apart in every common kind of colour blindness.
  SLOW = _
  # :call-seq: new(Report report)
  def self.new() end
  # :call-seq: to_s -> String
  def to_s() end
end

# The others began without this rank.
class Clverbs::Fabric::LateError < ::Clverbs::Fabric::Error; end

# What the ranks' logs say of each link. A thousand ranks have a million links, so they are cells and not objects.
class Clverbs::Fabric::Links
  # :call-seq: new(Run run)
  def self.new() end
  # The [from, to] of each link under a limit, the slowest first.
  # :call-seq: below(Numeric limit) -> Array[link]
  def below() end
  # For each [from, to] that failed, what each end said, by its rank.
  # :call-seq: errors -> Hash[link, Hash[Integer, String]]
  def errors() end
  # All figures, from the least.
  # :call-seq: figures -> Array[Float]
  def figures() end
  # The ranks that came to the end of their rounds.
  # :call-seq: finished -> Array[Integer]
  def finished() end
  # Gb/s, with a row for each sender and a column for each receiver. Nil where there is no figure.
  # :call-seq: matrix -> matrix
  def matrix() end
  # The upper quartile. The median would not do: one slow node of four slows half of the links.
  # :call-seq: typical -> Float?
  def typical() end
  # :call-seq: unmeasured -> Integer
  def unmeasured() end
end

# Where the ranks meet. Each shows a token that it has just made up. The lowest that is alive lists the tokens of
# the living in a roster, and a rank believes only a roster with its own token. So nothing that an earlier run
# left can mislead, whether or not the launcher names its jobs.
class Clverbs::Fabric::Lobby
  # :call-seq: new(Folder shared, Rank rank, wait: Numeric, timeout: Numeric)
  def self.new() end
  # Gives the Run. `card` is what the others are to know of this rank, and `terms` what the run is to record.
  # :call-seq: meet(data card, settings: data, ?min: String?) -> Run
  def meet() end
end

# One rank's way through a run. A round has two steps, one for each direction, and a rank waits only for its
# partner, so a delay holds up no more of the others than it must.
class Clverbs::Fabric::Member
  # :call-seq: new(Run run, Integer rank, Gauge gauge, timeout: Numeric)
  def self.new() end
  # When all have ended, one rank runs the block and gives its value.
  # :call-seq: take_part(?Proc? progress) { () -> T } -> T?
  def take_part() end
end

# The other ranks of a run, as one of them sees them.
class Clverbs::Fabric::Peers
  # :call-seq: new(Run run, Integer rank, Beacon beacon, timeout: Numeric)
  def self.new() end
  # Gives a rank's state once the block accepts it, or nil if the rank is gone first. There is no other limit,
  # since a living rank may itself be waiting out a dead one.
  # :call-seq: await(Integer other) { (data state) -> boolish } -> data?
  def await() end
  # What a rank shows now, or nil if it is gone. A rank that was itself given up has no peers left: the others no
  # longer wait for it, so its judgement of them is worthless.
  # :call-seq: state(Integer other) -> data?
  def state() end
end

# What a run found. Figures are in Gb/s.
class Clverbs::Fabric::Report
  # Without a threshold, links under this are named, but fail nothing.
  NOTABLE = _
  # :call-seq: new(Run run, ?min: min)
  def self.new() end
  # :call-seq: complete? -> bool
  def complete?() end
  # :call-seq: failed_links -> Array[data]
  def failed_links() end
  # :call-seq: failing_nodes -> Array[data]
  def failing_nodes() end
  # :call-seq: figures -> Array[Float]
  def figures() end
  # :call-seq: folder -> String
  def folder() end
  # :call-seq: id -> String
  def id() end
  # :call-seq: inspect -> String
  def inspect() end
  # :call-seq: job -> String?
  def job() end
  # A link under this is slow.
  # :call-seq: limit -> Float?
  def limit() end
  # :call-seq: matrix -> matrix
  def matrix() end
  # The Threshold that was asked for, if any.
  # :call-seq: min -> Threshold?
  def min() end
  # :call-seq: passed? -> bool
  def passed?() end
  # For each rank: its host, and a status of :finished, :absent (never came), :lost (fell silent) or :unfinished.
  # :call-seq: ranks -> Array[data]
  def ranks() end
  # Writes report.json and report.html into the run's folder.
  # :call-seq: save
  def save() end
  # :call-seq: settings -> data
  def settings() end
  # :call-seq: size -> Integer
  def size() end
  # :call-seq: slow_links -> Array[data]
  def slow_links() end
  # :call-seq: slow_nodes -> Array[data]
  def slow_nodes() end
  # :call-seq: to_h -> data
  def to_h() end
  # :call-seq: to_html -> String
  def to_html() end
  # :call-seq: typical -> Float?
  def typical() end
  # :call-seq: unmeasured -> Integer
  def unmeasured() end
end

# One run's own folder: who takes part, what each has measured so far, and who has been given up.
class Clverbs::Fabric::Run
  # :call-seq: create(Folder shared, data roster) -> Run
  def self.create() end
  # The run in a folder, or else the latest beneath it.
  # :call-seq: find(Folder folder) -> Run
  def self.find() end
  # :call-seq: new(Folder folder, data roster)
  def self.new() end
  # :call-seq: roster?(data? data) -> bool
  def self.roster?() end
  # :call-seq: beacons -> Folder
  def beacons() end
  # What a rank said of itself, or nil if it never came.
  # :call-seq: card(Integer rank) -> data?
  def card() end
  # :call-seq: entries(Integer rank) -> Array[data]
  def entries() end
  # :call-seq: folder -> Folder
  def folder() end
  # Whoever waits a rank out tells the others, so that they need not.
  # :call-seq: give_up(Integer rank, by: Integer)
  def give_up() end
  # :call-seq: id -> String
  def id() end
  # :call-seq: job -> String?
  def job() end
  # :call-seq: log(Integer rank, **untyped entry)
  def log() end
  # :call-seq: lost?(Integer rank) -> bool
  def lost?() end
  # :call-seq: min -> String?
  def min() end
  # :call-seq: present -> Array[Integer]
  def present() end
  # :call-seq: settings -> data
  def settings() end
  # :call-seq: size -> Integer
  def size() end
end

# A round-robin tournament: each pair meets once, and no rank is in two pairs of a round. Each rank works out its
# own partners.
class Clverbs::Fabric::Schedule
  # :call-seq: new(Integer size)
  def self.new() end
  # Partners add up to the round, modulo an odd number. That leaves one rank over, which meets the last rank if
  # their number is even, and else rests (nil).
  # :call-seq: partner(Integer rank, Integer round) -> Integer?
  def partner() end
  # :call-seq: rounds -> Integer
  def rounds() end
end

# Time as this process sees it pass. The nodes' clocks differ, so no time is ever compared with another node's.
class Clverbs::Fabric::Stopwatch
  # :call-seq: new
  def self.new() end
  # :call-seq: past?(Numeric seconds) -> bool
  def past?() end
end

# A Report in words, for the terminal and the page alike.
class Clverbs::Fabric::Summary
  # Of each kind of finding. The JSON has them all.
  LISTED = 12
  # Three digits, or all before the point.
  # :call-seq: figure(Numeric value) -> String
  def self.figure() end
  # :call-seq: new(Report report)
  def self.new() end
  # Lines under their headings. A link is left out if a node that is named explains it.
  # :call-seq: findings -> Hash[String, Array[String]]
  def findings() end
  # The failed and the slow links that no node explains.
  # :call-seq: lone_links -> Array[data]
  def lone_links() end
  # :call-seq: name(Integer rank) -> String
  def name() end
  # :call-seq: spread -> String
  def spread() end
  # :call-seq: title -> String
  def title() end
  # :call-seq: verdict -> String
  def verdict() end
end

# The least that a link must carry: Gb/s such as 90, or a share of the typical link such as "80%".
class Clverbs::Fabric::Threshold
  # :call-seq: new(min value)
  def self.new() end
  # In Gb/s.
  # :call-seq: limit(Float? typical) -> Float?
  def limit() end
  # :call-seq: relative? -> bool
  def relative?() end
  # :call-seq: to_s -> String
  def to_s() end
end

# One rank's side of measuring one direction of a link.
class Clverbs::Fabric::Turn
  # Seconds for this side to end, with its own account of what happened, after the other has moved on.
  GRACE = 1
  # A measurement bounds each of its waits by the timeout. Past this many, it is stuck in the driver.
  TIMEOUTS = 4
  # :call-seq: new(Integer step, Integer partner, beacon: Beacon, peers: Peers, timeout: Numeric)
  def self.new() end
  # Gives what is to be logged: the client's figure, either side's error, or nil.
  # :call-seq: take(Gauge gauge, data? card, sending: bool) -> data?
  def take() end
end

# Reads the Beacons in a folder. Only a change shows life: a file that is merely there may be years old.
class Clverbs::Fabric::Watch
  # :call-seq: new(Folder folder, timeout: Numeric)
  def self.new() end
  # What a rank shows now, if it has been seen to change within the timeout.
  # :call-seq: alive(Integer rank) -> data?
  def alive() end
  # What a rank shows now, or nil once that has been the same for the whole timeout.
  # :call-seq: unless_silent(Integer rank) -> data?
  def unless_silent() end
end

# What a device can do at best. Each figure is measured when it is first asked for, and its result is checked.
class Clverbs::Peak
  # Each figure is timed for about so many `seconds`.
  # :call-seq: new(?OpenCL::Device device, ?seconds: Numeric)
  def self.new() end
  # :call-seq: device -> OpenCL::Device
  def device() end
  # :call-seq: double_flops -> Float?
  def double_flops() end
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
  # In GFLOP/s, with a multiply-add counted as two. Without fp64, the second is nil.
  # :call-seq: single_flops -> Float
  def single_flops() end
  # All the figures.
  # :call-seq: to_h -> Hash[Symbol, Float?]
  def to_h() end
  # From and to pinned host memory, in GB/s.
  # :call-seq: upload -> Float
  def upload() end
end

# The figures that `clverbs bench --json` gave on another day, or on a node that is known to be good.
class Clverbs::Peak::Baseline
  # :call-seq: new(untyped report)
  def self.new() end
  # :call-seq: read(String path) -> Baseline
  def self.read() end
  # A sentence for each of the baseline's devices that is not among these.
  # :call-seq: absences(Array[Hash[Symbol, untyped]] devices) -> Array[String]
  def absences() end
  # A sentence for each of the `devices`' figures that is worse by more than the fraction `tolerance`. Each device
  # has a `name` and `figures`; several of one name are compared in order, and any more with the last of them.
  # :call-seq: regressions(Array[Hash[Symbol, untyped]] devices, Numeric tolerance) -> Array[String]
  def regressions() end
end

# The file is not a baseline.
class Clverbs::Peak::Baseline::Invalid < ::StandardError; end

# What a figure is called and measured in.
class Clverbs::Peak::Figure < ::Struct
  # :call-seq: label -> String
  def label() end
  # :call-seq: label=(String value)
  def label=() end
  # By what fraction `now` is worse than `before`.
  # :call-seq: loss(Float before, Float now) -> Float
  def loss() end
  # :call-seq: unit -> String
  def unit() end
  # :call-seq: unit=(String value)
  def unit=() end
end

# A device gave a wrong result.
class Clverbs::Peak::WrongResult < ::OpenCL::Error; end

# This process's place among those that Open MPI, MPICH or Slurm started.
class Clverbs::Rank
  # Nil outside a launcher. Slurm comes last, because mpiexec starts its helpers with srun inside an allocation,
  # and all the ranks of a node then inherit their helper's variables.
  # :call-seq: from(?_Environment env) -> Rank?
  def self.from() end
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
  # :call-seq: size -> Integer
  def size() end
  # :call-seq: to_h -> Hash[Symbol, Integer | String | nil]
  def to_h() end
  # :call-seq: to_s -> String
  def to_s() end
end

# Messages about wrong names.
module Clverbs::Spelling
  # The one of the `words` that `word` is most likely a slip for, or nil.
  # :call-seq: nearest(String word, Array[String] words) -> String?
  def self.nearest() end
  # Says that `name` is no known `what`, and gives the nearest right one, or else all of them.
  # :call-seq: unknown(String what, top name, Array[Symbol] known) -> String
  def self.unknown() end
end

# Reads the tables in a folder: one row a line, columns apart by spaces, and comments from `#`.
class Clverbs::Table
  # :call-seq: new(String folder)
  def self.new() end
  # With a number of `columns`, the last takes the rest of the line.
  # :call-seq: rows(String name, ?Integer columns) -> Array[Array[String]]
  def rows() end
  # The rows of each paragraph.
  # :call-seq: sections(String name) -> Array[Array[Array[String]]]
  def sections() end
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
  # :call-seq: timeout=(Numeric value)
  def timeout=() end
end

# What `require "clverbs/rake"` and `require "clverbs/minitest"` are made of.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type numbers = Numeric | _ToA[untyped]
#   type status = :running | :passed | :failed | :error | :skipped
module Clverbs::Testing; end

# What `require "clverbs/minitest"` adds to every test.
module Clverbs::Testing::Assertions
  # Each element of `actual` is within `atol + rtol * expected.abs` of its counterpart. See Comparison.
  # :call-seq: assert_all_close(numbers expected, numbers actual, ?String? note, ?rtol: Numeric?, ?atol: Numeric?) -> true
  def assert_all_close() end
  # :call-seq: before_teardown
  def before_teardown() end
  # The device under test, which is also the one that `OpenCL.build`, `.buffer` and `.array` use.
  # :call-seq: device -> OpenCL::Device
  def device() end
  # Its queue. A test that asks for it ends only when the queue is empty, so its kernels fail no other test.
  # :call-seq: queue -> OpenCL::CommandQueue
  def queue() end
  # Skips the test unless it has each capability: :fp64, :fp16, :images, :rdma, or an extension's name as a String.
  # :call-seq: skip_unless(*(Symbol | String) capabilities) -> nil
  def skip_unless() end
end

# Compares two buffers, NDArrays, Arrays or numbers, element by element.
#
# NaN matches only NaN, and an infinity only itself. Where no tolerance is given, two Integers must be equal.
class Clverbs::Testing::Comparison
  # :call-seq: new(numbers expected, numbers actual, ?rtol: Numeric?, ?atol: Numeric?)
  def self.new() end
  # How the two differ, or nil if they agree.
  # :call-seq: mismatch -> String?
  def mismatch() end
end

# Asks another process which devices there are, since even that can hang or crash a driver.
module Clverbs::Testing::DeviceList
  # The names of the devices that match any of the wishes, by their "PLATFORM:DEVICE". With no wish, of all.
  # Raises Unavailable unless each wish has a match.
  # :call-seq: matching(Array[String] wishes, seconds: Numeric) -> Hash[String, String]
  def self.matching() end
end

# Runs as JUnit XML, with a test suite for each device.
class Clverbs::Testing::JUnit
  # :call-seq: new(Array[Run] runs)
  def self.new() end
  # :call-seq: to_s -> String
  def to_s() end
  # :call-seq: write(String path)
  def write() end
end

# A file in which a process notes each test as it starts and ends, so that a crash loses nothing.
class Clverbs::Testing::Journal
  # :call-seq: new(String path)
  def self.new() end
  # One appending write, so that parallel tests do not mix their notes.
  # :call-seq: note(Result result)
  def note() end
  # Each test's last note, in the order of their starts. One that never ended has the status :running.
  # :call-seq: results -> Array[Result]
  def results() end
end

# Prepended to Minitest::Test. A reporter could be displaced by the user's own.
module Clverbs::Testing::Journal::Recording
  # :call-seq: run -> untyped
  def run() end
end

# How to run on the Oclgrind simulator, and to read what it reports.
module Clverbs::Testing::Oclgrind
  # A headline, then indented details.
  REPORT = _
  # Oclgrind's last words once it has made MAX_ERRORS reports, of which a kernel may earn one for each work-item.
  SILENCED = _
  # Yields the variables that make it a process's only device. The `oclgrind` command would not do: it preloads
  # a library, which a loader that is opened at run time never consults.
  # :call-seq: environment { (Hash[String, String?]) -> T } -> T
  def self.environment() end
  # The reports in the text: one for each kind of fault at each place in a kernel, without the LLVM instructions.
  # :call-seq: reports(String text) -> Array[String]
  def self.reports() end
end

# Prepended to Minitest::Test under Oclgrind. It moves each report from stderr, which is a file, to the test that
# caused it. Suite answers for any that are left there.
module Clverbs::Testing::OclgrindWatch
  # The reports that the block causes.
  # :call-seq: reports { () -> void } -> Array[String]
  def self.reports() end
  # Whether Oclgrind has stopped reporting, after which passing would mean nothing.
  # :call-seq: silenced? -> bool
  def self.silenced?() end
  # :call-seq: before_setup
  def before_setup() end
  # :call-seq: run -> untyped
  def run() end
end

# One side of a Comparison, on the host.
class Clverbs::Testing::Operand
  # `role` names it in errors.
  # :call-seq: new(numbers data, String role)
  def self.new() end
  # The numbers, flat and in row-major order.
  # :call-seq: numbers -> Array[Numeric]
  def numbers() end
  # Nil for a buffer or an image, whose numbers suit any shape of their count.
  # :call-seq: shape -> Array[Integer]?
  def shape() end
  # A number, without the digits that a float only gained by becoming a Float.
  # :call-seq: show(Integer index) -> String
  def show() end
  # :call-seq: size -> Integer
  def size() end
end

# How one test ended. It holds only plain values, so that Rake's process needs none of the tests' classes.
class Clverbs::Testing::Result
  # From a Minitest::Result. A teardown that fails outweighs a skip.
  # :call-seq: from(untyped minitest_result) -> Result
  def self.from() end
  # :call-seq: new(String class_name, String name, status status, ?message: String, ?seconds: Numeric, ?assertions: Integer, ?location: [String, Integer]?)
  def self.new() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: assertions -> Integer
  def assertions() end
  # :call-seq: bad? -> bool
  def bad?() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: class_name -> String
  def class_name() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: file -> String?
  def file() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: line -> Integer?
  def line() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: message -> String
  def message() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: name -> String
  def name() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: seconds -> Numeric
  def seconds() end
  # The `status` is :passed, :failed, :error or :skipped. All but the first come with a `message`.
  # :call-seq: status -> status
  def status() end
  # :call-seq: to_s -> String
  def to_s() end
end

# What came of the tests on one device.
class Clverbs::Testing::Run
  # `problem` is blamed on the tests that were running, if any were.
  # :call-seq: new(String title, Array[Result] results, ?problem: String?, ?seconds: Numeric, ?stderr: String)
  def self.new() end
  # A run that could not start.
  # :call-seq: refused(String title, String problem) -> Run
  def self.refused() end
  # :call-seq: count(status status) -> Integer
  def count() end
  # :call-seq: passed? -> bool
  def passed?() end
  # What went wrong beyond a test's failing, or nil. It is among the results too, as an error.
  # :call-seq: problem -> String?
  def problem() end
  # :call-seq: results -> Array[Result]
  def results() end
  # :call-seq: seconds -> Numeric
  def seconds() end
  # :call-seq: stderr -> String
  def stderr() end
  # :call-seq: title -> String
  def title() end
end

# Runs test files in one process after another.
class Clverbs::Testing::Suite
  # Progress goes to `out`, and the processes' stderr to `err`. The `options` are Minitest's.
  # :call-seq: new(CLI::Output out, CLI::Output err, seconds: Numeric, ?ruby_options: Array[String], ?options: Array[String])
  def self.new() end
  # A Run of the `node_files`, and one of the `device_files` for each device that matches a wish. Either list may
  # be left out, but one that is empty is a failure.
  # :call-seq: run(?device_files: Array[String]?, ?node_files: Array[String]?, ?wishes: Array[String], ?oclgrind: boolish) -> Array[Run]
  def run() end
end

# The table by device that ends a run, and what failed on each.
class Clverbs::Testing::Summary
  # `out` is the CLI::Output that the lines are for.
  # :call-seq: new(Array[Run] runs, CLI::Output out)
  def self.new() end
  # :call-seq: lines -> Array[String]
  def lines() end
end

# There is nothing to run the tests on, for a reason that the message gives in full.
class Clverbs::Testing::Unavailable < ::StandardError; end

# Makes what tests, drivers and peers say, which may be any bytes, fit to print.
module Clverbs::Text
  # The control characters but for tab and the line ends, and the two others that XML cannot hold.
  UNPRINTABLE = _
  # The same, with control characters spelled out too: \e, \x00.
  # :call-seq: printable(String text) -> String
  def self.printable() end
  # Valid UTF-8, in which a stray byte is spelled as in Ruby: \xFF.
  # :call-seq: utf8(String text) -> String
  def self.utf8() end
end

# Measurement: recordings, and what is made of them.
#
# These names for types are used in signatures, whose notation is RBS:
#
#   type path = String | _ToPath
#   type row = Hash[Symbol, untyped]
#   type rule = [bool, bool, String]
module Clverbs::Trace
  # Writes the recording in `folder` to `path`, which is a folder for :otf2 and :tau, and else a file.
  # :call-seq: export(path folder, path path, format: Symbol | String) -> nil
  def self.export() end
  # The text as valid UTF-8, which is all that a recording holds.
  # :call-seq: text(_ToS value) -> String
  def self.text() end
end

# A recording cannot be made, read or exported.
class Clverbs::Trace::Error < ::StandardError; end

# Reads and writes Score-P's filter files. A `#` starts a comment only at the start of a word, so `Class#method` is
# written as it is.
class Clverbs::Trace::Filter
  # A filter that excludes the regions of exactly these names.
  # :call-seq: excluding(Array[String] names) -> String
  def self.excluding() end
  # :call-seq: new(path path)
  def self.new() end
  # The rules in order, each as whether it is for files, whether it includes, and its glob.
  # :call-seq: read(path path) -> Array[rule]
  def self.read() end
  # :call-seq: parse(String text) -> Array[rule]
  def parse() end
end

# Chooses where a process records. The ranks of one run share a folder without talking to each other, and no run
# enters another's.
class Clverbs::Trace::Folder
  # :call-seq: new(rank: Integer, ranks: Integer, job: String?)
  def self.new() end
  # The folder, and the absolute path of this process's files less their extensions. With no `wish`, it is the
  # first of clverbs-SCRIPT, clverbs-SCRIPT-2 and so on that is free.
  # :call-seq: choose(String? wish, String script) -> [String, String]
  def choose() end
end

# The visits to one call path on one location. Times are nanoseconds.
class Clverbs::Trace::Node
  # :call-seq: new(row fields, process: row, location: row, parent: Node?, region: row)
  def self.new() end
  # :call-seq: bytes -> Integer
  def bytes() end
  # :call-seq: callers -> Array[Node]
  def callers() end
  # :call-seq: children -> Array[Node]
  def children() end
  # These include the children's.
  # :call-seq: counters -> Hash[String, Integer]
  def counters() end
  # :call-seq: inspect -> String
  def inspect() end
  # :call-seq: location -> row
  def location() end
  # :call-seq: on_device? -> bool
  def on_device?() end
  # A visit inside another to the same region is part of that one's time already.
  # :call-seq: outermost? -> bool
  def outermost?() end
  # :call-seq: own_time -> Integer
  def own_time() end
  # :call-seq: parent -> Node?
  def parent() end
  # :call-seq: process -> row
  def process() end
  # :call-seq: region -> row
  def region() end
  # These include the children's.
  # :call-seq: time -> Integer
  def time() end
  # :call-seq: visits -> Integer
  def visits() end
end

# A recording's folder, with its processes merged.
class Clverbs::Trace::Recording
  # :call-seq: new(path folder)
  def self.new() end
  # Those that every process has. For any other, a sum would be too low.
  # :call-seq: counters -> Array[String]
  def counters() end
  # Nanoseconds from the first process's start to the last one's end.
  # :call-seq: duration -> Integer
  def duration() end
  # Why it is partial.
  # :call-seq: gaps -> Array[String]
  def gaps() end
  # :call-seq: inspect -> String
  def inspect() end
  # A parent comes before its children.
  # :call-seq: nodes -> Array[Node]
  def nodes() end
  # :call-seq: notes -> Array[String]
  def notes() end
  # :call-seq: partial? -> bool
  def partial?() end
  # As docs/recording-format.md describes them. A process also has a `name`.
  # :call-seq: processes -> Array[row]
  def processes() end
  # As docs/recording-format.md describes them. A process also has a `name`.
  # :call-seq: regions -> Array[row]
  def regions() end
end

# Where a recording's time went. Each table is an Array of Hashes; times are seconds, summed over all threads.
class Clverbs::Trace::Report
  # :call-seq: new(path folder)
  def self.new() end
  # A device is idle while its process is being recorded and none of that process's commands is running.
  # :call-seq: devices -> Array[row]
  def devices() end
  # The host's regions, the most exclusive time first.
  # :call-seq: flat -> Array[row]
  def flat() end
  # Each region's exclusive time across the ranks, those that would gain most from evening out first.
  # :call-seq: imbalance -> Array[row]
  def imbalance() end
  # :call-seq: inspect -> String
  def inspect() end
  # :call-seq: kernels -> Array[row]
  def kernels() end
  # :call-seq: recording -> Recording
  def recording() end
  # The size that a trace would have, and a filter that would shrink it.
  # :call-seq: score -> row
  def score() end
  # :call-seq: to_h -> row
  def to_h() end
  # :call-seq: transfers -> Array[row]
  def transfers() end
  # The host's call paths, depth first.
  # :call-seq: tree -> Array[row]
  def tree() end
end

# This process's recording, from its start to its end, and on into forked children.
class Clverbs::Trace::Session
  # `trace` keeps the events too, and `ruby` adds every Ruby method. `filter` is the path of a Score-P filter.
  # `counters` are perf's or PAPI's names. `throttle` stops timing a region after so many visits under 10 µs each.
  OPTIONS = _
  # Seconds to wait for a device's last commands, unless the script is being interrupted.
  PATIENCE = 60
  # :call-seq: current -> Session?
  def self.current() end
  # :call-seq: current=(Session? value)
  def self.current=() end
  # However the process ends, short of a crash. A forked child inherits this.
  # :call-seq: finish_at_exit
  def self.finish_at_exit() end
  # :call-seq: new(path? folder, Hash[Symbol, untyped] options)
  def self.new() end
  # What Clverbs.record does. Under `clverbs record`, the block is only a region of that recording.
  # :call-seq: record(path? folder, Hash[Symbol, untyped] options) { () -> T } -> T
  def self.record() end
  # :call-seq: continue_in_child
  def continue_in_child() end
  # :call-seq: during { () -> T } -> T
  def during() end
  # :call-seq: finish(?Exception? cause)
  def finish() end
  # :call-seq: folder -> String?
  def folder() end
  # Records until the process exits.
  # :call-seq: to_the_end
  def to_the_end() end
  # :call-seq: whole_script? -> bool
  def whole_script?() end
end

# Gives a forked child files of its own.
module Clverbs::Trace::Session::Forks
  # :call-seq: _fork -> Integer
  def _fork() end
end
