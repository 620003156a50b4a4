# frozen_string_literal: true

require "clverbs"

# The peak suite in clverbs. See harness/worker.rb for the protocol.
$stdout.sync = true
puts "ready\t#{Clverbs::VERSION} on Ruby #{RUBY_VERSION}\t#{OpenCL.device.name}"
$stdin.each_line do |request|
  name = request.split.first.delete_prefix("peak_")
  figure = Clverbs::Peak.new.public_send(name)
  next puts "absent" unless figure

  puts name == "launch_latency" ? figure / 1e6 : 1 / (figure * 1e9)
end
