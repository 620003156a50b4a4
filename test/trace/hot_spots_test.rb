# frozen_string_literal: true

require_relative "recorder_case"

# Each script times its own hot spots, and the report must name their lines with about those times.
class HotSpotsTest < RecorderCase
  PRELUDE = <<~'RUBY'.lines(chomp: true).join("; ")
    require "clverbs"
    def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
    def timed(name) = now.then { |start| yield.tap { puts "#{name} #{now - start}" } }
  RUBY

  def test_a_block_a_c_method_and_a_lock_are_named_with_their_shares
    plant <<~RUBY
      numbers = Array.new(1_000_000) { rand }
      timed(:block) do
        12_000_000.times { |number| number * number }
      end
      timed(:sort) { 2.times { numbers.sort } }
      lock = Mutex.new
      Thread.new { lock.synchronize { Thread.current[:has] = true; sleep 0.5 } }.then { |it| sleep 0.001 until it[:has] }
      timed(:lock) { lock.synchronize { nil } }
    RUBY

    assert_about :block, line("number * number")[:cost]
    assert_about :sort, line("numbers.sort")[:running]
    assert_about :lock, line("timed(:lock)")[:blocked]
    assert_match(/sort\z/, line("numbers.sort")[:mostly])
    assert_match(/synchronize\z/, line("timed(:lock)")[:mostly])
    assert_includes report.flames[:host].map { _1[:name] }, "block (2 levels) in <main> (script.rb:4)"
    assert_in_delta 1, report.lines.sum { _1[:share] }
  end

  def test_the_report_opens_with_the_costliest_line_as_it_was_saved
    write "script.rb", "\uFEFFsleep 0.6 # é \e[2J\r\n\r\nsleep 0.2\r\n"
    assert_success clverbs("record", "-o", "run", "script.rb")

    assert_match(/\n\nCostliest lines\n.*\n.*  script.rb:1  sleep 0.6 # é \\e\[2J  \[.*sleep\]\n.*script.rb:3 /,
                 printed_report)
  end

  def test_a_lazy_expression_and_its_region_get_the_device_time_and_the_wait_for_it_is_no_cost
    plant <<~RUBY
      x = OpenCL::NDArray.random(3_000_000, seed: 1)
      def dear(x) = Clverbs.region("lazy") { x.sin.cos.tanh.exp.sin.cos }
      20.times do
        y = dear(x)
        y += 1
        y.sum
      end
    RUBY
    fused = report.kernels.first

    assert_match(/\Asin_.* \(script.rb:3,6,7\)\z/, fused[:name])
    assert_includes 0.9..1, line("def dear")[:device] / fused[:time]
    assert_in_delta line("def dear")[:device], row("lazy")[:device], 1e-6
    assert_in_delta (report.kernels + report.transfers).sum { _1[:time] }, row("script.rb")[:device], 1e-5
    assert_operator line("y.sum")[:device_wait], :>, (fused[:time] / 2) - 0.02
    assert_operator line("y.sum")[:cost], :<, line("y.sum").values_at(:running, :gc, :blocked).sum + (fused[:time] / 2)
    assert_equal [4, 5, 3], cause(fused[:name])[:path].select { _1[:owner] == "user" }.map { _1[:line] }
  end

  def test_a_kernel_a_transfer_and_a_build_are_charged_to_their_lines_even_without_sampling
    plant <<~RUBY, "--no-sample"
      program = timed(:build) { OpenCL.build("kernel void step\#{rand(2**60)}(global float *x) { x[0] += 1; }") }
      x, data = OpenCL.buffer(count: 16 << 20, type: :float), "a" * (64 << 20)
      timed(:upload) { 10.times { x.write(data) } }
      3.times { program[program.kernel_names.first].enqueue_with_args(OpenCL.queue, [1], x) }
    RUBY

    assert_equal [10 * 64 * MIB, 1], [line("x.write")[:bytes], line("OpenCL.build")[:builds]]
    # On a GPU, the first write also maps the pinned memory through which it goes.
    writing = report.transfers.select { %w[WriteBuffer MapBuffer].include?(_1[:name]) }
    assert_in_delta writing.sum { _1[:time] }, line("x.write")[:device], 1e-6
    assert_includes 0.005..@planted[:upload], line("x.write")[:device]
    assert_equal [3, 5], cause(report.kernels.first[:name]).values_at(:visits, :line)
    assert_in_delta row("clBuildProgram")[:inclusive], cause("clBuildProgram")[:time], 0.02
    assert_equal [0], report.threads.map { _1[:running] + _1[:blocked] }
  end

  def test_a_wait_for_the_gvl_is_shown_apart_with_the_thread_that_had_it
    plant <<~RUBY, "--trace"
      busy = Thread.new { Thread.current.name = "busy"; nil until $done }
      timed(:naps) { Clverbs.region("naps") { sleep 0.001 until busy.name; 6.times { sleep 0.001 } } }
      $done = true
      busy.join
    RUBY
    main = row("main", report.threads)

    assert_about :naps, report.tree.find { _1[:path].last(2) == ["naps", "(waiting for the GVL)"] }[:inclusive]
    assert_operator row("naps")[:exclusive], :<, @planted[:naps] / 4
    [line("sleep 0.001")[:gvl_wait], row("busy", report.threads)[:running], main[:behind].first[:time]]
      .each { assert_about :naps, _1 }
    assert_equal "busy", main[:behind].first[:name]
    assert_trace_matches_profile
  end

  def test_the_driver_is_timed_alone_beside_a_busy_thread_even_without_sampling
    plant <<~RUBY, "--no-sample"
      busy = Thread.new { nil until $done }
      timed(:builds) { 6.times { OpenCL.build("kernel void step(global float *x) { x[0] += 1; }") } }
      $done = true
    RUBY

    assert_operator row("(waiting for the GVL)")[:inclusive], :>, 0.15
    assert_operator row("clBuildProgram")[:exclusive], :<, @planted[:builds] - 0.15
  end

  def test_threads_that_sleep_by_turns_each_have_their_own_lines
    plant <<~RUBY
      early = Thread.new do
        timed(:early) { sleep 0.4 }
        stop = now + 0.1; nil while now < stop
      end
      sleep 0.05
      timed(:late) { sleep 0.8 }
      Thread.new { sleep }
      sleep 0.4
    RUBY

    assert_about :early, line("timed(:early)")[:blocked]
    assert_about :late, line("timed(:late)")[:blocked]
    assert_operator line("Thread.new { sleep }")[:blocked], :>, 0.1
  end

  def test_a_thread_that_has_just_made_another_is_still_sampled
    plant <<~RUBY
      numbers = Array.new(1_000_000) { rand }
      Thread.new { sleep }
      timed(:first) { 3.times { numbers.sort } }
      timed(:second) { 3.times { numbers.sort } }
    RUBY

    %i[first second].each { assert_about _1, line("timed(:#{_1})")[:cost] }
  end

  def test_waiting_for_other_work_is_no_cost
    plant "Thread.new do\n  sleep 0.3\nend.join"

    assert_equal "sleep 0.3", report.lines.first[:text]
    assert_operator report.lines.first[:share], :>, 0.7
  end

  def test_collections_are_counted_and_timed_on_their_line
    plant "kept = Array.new(1_000_000) { [] }\ntimed(:gc) { 12.times { GC.start } }"

    assert_about :gc, line("GC.start")[:gc]
    assert_operator report.memory.first[:collections], :>=, 12
  end

  def test_slow_visits_after_many_brief_ones_are_timed_traced_and_not_advised_against
    plant <<~RUBY, "--ruby", "--trace"
      def work(seconds) = seconds && sleep(seconds)
      200_001.times { work(nil) }
      timed(:slow) { 10.times { work(0.08) } }
    RUBY

    assert_equal 200_011, row("Object#work")[:visits]
    assert_about :slow, row("Object#work")[:inclusive]
    assert_about :slow, timeline.visits.select { _1.path.last == "Object#work" }.sum(&:time) / 1e9
    assert_empty report.score[:excluded]
  end

  def test_a_wait_for_input_is_a_cost
    plant "require 'io/wait'; reader, writer = IO.pipe\ntimed(:input) { reader.wait(0.3) }"

    assert_about :input, line("reader.wait")[RUBY_VERSION >= "3.4" ? :cost : :blocked]
  end

  def test_a_sleep_keeps_its_line_though_another_thread_ran_last
    plant <<~RUBY
      Thread.new { Thread.stop }; timed(:first) { sleep 0.5 }
      Thread.new { Thread.stop }; timed(:second) { sleep 0.5 }
      Thread.new { Thread.stop }; timed(:third) { sleep 0.5 }
    RUBY
    lines = Trace::Report.new(folder, thread: "main").lines.to_h { _1.values_at(:line, :blocked) }

    %i[first second third].each.with_index(2) { |name, number| assert_about name, lines.fetch(number, 0) }
  end

  def test_a_line_with_several_of_a_kernels_operations_counts_each_launch_once
    plant <<~RUBY
      x = OpenCL::NDArray.random(1000, seed: 1)
      3.times { (x.sin.cos.tanh + 1).to_a }
    RUBY
    fused = report.kernels.find { _1[:name].start_with?("sin_") }

    assert_equal [3, 3], [fused[:visits], cause(fused[:name])[:visits]]
  end

  private

  # The script starts on line 2.
  def plant(source, *options)
    printed = record_script!("#{PRELUDE}\n#{source}", *options).stdout
    @planted = printed.split.each_slice(2).to_h { |name, seconds| [name.to_sym, seconds.to_f] }
  end

  def line(text) = report.lines.find { _1[:text].include?(text) } || flunk("no #{text} in #{report.lines}")
  def cause(name) = row(name, report.causes)
  def assert_about(name, seconds) = assert_in_delta(@planted[name], seconds, (0.25 * @planted[name]) + 0.03, name)
end
