# frozen_string_literal: true

require_relative "../fabric"
require_relative "command"

module Clverbs
  module CLI
    # `clverbs fabric`: one rank of an all-pairs measurement, or the report of one. Only the rank that reports can fail
    # the check, because a launcher may kill the others as soon as one rank fails.
    class FabricCommand < Command
      FOLDER = "clverbs-fabric"
      SECONDS = (0.1..86_400)
      COUNT = (1..(2**31) - 1)

      # Each option that is a Gauge's setting.
      SETTINGS = { test: :test, interface: :interface, "ib-dev": :device, "ib-port": :ib_port, "gid-index": :gid_index,
                   size: :size, iters: :iters, duration: :duration, qp: :qps, verify: :verify, tclass: :tclass,
                   sl: :sl, pkey_index: :pkey_index, rdma_cm: :rdma_cm, use_cuda: :cuda,
                   use_cuda_dmabuf: :cuda_dmabuf }.freeze

      private

      def operands = "[FOLDER]"

      def define_options(parser)
        parser.separator("All ranks must see FOLDER (#{FOLDER}).\n\n")
        parser.on("--min GBITS|PERCENT%", "Fail under this, or this share of a good link (80%)") { threshold(_1) }
        parser.on("--max USEC|PERCENT%", "For latency: fail over this (300%)") { threshold(_1, latency: true) }
        parser.on("--html FILE", "Write the heat map here too")
        json_option(parser)
        parser.on("--report", "Measure nothing: report on FOLDER's latest run")
        parser.on("--wait SECONDS", Float, "Time for all ranks to start (#{Fabric::WAIT})") { within(SECONDS, _1) }
        parser.on("--timeout SECONDS", Float, "Give up a silent rank (#{Fabric::TIMEOUT})") { within(SECONDS, _1) }
        parser.on("--interface NAME", "Listen and connect on this IP interface only")
        path_options(parser)
        traffic_options(parser)
        memory_options(parser)
      end

      def path_options(parser)
        parser.on("-d", "--ib-dev DEVICE,...", "The RDMA devices, one a rail (all active ones)") { list(_1) }
        parser.on("-i", "--ib-port PORT", Integer, "Their port (all active ones)") { within(1..255, _1) }
        parser.on("-x", "--gid-index INDEX", Integer, "The port's GID") { within(0..255, _1) }
        parser.on("--tclass CLASS", Integer, "The traffic class (0)") { within(0..255, _1) }
        parser.on("-S", "--sl LEVEL", Integer, "The service level (0)") { within(0..15, _1) }
        parser.on("--pkey_index INDEX", Integer, "The partition key's index (0)") { within(0..65_535, _1) }
        parser.on("-R", "--rdma_cm", "Connect through rdma_cm, at each port's IPv4 address")
      end

      def traffic_options(parser)
        parser.on("--test TEST", "write_bw (the default), read_bw, send_bw, or one of them as _lat") { test_named(_1) }
        parser.on("-s", "--size BYTES", Integer, "Of a message (#{Fabric::Gauge::SIZE})") { within(COUNT, _1) }
        parser.on("-D", "--duration SECONDS", Float, "Per link (#{Fabric::Gauge::DURATION})") { within(SECONDS, _1) }
        parser.on("-n", "--iters COUNT", Integer, "Messages per link, instead") { within(COUNT, _1) }
        parser.on("-q", "--qp COUNT", Integer, "Queue pairs (1)") { within(COUNT, _1) }
        parser.on("--verify", "Check the data that arrives")
      end

      def memory_options(parser)
        parser.on("--use_cuda GPU,...", "Use this GPU's memory, or one GPU a rail") { list(_1) { |word| gpu(word) } }
        parser.on("--use_cuda_dmabuf", "Register that memory as a dma-buf")
      end

      # One value stands for itself, and several make an Array.
      def list(text, &convert)
        words = text.split(",", -1)
        raise OptionParser::InvalidArgument, text if words.empty? || words.any?(&:empty?)

        words.map(&convert || :itself).then { _1.one? ? _1.first : _1 }
      end

      def gpu(word) = word.match?(/\A\d+\z/) ? word.to_i : raise(OptionParser::InvalidArgument, "#{word} (a number)")
      def test_named(name) = choice("test", name, Fabric::Gauge::TESTS)
      def threshold(text, latency: false) = checking_usage { Fabric::Threshold.new(text, latency:) }

      def call(folder = FOLDER)
        report = options[:report] ? recall(folder) : measure(folder)
        report ? present(report) : true
      rescue Fabric::LateError => e
        err.puts("clverbs: #{e.message}")
        true
      rescue Fabric::Error => e
        raise Failure, e.message
      end

      def recall(folder)
        idle = options.keys - %i[report min max html json]
        raise UsageError, "--report measures nothing, so it takes no --#{idle.first}" if idle.any?

        checking_usage { Fabric.report(folder, **options.slice(:min, :max)) }
      end

      def measure(folder)
        raise UsageError, "give --iters or --duration, not both" if options[:iters] && options[:duration]

        gauge = checked_gauge
        rank = launched_rank
        # MPICH tells the survivors of a rank's death with this signal, which would kill them too.
        trap(:USR1, "IGNORE")
        report = Fabric.run(folder, rank:, gauge:, **options.slice(:min, :max, :wait, :timeout)) do |*progress|
          show_progress(*progress)
        end
        report&.tap { err.puts("report.json and report.html are in #{report.folder}") }
      end

      def checked_gauge
        checking_usage do
          gauge = Fabric::Gauge.new(**options.slice(*SETTINGS.keys).transform_keys(SETTINGS))
          gauge.tap { gauge.metric.threshold(**options.slice(:min, :max)) }
        end
      end

      def launched_rank
        rank = Rank.from
        return rank if rank && rank.size > 1

        raise UsageError, "start two or more ranks, as in `mpiexec -n 16 clverbs fabric` or `srun clverbs fabric`"
      end

      # A launcher's stderr is no terminal, so these are whole lines, and about ten.
      def show_progress(round, rounds, folder)
        err.puts("If this job is killed, see: clverbs fabric --report #{folder}") if round.zero?
        err.puts("Round #{round + 1} of #{rounds}") if (round % rounds.fdiv(10).ceil).zero?
      end

      def present(report)
        options[:json] ? out.json(report.to_h) : out.puts(report.to_text { |line, style| out.paint(line, style) })
        File.write(options[:html], report.to_html) if options[:html]
        report.passed?
      end
    end
  end
end
