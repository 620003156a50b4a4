# frozen_string_literal: true

require "json"
require "tmpdir"
require_relative "core_case"
require_relative "../support/foreign_readers"

# What the tests of arrays' files share: a folder, and other projects' readers and writers that work in it.
class NDArrayFilesCase < NDArrayCoreCase
  FormatError = OpenCL::FormatError
  # NumPy's name for each type, and the bytes of an element.
  DTYPES = {
    bool: ["bool", 1], char: ["int8", 1], uchar: ["uint8", 1], short: ["int16", 2], ushort: ["uint16", 2],
    int: ["int32", 4], uint: ["uint32", 4], long: ["int64", 8], ulong: ["uint64", 8],
    half: ["float16", 2], float: ["float32", 4], double: ["float64", 8],
    complex_float: ["complex64", 8], complex_double: ["complex128", 16]
  }.freeze

  def setup = @folder = Dir.mktmpdir("clverbs")
  def teardown = FileUtils.remove_entry(@folder)

  private

  def path(name) = File.join(@folder, name)
  def load_file(name) = NDArray.load(path(name))
  def write(name, bytes) = path(name).tap { File.binwrite(_1, bytes) }
  def types = DTYPES.keys.select { |type| doubles? || !type.end_with?("double") }

  # Random bits, so that NaNs and denormals are among the reals.
  def noise(type, *shape)
    bytes = random.bytes(shape.reduce(DTYPES.fetch(type).last, :*))
    array(type == :bool ? bytes.bytes.map { _1 & 1 }.pack("C*") : bytes, type, shape:)
  end

  # An array as the scripts' `describe` gives it.
  def describe(array) = [DTYPES.fetch(array.element_type).first, array.shape, array.to_binary.unpack1("H*")]

  # Runs a script with Debian's NumPy, and gives what it passes to `report`.
  def numpy(script) = python("/usr/bin/python3", "python3-numpy", "numpy", script)

  # The same, with the packages safetensors and png too.
  def readers(script) = python(ForeignReaders::PYTHON, "tmp/readers", "safetensors.numpy, png", script)

  def python(interpreter, part, imports, script)
    missing part unless File.executable?(interpreter)
    outcome = run_command(interpreter, "-X", "utf8", "-c", <<~PYTHON + script)
      import json, os, #{imports}, numpy as np
      os.chdir(#{@folder.to_json})
      def report(value): print(json.dumps(value))
      def describe(a): return [a.dtype.name, a.shape, a.astype(a.dtype.newbyteorder("<")).tobytes("C").hex()]
    PYTHON
    missing part if outcome.stderr.include?("ModuleNotFoundError")
    assert_success outcome
    JSON.parse(outcome.stdout) unless outcome.stdout.empty?
  end

  # A .npy file's bytes, with any header.
  def npy(literal, elements = "") = ["\x93NUMPY\1\0", literal.bytesize, literal, elements].pack("a*va*a*")

  def npy_of(descr, shape, elements = "")
    npy("{'descr': '#{descr}', 'fortran_order': False, 'shape': #{shape}, }\n", elements)
  end

  def safetensors(header, elements = "") = header.to_json.then { [_1.bytesize, _1, elements].pack("Q<a*a*") }

  # Loading raises FormatError, and takes none of the device's memory.
  def assert_refused(name, *mentions)
    fresh = fresh_context
    assert_error(FormatError, name, *mentions) { NDArray.load(path(name), context: fresh) }
    assert_equal [0, 0], NDArray.pool(fresh).then { [_1.lent_bytes, _1.idle_bytes] }
  end
end
