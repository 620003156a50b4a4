# frozen_string_literal: true

require_relative "values"

module Clverbs
  module CLI
    # The parts of `clverbs perftest`.
    module Perftest
      # The flags that we take, and what a command line made of them.
      class Flags
        # A setting of RDMA::Perftest or one of OUTPUT, the method of Values that reads it, and its OptionParser lines.
        STOCK = [
          [:device, :text, "-d", "--ib-dev DEVICE", "The device (the first active one)"],
          [:ib_port, :integer, "-i", "--ib-port PORT", "The device's port"],
          [:gid_index, :integer, "-x", "--gid-index INDEX", "The GID to use (on RoCE, version 2 and IPv4 first)"],
          [:port, :integer, "-p", "--port PORT", "The port to meet on (18515); 0 has a server take a free one"],
          [:connection, :connection, "-c", "--connection TYPE", "RC, UC or UD (RC)"],
          [:mtu, :integer, "-m", "--mtu BYTES", "256 to 4096 (the port's)"],
          [:size, :bytes, "-s", "--size BYTES", "Of a message, as 512, 64K or 1M (65536; for latency, 2)"],
          [:all, nil, "-a", "--all", "Every size from 2 bytes to 8 MiB"],
          [:iters, :integer, "-n", "--iters COUNT", "Messages for each size (1000; for write_bw, 5000)"],
          [:duration, :integer, "-D", "--duration SECONDS", "Run for a time in place of a count"],
          [:margin, :integer, "-f", "--margin SECONDS", "Unmeasured at each end of -D (a quarter of it)"],
          [:bidirectional, nil, "-b", "--bidirectional", "Bandwidth in both directions at once"],
          [:qps, :integer, "-q", "--qp COUNT", "Queue pairs, for bandwidth (1)"],
          [:tx_depth, :integer, "-t", "--tx-depth COUNT", "The size of a send queue (128; for latency, 1)"],
          [:rx_depth, :integer, "-r", "--rx-depth COUNT", "The size of a receive queue (512)"],
          [:post_list, :integer, "-l", "--post_list COUNT", "Requests in each post (1)"],
          [:cq_mod, :integer, "-Q", "--cq-mod COUNT", "Requests for each completion"],
          [:inline_size, :integer, "-I", "--inline_size BYTES", "The largest message to send inline"],
          [:outs, :integer, "-o", "--outs COUNT", "Outstanding reads or atomics (the device's limit)"],
          [:events, nil, "-e", "--events", "Sleep until completions come, in place of polling"],
          [:atomic_type, :atomic, "-A", "--atomic_type TYPE", "FETCH_AND_ADD (the default) or CMP_AND_SWAP"],
          [:sl, :integer, "-S", "--sl LEVEL", "The service level (0)"],
          [:qp_timeout, :integer, "-u", "--qp-timeout N", "Retry after 4 us x 2^N (14)"],
          [:rdma_cm, nil, "-R", "--rdma_cm", "Meet and connect through rdma_cm"],
          [:tclass, :integer, "--tclass CLASS", "The traffic class in the GRH (0)"],
          [:tos, :integer, "-T", "--tos VALUE", "With -R, the type of service"],
          [:comm_rdma_cm, nil, "-z", "--comm_rdma_cm", "Meet through rdma_cm, but connect as without it"],
          [:bind, :text, "--bind_source_ip ADDRESS", "The local address to meet on; also --source_ip"],
          [:pkey_index, :integer, "--pkey_index INDEX", "The partition, by its place in the port's table (0)"],
          [:warm_up, nil, "--perform_warm_up", "Fill the send queue once first (write_bw, read_bw, atomic_bw)"],
          [:huge_pages, nil, "--use_hugepages", "Put the buffer in huge pages"],
          [:cuda, :integer, "--use_cuda GPU", "Put the buffer in the memory of that CUDA device"],
          [:cuda_dmabuf, nil, "--use_cuda_dmabuf", "Register it as a dma-buf, not through nvidia-peermem"],
          [:relaxed_ordering, :off, "--disable_pcie_relaxed", "Register without PCIe relaxed ordering"],
          [:numa_node, :integer, "--numa_node NODE", "Run on that NUMA node (the adapter's)"],
          [:pin_cores, :cpus, "--pin_cores LIST", "Run on those CPUs, such as 0-3,8"],
          [:disable_numa, nil, "--disable_numa", "Do not bind to the adapter's NUMA node"],
          [:use_srq, nil, "--use-srq", "Receive through a shared queue"],
          [:run_infinitely, nil, "--run_infinitely", "Until interrupted, with a result every -D seconds (5)"],
          [:report_gbits, nil, "--report_gbits", "Bandwidth in Gb/s, not MiB/s"],
          [:no_peak, nil, "-N", "--noPeak", "Leave out the peak bandwidth"],
          [:cpu_util, nil, "--cpu_util", "With -D, add how busy the machine's CPUs were"],
          [:figure, :figure, "--output FIGURE", "Print only the bandwidth, message_rate or latency"],
          [:histogram, nil, "-H", "--report-histogram", "List the latencies, sorted"],
          [:cpu_freq, nil, "-F", "--CPU-freq", "Changes nothing: our clock does not depend on the CPU's"],
          [:out_json, nil, "--out_json", "Also write perftest's JSON, to perftest_out.json"],
          [:out_json_file, :text, "--out_json_file FILE", "The same, to FILE"],
          [:version, nil, "-V", "--version", "Print the version of perftest's protocol that is spoken"]
        ].freeze

        OURS = [
          [:verify, nil, "--verify", "Check the data that arrives; both ends must be clverbs"],
          [:loopback, nil, "--loopback", "Run both ends here"],
          [:pinned, nil, "--pinned", "Use OpenCL's pinned memory as the buffer"],
          [:bind, :text, "--bind ADDRESS", "Listen only here (there is no authentication), or connect from here"],
          [:timeout, :seconds, "--timeout SECONDS", "Give up on a peer that is silent for this long"],
          [:accept_timeout, :seconds, "--accept-timeout SECONDS", "Give up if no client comes in this time (never)"],
          [:json, nil, "--json", "Print every result as JSON, with units, and nothing else"]
        ].freeze

        # Other spellings, from perftest's parser and from its older releases.
        ALIASES = { "report-histogrm" => "report-histogram", "com-rdma-cm" => "comm-rdma-cm",
                    "source-ip" => "bind-source-ip" }.freeze
        OUTPUT = %i[histogram cpu_freq out_json out_json_file json figure version].freeze
        JSON_FILE = "perftest_out.json"

        def initialize
          @given = {}
        end

        def define(parser)
          { "perftest's flags:" => STOCK, "Beyond perftest:" => OURS }.each do |heading, rows|
            parser.separator("\n#{heading}")
            rows.each do |name, reader, *lines|
              parser.on(*lines) { |word| @given[name] = reader ? Values.public_send(reader, word) : true }
            end
          end
          ALIASES.each { |spelling, name| parser.base.long[spelling] = parser.top.long.fetch(name) }
        end

        # Refuses what the library's Settings never see, and so cannot.
        def check(test, host)
          raise UsageError, "-H is for latency tests, and #{test} is not one" if histogram? && test.end_with?("_bw")
          raise UsageError, "--loopback runs both ends here, and takes no host" if host && @given[:loopback]

          check_figure(test) if figure
        end

        def settings = @given.except(*OUTPUT)
        def json? = @given.key?(:json)
        def histogram? = @given.key?(:histogram)
        def json_file = @given.fetch(:out_json_file) { JSON_FILE if @given[:out_json] }
        def figure = @given[:figure]
        def version? = @given.key?(:version)

        private

        def check_figure(test)
          raise UsageError, "--output prints one figure, so it excludes --json and -H" if json? || histogram?
          return if (figure == :latency) == test.end_with?("_lat")

          raise UsageError, "--output #{figure} is not for #{test}, which has " \
                            "#{figure == :latency ? "bandwidth and message_rate" : "latency"}"
        end
      end
    end
  end
end
