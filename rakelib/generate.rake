# frozen_string_literal: true

desc "Write the signatures, the reference pages and the manual page that come from the tables and the code"
task :generate do
  ruby "-Ilib", "-r./rakelib/generate/outputs", "-e", "Generate::Outputs.write"
end

desc "Write the stubs in man/ri/, from which RDoc builds a gem's reference"
task :ri do
  # The stubs describe the loaded gem, and any build of the present sources will do for that.
  extension = "lib/#{Extconf::TargetRuby.current.extension}"
  Rake::Task["compile:dev"].invoke unless uptodate?(extension, FileList["ext/**/*.rs"])
  ruby "-Ilib", "-r./rakelib/generate/ri", "-e", "Generate::RI.write"
end
