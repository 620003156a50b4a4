# frozen_string_literal: true

module Clverbs
  # Stdout or stderr, as a command or a test task writes to it.
  class Output # :nodoc: all
    STYLES = { bold: 1, red: 31, green: 32, yellow: 33 }.freeze

    def initialize(io)
      @io = io
      @io.sync = true
      @colour = io.tty? && ENV.fetch("NO_COLOR", "").empty? && ENV.fetch("TERM", nil) != "dumb"
    end

    # A reader that has gone, as `head` does, changes nothing: the command still ends with its own status.
    def puts(*lines)
      @io.puts(*lines)
    rescue Errno::EPIPE
      nil
    end

    def json(data)
      require "json"
      puts JSON.pretty_generate(data)
    end

    # On a terminal, shows a line that the next one replaces. Without a text, it clears that line.
    def progress(text = nil)
      @io.print("\r#{" " * @progress.to_s.size}\r#{@progress = text}") if @io.tty?
    end

    # The text in one of the STYLES, if it is going to a terminal.
    def paint(text, style) = @colour ? "\e[#{STYLES.fetch(style)}m#{text}\e[0m" : text
  end
end
