# frozen_string_literal: true

require "rbconfig"
require_relative "command"

module Extconf
  # A Ruby to build the extension for: its executable, and its minor version, such as "3.1".
  TargetRuby = Struct.new(:path, :series) do
    def self.current = new(RbConfig.ruby, RUBY_VERSION[/\A\d+\.\d+/])

    def self.at(command)
      answer = Extconf.output_of(command, "-rrbconfig", "-e", "puts RbConfig.ruby, RUBY_VERSION")
      path, version = answer&.lines(chomp: true)
      abort "#{command} is not a Ruby that runs." unless version

      new(path, version[/\A\d+\.\d+/])
    end

    # Where lib/clverbs/extension.rb looks for it.
    def extension = "clverbs/#{series}/clverbs.so"
  end
end
