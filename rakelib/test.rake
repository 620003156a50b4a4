# frozen_string_literal: true

desc "Build the extension and run the Ruby tests"
task test: %w[compile:dev test:ruby]

namespace :test do
  # Each takes many seconds, and its part has quicker tests too.
  slow = "test/{cli/{bench,burn_faults,doctor_drivers},health/node,docs/{examples,pages},testing/acceptance," \
         "mpi/{examples,large,namespaces,ranks}," \
         "ndarray/{every_type,matmul,oclgrind,properties}," \
         "ndarray/{kernel_shapes,random_programs,tuned_matmul},safety/back_pressure,trace/{limits,page}," \
         "ndarray/numpy_{einsum,fourier,indexing,linalg,numbers,shapes,statistics}}_test.rb"
  devices = "test/{opencl,ndarray,safety,drop_in}/*_test.rb"
  elsewhere = "test/{iwarp,packaging,recipes,verbs}/**/*"

  task("quick:devices") { Tasks.minitest(FileList[devices].exclude(slow)) }
  task("quick:tools") { Tasks.minitest(FileList["test/**/*_test.rb"].exclude(devices, elsewhere, slow)) }

  desc "Run the Ruby tests on the extension as it is, with no need for Rust (TEST=glob picks files)"
  task :ruby do
    Tasks.minitest(FileList[ENV.fetch("TEST", "test/**/*_test.rb")].exclude(elsewhere))
  end

  desc "Build and run the quick tests on each of RUBIES=/path/to/ruby:... (RUBIES_LACK names gems that they lack)"
  task :rubies do
    others = Tasks.rubies.drop(1)
    warn "RUBIES names no other Ruby, so the tests ran on #{RUBY_VERSION} alone." if others.empty?

    others.each do |ruby|
      path = [File.dirname(ruby.path), ENV.fetch("PATH")].join(":")
      env = { "PATH" => path, "CLVERBS_TEST_WITHOUT" => ENV.fetch("RUBIES_LACK", nil) }
      # The slow tests are of kernels and tools, which another Ruby does not change.
      sh env, *Tasks.rake_command(ruby.path), "compile", "test:quick:devices", "test:quick:tools"
    end
  end

  desc "Run the OpenCL and safety tests with opencl_ruby_ffi.rb loaded, on the extension as it is"
  task :drop_in do
    files = FileList["test/{opencl,safety}/**/*_test.rb"].exclude(slow)
    Tasks.minitest(files, env: { "CLVERBS_TEST_REQUIRE" => "opencl_ruby_ffi" })
  end

  desc "Run the OpenCL tests on the Oclgrind simulator, on the extension as it is"
  task :oclgrind do
    installed = Extconf.output_of("oclgrind", "--version")
    next warn "Oclgrind is not installed, so its run is left out." unless installed || ENV["CI"]

    env = { "OCL_ICD_VENDORS" => File.expand_path("test/support/oclgrind"), "CLVERBS_DEVICE" => "Oclgrind" }
    Tasks.minitest(FileList["test/opencl/**/*_test.rb"], env:)
  end

  desc "Run the OpenCL and array tests under GC stress and compaction, on the extension as it is"
  task :stress do
    # The other array tests differ in their kernels, and not in the objects that they make.
    files = FileList["test/opencl/**/*_test.rb", "test/ndarray/{creation,generators,laziness,masks,views}_test.rb"]
    Tasks.minitest(files, env: { "CLVERBS_GC_STRESS" => "1" })
  end

  desc "Run the tests of the core crates"
  task :rust do
    Tasks.run_cargo("test")
  end

  desc "Build the gem, install it outside the checkout and use it"
  task packaging: :ri do
    Tasks.minitest(FileList["test/packaging/**/*_test.rb"])
  end
end
