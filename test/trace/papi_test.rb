# frozen_string_literal: true

require "support/native_builds"
require_relative "recorder_case"

# Counters through libpapi. A process loads one libpapi for good, so each test records in a child.
class PapiTest < RecorderCase
  include NativeBuilds

  FAULTS = "perf::PAGE-FAULTS"
  CLOCK = "perf::TASK-CLOCK"
  # The presets that need no libpapi, with the events of perf's that stand in for them.
  STAND_INS = {
    "PAPI_TOT_CYC" => "cycles", "PAPI_REF_CYC" => "ref-cycles", "PAPI_TOT_INS" => "instructions",
    "PAPI_BR_INS" => "branches", "PAPI_BR_MSP" => "branch-misses", "PAPI_RES_STL" => "stalled-cycles-backend",
    "PAPI_L3_TCA" => "cache-references", "PAPI_L3_TCM" => "cache-misses", "PAPI_L1_DCM" => "L1-dcache-load-misses",
    "PAPI_L1_ICM" => "L1-icache-load-misses", "PAPI_TLB_DM" => "dTLB-load-misses", "PAPI_TLB_IM" => "iTLB-load-misses"
  }.freeze

  WORK = <<~RUBY
    def processor_time = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)

    def work(name, seconds)
      Clverbs.region(name) do
        deadline = processor_time + seconds
        10_000.times.sum while processor_time < deadline
      end
    end
  RUBY

  def test_native_events_count_what_perfs_own_do
    record_with(perf_papi, "work(:fills, 0.05); Clverbs.region(:fills) { 'x' * 50_000_000 }",
                FAULTS, "task-clock", CLOCK, "page-faults")
    counts = row("fills")[:counters]

    assert_operator counts[FAULTS], :>, 20
    assert_in_delta counts["page-faults"], counts[FAULTS], 10
    assert_in_epsilon counts["task-clock"], counts[CLOCK], 0.1
    assert_equal({ FAULTS => "count", "task-clock" => "ns", CLOCK => "ns", "page-faults" => "count" }, units)
  end

  def test_each_thread_has_its_own_counts
    record_with(perf_papi, <<~'RUBY', CLOCK)
      Clverbs.region(:waits) { [1, 2, 3].map { |i| Thread.new { work("thread #{i}", 0.1 * i) } }.each(&:join) }
    RUBY

    [1, 2, 3].each { assert_worked 0.1 * _1, "thread #{_1}" }
    assert_operator count("waits", CLOCK), :<, 50_000_000
  end

  def test_forked_children_count_for_themselves_and_leave_their_parents_counters_running
    record_with(perf_papi, <<~RUBY, FAULTS, CLOCK)
      Clverbs.region(:waits) do
        Process.wait(fork do
          Process.wait(Thread.new { fork { work(:grandchild, 0.1) } }.value)
          work(:child, 0.1)
          Thread.new { work(:thread, 0.1) }.join
        end)
      end
      work(:parent, 0.1)
    RUBY

    %w[grandchild child thread parent].each { assert_worked 0.1, _1 }
    assert_equal [3, []], [report.recording.processes.size, report.recording.notes]
  end

  def test_threads_that_end_give_their_counters_back
    outcome = record_with(perf_papi, <<~RUBY, FAULTS, CLOCK)
      def counters = Dir["/proc/self/fd/*"].count { File.readlink(_1).include?("perf_event") rescue false }
      Array.new(50) { Thread.new { Clverbs.region(:brief) { sleep 0.01 } } }.each(&:join)
      # Ruby keeps a thread's native one for some seconds, for the next.
      200.times { sleep 0.1 if counters > 2 }
      print counters
    RUBY

    assert_equal ["2", 50], [outcome.stdout, row("brief")[:visits]]
  end

  def test_a_later_recording_may_have_other_counters
    script = <<~RUBY
      Clverbs.record(ARGV[0] + "-first", counters: "#{FAULTS}") { work(:first, 0) }
      Clverbs.record(ARGV[0], counters: "#{CLOCK}") { work(:second, 0.1) }
    RUBY

    assert_success run_ruby("-rclverbs", "-e", WORK + script, folder, env: perf_papi)
    assert_worked 0.1, "second"
  end

  def test_a_thread_that_cannot_open_its_counters_leaves_a_note
    outcome = record_with(perf_papi, <<~RUBY, CLOCK)
      limits = Process.getrlimit(:NOFILE)
      Thread.new { Process.setrlimit(:NOFILE, 0, limits.last); work(:starved, 0.01) }.join
      Process.setrlimit(:NOFILE, *limits)
    RUBY

    assert_mentions outcome.stderr, "Some visits have no counters: libpapi says"
    assert_equal 0, count("starved", CLOCK)
  end

  # A virtual machine may have no hardware events, so libpapi is given a table that makes presets of a software one.
  def test_presets_are_counted_as_libpapi_defines_them
    pmus = papi_tool(perf_papi, "papi_component_avail")[/PMUs supported: (.*)/, 1].split(", ")
    table = pmus.map { "CPU,#{_1}\n" } + %w[PAPI_TOT_INS PAPI_FP_OPS].map { "PRESET,#{_1},NOT_DERIVED,#{CLOCK}\n" }
    env = perf_papi.merge("PAPI_CSV_EVENT_FILE" => write("presets.csv", table.join))
    record_with(env, "work(:works, 0.1)", "PAPI_TOT_INS", "PAPI_FP_OPS")

    %w[PAPI_TOT_INS PAPI_FP_OPS].each { assert_worked 0.1, "works", _1 }
  end

  { with: :perf_papi, without: :no_papi }.each do |word, library|
    define_method("test_the_presets_that_perf_has_fare_no_worse_than_its_events_#{word}_libpapi") do
      script = <<~RUBY
        ARGV.drop(1).each do |name|
          Clverbs.record(path = File.join(ARGV[0], name), counters: name) {}
          puts Clverbs::Trace::Recording.new(path).notes.first&.sub(name, "") || "counted"
        end
      RUBY
      outcome = run_ruby("-rclverbs", "-e", script, scratch, *STAND_INS.flatten, env: send(library))

      assert_success outcome
      assert_equal 2 * STAND_INS.size, outcome.stdout.lines.size
      outcome.stdout.lines.each_slice(2) { |preset, perfs| assert_includes ["counted\n", perfs], preset }
    end
  end

  def test_without_libpapi_its_other_events_have_a_note
    outcome = record_with(no_papi, "work(:works, 0)", "PAPI_FP_OPS", FAULTS, "context-switches")

    assert_equal ["context-switches"], units.keys
    assert_mentions outcome.stderr, "PAPI_FP_OPS is not available: libpapi cannot be loaded",
                    "#{FAULTS} is not available: libpapi cannot be loaded"
  end

  def test_an_event_that_libpapi_lacks_has_a_note_and_the_others_count
    outcome = record_with(perf_papi, "work(:works, 0.1)", "PAPI_NO_SUCH", CLOCK, "absent:::EVENT")

    assert_mentions outcome.stderr, "PAPI_NO_SUCH is not available: libpapi says", "absent:::EVENT is not available"
    assert_worked 0.1, "works"
  end

  def test_a_bare_name_is_taken_only_if_libpapi_knows_it
    refused = record_script("", "--counters", "cpu-clokc", env: perf_papi)
    record_with(perf_papi, "work(:works, 0.1)", "cpu-clock")

    assert_mentions refused.stderr, 'unknown counter "cpu-clokc"', "libpapi says"
    assert_worked 0.1, "works", "cpu-clock"
  end

  def test_another_components_event_has_its_counts_and_the_unit_that_libpapi_gives
    record_with(sde_papi, "3.times { work(:works, 0) }", "context-switches", "sde:::test::energy")

    assert_equal 3 * 7, count("works", "sde:::test::energy")
    assert_equal({ "context-switches" => "count", "sde:::test::energy" => "nJ" }, units)
  end

  def test_an_event_that_is_no_running_count_has_a_note
    record_with(sde_papi, "", *%w[real level instant].map { "sde:::test::#{_1}" })

    assert_equal [{}, 3], [units, report.recording.notes.grep(/not a running count/).size]
  end

  def test_a_count_too_large_for_a_recording_stops_at_the_largest
    record_with(sde_papi, "20.times { work(:works, 0) }", "sde:::test::huge")

    assert_equal (2**62) - 1, count("works", "sde:::test::huge")
  end

  private

  def record_with(env, source, *counters) = record_script!(WORK + source, "--counters", counters.join(","), env:)
  def count(name, counter) = row(name).dig(:counters, counter)
  def units = report.recording.counter_units

  # The task clock also runs while a hypervisor has taken the processor away.
  def assert_worked(seconds, name, counter = CLOCK)
    assert_includes (0.9 * seconds)..(1.1 * row(name)[:inclusive]), count(name, counter) / 1e9, name
  end

  # libpapi counts none of perf's events on a processor that is newer than itself. bin/setup then installs a later one.
  def perf_papi
    need_program "papi_command_line"
    later = { "EBROOTPAPI" => File.join(Subprocess::ROOT, "tmp/papi") }
    choices = [{ "EBROOTPAPI" => nil }, *([later] if File.directory?(later["EBROOTPAPI"]))]
    @perf_papi ||= choices.find { papi_tool(_1, "papi_command_line", FAULTS).include?("Successfully added") } ||
                   missing("A libpapi that knows this processor")
  end

  def papi_tool(env, name, *arguments)
    run_command(env["EBROOTPAPI"] ? File.join(env["EBROOTPAPI"], "bin", name) : name, *arguments).stdout
  end

  def sde_papi
    flags = %w[-Wl,-soname,libpapi.so -Wl,--no-as-needed -lpapi -lsde]
    library = native_library("papi_events", ["#{__dir__}/papi_events.c"], header: "sde_lib.h", flags:)
    { "LD_PRELOAD" => library, "EBROOTPAPI" => nil }
  end

  # The loader gives up on a name at the first file that has it.
  def no_papi
    ["", ".7.2", ".7.1", ".7.0", ".6.0", ".5.7", ".5"].each { write("libpapi.so#{_1}", "") }
    { "LD_LIBRARY_PATH" => scratch, "EBROOTPAPI" => nil }
  end
end
