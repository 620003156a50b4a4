# frozen_string_literal: true

module RDMA
  # How a ProtectionDomain registers memory.
  module Registration
    SIZES = (1..(2**63) - 1)
    PLACES = (0..(2**64) - 1)
    private_constant :SIZES, :PLACES

    # Registers so many new bytes of zeroes, or OpenCL's pinned memory in place. `access:` is any of :local_write (the
    # default), :remote_write, :remote_read, :remote_atomic and :relaxed_ordering.
    #
    # New bytes may be in `huge_pages:`, or on the GPU whose number is `cuda:`, and then registered as a `dmabuf:`.
    def reg_mr(memory, **options)
      options = Check.fill(options, access: :local_write, huge_pages: false, cuda: nil, dmabuf: false)
      access = Access.for_region(options.delete(:access))
      check_home(memory, **options)
      region = case memory
               when Integer then register_new(Check.within(SIZES, memory, "a region's size"), access, **options)
               when OpenCL::PinnedMemory then native_reg_pinned(memory.region, access)
               else raise TypeError, "reg_mr takes a size or OpenCL's pinned memory, not #{memory.class}"
               end
      adopt(region, self, Access.of_region(access))
    end

    # Registers `size` bytes from `offset:` of another device's dma-buf, which is an IO and may be closed afterwards.
    # Requests find them at the address `iova:`, which is the offset by default and must be as far into a page.
    def reg_dmabuf_mr(dmabuf, size, **options)
      options = Check.fill(options, access: :local_write, offset: 0, iova: nil)
      access = Access.for_region(options[:access])
      place = [Check.within(PLACES, options[:offset], :offset),
               Check.within(PLACES, options[:iova] || options[:offset], :iova)]
      Check.within(SIZES, size, "a region's size")
      adopt(native_reg_dmabuf(Check.typed(dmabuf, IO).fileno, size, place, access), self, Access.of_region(access))
    end

    # Gives the domain up, and with it the regions that it has kept for peers.
    def close
      native_withdraw_offers
      super
    end

    private

    def check_home(memory, huge_pages:, cuda:, dmabuf:)
      raise ArgumentError, "dmabuf: needs a GPU's number as cuda:" if dmabuf && !cuda
      raise ArgumentError, "a GPU's memory cannot be in huge pages" if cuda && huge_pages
      return if memory.is_a?(Integer) || !(cuda || huge_pages)

      raise ArgumentError, "cuda: and huge_pages: are for new memory, so give a size"
    end

    def register_new(size, access, huge_pages:, cuda:, dmabuf:)
      return native_reg_mr(size, access, huge_pages) unless cuda

      native_reg_gpu(size, access, Check.within(0..(2**31) - 1, cuda, :cuda), dmabuf)
    end
  end
  private_constant :Registration
end
