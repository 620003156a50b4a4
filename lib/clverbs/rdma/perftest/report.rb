# frozen_string_literal: true

module RDMA
  module Perftest
    # What one end has learnt from a test.
    class Report
      # The test that was run, such as :write_bw.
      attr_reader :test

      # The Setup that the two ends settled on.
      attr_reader :setup

      # A Bandwidth or a Latency for each size. The server of a write, read or atomic test measures nothing unless the
      # traffic goes both ways: it has the client's last Bandwidth, and no Latency.
      attr_reader :results

      def initialize(test, setup, results, verified:) # :nodoc:
        @test = test
        @setup = setup
        @results = results.freeze
        @verified = verified
      end

      # The last of the results: the only one, unless all sizes were measured.
      def result = results.last

      # Whether the data was checked. Data that is wrong raises an Error instead.
      def verified? = @verified

      # What `clverbs perftest --json` prints.
      def to_h = { test:, setup: setup.to_h, results: results.map(&:to_h), verified: verified? }

      def inspect = "#<#{self.class} #{test} #{results.one? ? result.inspect : "#{results.size} results"}>"
    end
  end
end
