# frozen_string_literal: true

require "socket"

module Bench
  # The perftest suite, for either tool. Each run is a fresh server and client, and its figure is what the client
  # prints. The worker opens no device, so it can fork our two ends with the gem already loaded.
  class PerftestWorker
    LARGE = 65_536
    SMALL = 64
    FEWEST_ITERATIONS = 5
    ATTEMPTS = 10

    # Seconds. A stock program waits for ever on a peer that has failed.
    LONGEST_RUN = 60

    Figures = Struct.new(:bytes, :iterations, :peak, :mib_per_second, :mpps)

    def initialize(implementation, device_name, port, gid_index)
      @stock = implementation == "perftest"
      @device_name = device_name
      @flags = ["-d", device_name, "-i", port, "-x", gid_index, "-F"]
      load_clverbs unless @stock
    end

    def serve
      $stdout.sync = true
      puts "ready\t#{version}\t#{@device_name}"
      $stdin.each_line do |request|
        row, amount = request.split
        verb, figure = row.split("_")
        puts send(figure, "#{verb}_bw", Integer(amount))
      end
    rescue Errno::ENOENT => e
      puts "absent\t#{e.message}"
    end

    private

    def load_clverbs
      require "clverbs/cli/perftest_command"
      RDMA.constants.each { |name| RDMA.const_get(name) }
    end

    def version
      return "protocol #{IO.popen(%w[ib_write_bw --version], &:read)[/\d\S*/]}" if @stock

      "#{Clverbs::VERSION} on Ruby #{RUBY_VERSION}"
    end

    def bandwidth(test, bytes) = bytes / (measure(test, LARGE, bytes / LARGE).mib_per_second * (1 << 20))
    def rate(test, count) = count / (measure(test, SMALL, count).mpps * 1e6)

    # perftest prints zeros when it cannot calibrate its clock, as happens under emulation.
    def measure(test, size, count)
      count = [count, FEWEST_ITERATIONS].max
      ATTEMPTS.times do
        figures = Figures.new(*run_pair(test, "-s", size.to_s, "-n", count.to_s)[/^ \d+ .*/].split.map(&:to_f))
        abort "#{test} reported other work: #{figures}" unless [figures.bytes, figures.iterations] == [size, count]
        return figures if figures.mpps.positive?
      end
      abort "#{test} gave no figure in #{ATTEMPTS} runs"
    end

    # Returns the client's output.
    def run_pair(test, *flags)
      port = TCPServer.open("127.0.0.1", 0) { |socket| socket.addr[1] }
      flags += [*@flags, "-p", port.to_s]
      server = start(test, flags)
      sleep 0.01 until listening?(port) || ended?(server)
      output = finish(test, start(test, [*flags, "127.0.0.1"]))
      finish(test, server)
      output
    ensure
      Process.kill(:TERM, server.pid) if server && !server.closed?
    end

    def start(test, flags)
      return IO.popen(["timeout", LONGEST_RUN.to_s, "ib_#{test}", *flags], err: %i[child out]) if @stock

      IO.popen("-") || exit!(Clverbs::CLI.run(["perftest", test, *flags]))
    end

    def finish(test, process)
      output = process.read
      process.close
      Process.last_status.success? ? output : abort("#{test} failed:\n#{output}")
    end

    def ended?(process) = process.read_nonblock(4096, exception: false).nil?

    # A server accepts once, so connecting to find out would use it up.
    def listening?(port)
      entry = /:#{format("%04X", port)} 0+:0000 0A /
      Dir["/proc/net/tcp{,6}"].any? { |table| File.read(table).match?(entry) }
    end
  end
end

Bench::PerftestWorker.new(*ARGV).serve
