# frozen_string_literal: true

require "rake"
require "rake/tasklib"
require "shellwords"
require_relative "environment"
require_relative "output"
require_relative "testing"
require_relative "testing/junit"
require_relative "testing/suite"
require_relative "testing/summary"

module Clverbs
  # A Rake task that runs Minitest files once for each chosen device, each time in a process of its own. Rake's process
  # loads no driver, so it outlives whatever a kernel does.
  #
  #   Clverbs::TestTask.new(:test) do |t|
  #     t.devices = "gpu"
  #     t.junit = "tmp/junit.xml"
  #   end
  class TestTask < Rake::TaskLib
    PATTERN = "test/**/*_test.rb"
    INTERRUPTED = 130
    private_constant :PATTERN, :INTERRUPTED

    # As in Rake::TestTask. TEST=glob picks other files, and TESTOPTS adds to the options, which go to Minitest.
    attr_accessor :name, :description, :deps, :libs, :pattern, :test_files, :options, :ruby_opts

    # Tests of the node as a whole, which are run once and not for each device.
    attr_accessor :node_files

    # One or more of the values that CLVERBS_DEVICE takes, which overrides them. Every match is tested; unset, all are.
    attr_accessor :devices

    # The seconds that each process gets for all of its tests.
    attr_reader :timeout

    # The path to write JUnit XML to, which JUNIT overrides.
    attr_accessor :junit

    # Whether to run on the Oclgrind simulator instead of the devices, and fail on what it reports.
    attr_accessor :oclgrind

    # Defines the task `name`, after yielding itself for its settings. `name => dependencies` is taken too.
    def initialize(name = :test)
      super()
      @name, @deps = name.is_a?(Hash) ? name.first : [name, []]
      @libs = %w[lib test]
      @ruby_opts = []
      @timeout = 600
      yield self if block_given?
      desc description || "Run the tests #{oclgrind ? "under Oclgrind" : "on each device"}"
      task(self.name => deps) { run }
    end

    # Sets the seconds that each process gets, which must be above 0.
    def timeout=(seconds)
      positive = seconds.is_a?(Numeric) && seconds.positive?
      raise ArgumentError, "timeout must be a positive number of seconds, not #{seconds.inspect}" unless positive

      @timeout = seconds
    end

    private

    def run
      # An earlier run's report must not be taken for that of one that is cut short.
      File.delete(report) if report && File.file?(report)
      conclude suite.run(**files, selectors:, oclgrind:)
    rescue Interrupt
      warn "\nrake #{name} was interrupted."
      exit INTERRUPTED
    end

    def conclude(runs)
      out.puts "", *Testing::Summary.new(runs, out).lines
      Testing::JUnit.new(runs).write(report) if report
      abort "rake #{name} failed." unless runs.all?(&:passed?)
    end

    def suite
      Testing::Suite.new(out, Output.new($stderr),
                         seconds: timeout, ruby_options: [*libs.map { |folder| "-I#{folder}" }, *ruby_opts],
                         options: [*options, *setting("TESTOPTS")].flat_map(&:shellsplit))
    end

    def out = Output.new($stdout)
    def report = setting("JUNIT") || junit
    def selectors = Array(Environment.text("CLVERBS_DEVICE") || devices).map(&:to_s)

    def files
      node = node_files && expand(node_files)
      return picked(expand(setting("TEST")), node.to_a) if setting("TEST")

      { node_files: node, device_files: expand(pattern || test_files ? [*pattern, *test_files] : PATTERN) - node.to_a }
    end

    def picked(chosen, node)
      groups = chosen.group_by { |file| node.include?(file) ? :node_files : :device_files }
      groups.empty? ? { device_files: [] } : groups
    end

    def expand(globs) = Rake::FileList[*globs].map { |path| File.expand_path(path) }.to_a.uniq
    def setting(variable) = ENV.fetch(variable, "").then { |value| value unless value.empty? }
  end
end
