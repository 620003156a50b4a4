# frozen_string_literal: true

require "test_helper"

# Soft-RoCE always counts its packets, so a port that cannot is stood in for.
class PerftestWatchdogTest < ClverbsTest
  def test_a_silent_peer_is_given_up_on_even_where_packets_are_not_counted
    missing "RDMA support in the extension" unless RDMA.const_defined?(:Perftest)
    settings = RDMA::Perftest::Settings.new(:write_bw, timeout: 0.002)
    silent = Object.new.tap { |channel| channel.define_singleton_method(:wait_readable) { |seconds| !sleep(seconds) } }
    watchdog = RDMA::Perftest.const_get(:Watchdog).new(settings, Struct.new(:packets).new(nil), silent)

    assert_error(RDMA::Perftest::Error, "silent", "longer timeout") { watchdog.await_peer }
  end
end
