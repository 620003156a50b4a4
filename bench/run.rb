# frozen_string_literal: true

require "json"
require "optparse"

$LOAD_PATH.unshift(File.expand_path("../lib", __dir__))
require "clverbs"

require_relative "harness/report"
require_relative "harness/suite"
require_relative "implementations"
require_relative "suites/launches"
require_relative "suites/drop_in"
require_relative "suites/transfers"
require_relative "suites/arrays"
require_relative "suites/selections"
require_relative "suites/numerics"
require_relative "suites/programs"
require_relative "suites/files"
require_relative "suites/graphs"
require_relative "suites/footprint"
require_relative "suites/measurement"
require_relative "suites/peak"
require_relative "suites/burn"
require_relative "suites/info"
require_relative "suites/compare"
require_relative "suites/mpi"
require_relative "suites/rdma"
require_relative "suites/perftest"

parser = OptionParser.new("Usage: ruby bench/run.rb [options] [SUITE or ROW ...]")
Bench.suites.each { |suite| parser.separator("    #{suite.name}: #{suite.rows.map(&:name).join(", ")}") }
parser.separator("Options:")
parser.on("--json FILE", "also write the results, with every sample, to FILE")
parser.on("--peers LIST", Array, "run only these beside clverbs, such as jax,c; or none")
parser.on("--quick", "only check that everything runs, with a fraction of the work")
parser.on("--guest-report", "print the results in the form that a guest hands to its host")

def usage_error(parser, message)
  warn message, parser.help
  exit 2
end

begin
  names = parser.parse(ARGV, into: options = {}).map(&:to_sym)
  unknown = names - Bench.suites.flat_map(&:names)
  usage_error(parser, "no suite or row is called #{unknown.join(" or ")}") if unknown.any?

  if options[:peers]
    peers = options[:peers].map(&:to_sym) - [:none]
    unknown = peers - Bench.implementations.keys
    usage_error(parser, "no peer is called #{unknown.join(" or ")}") if unknown.any?
    Bench.leave_out(Bench.implementations.keys - [:clverbs, *peers])
  end

  chosen = Bench.suites.select { |suite| suite.rows_named(names).any? }
  chosen.group_by(&:machine).each_with_object([]) do |(machine, suites), reports|
    report = machine.report(suites, only: names, quick: options.key?(:quick))
    puts options[:"guest-report"] ? Bench::Guest.guest_report(report) : report.to_markdown, ""
    # Written after each machine, so that one that fails loses nothing of those before it.
    File.write(options[:json], JSON.pretty_generate(reports << report.to_h)) if options[:json]
  end
rescue OptionParser::ParseError => e
  usage_error(parser, e.message)
rescue Bench::Worker::Failure, OpenCL::Error, RDMA::Error => e
  abort e.message
end
