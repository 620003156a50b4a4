# frozen_string_literal: true

require_relative "columns"
require_relative "output"
require_relative "version"

module Clverbs
  # The `clverbs` command. Results go to stdout, and everything else to stderr.
  module CLI # :nodoc: all
    # The command `name` is a Command in cli/name_command.rb, which is loaded only to run it.
    COMMANDS = {
      "info" => [:InfoCommand, "Show the OpenCL platforms and devices, as clinfo does"],
      "rdma" => [:RDMACommand, "Show the RDMA devices, and what stands in their way"],
      "doctor" => [:DoctorCommand, "Check that this node works, and say how to mend it"],
      "bench" => [:BenchCommand, "Measure each device's peak figures"],
      "burn" => [:BurnCommand, "Load all devices at once, and check every result"],
      "compare" => [:CompareCommand, "Name the outliers among many nodes' reports"],
      "perftest" => [:PerftestCommand, "Measure RDMA bandwidth or latency, as perftest does and with it"],
      "fabric" => [:FabricCommand, "Measure all pairs of a job's nodes, under mpiexec or srun"],
      "record" => [:RecordCommand, "Run a script, and record where its time goes"],
      "report" => [:ReportCommand, "Show a recording"],
      "export" => [:ExportCommand, "Write a recording as OTF2, Cube, TAU or Perfetto"],
      "console" => [:ConsoleCommand, "Start irb with the gem loaded"]
    }.freeze

    SUCCESS = 0
    FAILURE = 1
    WRONG_USAGE = 2
    INTERRUPTED = 130

    # The command line is wrong.
    class UsageError < StandardError; end

    # The command could not do its job, for a reason that its message gives in full.
    class Failure < StandardError; end

    class << self
      # Returns the exit status.
      def run(arguments, out: $stdout, err: $stderr)
        name, *rest = arguments
        dispatch(name, rest, Output.new(out), Output.new(err))
      rescue UsageError => e
        help = ["clverbs", *(name if COMMANDS.key?(name)), "--help"].join(" ")
        Output.new(err).puts("clverbs: #{e.message}", "Try `#{help}`.")
        WRONG_USAGE
      rescue Interrupt
        INTERRUPTED
      rescue *expected_errors => e
        Output.new(err).puts("clverbs: #{e.message}")
        FAILURE
      end

      # The arguments that the program's name stands for: a link called ib_write_bw means `perftest write_bw`.
      def implied_by(program)
        test = File.basename(program).b[/\Aib_([a-z]+_(?:bw|lat))\z/, 1]
        test ? ["perftest", test] : []
      end

      # A message about a wrong word, with the nearest right one.
      def unknown(what, word, known)
        require_relative "spelling"
        guess = Spelling.nearest(word.scrub, known)
        "unknown #{what} #{word.inspect}; #{guess ? "did you mean #{guess}?" : "known are: #{known.join(", ")}"}"
      end

      private

      def dispatch(name, arguments, out, err)
        case name
        when nil then raise UsageError, "no command given; known are: #{COMMANDS.keys.join(", ")}"
        when "--version", "-v" then out.puts("clverbs #{VERSION}")
        when "--help", "-h", "help"
          arguments.empty? ? out.puts(help) : command(arguments.first, out, err).run(["--help"])
        else return command(name, out, err).run(arguments)
        end
        SUCCESS
      end

      def command(name, out, err)
        raise UsageError, unknown("option", name, %w[--help --version]) if name.start_with?("-")

        class_name, summary = COMMANDS.fetch(name) { raise UsageError, unknown("command", name, COMMANDS.keys) }
        require_relative "cli/#{name}_command"
        const_get(class_name).new(name, summary, out, err)
      end

      def help
        <<~TEXT
          Usage: clverbs COMMAND [options]

          #{Columns.lines(COMMANDS.map { |name, (_, summary)| ["    #{name}", summary] }, widths: [14]).join("\n")}

          `clverbs COMMAND --help` describes a command, and `clverbs --version` gives the version.
        TEXT
      end

      # Any other error is a bug, and keeps its backtrace.
      def expected_errors
        [Failure, SystemCallError, LoadError, *([OpenCL::Error, RDMA::Error] if defined?(RDMA::Error))]
      end
    end
  end
end
