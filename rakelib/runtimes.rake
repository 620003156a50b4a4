# frozen_string_literal: true

# Each runtime's package on conda-forge.
runtimes = { intel: "intel-opencl-rt", pocl: "pocl-cpu=7" }

namespace :test do
  runtimes.each do |name, package|
    prefix = File.expand_path("../tmp/runtimes/#{name}", __dir__)
    vendors = "#{prefix}/etc/OpenCL/vendors"

    file(vendors) { sh(*%w[micromamba create --yes --quiet --override-channels -c conda-forge -p], prefix, package) }

    task "runtimes:#{name}" => vendors do
      files = FileList[ENV.fetch("TEST", "test/{opencl,safety,ndarray,drop_in}/**/*_test.rb")]
      files.exclude("**/oclgrind_test.rb")
      Tasks.minitest(files, env: { "OCL_ICD_VENDORS" => vendors, "CLVERBS_DEVICE" => nil })
    end
  end

  desc "Run the OpenCL, safety and array tests on Intel's CPU runtime and on PoCL 7, which micromamba installs"
  task(:runtimes) { Stages.run(runtimes.keys.map { |name| "test:runtimes:#{name}" }) }
end
