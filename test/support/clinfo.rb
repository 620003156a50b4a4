# frozen_string_literal: true

require "json"

# Holds `clverbs info` against the installed clinfo.
module Clinfo
  # Properties that clinfo learnt after Debian 12's release, 3.0.23.01.25.
  RECENT = /FP_ATOMIC_CAPABILITIES_EXT|ASSUME_LINEAR_IMAGES/

  # A JSON object in which no key may recur.
  class StrictHash < Hash
    def []=(key, value)
      raise KeyError, "#{key} is there twice" if key?(key)

      super
    end
  end

  def info(*options, env: {}) = run_ruby("#{Subprocess::ROOT}/exe/clverbs", "info", *options, env:)

  def listing(*options, env: {})
    outcome = info(*options, env:)
    assert_success outcome
    outcome.stdout
  end

  def json(*options, env: {}) = JSON.parse(listing("--json", *options, env:), object_class: StrictHash)

  def clinfo(*options, env: {})
    need_program "clinfo"
    outcome = run_command("clinfo", *options, env:)
    assert_success outcome
    outcome.stdout
  end

  # Lines that match `except` must be there, but may have another value.
  def assert_same_lines(*options, env: {}, except: nil)
    expected = comparable(clinfo(*options, env:), except)
    actual = comparable(listing(*options, env:), except)

    refute_empty expected
    assert_equal expected.join("\n"), (expected.any?(RECENT) ? actual : actual.grep_v(RECENT)).join("\n")
  end

  # clinfo has the key " raw " in a device's version, and "raw" everywhere else. It repeats some keys.
  def assert_same_json(*options, env: {})
    expected = JSON.parse(clinfo("--json", *options, env:).gsub('" raw "', '"raw"'), allow_duplicate_key: true)

    assert_equal expected, without_additions(json(*options, env:).except("host"), expected)
  end

  private

  # clinfo begins a refusal with a place in its own source, which differs between its versions.
  def comparable(text, except)
    text.lines.map { |line| line.split.join(" ").sub(/<.* : error (-\d+)>/, '<error \1>') }.reject(&:empty?)
        .map { |line| except&.match?(line) ? line[/.*?CL_\w+/] : line }
  end

  # Less the recent properties, and the items that clinfo loses to a recurring key.
  def without_additions(ours, theirs)
    case ours
    when Array then ours.zip(theirs).map { |pair| without_additions(*pair) }
    when Hash
      ours.reject { |key, _| !theirs.key?(key) && key.match?(/#{RECENT}|\AOpenCL C \d/o) }
          .to_h { |key, value| [key, without_additions(value, theirs[key])] }
    else ours
    end
  end
end
