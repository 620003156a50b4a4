# frozen_string_literal: true

module OpenCL
  # What an object that exports a MemoryView says of its memory. The extension checks how that memory is laid out.
  class MemoryView
    # One of Array#pack's directives with its modifiers, and how often it repeats.
    MEMBER = /([a-zA-Z][_!<>]*)(\d*)/
    SIGNED = { 1 => :char, 2 => :short, 4 => :int, 8 => :long }.freeze
    REAL = { 4 => :float, 8 => :double }.freeze
    FOREIGN_ORDER = [1].pack("S") == [1].pack("v") ? /[>nNgG]/ : /[<vVeE]/
    private_constant :MEMBER, :SIGNED, :REAL, :FOREIGN_ORDER

    # Nil if `data` exports none.
    def self.of(data) = HostData.describe_memory_view(data)&.then { |description| new(data.class, *description) }

    # The scalar ElementType that the items are made of; nil for records of several types, and for plain bytes.
    attr_reader :element

    # An item of several numbers, such as a pixel's three, counts as one more axis.
    attr_reader :shape

    def initialize(owner, format, item_size, shape)
      if FOREIGN_ORDER.match?(format)
        raise TypeError, "this #{owner} has the format #{format.inspect}, whose byte order is not this machine's"
      end

      @format = format
      @item_size = item_size
      @element, lanes = numbers_in(format || ("C" if shape.size > 1) || "")
      @shape = lanes && lanes > 1 ? [*shape, lanes] : shape
    end

    # Its ElementType, or itself if it holds records, or nil for plain bytes.
    def contents = element || (self if @item_size > 1)

    # What it holds, for a message.
    def to_s
      if element
        element.to_s
      else
        "records of #{@format ? "the format #{@format.inspect}" : "#{@item_size} bytes"}"
      end
    end

    private

    # The type and the count of an item's numbers, if they are of one type and fill it.
    def numbers_in(format)
      members = format.scan(MEMBER)
      types = members.map { |directive, _| scalar(directive) }.uniq
      return unless types.size == 1 && types.first

      element = ElementType[types.first]
      lanes = members.sum { |_, count| count.empty? ? 1 : count.to_i }
      [element, lanes] if lanes * element.size == @item_size
    end

    def scalar(directive)
      case directive
      when /\A[feEgGd]/ then REAL[size_of(directive[0])]
      when /\A[csilqj]/ then SIGNED[size_of(directive)]
      when /\A[CSILQJnNvV]/ then :"u#{SIGNED[size_of(directive)]}"
      end
    end

    def size_of(directive) = [0].pack(directive).bytesize
  end
end
