# frozen_string_literal: true

module Clverbs
  # Measurement: recordings, and what is made of them.
  module Trace
    # A recording cannot be made, read or exported.
    class Error < StandardError; end

    # What a recording can be exported as.
    FORMATS = %i[otf2 cube tau perfetto].freeze
    # The extension records no method that is defined in these.
    OWN_FILES = File.expand_path("..", __dir__).then { |lib| ["#{lib}/clverbs/", "#{lib}/clverbs.rb", "<internal:"] }
    private_constant :OWN_FILES

    %i[Comparison Node Recording Report Session].each { |name| autoload name, "#{__dir__}/trace/#{name.downcase}" }

    class << self
      # Writes the recording in `folder` to `path`, which is a folder for :otf2 and :tau, and else a file.
      # If the recording is partial, it yields each reason.
      def export(folder, path, format:, &on_gap)
        raise ArgumentError, Spelling.unknown("format", format, FORMATS) unless FORMATS.include?(format.to_s.to_sym)

        Native.export(File.path(folder), format.to_s, File.path(path), &on_gap)
      end
    end
  end
end
