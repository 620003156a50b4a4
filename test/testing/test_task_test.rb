# frozen_string_literal: true

require_relative "project_case"

class TestTaskTest < ProjectCase
  def test_each_device_gets_a_process_and_the_node_gets_one
    write_test 'def test_it = File.write("seen", "%d %d\n" % [$$, OpenCL.devices.index(device)], mode: "a")'
    write_test "def test_one = pass; def test_two = skip", file: "test/node_test.rb"
    outcome = rake(node_files: ["test/node_test.rb"])

    assert_equal 0, outcome.status, outcome.to_s
    assert_equal ["1 0 0 1 ok", "1 0 0 0 ok", "1 0 0 0 ok"], rows(outcome)
    assert_equal([2, 2], File.readlines(path("seen")).map(&:split).transpose.map { |column| column.uniq.size })
  end

  def test_a_crashing_kernel_fails_its_device_alone_and_keeps_the_results_before_it
    write_test <<~RUBY
      def test_a = pass
      def test_b = (flunk "first line\\nsecond line" if #{FIRST})
      def test_c = (OpenCL.build("kernel void wild(global int *p) { *p = 1; }").wild(queue, 1, nil) if #{FIRST})
      def test_d = pass
    RUBY
    outcome = rake(ruby_opts: ["-r#{no_core_dumps}"])

    assert_failed outcome, /crashed with SIG\w+ in UserTest#test_c/, /test_b: first line\n +second line/
    assert_equal ["1 1 1 0 FAILED", "4 0 0 0 ok"], rows(outcome)
    assert_match(/\Atest_c /, junit("//testcase[error]/@name").first.value)
    assert_operator outcome.stderr.lines.size, :<, 30
  end

  def test_a_hanging_kernel_is_killed_and_the_next_device_goes_on
    write_test <<~RUBY
      def test_spin
        return unless #{FIRST}

        File.write("pid", $$)
        OpenCL.build("kernel void spin(volatile global int *p) { while (!*p); }")
              .spin(queue, 1, OpenCL.buffer(count: 1, type: :int))
      end
    RUBY
    outcome = rake(timeout: 8)

    assert_failed outcome, "did not finish within 8 s in UserTest#test_spin"
    assert_equal ["0 0 1 0 FAILED", "1 0 0 0 ok"], rows(outcome)
    assert_gone [File.read(path("pid"))]
  end

  def test_a_process_that_ends_oddly_is_a_failure
    { "def test_it = exit!(0)" => "exited with status 0 in UserTest#test_it",
      "raise 'at load'" => "exited with status 1 before any test",
      "def test_it = Minitest.after_run { exit 3 }" => "exited with status 3 outside any test",
      "" => "ran no tests" }.each do |methods, problem|
      write_test methods, file: "node.rb"

      assert_failed rake(node_files: "node.rb", env: { "TEST" => "node.rb" }), problem
    end
  end

  def test_no_test_files_is_a_failure
    write_test "def test_it = pass", file: "node.rb"

    assert_failed rake, "no test file was found"
    assert_failed rake(node_files: "node.rb"), "no test file was found"
    assert_failed rake(env: { "TEST" => "none/*.rb" }), "no test file was found"
  end

  def test_a_wish_without_a_device_is_a_failure_in_the_report_too
    write_test "def test_it = pass"

    assert_failed rake(devices: %w[Portable abacus]), /abacus.* matches none of/
    assert_match(/abacus/, junit("//error").first.text)
    assert_failed rake(devices: nil, env: without_icd), "no driver (ICD)"
  end

  def test_the_environment_picks_the_device_the_tests_and_the_report
    write_test "def test_good = pass; def test_bad = flunk"
    write_test "def test_good_too = flunk", file: "test/other_test.rb"
    outcome = rake(devices: "abacus", env: { "CLVERBS_DEVICE" => "0:0", "TEST" => "test/u*.rb",
                                             "TESTOPTS" => "-n /good/", "JUNIT" => "other.xml" })

    assert_equal ["1 0 0 0 ok"], rows(outcome)
    assert_path_exists path("other.xml")
  end

  def test_a_time_limit_must_be_a_positive_number
    assert_error(ArgumentError, "timeout") { rake(timeout: "60") }
  end

  def test_rake_loads_no_driver_and_ctrl_c_leaves_no_process_and_no_old_report
    write_test 'def test_it = File.write("pids", [$$, spawn("sleep", "60")].join(" ")) && sleep'
    File.write(path("old.xml"), "")
    File.write(path("Rakefile"), 'require "clverbs/rake"; Clverbs::TestTask.new { |t| t.junit = "old.xml" }')
    pid = Process.spawn(ENVIRONMENT, *Clverbs::Child::RUBY, Gem.bin_path("rake", "rake"), "test",
                        chdir: scratch_folder, %i[out err] => path("output"))
    assert_eventually("the test's start", seconds: SECONDS) { File.size?(path("pids")) }
    libraries = File.read("/proc/#{pid}/maps")
    Process.kill(:INT, pid)

    assert_equal 130, wait_or_kill(pid)&.exitstatus
    assert_gone File.read(path("pids")).split
    refute_match(/libOpenCL|libpocl|libibverbs/, libraries)
    refute_path_exists path("old.xml")
    assert_match(/rake test was interrupted.\n\z/, File.read(path("output")))
  end

  private

  def no_core_dumps = path("no_core.rb").tap { |file| File.write(file, "Process.setrlimit(:CORE, 0)") }
end
