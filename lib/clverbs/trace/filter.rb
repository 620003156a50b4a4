# frozen_string_literal: true

require_relative "../text"

module Clverbs
  module Trace
    # Reads and writes Score-P's filter files. A `#` starts a comment only at the start of a word, so `Class#method` is
    # written as it is.
    class Filter
      WORD = /(?:\\.|[^[:space:]\\])+|\\\z/
      BLOCK = /\ASCOREP_(REGION|FILE)_NAMES_(BEGIN|END)\z/

      class << self
        # The rules in order, each as whether it is for files, whether it includes, and its glob.
        def read(path)
          text = Text.read(path) or raise Error, "the filter #{path} is larger than 1 MiB"
          new(path).parse(text.encode(Encoding::UTF_8))
        rescue EncodingError
          raise Error, "the filter #{path} is not UTF-8 text"
        rescue SystemCallError => e
          raise Error, "cannot read the filter #{path}: #{e.class.new.message}"
        end

        # A filter that excludes the regions of exactly these names.
        def excluding(names)
          rules = names.map { |name| "  EXCLUDE #{glob_of(name)}\n" }
          "SCOREP_REGION_NAMES_BEGIN\n#{rules.join}SCOREP_REGION_NAMES_END\n"
        end

        private

        # A backslash before any letter keeps the word from being a keyword or a comment.
        def glob_of(name)
          glob = name.gsub(/[[:cntrl:]]|[\\*?\[\][:space:]]/) { |mark| mark.match?(/[[:cntrl:]]/) ? "?" : "\\#{mark}" }
          glob.match?(/\A(#|SCOREP_|(INCLUDE|EXCLUDE|MANGLED|DEMANGLE)\z)/i) ? "\\#{glob}" : glob
        end
      end

      def initialize(path)
        @path = path
        @rules = []
      end

      def parse(text)
        raise Error, "the filter #{@path} is not UTF-8 text" if !text.valid_encoding? || text.include?("\0")

        text.split(/\r\n?|\n/).each.with_index(1) do |line, number|
          @line = number
          line.scan(WORD).take_while { |word| !word.start_with?("#") }.each { |word| take(word) }
        end
        @block ? refuse("SCOREP_#{@block}_NAMES_END is missing") : @rules
      end

      private

      def take(word)
        case word.upcase
        when BLOCK then mark(*Regexp.last_match.captures)
        when "INCLUDE", "EXCLUDE" then @includes = within_block(word) && word.casecmp?("INCLUDE")
        # Ruby has only one name for a region.
        when "MANGLED", "DEMANGLE" then within_block(word)
        else add(word)
        end
      end

      def mark(block, edge)
        refuse("SCOREP_#{block}_NAMES_#{edge} is out of place") unless @block == (block if edge == "END")
        @block = (block if edge == "BEGIN")
        @includes = nil
      end

      def add(glob)
        refuse("INCLUDE or EXCLUDE must come before #{glob.inspect}") if within_block(glob) && @includes.nil?
        @rules << [@block == "FILE", @includes, glob]
      end

      def within_block(word)
        @block or refuse("#{word.inspect} is not after SCOREP_REGION_NAMES_BEGIN or SCOREP_FILE_NAMES_BEGIN")
      end

      def refuse(reason) = raise(Error, "#{@path}:#{@line}: #{reason}")
    end
    private_constant :Filter
  end
end
