# frozen_string_literal: true

require "erb"
require_relative "tables"

module Clverbs
  module CLI
    module Report
      # Tables and flame graphs as one HTML page, which loads nothing else.
      class Page
        include Quantities

        TEMPLATE = "#{__dir__}/page.html.erb".freeze

        # `flames` are a Trace::Report's, and `changes` a Trace::Comparison's.
        def initialize(tables, flames, changes)
          @heading = tables.heading
          @warnings = tables.warnings
          @first, @rest = [*([tables.changes(changes)] if changes), *tables.to_a].partition do |table|
            ["Changes", "Costliest lines"].include?(table.title)
          end
          @flames = { "Time on the host" => flames[:host], "Time on the device" => flames[:device] }
                    .reject { |_, boxes| boxes.empty? }
        end

        def to_s = ERB.new(File.read(TEMPLATE, encoding: Encoding::UTF_8), trim_mode: "-").result(binding)

        private

        def h(text) = ERB::Util.html_escape(Text.one_line(text.to_s))
      end
    end
  end
end
