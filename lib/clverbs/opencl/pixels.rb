# frozen_string_literal: true

module OpenCL
  # What images' options and Ruby's values for their pixels mean.
  module Pixels
    STORED_AS = {
      /\A(SNORM|SIGNED)_INT8\z/ => :char, /INT8\z/ => :uchar, /\A(SNORM|SIGNED)_INT16\z/ => :short,
      /INT16\z|SHORT/ => :ushort, /\ASIGNED_INT32\z/ => :int, /\AHALF/ => :half, /\AFLOAT\z/ => :float, // => :uint
    }.freeze

    class << self
      def element(format)
        name = format.channel_data_type.name
        ElementType[STORED_AS.find { |pattern, _| pattern.match?(name) }.last]
      end

      # The type of the colour that fills an image of this format.
      def color(format)
        ElementType[{ "SIGNED" => :int4, "UNSIGNED" => :uint4 }.fetch(format.channel_data_type.name[/[A-Z]+/], :float4)]
      end

      # The origin that the option `corner` gives, and the `region:`, which is by default all the rest of the image.
      def area(image, options, corner)
        origin = Options.triple(options[corner], corner, 0)
        rest = Check.typed(image, Image).extent.zip(origin).map { |size, start| [size - start, 0].max }
        [origin, options[:region] ? Options.triple(options[:region], :region, 1) : rest]
      end

      # See `Context#image`.
      def create(context, data, options)
        options = Options.check(options, %i[width height depth order type flags])
        order = member(ChannelOrder, options[:order] || :rgba)
        format = ImageFormat.new(order, member(ChannelType, options[:type] || :unorm_int8))
        size = [Options.size(options[:width], :width), *options.values_at(:height, :depth)]
        kind = [Mem::IMAGE1D, Mem::IMAGE2D, Mem::IMAGE3D][size.rindex(&:itself)]
        fill(context.create_image(format, ImageDesc.new(kind, *size), flags: options[:flags]), data)
      end

      private

      def fill(image, data)
        size = image.extent.reduce(image.element_size, :*)
        data = data.flatten if data.is_a?(Array)
        source = HostData.source(data || HostData.blank(size), image.element)
        given = HostData.size_of(source)
        raise Error.for(INVALID_VALUE, "the image has #{size} bytes, but the data has #{given}") if given != size

        image.write(source)
      end

      def member(enum, name)
        return name unless name.is_a?(Symbol) || name.is_a?(String)

        known = enum.codes.to_h { |value, text| [text.downcase.to_sym, value] }
        known.fetch(name.downcase.to_sym) do
          raise ArgumentError, Clverbs::Spelling.unknown("channel order or type", name, known.keys)
        end
      end
    end
  end
end
