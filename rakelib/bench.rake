# frozen_string_literal: true

desc "Measure clverbs beside its peers; rake bench[launch,upload] picks suites or rows"
task bench: :compile do |_task, arguments|
  ruby "bench/run.rb", *arguments.extras
end
