# frozen_string_literal: true

desc "Write the signatures, the reference pages and the manual page that come from the tables and the code"
task :generate do
  ruby "-Ilib", "-r./rakelib/generate/outputs", "-e", "Generate::Outputs.write"
end
