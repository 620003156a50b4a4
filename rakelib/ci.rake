# frozen_string_literal: true

desc "Run the linters and the quick tests, on the development build"
task check: "compile:dev" do
  Stages.run(%w[test:quick:devices test:quick:tools lint test:rust types:validate])
end

desc "Run every test and linter, on the optimised build"
task ci: %w[compile ri] do
  Stages.run(%w[test:packaging test:rdma test:ruby types test:rubies test:stress test:drop_in test:oclgrind lint
                test:rust])
end
