# frozen_string_literal: true

desc "Build HEAD's source gem reproducibly into pkg/, and record it in checksums.yaml"
task :checksums do
  require_relative "release/checksums"
  version, commit = Release::Checksums.write("pkg").values_at("version", "commit")
  puts "Recorded pkg/clverbs-#{version}.gem, of commit #{commit}. Now commit checksums.yaml."
end

namespace :checksums do
  desc "Build the gem of the commit in checksums.yaml again into pkg/, and compare"
  task :verify do
    require_relative "release/checksums"
    version, commit = Release::Checksums.verify("pkg").values_at("version", "commit")
    puts "Commit #{commit} builds pkg/clverbs-#{version}.gem, with the recorded checksums."
  end
end
