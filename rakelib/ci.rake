# frozen_string_literal: true

require "tempfile"

# One after the other, the two lanes would leave a core idle for most of the run.
host_lane = %w[lint test:rust test:ruby test:drop_in test:oclgrind test:stress types test:rubies]
guest_lane = %w[test:rdma test:packaging]

desc "Run every test and linter"
task ci: :compile do
  rake = Tasks.rake_command
  Tempfile.create("clverbs") do |log|
    beside = Process.detach(spawn(*rake, *guest_lane, in: File::NULL, %i[out err] => log))
    host_passed = system(*rake, *host_lane)
    puts "Waiting for #{guest_lane.join(" and ")}, which ran meanwhile."
    $stdout.flush
    guest_passed = beside.value.success?
    IO.copy_stream(log.path, $stdout)

    failed = [(host_lane unless host_passed), (guest_lane unless guest_passed)].compact
    abort failed.map { |lane| "Failed: rake #{lane.join(" ")}" }.join("\n") if failed.any?
  end
end
