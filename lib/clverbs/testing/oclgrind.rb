# frozen_string_literal: true

require "tmpdir"
require_relative "../testing"

module Clverbs
  module Testing
    # How to run on the Oclgrind simulator, and to read what it reports.
    module Oclgrind
      # A headline, then indented details.
      REPORT = /^\n\S.*\n\tKernel:.*\n(?:\t.*\n)*/
      # Oclgrind's last words once it has made MAX_ERRORS reports, of which a kernel may earn one for each work-item.
      SILENCED = /^\n?Oclgrind: \d+ errors generated.*\n+/

      SETTINGS = {
        "OCL_ICD_FILENAMES" => nil, "CLVERBS_DEVICE" => "Oclgrind", "CLVERBS_OCLGRIND" => "1",
        "OCLGRIND_DATA_RACES" => "1",
        "OCLGRIND_LOG" => nil, # Each new context would empty that file, so reports are left on stderr.
        "MT_CPU" => "1" # One test at a time, or a report could be any one's.
      }.freeze

      class << self
        # Yields the variables that make it a process's only device.
        def environment
          Dir.mktmpdir("clverbs") do |vendors|
            File.write(File.join(vendors, "oclgrind.icd"), "#{driver}\n")
            yield SETTINGS.merge("OCL_ICD_VENDORS" => vendors,
                                 "OCLGRIND_MAX_ERRORS" => ENV.fetch("OCLGRIND_MAX_ERRORS", "20000"))
          end
        end

        # The reports in the text: one for each kind of fault at each place in a kernel, without the LLVM instructions.
        def reports(text)
          text.scan(REPORT).uniq { |report| report.gsub(/0x\h+|\(\d+,\d+,\d+\)/, "") }.map do |report|
            report.gsub(/^\t(?:.*!dbg.*)?\n/, "").gsub(/^\t/, "  ").strip
          end
        end

        private

        # It is installed beside the command.
        def driver
          commands = ENV.fetch("PATH", "").split(":").map { |folder| File.join(folder, "oclgrind") }
          found = commands.select { |command| File.file?(command) }.flat_map do |command|
            prefix = File.dirname(File.realpath(command), 2)
            Dir["lib{,64}/{,oclgrind/}liboclgrind-rt-icd.so", base: prefix].map { |path| File.join(prefix, path) }
          end
          found.first or raise Unavailable, "found no oclgrind on PATH with a liboclgrind-rt-icd.so beside it. " \
                                            "Install it (Debian and Ubuntu: apt install oclgrind)"
        end
      end
    end
  end
end
