# frozen_string_literal: true

module Clverbs
  # Text from outside, which may be any bytes: what tests, drivers and peers say, and the files that a user names.
  module Text # :nodoc: all
    # The control characters but for tab and the line ends, and the two others that XML cannot hold.
    UNPRINTABLE = /[[:cntrl:]&&[^\t\n\r]]|[\uFFFE\uFFFF]/
    LARGEST_FILE = 1 << 20
    private_constant :UNPRINTABLE, :LARGEST_FILE

    class << self
      # Valid UTF-8, in which a stray byte is spelled as in Ruby: \xFF.
      def utf8(text)
        unlabelled = [Encoding::BINARY, Encoding::US_ASCII, Encoding::UTF_8].include?(text.encoding)
        return text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace) unless unlabelled

        text.dup.force_encoding(Encoding::UTF_8).scrub { |bytes| spell(bytes.b) }
      end

      # The same, with control characters spelled out too: \e, \x00.
      def printable(text) = utf8(text).gsub(UNPRINTABLE) { |character| spell(character) }

      # The same, with tabs and line ends spelled out too.
      def one_line(text) = printable(text).gsub(/[\t\n\r]/) { |character| spell(character) }

      # A file's text, labelled as its byte order mark says or else as UTF-8. Nil if it is larger than 1 MiB.
      def read(path)
        File.open(path, "rb:bom|utf-8") do |file|
          text = String.new(file.read(LARGEST_FILE + 1).to_s, encoding: file.external_encoding)
          text if text.bytesize <= LARGEST_FILE
        end
      end

      private

      def spell(text) = text.dump[1..-2]
    end
  end
end
