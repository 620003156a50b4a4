# frozen_string_literal: true

desc "Build the extension into lib/clverbs/, for the running Ruby"
task :compile do
  built = Tasks.build
  extension = "lib/#{Tasks.cargo.ruby.extension}"
  next if File.exist?(extension) && identical?(built, extension)

  # Writing over a loaded library crashes the processes that use it; a rename leaves them the old file.
  staged = extension.ext("#{Process.pid}.so")
  mkdir_p File.dirname(extension)
  cp built, staged
  File.rename(staged, extension)
end
