# frozen_string_literal: true

desc "Run every linter"
task lint: %w[lint:rustfmt lint:clippy lint:rubocop]

namespace :lint do
  desc "Check the Rust code's formatting"
  task :rustfmt do
    sh "cargo", "fmt", "--all", "--check"
  end

  desc "Run Clippy, with and without RDMA"
  task :clippy do
    [false, Tasks.cargo.rdma].uniq.each do |rdma|
      Tasks.run_cargo("clippy", "--all-targets", "--", "-D", "warnings", using: Tasks.dev_cargo.with(rdma:))
    end
  end

  desc "Run RuboCop"
  task :rubocop do
    sh "rubocop"
  end
end
