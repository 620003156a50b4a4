# frozen_string_literal: true

module OpenCL
  # A queue of packets between kernels.
  class Pipe
    info_table "pipe", "PIPE_", via: :pipe

    private

    def read_pipe(row) = row.read(self) { |id| native_query_pipe(id) }
    def inspect_summary = "#{packet_size}x#{max_packets}"
  end
end
