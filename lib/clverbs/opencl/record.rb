# frozen_string_literal: true

# The specification's plain structs.
module OpenCL
  # A struct whose fields are also read and set by name, as `format[:image_channel_order]`. They start as zero.
  class Record
    class << self
      # Each field's name in the specification, with its accessor's.
      attr_reader :fields # :nodoc:

      private

      def field(name, accessor = name, enum = nil)
        (@fields ||= {})[name] = accessor
        define_method(accessor) { enum ? enum.new(self[name]) : self[name] }
        define_method(:"#{accessor}=") { |value| self[name] = value }
      end
    end

    # Takes the fields in the specification's order.
    def initialize(*values)
      names = self.class.fields.keys
      raise ArgumentError, "#{self.class} has #{names.size} fields, not #{values.size}" if values.size > names.size

      @values = names.zip(values).to_h
    end

    # A field, by its name in the specification.
    def [](name)
      value = @values.fetch(name) { raise ArgumentError, Clverbs::Spelling.unknown("field", name, @values.keys) }
      return value if name == :buffer

      value.is_a?(NamedInteger) ? value.to_i : value || 0
    end

    # Sets a field, by its name in the specification.
    def []=(name, value)
      self[name]
      @values[name] = value
    end

    # Every field, by its name in the specification.
    def to_h = @values.keys.to_h { |name| [name, self[name]] }

    def ==(other) = other.instance_of?(self.class) && to_h == other.to_h
    alias eql? ==

    def hash = to_h.hash
    def to_s = "{ #{self.class.fields.values.map { |name| "#{name}: #{public_send(name)}" }.join(", ")} }"
    def inspect = "#<#{self.class.name}: #{self}>"
  end

  # How an image's pixels are stored.
  class ImageFormat < Record
    field :image_channel_order, :channel_order, ChannelOrder
    field :image_channel_data_type, :channel_data_type, ChannelType

    def inspect = "#<#{self.class.name}: #{channel_order} #{channel_data_type}>"
  end

  # An image's kind and size, and the buffer that it shows, if any.
  class ImageDesc < Record
    field :image_type, :image_type, Mem::Type
    %i[image_width image_height image_depth image_array_size image_row_pitch image_slice_pitch
       num_mip_levels num_samples buffer].each { |name| field name }
  end

  # The bytes of a buffer that a sub-buffer shows.
  class BufferRegion < Record
    field :origin
    field :size, :sz

    def to_s = "{ origin: #{origin}, size: #{sz} }"
  end
end
