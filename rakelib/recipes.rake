# frozen_string_literal: true

namespace :test do
  desc "Build and use the RPM and the EasyBuild module, and lint the Spack package (TEST=glob picks files)"
  task recipes: %w[recipe_tools vendored] do
    Tasks.minitest(FileList[ENV.fetch("TEST", "test/recipes/**/*_test.rb")])
  end

  task :recipe_tools do
    require_relative "../test/recipes/tools"
    abort ["The recipes cannot be tested.", *Tools.problems].join("\n") if Tools.problems.any?
  end
end
