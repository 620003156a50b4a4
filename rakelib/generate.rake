# frozen_string_literal: true

desc "Write the signatures and the reference page that come from the OpenCL tables"
task :generate do
  ruby "-Ilib", "-r./rakelib/generate/outputs", "-e", "Generate::Outputs.write"
end
