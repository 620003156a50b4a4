# frozen_string_literal: true

module OpenCL
  # Making images and samplers.
  class Context
    SAMPLER_OPTIONS = %i[normalized_coords addressing_mode filter_mode mip_filter_mode lod_min lod_max].freeze
    private_constant :SAMPLER_OPTIONS

    # An image of `width:`, `height:` and `depth:`, whose format is `order:` (:rgba) and `type:` (:unorm_int8). It
    # holds `data`, or else zeros.
    def image(data = nil, options = nil) = Pixels.create(self, *(data.is_a?(Hash) ? [nil, data] : [data, options]))

    # An image of any kind, whose contents are undefined unless it has a `host_ptr:`.
    def create_image(format, desc, options = nil)
      options = Options.check(options, %i[flags host_ptr properties])
      flags = memory_flags(options)
      codes = Check.typed(format, ImageFormat).to_h.values
      data = options[:host_ptr]
      element = Pixels.element(format) if data.is_a?(Array) || HostData.contents_of(data)
      host = HostData.initial(data.is_a?(Array) ? data.flatten : data, flags, element)
      HostData.lend { native_create_image(flags, codes, describe(Check.typed(desc, ImageDesc)), host) }
    end

    # An image of one row. See #create_image.
    def create_image_1d(format, width, options = nil)
      create_simple_image(format, Mem::IMAGE1D, [width, 0, 0], options)
    end

    # An image of rows. A `row_pitch:` describes the `host_ptr:`. See #create_image.
    def create_image_2d(format, width, height, options = nil)
      create_simple_image(format, Mem::IMAGE2D, [width, height, 0], options)
    end

    # An image of slices. The pitches describe the `host_ptr:`. See #create_image.
    def create_image_3d(format, width, height, depth, options = nil)
      create_simple_image(format, Mem::IMAGE3D, [width, height, depth], options)
    end

    (1..3).each { |count| alias_method :"create_image_#{count}D", :"create_image_#{count}d" }

    # The formats for a kind of image, such as `Mem::IMAGE2D`, with these memory `flags:`.
    def supported_image_formats(image_type, options = nil)
      flags = Options.flags(Options.check(options, %i[flags])[:flags]).nonzero? || Mem::READ_WRITE
      native_image_formats(flags, Integer(image_type)).map { |codes| ImageFormat.new(*codes) }
    end

    # By default it takes normalized coordinates, clamps them, and reads the nearest pixel.
    def create_sampler(options = nil)
      options = Options.check(options, SAMPLER_OPTIONS)
      mipmaps = {
        SAMPLER_MIP_FILTER_MODE => options[:mip_filter_mode]&.to_int,
        SAMPLER_LOD_MIN => options[:lod_min] && [options[:lod_min]].pack("f").unpack1("L"),
        SAMPLER_LOD_MAX => options[:lod_max] && [options[:lod_max]].pack("f").unpack1("L")
      }
      native_create_sampler(![false, OpenCL::FALSE].include?(options[:normalized_coords]),
                            Integer(options[:addressing_mode] || ADDRESS_CLAMP),
                            Integer(options[:filter_mode] || FILTER_NEAREST), mipmaps.compact.flatten)
    end

    private

    def create_simple_image(format, kind, size, options)
      options = Options.check(options, %i[flags host_ptr properties row_pitch slice_pitch])
      desc = ImageDesc.new(kind, *size, 0, *options.values_at(:row_pitch, :slice_pitch))
      create_image(format, desc, options.slice(:flags, :host_ptr, :properties))
    end

    def describe(desc)
      numbers = desc.to_h.except(:buffer).map { |name, value| Options.size(value, name) }
      kind, *size, layers, row, slice, levels, samples = numbers
      raise UnsupportedError, "images with mipmaps or several samples are not supported" unless (levels + samples).zero?

      [kind, size, layers, [row, slice], desc.buffer]
    end
  end
end
