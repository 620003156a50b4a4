# frozen_string_literal: true

require "json"

# Exports, as programs that we did not write read them.
module ForeignReaders
  PYTHON = File.join(Subprocess::ROOT, "tmp/readers/bin/python")

  # What Python's otf2, pycubexr or hatchet, or else a JSON parser, finds in each of +paths+.
  def read_exports(format, *paths)
    return paths.map { JSON.load_file(_1, symbolize_names: true).fetch(:traceEvents) } if format == :perfetto

    missing "tmp/readers" unless File.executable?(PYTHON)
    outcome = run_command(PYTHON, "-X", "utf8", File.join(__dir__, "readers/read.py"), format.to_s, *paths)
    assert_success outcome
    JSON.parse(outcome.stdout, symbolize_names: true)
  end

  # The definitions and events of an archive. The tool exits with 0 on most faults, and only mentions them.
  def otf2_print(folder)
    need_program "otf2-print"
    outcome = run_command("otf2-print", "-Werror", "--show-all", File.join(folder, "traces.otf2"))
    assert_success outcome
    assert_empty outcome.stderr
    outcome.stdout.b.tap { |dump| refute_match(/INVALID/, dump) }
  end
end
