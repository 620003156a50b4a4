# frozen_string_literal: true

require "tmpdir"
require_relative "page"
require_relative "script"

module Docs
  # Runs a page's examples as a reader would: in order, in one process, in an empty folder.
  #
  # - Every Ruby block runs, and each `# => value` in it is checked (Witness.value).
  # - A block that starts with a file's name is saved as that file. If it is Ruby, a command of the page must run it.
  # - A shell command runs if it is one for this machine alone (CommandLine#local?).
  # - `<!-- not run: REASON -->` on the line above a block leaves it out.
  module Reading
    # What is wrong, by line. +stand_ins+ gives this machine's words for those that the page shows.
    def faults_of(page, rdma: false, stand_ins: {}, env: {})
      script = Script.new(page, rdma:)
      Dir.mktmpdir("docs") do |folder|
        program, journal = ["#{page.name}.md", "journal"].map { File.join(folder, _1) }
        File.write(program, script.to_s.gsub(Regexp.union(stand_ins.keys), stand_ins))
        File.write(journal, "")
        Dir.mkdir(home = File.join(folder, "home"))
        libraries = ["#{Page::ROOT}/lib", *ENV.fetch("RUBYLIB", nil)].join(":")
        env = { "DOCS_JOURNAL" => journal, "RUBYLIB" => libraries, **env }
        outcome = run_command(RbConfig.ruby, "-C", home, program, env:)
        [faults_in(journal, script.marks, outcome), outcome]
      end
    end

    def assert_page_works(page, **options)
      need_parts Script.new(page, rdma: options.fetch(:rdma, false)).to_s
      faults, outcome = faults_of(page, **options)

      assert faults.empty?, [*faults.map { |line, fault| "#{page.path}:#{line}: #{fault}" }, outcome].join("\n")
    end

    private

    def need_parts(code)
      need_program "mpiexec.hydra" if code.include?("mpiexec")
      need_program "oclgrind" if code.include?("oclgrind")
      need_library "ffi" if code.include?("opencl_ruby_ffi")
    end

    def faults_in(journal, marks, outcome)
      entries = File.readlines(journal).map { _1.chomp.split(" ", 2) }
      faults = entries.reject { _1.last.empty? }.to_h { |line, fault| [line.to_i, fault.undump] }
      missed = (marks - entries.map { _1.first.to_i }).min
      faults[missed] = "was not reached" if missed
      faults[marks.max] ||= "is followed by a failure" unless missed || outcome.status&.success?
      faults
    end
  end
end
