# frozen_string_literal: true

require_relative "core_case"

class NDArrayLimitsTest < NDArrayCoreCase
  OCLGRIND = { "OCL_ICD_VENDORS" => File.expand_path("../support/oclgrind", __dir__), "CLVERBS_DEVICE" => nil,
               "OCL_ICD_FILENAMES" => nil }.freeze

  isolated "threads may each make their first array at once" do
    arrays = Array.new(6) { |number| Thread.new { (OpenCL.array([number], type: :int) + 1).evaluate } }.map(&:value)

    assert_equal [21], arrays.reduce(:+).to_a
  end

  def test_threads_that_first_use_a_context_at_once_share_its_queue_and_pool
    10.times do
      context = OpenCL.create_context(device)
      firsts = Array.new(3) { Thread.new { [context.queue, NDArray.pool(context)] } }.map(&:value)

      assert_equal 1, firsts.uniq.size
    end
  end

  def test_a_setting_that_means_nothing_raises
    assert_error(ArgumentError, "CLVERBS_TUNING", "gpu") { fresh_context("CLVERBS_TUNING" => "tpu") }
    assert_error(ArgumentError, "CLVERBS_POOL", "never") { fresh_context("CLVERBS_POOL" => "off") }
    context = fresh_context("CLVERBS_POOL" => " Never ")

    assert_equal [[1], 4], [array([1], context:).then { @kept = _1 }.to_a, NDArray.pool(context).lent_bytes]
  end

  { "little local memory" => { "OCLGRIND_LOCAL_MEM_SIZE" => "512" },
    "small work-groups" => { "OCLGRIND_MAX_WGSIZE" => "6" } }.each do |lack, limit|
    isolated "kernels fit a device with #{lack}", env: -> { need_program("oclgrind") || OCLGRIND.merge(limit) } do
      values = Array.new(600) { random.rand(-99..99) }
      a = array(values)

      assert_equal [values.sum, values.sort], [a.sum, a.sort.to_a]
      assert_equal values.each_index.map { values[.._1].sum }, a.cumsum.to_a
      assert_equal [[2] * 9] * 9, NDArray.ones([9, 2]).matmul(NDArray.ones([2, 9])).to_a
      assert_in_delta 0.5, NDArray.random(600, seed: 1).mean, 0.1
    end
  end
end
