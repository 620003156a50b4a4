# frozen_string_literal: true

module RDMA
  module Perftest
    # What a test must heed on iWARP.
    module Iwarp
      # For each queue pair, a count that the peer writes and one that is written to it.
      CREDIT_BYTES = 8

      # Raises an Error if the device is of iWARP, and cannot run the test.
      def self.check(settings, device)
        return unless device.iwarp?

        unless settings.rdma_cm
          raise Error.new("#{device.name} is of iWARP, which connects only through rdma_cm", "Give both ends -R.")
        end
        raise Error, "#{device.name} has no atomic operations" if settings.verb == :atomic && device.atomic_cap == :none
      end

      # The memory for each queue pair's credits, which only a stream of sends needs: see ext/rdma/src/traffic.
      def self.credits(settings, pd)
        return [] unless settings.test == :send_bw && pd.context.device.iwarp?

        region = pd.reg_mr(CREDIT_BYTES * settings.qps, access: :remote_write)
        Array.new(settings.qps) { |index| region.slice(index * CREDIT_BYTES, CREDIT_BYTES) }
      end

      # The access of the memory that our requests use. The answer to a read arrives as a write.
      def self.local_access(settings, device) = settings.verb == :read && device.iwarp? ? :remote_write : :local_write
    end
    private_constant :Iwarp
  end
end
