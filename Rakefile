# frozen_string_literal: true

require "shellwords"
require_relative "ext/clverbs/extconf/cargo"
require_relative "rakelib/support/stages"

# The tests read UTF-8, and a fresh machine may have no locale set.
ENV["LC_ALL"] = "C.UTF-8" unless Encoding.default_external == Encoding::UTF_8

# What the tasks in rakelib/ share.
module Tasks
  extend FileUtils

  class << self
    # Configured on first use, because the tasks that only run Ruby must work without Rust.
    def cargo = @cargo ||= Extconf::Cargo.configure

    def dev_cargo = cargo.with(profile: "dev")

    # The running Ruby, and those that RUBIES names, separated by colons.
    def rubies
      others = ENV.fetch("RUBIES", "").split(":").reject(&:empty?).map { |ruby| Extconf::TargetRuby.at(ruby) }
      [Extconf::TargetRuby.current, *others].uniq(&:series)
    end

    def rake_command(ruby = RbConfig.ruby) = [ruby, "-e", 'load Gem.bin_path("rake", "rake")', "--"]

    def run_cargo(subcommand, *arguments, using: dev_cargo)
      sh(using.env, *using.command(subcommand, target_dir(using)), *arguments)
    end

    # Builds the extension, and gives its path.
    def build(using)
      run_cargo("build", using:)
      using.library(target_dir(using))
    end

    # Builds the extension, and puts it where `require` finds it.
    def install(using)
      built = build(using)
      extension = "lib/#{using.ruby.extension}"
      return if File.exist?(extension) && identical?(built, extension)

      # Writing over a loaded library crashes the processes that use it; a rename leaves them the old file.
      staged = extension.ext("#{Process.pid}.so")
      mkdir_p File.dirname(extension)
      cp built, staged
      File.rename(staged, extension)
    end

    # Runs the files in one process. TESTOPTS goes to minitest, as in TESTOPTS="-n /buffer/".
    def minitest(files, env: {}, preload: [], launcher: [])
      abort "There are no test files to run." if files.empty?

      loader = "ARGV.shift(#{files.size}).each { |file| require File.expand_path(file) }"
      # These two are for this run alone, and not for a rake that a test starts.
      env = { "TEST" => nil, "TESTOPTS" => nil, **env }
      sh(env, *launcher, RbConfig.ruby, "-w", "-Ilib", "-Itest", *preload.map { |feature| "-r#{feature}" },
         "-e", loader, *files, *ENV.fetch("TESTOPTS", "").shellsplit, verbose: false)
    end

    private

    # One for each Ruby, so that building for one does not undo another's build.
    def target_dir(using) = File.expand_path("target/ruby-#{using.ruby.series}", __dir__)
  end
end

task default: :check
