# frozen_string_literal: true

require "test_helper"
require "clverbs/testing/assertions"
require "support/fake_rdma"

class TestingAssertionsTest < ClverbsTest
  NAN = Float::NAN
  INFINITY = Float::INFINITY

  # A user's test. It has no test methods, so Minitest runs none.
  class User < Minitest::Test
    include Clverbs::Assertions
  end

  Abacus = Struct.new(:extensions, :image_support?) do
    def extension?(name) = extensions.include?(name)
    def to_s = "Abacus"
  end

  def test_buffers_arrays_and_numbers_compare_with_one_another
    nested = [[0.1, 2], [3, 4]]
    kinds = [nested, OpenCL.array(nested, type: :float), OpenCL.buffer(nested.flatten, type: :float),
             OpenCL.buffer(nested, type: :float2)]
    kinds.product(kinds) { |expected, actual| user.assert_all_close(expected, actual) }
    user.assert_all_close 9.1, kinds[1].sum

    assert_equal 17, user.assertions
  end

  def test_the_first_differences_are_shown_with_their_places
    actual = OpenCL.array([[1, 2.2, 0, 0], [0, 0, 0, 0]], type: :float)

    assert_equal <<~TEXT.chomp, complaint([[1, 2, 3, 4], [5, 6, 7, 8]], actual, "the sum", atol: 0.1)
      the sum
      7 of 8 elements differ (rtol: 1.0e-05, atol: 0.1):
        [0, 1] expected 2, got 2.2 (off by 0.2)
        [0, 2] expected 3, got 0.0 (off by 3)
        [0, 3] expected 4, got 0.0 (off by 4)
        [1, 0] expected 5, got 0.0 (off by 5)
        [1, 1] expected 6, got 0.0 (off by 6)
        and 2 more
    TEXT
  end

  def test_a_number_has_no_place_and_a_message_may_be_a_proc_as_in_minitest
    assert_match(/\Athe sum\n.*\n  expected 1, got 2 /, complaint(1, 2, -> { "the sum" }))
  end

  def test_the_tolerances_add_up_and_scale_with_what_is_expected
    user.assert_all_close [-8.0], [-11.0], rtol: 0.25, atol: 1

    assert_match(/got -11.5/, complaint([-8.0], [-11.5], rtol: 0.25, atol: 1))
  end

  def test_integers_are_exact_unless_a_tolerance_is_given
    user.assert_all_close [2**60], [(2**60) + 1], rtol: 1e-9

    assert_match(/off by 1\)/, complaint([2**60], OpenCL.buffer([(2**60) + 1], type: :long)))
  end

  def test_nan_and_the_infinities_match_only_themselves
    values = [NAN, INFINITY, -INFINITY, 1.0]
    user.assert_all_close values, OpenCL.buffer(values, type: :float)

    values.permutation(2) do |expected, actual|
      assert_match(/expected #{expected}, got #{actual}\z/, complaint([expected], [actual], rtol: 9, atol: 9))
    end
  end

  def test_sizes_and_shapes_must_agree
    assert_equal "Expected 3 elements, got 2.", complaint([1, 2, 3], ints(1, 2))
    assert_equal "Expected the shape [2, 1], got [1, 2].", complaint([[1], [2]], OpenCL.array([[1, 2]]))
    assert_equal "Expected the shape [0], got [1].", complaint([], [1])
  end

  def test_what_cannot_be_compared_is_named
    assert_error(TypeError, "actual", "NilClass") { user.assert_all_close [], nil }
    assert_error(TypeError, "expected has nil", "index 1") { user.assert_all_close [1, nil], [1, 2] }
    assert_error(ArgumentError, "different shapes") { user.assert_all_close [[1, 2], [3]], [1, 2, 3] }
    assert_error(ArgumentError, "atol") { user.assert_all_close [1], [2], atol: INFINITY }
  end

  def test_a_capability_that_the_device_lacks_skips
    full = Abacus.new(%w[cl_khr_fp64 cl_khr_fp16 cl_khr_spir], true)
    bare = Abacus.new([], false)
    needs = { fp64: "double precision", fp16: "half precision", images: "images", "cl_khr_spir" => "cl_khr_spir",
              cl_khr_spir: "cl_khr_spir" }

    needs.each do |capability, words|
      assert_nil skip_on(full, capability)
      assert_equal "Abacus has no #{words}", skip_on(bare, capability)
    end
  end

  def test_a_misspelt_capability_is_an_error_and_no_skip
    assert_error(ArgumentError, "did you mean :images?") { user.skip_unless "cl_khr_none", :imagse }
  end

  def test_the_gem_alone_loads_none_of_this
    outcome = run_ruby("-rclverbs", "-e", "p defined?(Clverbs::Assertions), defined?(Minitest), defined?(Rake)")

    assert_equal "nil\n" * 3, outcome.stdout
  end

  private

  def user = @user ||= User.new("test")
  def complaint(...) = assert_raises(Minitest::Assertion) { user.assert_all_close(...) }.message

  def skip_on(device, capability)
    User.new("test").tap { |test| test.define_singleton_method(:device) { device } }.skip_unless(capability)
  rescue Minitest::Skip => e
    e.message
  end
end

class TestingRdmaSkipTest < ClverbsTest
  include FakeRdma

  CHECK = 'require "clverbs/minitest"; ' \
          'begin; Minitest::Test.new("test").skip_unless(:rdma); rescue Minitest::Skip => e; e.message; end'

  def test_it_skips_with_the_probes_reason_only_where_no_port_is_active
    assert_nil evaluate(CHECK)
    assert_match(/\Ano RDMA: .*device/, evaluate(CHECK, count: 0))
  end
end
