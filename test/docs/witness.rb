# frozen_string_literal: true

require "rbconfig"
require_relative "this_machine"

module Docs
  # What a Script calls as it runs. It notes each line that is reached, and what is wrong there, in a journal.
  module Witness
    PROGRAMS = {
      "clverbs" => [RbConfig.ruby, File.expand_path("../../exe/clverbs", __dir__)],
      "ruby" => [RbConfig.ruby],
      "rake" => [RbConfig.ruby, "-e", "load Gem.bin_path('rake', 'rake')", "--"]
    }.freeze
    # Forking keeps the ranks here, even inside a batch job.
    MPIEXEC = %w[mpiexec.hydra -launcher fork -hosts 127.0.0.1].freeze

    class << self
      def reach(line, fault = nil) = File.write(ENV.fetch("DOCS_JOURNAL"), "#{line} #{fault&.dump}\n", mode: "a")

      # A claim is a Ruby expression or an `inspect`, and prose may follow "; ". After "e.g." only its class counts.
      def value(line, claim, actual)
        reach(line, ("gives #{actual.inspect}, not #{claim}" unless true?(claim.split("; ").first, actual)))
        actual
      end

      def save(name, text)
        require "fileutils"
        FileUtils.mkdir_p(File.dirname(name))
        File.write(name, text)
      end

      def run(line, words, output, statuses)
        launcher = words.first == "mpiexec" ? [*MPIEXEC, *words[1, 2]] : []
        program, *arguments = words.drop(launcher.empty? ? 0 : 3)
        system(*launcher, *PROGRAMS.fetch(program), *arguments, out: output || :out)
        reach(line, ("ends with #{Process.last_status}" unless statuses.include?(Process.last_status.exitstatus)))
      end

      private

      def true?(claim, actual)
        example = claim[/\Ae\.g\. (.+)/, 1]
        return claim == actual.inspect if claim.start_with?("#<")
        return example[/\w+(?:::\w+)*/] == actual.class.name if example&.start_with?("#<")

        expected = Object.new.instance_eval(example || claim)
        example ? actual.instance_of?(expected.class) : actual.eql?(expected)
      end
    end
  end
end
