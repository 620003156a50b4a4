# frozen_string_literal: true

module OpenCL
  # Host memory that a driver owns. Every access is checked, and it can stand wherever host data can.
  module View
    class << self
      def map_flags(access)
        known = { read: MAP_READ, write: MAP_WRITE, read_write: MAP_READ | MAP_WRITE }
        known.fetch(access) { raise ArgumentError, Clverbs::Spelling.unknown("access", access, known.keys) }
      end

      # Yields what `map` gives, and has `unmap` end it whatever happens. Only the block and the waits can be
      # interrupted.
      def mapping(map, unmap)
        raise ArgumentError, "map needs a block" unless block_given?

        mapped = nil
        Thread.handle_interrupt(Object => :never) { mapped = map.call }
        yield mapped
      ensure
        end_mapping { unmap.call(mapped) } if mapped
      end

      private

      # The block may have unmapped or freed the memory itself.
      def end_mapping(&)
        Thread.handle_interrupt(Object => :never, &).wait
      rescue ReleasedError
        nil
      end
    end

    # The extension's handle on the memory.
    attr_reader :region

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

    def self.find(mapped) = Options.typed(mapped, self)
  end

  # Page-locked host memory, which a device reads and writes at the full speed of its bus.
  class PinnedMemory
    include View

    # Gives the memory up. It is freed once its slices and the commands that use it have gone too.
    def release = region.release
    def released? = region.released?
  end
end
