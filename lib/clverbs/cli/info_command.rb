# frozen_string_literal: true

require_relative "command"

module Clverbs
  module CLI
    # The parts of `clverbs info`. A Listing gathers what a Selection asks for, and a report words it.
    module Info
      { HumanReport: "human_report", JSONReport: "json_report", ListReport: "list_report", RawReport: "raw_report" }
        .each { |name, file| autoload name, "#{__dir__}/info/#{file}" }
    end
    private_constant :Info

    # `clverbs info`: clinfo's listings. What a driver refuses is part of the listing, and no failure.
    class InfoCommand < Command
      private

      def define_options(parser)
        parser.on("--human", "Print for people (the default)") { options.delete(:raw) }
        parser.on("--raw", "Print the specification's names, for scripts")
        json_option(parser)
        parser.on("-l", "--list", "Only name the platforms and devices")
        parser.on("-d", "--device P:D", "Only device D of platform P; may be repeated") do |place|
          [*options[:device], parse_place(place)]
        end
        parser.on("--prop NAME", "Only properties with NAME in their name; may be repeated") do |name|
          [*options[:prop], name.upcase.tr("-", "_")]
        end
        parser.on("-a", "--all-props", "Ask for every property, and show those that are answered")
        parser.on("-A", "--always-all-props", "Ask for every property, and show the refusals too")
        parser.on("--offline", "Add the devices that AMD's driver can only compile for")
        parser.on("--null-platform", "Add the NULL platform, which the loader chooses")
      end

      def parse_place(text)
        text.match(/\A(\d+):(\d+)\z/)&.captures&.map(&:to_i) or
          raise UsageError, "--device takes a platform's number and a device's, such as 0:1, not #{text.inspect}"
      end

      def call
        listing = gather
        options[:json] ? out.json(Info::JSONReport.new(listing).to_h) : print_lines(report(listing).lines)
        listing.problems.each { |problem| err.puts("clverbs: #{problem}") }
        true
      end

      # Starting the drivers and building the probes take longest, so the rest of the code is loaded meanwhile.
      def gather
        require "clverbs"
        drivers = Thread.new { OpenCL::Platform.start_drivers }
        Thread.pass
        %w[info/probes info/selection].each { |part| require_relative part }
        probes = Info::Probes.new(ahead: selection.everything?, after: drivers)
        require "json" if options[:json]
        require_relative "info/listing"
        drivers.join
        Info::Listing.new(selection, probes)
      end

      def selection
        Info::Selection.new(
          places: options.fetch(:device, []), names: options.fetch(:prop, []), brief: options.key?(:list),
          unexpected: (:all if options[:"always-all-props"]) || (:answered if options[:"all-props"]),
          offline: options.key?(:offline), null_platform: options.key?(:"null-platform")
        )
      end

      def report(listing)
        raw = options.key?(:raw) || options.key?(:prop)
        return Info::ListReport.new(listing, raw:) if options[:list]

        raw ? Info::RawReport.new(listing) : Info::HumanReport.new(listing, out)
      end

      def print_lines(lines) = (out.puts(lines.join("\n")) if lines.any?)
    end
  end
end
