# frozen_string_literal: true

require_relative "text"

module Clverbs
  # Measurement: recordings, and what is made of them.
  module Trace
    # A recording cannot be made, read or exported.
    class Error < StandardError; end

    # What a recording can be exported as.
    FORMATS = %i[otf2 cube tau perfetto].freeze
    OWN_FILES = File.expand_path("..", __dir__).then { |lib| ["#{lib}/clverbs/", "#{lib}/clverbs.rb", "<internal:"] }
    MODULE_NAME = Module.instance_method(:name)
    private_constant :OWN_FILES, :MODULE_NAME

    %i[Node Recording Report Session].each { |name| autoload name, "#{__dir__}/trace/#{name.downcase}" }

    class << self
      # Writes the recording in `folder` to `path`, which is a folder for :otf2 and :tau, and else a file.
      def export(folder, path, format:)
        raise ArgumentError, Spelling.unknown("format", format, FORMATS) unless FORMATS.include?(format.to_s.to_sym)

        Native.export(File.path(folder), format.to_s, File.path(path))
      end

      private

      # The extension asks this once for each method. Nil leaves it out.
      def method_label(owner, name, file, line)
        return if file.to_s.start_with?(*OWN_FILES)

        [Text.utf8(prefix(owner)) + Text.utf8(name.to_s), Text.utf8(file.to_s), [line, 0].max]
      end

      # Neither an object's `inspect` nor its address may get into a name.
      def prefix(owner)
        return "#{MODULE_NAME.bind_call(owner) || "(anonymous)"}#" unless owner.singleton_class?

        "#{Module.instance_method(:to_s).bind_call(owner)[/\A#<Class:([\p{Word}:]+)>\z/, 1] || "(object)"}."
      end
    end
  end
end
