# frozen_string_literal: true

require_relative "recorder_case"

class TraceThreadsTest < RecorderCase
  WORKERS = <<~RUBY
    threads = %w[loader solver].map do |name|
      Thread.new { Thread.stop; Clverbs.region("work") { Clverbs.region(name) { sleep 0.1 } } }.tap { _1.name = name }
    end
    sleep 0.01 until threads.all?(&:stop?)
    threads.each(&:run).each(&:join)
    3.times { Thread.new { sleep 0.02 }.join }
  RUBY

  def test_threads_keep_their_names_and_those_without_are_known_by_their_line
    record_script! WORKERS

    assert_equal({ "main" => 1, "loader" => 1, "solver" => 1, "script.rb:6" => 3 },
                 column(report.threads, :count).reject { |_, count| count.zero? })
    assert_empty %w[loader solver] - report.recording.processes.first[:locations].map { _1[:name] }
  end

  def test_a_sum_over_threads_says_so_and_one_thread_can_be_seen_alone
    record_script! WORKERS
    alone = Trace::Report.new(folder, thread: "solver")

    assert_equal [2, 1], [row("work")[:threads], row("solver")[:threads]]
    assert_match(/^Flat profile, summed over threads\nThreads /, printed_report)
    assert_equal [%w[solver work], [2]], [alone.flat.map { _1[:name] }.grep(/\A\w/).sort, alone.lines.map { _1[:line] }]
    refute_match(/loader/, printed_report("--thread", "solver").gsub(/\[the GVL was with .*\]/, ""))
    assert_match(/ loader$/, printed_report)
    assert_error(Trace::Error, "solvr", "loader, solver") { Trace::Report.new(folder, thread: "solvr") }
  end

  def test_a_script_that_raised_and_a_thread_that_died_are_told_of
    record_script <<~RUBY
      Thread.new { Thread.current.name = "loader"; raise IOError, "no data" }
      sleep 0.01 until Thread.list.one?
      40.times { Thread.new { nil }.join }
      raise ArgumentError, "bad input\\nand more"
    RUBY

    assert_match(/\nFailed: The thread "loader" died of IOError at script.rb:1.*: no data\n/, printed_report)
    assert_match(/\nFailed: The script raised ArgumentError at script.rb:4.*: bad input\n/, printed_report)
  end

  def test_an_exit_is_a_failure_only_with_a_status
    { "exit" => [], "exit 3" => ["The script exited with status 3."], "Thread.new { exit }; sleep" => [],
      "Thread.new { exit 3 }; sleep" => ["The script exited with status 3."] }.each do |source, failures|
      FileUtils.rm_rf(folder)
      record_script source

      assert_equal failures, report.failures
    end
  end

  def test_sampling_sends_no_signal_makes_no_thread_and_cuts_no_system_call_short
    need_library "ffi"
    outcome = record_script!(<<~RUBY)
      require "ffi"
      %w[PROF ALRM USR1].each { |name| trap(name) { print name } }
      libc = Module.new { extend FFI::Library; ffi_lib "c"; attach_function :usleep, [:int], :int }
      p [libc.usleep(200_000), Thread.list.size]
      begin Queue.new.pop; rescue Exception => e then p e.class; end
    RUBY

    assert_equal "[0, 1]\nfatal\n", outcome.stdout
  end

  def test_no_interrupt_is_lost_among_busy_threads_fibers_and_collections
    outcome = record_script!(<<~RUBY)
      def deep(levels, &block) = levels.zero? ? yield : deep(levels - 1, &block)
      caught = Array.new(20) do
        ready = Queue.new
        threads = Array.new(4) do |number|
          Thread.new do
            ready << number
            deep(number * 100) { loop { Fiber.new { Array.new(100) { +"x" } }.resume; Thread.pass } }
          rescue IOError
            1
          end
        end
        4.times { ready.pop }
        sleep 0.02
        GC.compact
        threads.each { _1.raise(IOError) }.sum(&:value)
      end
      p caught.sum
    RUBY

    assert_equal "80\n", outcome.stdout
  end

  def test_names_past_the_limit_share_a_row
    record { 1100.times { |number| Thread.new { Thread.current.name = "job #{number}" }.join } }

    assert_operator report.threads.size, :<=, 1025
    assert_operator row("(other threads)", report.threads)[:count], :>, 70
  end

  def test_a_forked_child_is_sampled_as_a_process_of_its_own
    record_script! "Process.wait(fork do\n  sleep 0.3\nend)"

    assert_equal ["sleep 0.3", 2], [report.lines.first[:text], row("main", report.threads)[:count]]
  end
end
