# frozen_string_literal: true

desc "Build the extension into lib/clverbs/"
task :compile do
  Tasks.run_cargo("build")

  built = Tasks.cargo.library(Tasks::TARGET_DIR)
  extension = "lib/clverbs/clverbs.so"
  next if File.exist?(extension) && identical?(built, extension)

  # Writing over a loaded library crashes the processes that use it; a rename leaves them the old file.
  staged = "lib/clverbs/clverbs.#{Process.pid}.so"
  cp built, staged
  File.rename(staged, extension)
end
