# frozen_string_literal: true

require "rbconfig"
require_relative "../../lib/clverbs/clock"

module Bench
  # The info suite, for either implementation. It opens no driver itself: that would keep a GPU awake for the commands.
  class InfoWorker
    COMMANDS = {
      "clverbs" => [RbConfig.ruby, File.expand_path("../../exe/clverbs", __dir__)], "clinfo" => ["clinfo"]
    }.freeze
    OPTIONS = { "info_human" => [], "info_raw" => ["--raw"] }.freeze

    def initialize(implementation, platform_name, device_index, _kernel_folder)
      @program = COMMANDS.fetch(implementation)
      @command = [*@program, *("info" if implementation == "clverbs")]
      @platform_name = platform_name
      @device_index = Integer(device_index)
    end

    def serve
      $stdout.sync = true
      puts "ready\t#{run(*@program, "--version")[/\d\S*/]}\t#{device_name}"
      $stdin.each_line do |request|
        row, count = request.split
        puts Array.new(Integer(count)) { time(OPTIONS.fetch(row)) }.sum
      end
    rescue Errno::ENOENT => e
      puts "absent\t#{e.message}"
    end

    private

    def device_name
      @device_name ||= run(*@command, "--raw", "-l").then do |list|
        platform = list[/^(\d+): #{Regexp.escape(@platform_name)}$/, 1]
        list[/^#{platform}\.#{@device_index}: (.*)/, 1]
      end
    end

    def time(options)
      start = Clverbs::Clock.now
      listing = run(*@command, *options)
      seconds = Clverbs::Clock.now - start
      listing.include?(device_name.strip) ? seconds : abort("the listing lacks #{device_name}")
    end

    # Bundler, which arrives through RUBYOPT, is no part of the installed command's time.
    def run(*command)
      output = IO.popen({ "RUBYOPT" => nil }, command, &:read)
      Process.last_status.success? ? output : abort("#{command.join(" ")} failed")
    end
  end
end

Bench::InfoWorker.new(*ARGV).serve
