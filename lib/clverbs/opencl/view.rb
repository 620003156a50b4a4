# frozen_string_literal: true

module OpenCL
  # Host memory that a driver owns. Every access is checked, and it can stand wherever host data can.
  module View
    # The extension's handle on the memory.
    attr_reader :region # :nodoc:

    # `element` is the ElementType of what it holds, if that is known.
    def initialize(region, element = nil)
      @region = region
      @element = element
    end

    # The size in bytes.
    def size = region.size

    # Where it starts, for a library that takes raw addresses.
    def address = region.address

    # A binary String of `size` bytes from `offset`, or of all the rest.
    def read(options = nil)
      part = part(Options.check(options, %i[offset size]))
      HostData.value(part, nil)
    end

    # Copies host data to `offset`. An Array is packed as `type`.
    def write(data, options = nil)
      options = Options.check(options, %i[offset type])
      source = HostData.source(data, options[:type] ? ElementType[options[:type]] : element)
      target = part(offset: options[:offset], size: HostData.size_of(source))
      HostData.lend { HostData.copy(target, source, nil) }
      self
    end

    # The contents as elements of `type`.
    def to_a(type = element || :uchar) = ElementType[type].unpack(read)

    # A view of a part of the same memory.
    def slice(offset, size) = derive(part(offset:, size:))

    def inspect
      region.check_usable
      "#<#{self.class.name}: #{size} bytes>"
    rescue ReleasedError
      "#<#{self.class.name}: released>"
    end

    private

    attr_reader :element

    def derive(part) = self.class.new(part, element)

    def part(options)
      offset = Options.size_at(options, :offset)
      region.slice(offset, Options.rest(options, region.size, offset))
    end
  end

  # A memory object's bytes, mapped for the host until they are unmapped.
  class MappedMemory
    include View
  end

  # Page-locked host memory, which a device reads and writes at the full speed of its bus.
  class PinnedMemory
    include View

    # Gives the memory up. It is freed once its slices and the commands that use it have gone too.
    def release = region.release

    # Whether #release has been called.
    def released? = region.released?
  end
end
