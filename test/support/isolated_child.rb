# frozen_string_literal: true

# The child's side of Isolation: runs one test body and writes down how it went.

ISOLATED_CHILD = true

file, test_class, method, seed, report = ARGV
require file

Minitest.seed = Integer(seed)
result = Object.const_get(test_class).new(method).run
File.write(report, "#{result.result_code} #{result.assertions} #{result.skipped? ? result.failure.message : result}")
