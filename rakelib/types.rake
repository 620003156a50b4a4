# frozen_string_literal: true

desc "Check the signatures, on the extension as it is"
task types: %w[types:validate types:calls]

namespace :types do
  desc "Check that the signatures are consistent"
  task :validate do
    # Debian names the command after Ruby's version, so ask RubyGems where it is.
    ruby Gem.bin_path("rbs", "rbs"), "-I", "sig", "validate", "--silent"
  end

  desc "Check the signatures against the calls that the tests make, on the extension as it is"
  task :calls do
    files = FileList["test/{opencl,ndarray,rdma,cli,health,fabric,trace,testing}/**/*_test.rb",
                     "test/mpi/on_ranks.rb", "test/support/type_checker.rb"]
    # These make so many calls that the checks would take minutes, or do their work in other processes.
    files.exclude("test/trace/{limits,score,reader,export_*,forks,methods,partial,ranks,record_command}_test.rb")
    # These too do their work in other processes.
    files.exclude("test/ndarray/{limits,oclgrind}_test.rb", "test/trace/command_children_test.rb")
    # These make the other array tests' calls over and over, for the sake of the kernels.
    files.exclude("test/ndarray/{kernel_shapes,loops,random_programs,tuned_matmul}_test.rb")
    # This counts the methods that are called, and the checker's would be among them.
    files.exclude("test/trace/intrusion_test.rb")
    # These repeat, for each of up to a million links, calls that the fabric's other tests make too.
    Tasks.minitest(files.exclude("test/fabric/{grid,heat_map,schedule,verdict}_test.rb"))
  end
end
