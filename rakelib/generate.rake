# frozen_string_literal: true

desc "Write the signatures and the reference pages that come from the OpenCL and RDMA tables"
task :generate do
  ruby "-Ilib", "-r./rakelib/generate/outputs", "-e", "Generate::Outputs.write"
end
