# frozen_string_literal: true

# run_tests.rb COUNT FILE... OPTION...: runs Minitest files and keeps a Journal, for Suite.

# What is buffered would be lost in a crash.
$stdout.sync = true

# The user's files come first, since they may choose the versions of gems.
ARGV.shift(Integer(ARGV.shift)).each do |file|
  File.file?(file) ? require(file) : abort("There is no test file #{file}.")
end

require "minitest/autorun"
require_relative "../journal"

testing = Clverbs.const_get(:Testing)
if ENV["CLVERBS_OCLGRIND"]
  require_relative "../oclgrind_watch"
  Minitest::Test.prepend(testing::OclgrindWatch)
end
Minitest::Test.prepend(testing::Journal::Recording)
