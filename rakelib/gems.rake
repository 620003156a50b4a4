# frozen_string_literal: true

require_relative "../ext/clverbs/extconf/makefile"

# Rake loads this file for every task, and these few alone need the rest.
task(release_tools: :ri) { require_relative "release/package" }

desc "Build the source gem into pkg/"
task(build: :release_tools) { Release::Package.build }

desc "Build the source gem with its crates inside, for machines with no network, into pkg/"
task vendored: :release_tools do
  Release::Package.build("vendored") do |package|
    package.add(Extconf::Makefile::CRATES) { |path| Release::Crates.archive(path) }
    package.add_notices
  end
end

desc "Build a gem that needs no Rust into pkg/, for this Ruby and for those in RUBIES=/path/to/ruby:..."
task native: :release_tools do
  rubies = Tasks.rubies
  Release::Package.build do |package|
    rubies.each do |ruby|
      package.add("lib/#{ruby.extension}") { |path| cp Tasks.build(Tasks.cargo.with(ruby:)), path }
    end
    package.add_notices
    package.precompiled_for(rubies.map(&:series))
  end
end
