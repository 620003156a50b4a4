# frozen_string_literal: true

module Clverbs
  # Measurement: recordings, and what is made of them.
  module Trace
    # A recording cannot be made, read or exported.
    class Error < StandardError; end

    FORMATS = %i[otf2 cube tau perfetto].freeze
    OWN_FILES = File.expand_path("..", __dir__).then { |lib| ["#{lib}/clverbs/", "#{lib}/clverbs.rb", "<internal:"] }
    MODULE_NAME = Module.instance_method(:name)
    private_constant :OWN_FILES, :MODULE_NAME

    %i[Filter Folder Node Recording Report Session].each { |name| autoload name, "#{__dir__}/trace/#{name.downcase}" }

    class << self
      # Writes the recording in `folder` to `path`, which is a folder for :otf2 and :tau, and else a file.
      def export(folder, path, format:)
        raise ArgumentError, Spelling.unknown("format", format, FORMATS) unless FORMATS.include?(format.to_sym)

        Native.export(File.path(folder), format.to_s, File.path(path))
      end

      # The text as valid UTF-8, which is all that a recording holds.
      def text(value) = value.to_s.dup.force_encoding(Encoding::UTF_8).scrub

      private

      # The extension asks this once for each method. Nil leaves it out.
      def method_label(owner, name, file, line)
        [text("#{prefix(owner)}#{name}"), text(file), [line, 0].max] unless file.to_s.start_with?(*OWN_FILES)
      end

      # Neither an object's `inspect` nor its address may get into a name.
      def prefix(owner)
        return "#{MODULE_NAME.bind_call(owner) || "(anonymous)"}#" unless owner.singleton_class?

        "#{Module.instance_method(:to_s).bind_call(owner)[/\A#<Class:([\p{Word}:]+)>\z/, 1] || "(object)"}."
      end
    end
  end
end
