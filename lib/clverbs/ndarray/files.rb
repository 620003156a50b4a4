# frozen_string_literal: true

require_relative "picture"

module OpenCL
  class NDArray
    # Loading and saving arrays. A path's extension says its format: .npy, .npz, .safetensors or .png.
    module Files
      FORMATS = %i[npy npz safetensors png].freeze
      # These have many arrays, each under a name.
      ARCHIVES = %i[npz safetensors].freeze
      # What NumPy calls an array that is saved in an archive without a name.
      DEFAULT_NAME = "arr_0"
      private_constant :FORMATS, :ARCHIVES, :DEFAULT_NAME

      # The array in a .npy or a .png, or a Hash of the names and arrays in a .npz or a .safetensors.
      def load(path, context: nil)
        engine = Engine.of(context)
        with_format(path) do |format|
          arrays = File.open(path, "rb") { |file| counted(path, file, :read) { read_arrays(file, format, engine) } }
          ARCHIVES.include?(format) ? arrays : arrays.values.first
        end
      end

      # Saves an array, or to a .npz or a .safetensors a Hash of names and arrays. `compress: true` deflates a .npz.
      # If it fails, a file that was there stays as it was.
      def save(path, arrays, compress: false)
        with_format(path) do |format|
          raise ArgumentError, "`compress:` is for .npz files, and not for .#{format}" if compress && format != :npz

          named = ARCHIVES.include?(format) && arrays.is_a?(Hash) ? by_name(arrays) : alone(arrays)
          colour_map = format == :png && Picture.colour_map?(arrays)
          named = alone(Picture.pixels(arrays)) if format == :png
          with_buffers(named) do |entries|
            Clverbs::AtomicFile.write(path) do |file|
              counted(path, file, :write) { ArrayFile.write(file.fileno, format, entries, compress, colour_map) }
            end
          end
        end
      end

      private

      # Yields the path's format, and names the path in the errors that are about the file.
      def with_format(path)
        path = File.path(path)
        format = FORMATS.find { |name| path.b.downcase.end_with?(".#{name}") }
        raise ArgumentError, "#{path.inspect} must end in one of .#{FORMATS.join(", .")}" unless format

        yield format
      rescue FormatError => e
        raise FormatError, "#{Clverbs::Text.utf8(path)}: #{e.message}", cause: nil
      rescue SystemCallError => e
        raise SystemCallError.new(path, e.errno), cause: nil
      end

      # Tells a recording of the bytes, which pass by Ruby's own reads and writes.
      def counted(path, file, direction)
        start = Clverbs::Clock.now
        yield.tap do
          bytes = direction == :read ? [file.size, 0] : [0, file.size]
          ArrayFile.count(Clverbs::Text.utf8(File.absolute_path(path)), Clverbs::Clock.now - start, *bytes)
        end
      end

      def read_arrays(file, format, engine)
        raise Errno::EISDIR if file.stat.directory?

        headers = buffers = nil
        ArrayFile.read(file.fileno, format) do |found|
          headers = found.each { |_, type, shape| check_header(type, shape, engine) }
          buffers = headers.map { |_, type, shape| engine.allocate(Shapes.count(shape) * Types.size(type), :uchar) }
        end
        headers.zip(buffers).to_h do |(name, type, shape, is_fortran), buffer|
          array = engine.core.stored(buffer, type, is_fortran ? shape.reverse : shape)
          [name, is_fortran ? array.transpose.dup : array]
        end
      end

      def check_header(type, shape, engine)
        Types.check(type, engine)
        Shapes.check(shape)
      rescue ShapeError => e
        raise FormatError, "the shape #{e.message}"
      end

      def alone(array)
        raise TypeError, "only a .npz or a .safetensors file holds a Hash of arrays" if array.is_a?(Hash)

        { DEFAULT_NAME => Check.typed(array, NDArray) }
      end

      def by_name(arrays)
        arrays.each_with_object({}) do |(key, array), named|
          raise TypeError, "an array's name is a String or a Symbol, not #{key.inspect}" unless key in String | Symbol

          name = key.to_s.encode(Encoding::UTF_8)
          raise ArgumentError, "two arrays are called #{name.inspect}" if named.key?(name)

          named[name] = Check.typed(array, NDArray)
        end
      end

      # Yields each array's name, type and shape, a Buffer that has its elements in order, and where they start. Their
      # kernels have ended by then, and so do not count as the file's time.
      def with_buffers(named)
        entries = []
        named.each do |name, array|
          in_order = array.contiguous? ? array : array.dup
          entries << [name, array.element_type, array.shape, *in_order.__send__(:native_buffer)]
        end
        entries.each { |*, buffer, _offset| buffer.wait }
        yield entries
      ensure
        entries.each { |*, buffer, _offset| buffer.release }
      end
    end

    private_constant :Files
  end
end
