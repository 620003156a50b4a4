# frozen_string_literal: true

require "shellwords"
require_relative "finding"
require_relative "icd"

module Clverbs
  module Doctor
    # An ICD file. A loader strips one line feed from it and nothing else: ocl-icd from its first line, and Khronos's
    # from the whole file.
    class ICDFile < ICD
      LONGEST = 8192
      BYTE_ORDER_MARK = /\A(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF)/n

      # What editors and people add to a name, by the pattern that shows it.
      DEFECTS = {
        BYTE_ORDER_MARK => "a byte order mark", /\r/ => "a carriage return (Windows line ends)",
        /\A\s*\z|\A\s*\n/ => "a blank line before the name", /\A\s*#/ => "a comment",
        /\A[ \t]+\S|\S[ \t]+\r?$/ => "spaces around the name", /["']\s*\z/ => "quotes around the name",
        /\S\s*\n/ => "more than one line"
      }.freeze

      attr_reader :flaw

      def initialize(path, first_line:)
        super(path, "")
        bytes = contents(path)
        @library = (first_line ? bytes[/.*/] : bytes.delete_suffix("\n"))[/[^\0]*/]
        @flaw = judge(names_in(bytes))
      rescue SystemCallError => e
        @flaw = Finding.failure(:icd, source, "cannot be read: #{e.class.new.message}",
                                kind: :unreadable, fix: "Make it a file that everyone may read, or remove it.")
      end

      def to_s = source
      def removal = "rename #{source} so that it does not end in .icd"

      private

      # Reading a pipe would never end.
      def contents(path)
        raise Errno::EINVAL if File.pipe?(path)

        File.binread(path, LONGEST) || "".b
      end

      # What its author meant.
      def names_in(bytes)
        text = bytes.match?(/\A(\xFF\xFE|\xFE\xFF|.\0.\0|\0.\0)/n) ? bytes.delete("\0") : bytes[/[^\0]*/]
        lines = text.sub(BYTE_ORDER_MARK, "").split(/[\r\n]/)
        lines.map { |line| line.sub(/(\A|\s)#.*/, "").strip.sub(/\A(["'])(.*)\1\z/, '\2') }.reject(&:empty?)
      end

      def judge(names)
        return empty if names.empty?
        return misread(names.first) unless library == names.first

        surplus if names.size > 1
      end

      def empty
        Finding.failure(:icd, source, "names no library",
                        kind: :empty, fix: "Write the name of the driver's library in it, or remove it.")
      end

      def misread(name)
        causes = DEFECTS.filter_map { |pattern, cause| cause if library.match?(pattern) }
        because = causes.any? ? "has #{causes.join(" and ")}" : "holds more than a name"
        Finding.failure(:icd, source, "#{because}, so the loader looks for a library called #{library[0, 200].inspect}",
                        kind: :malformed, fix: rewriting(name))
      end

      # A command can be offered only if it can be printed as it must be typed.
      def rewriting(name)
        words = [name, source].map { |word| Text.printable(word) }
        return "Rewrite it as one line, with only the library's name." unless words.map(&:b) == [name, source.b]

        "Run `echo #{words.map { |word| Shellwords.escape(word) }.join(" > ")}`."
      end

      def surplus
        Finding.warning(:icd, source, "names several libraries, and the loader reads only the first",
                        kind: :surplus, fix: "Give each library an ICD file of its own.")
      end
    end
  end
end
