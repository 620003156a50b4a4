# frozen_string_literal: true

require "test_helper"

# The base of the tests of RDMA::Perftest that need no device.
class PerftestCase < ClverbsTest
  def setup
    missing "RDMA support in the extension" unless RDMA.const_defined?(:Native, false)
  end

  private

  def settings(...) = RDMA::Perftest::Settings.new(...)
end
