# frozen_string_literal: true

module RDMA
  # How a ProtectionDomain registers memory.
  module Registration
    # Registers so many new bytes of zeroes, or OpenCL's pinned memory in place. `access:` is any of :local_write (the
    # default), :remote_write, :remote_read and :remote_atomic.
    def reg_mr(memory, **options)
      access = Access.for_region(Check.fill(options, access: :local_write)[:access])
      region = case memory
               when Integer then native_reg_mr(Check.within(1..((2**63) - 1), memory, "a region's size"), access)
               when OpenCL::PinnedMemory then native_reg_pinned(memory.region, access)
               else raise TypeError, "reg_mr takes a size or OpenCL's pinned memory, not #{memory.class}"
               end
      adopt(region, self, Access.names(access))
    end
  end
  private_constant :Registration
end
