# frozen_string_literal: true

require "erb"
require "clverbs/cli"

module Generate
  # The manual page. Its prose is in clverbs.1.erb, and its usages and options come from the commands' parsers.
  module ManualPage
    TEMPLATE = File.join(__dir__, "clverbs.1.erb")

    class << self
      def text = fold(ERB.new(File.read(TEMPLATE)).result(binding))

      private

      # mandoc wants lines of text to fit in 80 bytes.
      def fold(page) = page.gsub(/^[^.].{80,}/) { |line| line.gsub(/(.{1,78})( |\z)/, "\\1\n").chomp }

      def synopsis = Clverbs::CLI::COMMANDS.keys.map { |name| usage(name) }.join("\n.br\n")
      def heading(name) = ".SS #{name}\n#{escape(Clverbs::CLI::COMMANDS.fetch(name).last)}."

      def usage(name)
        operands = parser(name).banner[/\[options\].*/]
        "\\fBclverbs #{name}\\fR #{operands.gsub(/\w+/) { "\\fI#{_1}\\fR" }}"
      end

      # Every command has --help, so the page gives it once.
      def options(name)
        parser(name).top.list.filter_map do |entry|
          if entry.is_a?(String) then ".PP\n#{escape(entry)}" if entry.end_with?(":")
          elsif entry.long != ["--help"] then option(entry)
          end
        end.join("\n")
      end

      def option(switch)
        names = (switch.short + switch.long).map { |flag| "\\fB#{escape(flag)}\\fR" }.join(", ")
        argument = " \\fI#{escape(switch.arg.strip)}\\fR" if switch.arg
        ".TP\n#{names}#{argument}\n#{escape(switch.desc.join(" "))}."
      end

      def parser(name) = Clverbs::CLI.__send__(:command, name, nil, nil).__send__(:parser)

      # roff would set these as typography, which cannot be searched for or pasted into a shell.
      def escape(text) = text.strip.gsub(/[-^~\\]/, "-" => "\\-", "^" => "\\(ha", "~" => "\\(ti", "\\" => "\\e")
    end
  end
end
