# frozen_string_literal: true

# Assertions that the whole suite shares.
module Assertions
  DROP_IN = ENV.fetch("CLVERBS_TEST_REQUIRE", "").include?("opencl_ruby_ffi")

  # The block raises +error_class+, with each of +mentions+ (a word, a number or a Regexp) in its message.
  def assert_error(error_class, *mentions, &)
    assert_raises(*error_class, &).tap { |error| assert_mentions error.message, *mentions }
  end

  # For the mistakes that scripts written for opencl_ruby_ffi get away with: the drop-in only warns of those.
  def assert_refused_unless_drop_in(error_class, *mentions, &)
    return assert_error(error_class, *mentions, &) unless DROP_IN

    _, warning = capture_io(&)
    assert_mentions warning, *mentions
  end

  def assert_mentions(text, *mentions)
    without_stress do
      mentions.each do |mention|
        assert_match mention.is_a?(Regexp) ? mention : /(?<![[:alnum:]])#{Regexp.escape(mention.to_s)}(?![[:alnum:]])/,
                     text
      end
    end
  end

  # Compares without printing megabytes on failure.
  def assert_bytes(expected, actual)
    assert_equal expected.bytesize, actual.bytesize, "sizes differ"
    assert expected.b == actual.b, lambda {
      "first difference at byte #{expected.bytesize.times.find { |i| expected.getbyte(i) != actual.getbyte(i) }}"
    }
  end

  def assert_eventually(what, seconds: 20)
    deadline = now + seconds
    sleep 0.005 until (happened = yield) || now > deadline
    assert happened, "#{what}: not within #{seconds} s"
  end

  def assert_locked(string)
    assert_error(RuntimeError, /lock/) { string << "!" }
  end

  def assert_unlocked(string)
    assert_equal string.bytesize + 1, (string << "!").bytesize
  end

  # A part of the test environment is absent. CI installs them all, so there it is a failure.
  def missing(part)
    ENV["CI"] ? flunk("#{part} is not installed") : skip("#{part} is not installed")
  end

  def need_library(name)
    skip "#{name} is not to be had for this Ruby" if ENV.fetch("CLVERBS_TEST_WITHOUT", "").split.include?(name)

    without_stress { require name }
  rescue LoadError
    missing name
  end

  def need_pocl = OpenCL.platforms.any? { _1.name.start_with?("Portable") } || missing("PoCL")

  def need_program(name)
    folders = ENV.fetch("PATH").split(File::PATH_SEPARATOR)
    missing name unless folders.any? { |folder| File.executable?(File.join(folder, name)) }
  end

  def now = Process.clock_gettime(Process::CLOCK_MONOTONIC)
end
