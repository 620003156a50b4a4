# frozen_string_literal: true

desc "Build the optimised extension into lib/clverbs/, for the running Ruby"
task(:compile) { Tasks.install(Tasks.cargo) }

desc "Build the extension for development, which takes seconds after an edit"
task("compile:dev") { Tasks.install(Tasks.dev_cargo) }
