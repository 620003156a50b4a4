# frozen_string_literal: true

require_relative "project_case"

class OclgrindTaskTest < ProjectCase
  KERNELS = <<~RUBY
    PROGRAM = OpenCL.build(<<~CL)
      kernel void shift(global int *x, int by) {
        x[get_global_id(0) + by] = 1;
      }
      kernel void race(global int *x) {
        x[0] = get_global_id(0);
      }
    CL
    def self.ints = OpenCL.buffer(count: 4, type: :int)
    def ints = self.class.ints
  RUBY

  def test_each_fault_fails_its_own_test_with_the_kernels_line
    outcome = grind <<~RUBY
      def test_a = PROGRAM.shift(OpenCL.queue, 4, ints, 3)
      def test_b = PROGRAM.shift(queue, 4, ints, 0) && warn("said by the test")
      def test_c = PROGRAM.race(queue, 4, ints).wait && OpenCL.create_context(device)
      def test_d = PROGRAM.shift(queue, 4, OpenCL::NDArray.zeros([4], type: :int), 1)
    RUBY
    overrun, race, array = junit("//failure").map(&:text)

    assert_failed outcome
    assert_equal ["1 3 0 0 FAILED"], rows(outcome)
    assert_match(/\AInvalid write.*Kernel: shift.*At line 2 .*get_global_id\(0\) \+ by/m, overrun)
    assert_equal 1, overrun.scan("Invalid write").size
    assert_match(/data race.*Kernel: race.*At line 5 /m, race)
    assert_match(/Invalid write/, array)
    assert_equal "said by the test", junit("//system-err").first.text.strip
  end

  def test_sound_kernels_pass
    assert_equal 0, grind("def test_it = PROGRAM.shift(queue, 4, ints, 0)").status
  end

  def test_a_fault_outside_any_test_fails_the_run
    outcome = grind("PROGRAM.shift(OpenCL.queue, 4, ints, 1); def test_it = pass")

    assert_failed outcome, /outside any test.*At line 2 /m
    assert_equal ["1 0 1 0 FAILED"], rows(outcome)
  end

  def test_tests_that_oclgrind_no_longer_checks_do_not_pass
    outcome = grind("def test_a = PROGRAM.shift(queue, 9, ints, 4); def test_b = pass",
                    env: { "OCLGRIND_MAX_ERRORS" => "3" })

    assert_equal ["0 1 0 1 FAILED"], rows(outcome)
  end

  def test_a_missing_oclgrind_is_a_failure
    assert_failed grind("def test_it = pass", env: { "PATH" => scratch_folder }), "apt install oclgrind"
  end

  private

  def grind(methods, env: {})
    need_program "oclgrind"
    write_test KERNELS + methods
    rake(oclgrind: true, env:)
  end
end
