# frozen_string_literal: true

require "clverbs"
require "shellwords"

# Launches two ranks of a program for each sample, since a rank that waited between samples would keep a core busy.
# The program is given a row and its amount, and its rank 0 prints the reply. The arguments are its command, then `--`.
launch = [*ENV.fetch("MPIEXEC", "mpiexec").shellsplit, "-n", "2", *ARGV.take_while { _1 != "--" }]
ask = lambda do |*request|
  reply = IO.popen([*launch, *request], in: File::NULL, &:read)
  reply if Process.last_status.success?
rescue Errno::ENOENT
  nil
end

$stdout.sync = true
version = ask.call("version", "0")
puts version ? "ready\t#{version[/[^\n,\0]*/].split.join(" ")}" : "absent\t#{launch.first} could not run it"
$stdin.each_line { |request| puts ask.call(*request.split) || abort("#{launch.join(" ")} failed") }
