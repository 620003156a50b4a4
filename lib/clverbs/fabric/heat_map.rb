# frozen_string_literal: true

require "erb"
require_relative "rail_map"
require_relative "summary"

module Clverbs
  module Fabric
    # A Report as one HTML page that loads nothing. A small matrix is a table, and a large one is drawn on a canvas.
    class HeatMap
      include ERB::Util

      MAX_IN_A_TABLE = 24

      def initialize(report)
        @report = report
        @summary = Summary.new(report)
      end

      def to_s = ERB.new(asset("page.html.erb"), trim_mode: "-").result(binding)

      private

      attr_reader :report, :summary

      def asset(name) = File.read("#{__dir__}/heat_map/#{name}", encoding: Encoding::UTF_8)
      def ranks = 0...report.size
      def table? = report.size <= MAX_IN_A_TABLE
    end
    private_constant :HeatMap
  end
end
