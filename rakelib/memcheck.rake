# frozen_string_literal: true

namespace :test do
  # Valgrind cannot follow the blocks of a release build's allocator.
  desc "Build the extension, and run the lifetime tests and their child processes under Valgrind (TEST=glob)"
  task memcheck: "compile:dev" do
    require "tmpdir"

    lifetimes = "test/safety/{*_lifetime,*_safety,exit,in_flight,release,ruby_rules}_test.rb"
    support = File.expand_path("test/support/memcheck")
    abort "Valgrind is not installed (Debian and Ubuntu: apt install valgrind)." unless system("valgrind", "--version")

    Dir.mktmpdir("memcheck") do |logs|
      # Ruby's collector reads every word of the stack, set or not, and Ruby frees little at exit.
      launcher = %W[valgrind --quiet --undef-value-errors=no --leak-check=no --suppressions=#{support}/noise.supp
                    --fair-sched=yes --max-stackframe=#{1 << 24} --num-callers=24 --error-markers=FAULT,END
                    --trace-children=yes --trace-children-skip=*/cc,*/ld,*/ld.*,*/python*,*/otf2-*
                    --log-file=#{logs}/%p.%n]
      env = { "RUBYOPT" => "#{ENV.fetch("RUBYOPT", nil)} -r#{support}/patience", "HWLOC_COMPONENTS" => "-x86" }
      Tasks.minitest(FileList[ENV.fetch("TEST", lifetimes)], env:, launcher:)
    ensure
      # A test may ignore how its child ended, so the verdict comes from the logs.
      processes = Dir["#{logs}/*"].map { |log| File.read(log) }
      faulty = processes.grep(/^==\d+== FAULT$/)
      puts faulty, "Valgrind found faults in #{faulty.size} of #{processes.size} processes."
      abort if faulty.any?
    end
  end
end
