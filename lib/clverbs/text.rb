# frozen_string_literal: true

module Clverbs
  # Makes what tests, drivers and peers say, which may be any bytes, fit to print.
  module Text
    # The control characters but for tab and the line ends, and the two others that XML cannot hold.
    UNPRINTABLE = /[[:cntrl:]&&[^\t\n\r]]|[\uFFFE\uFFFF]/

    class << self
      # Valid UTF-8, in which a stray byte is spelled as in Ruby: \xFF.
      def utf8(text)
        unlabelled = [Encoding::BINARY, Encoding::US_ASCII, Encoding::UTF_8].include?(text.encoding)
        return text.encode(Encoding::UTF_8, invalid: :replace, undef: :replace) unless unlabelled

        text.dup.force_encoding(Encoding::UTF_8).scrub { |bytes| spell(bytes.b) }
      end

      # The same, with control characters spelled out too: \e, \x00.
      def printable(text) = utf8(text).gsub(UNPRINTABLE) { |character| spell(character) }

      private

      def spell(text) = text.dump[1..-2]
    end
  end
end
