# frozen_string_literal: true

module Docs
  # A Markdown file: its fenced blocks, and the links, headings and code spans of its prose.
  class Page
    ROOT = File.expand_path("../..", __dir__)
    FENCED = /^(?:<!-- not run: (?<excuse>\S.*?) -->\n+)?(?<indent> *)```(?<language>\S*)\n(?<code>(?m:.*?))^ *```$/
    SPAN = /`([^`]+)`/

    # `line` is the number of the code's first line. `excuse` is the reason in a `<!-- not run: REASON -->` above it.
    Block = Struct.new(:language, :code, :line, :excuse) do
      def ruby? = %w[ruby rb].include?(language)
      def shell? = %w[sh bash shell].include?(language)

      # A block that starts with a comment such as `# Rakefile` or `# test/a_test.rb` is that file.
      def file = (code[%r{\A# ([A-Z][a-z]+file|(?:\w+/)*\w+\.\w+)$}, 1] unless shell?)

      # Each shell command by its line's number: all of a script, and what follows a prompt elsewhere.
      def commands
        return {} if ruby?

        code.gsub(/(?:.*\\\n)+.*/) { _1.gsub("\\\n", " ") + ("\n" * _1.count("\n")) }.lines(chomp: true)
            .each.with_index(line).to_h { |text, number| [number, text[shell? ? /\A[^#].*/ : /(?<=\A\$ ).+/]] }.compact
      end
    end

    def self.all = Dir["#{ROOT}/{README,docs/**/*}.md"].map { new(_1) }

    attr_reader :path

    def initialize(path)
      @path = path
      @text = File.read(path, encoding: "UTF-8")
    end

    def name = File.basename(path, ".md")

    def blocks
      @blocks ||= @text.to_enum(:scan, FENCED).map do
        match = Regexp.last_match
        line = @text[0, match.begin(:code)].count("\n") + 1
        Block.new(match[:language], match[:code].gsub(/^#{match[:indent]}/, ""), line, match[:excuse])
      end
    end

    def spans = prose.scan(SPAN).flatten

    # The relative links that lead to no file, or to no heading in it.
    def broken_links
      prose.gsub(SPAN, "").scan(/\]\(([^)\s]+)|^\[[^\]]+\]: (\S+)/).flatten.compact.grep_v(/\A\w+:/).reject do |link|
        file, anchor = link.split("#", 2)
        target = file.empty? ? path : File.expand_path(file, File.dirname(path))
        anchor ? File.file?(target) && Page.new(target).anchors.include?(anchor) : File.exist?(target)
      end
    end

    protected

    # As GitHub makes them, with a number for a heading that recurs.
    def anchors
      prose.scan(/^#+ (.+)/).map { |(heading)| heading.downcase.gsub(/[^[:word:] -]/, "").tr(" ", "-") }
           .tally.flat_map { |anchor, count| [anchor, *(1...count).map { "#{anchor}-#{_1}" }] }
    end

    private

    def prose = @text.gsub(FENCED, "")
  end
end
