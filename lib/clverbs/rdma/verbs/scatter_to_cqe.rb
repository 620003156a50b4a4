# frozen_string_literal: true

module RDMA
  # mlx5 brings a message of up to 64 bytes inside its completion, and has the host copy it to its buffer. That would
  # crash for a GPU's memory. Its provider reads a variable as it makes each queue pair, and has no other switch.
  module ScatterToCQE
    VARIABLE = "MLX5_SCATTER_TO_CQE"
    LOCK = Mutex.new

    # Queue pairs that the block makes do without it, unless `is_allowed`.
    def self.allowing(is_allowed)
      LOCK.synchronize do
        before = ENV.fetch(VARIABLE, nil)
        ENV[VARIABLE] = "0" unless is_allowed
        yield
      ensure
        ENV[VARIABLE] = before unless is_allowed
      end
    end
  end
  private_constant :ScatterToCQE
end
