# frozen_string_literal: true

require_relative "files_case"

# .safetensors, beside Hugging Face's package.
class NDArraySafetensorsTest < NDArrayFilesCase
  def test_every_type_makes_the_round_trip
    arrays = (types - [:complex_double]).to_h { ["layer.#{_1}", noise(_1, 3, 1)] }
    arrays.update("größe" => noise(:int), "empty" => noise(:float, 2, 0), "view" => counting(2, 3).transpose)
    expected = arrays.transform_values { describe(_1) }
    NDArray.save(path("ours.safetensors"), arrays)

    assert_equal expected, readers(<<~PYTHON)
      arrays = safetensors.numpy.load_file("ours.safetensors")
      safetensors.numpy.save_file(arrays, "theirs.safetensors", metadata={"format": "pt"})
      report({name: describe(a) for name, a in arrays.items()})
    PYTHON
    %w[ours theirs].each { assert_equal(expected, load_file("#{_1}.safetensors").transform_values { |a| describe(a) }) }
  end

  def test_every_array_is_aligned_in_the_file
    NDArray.save(path("a.safetensors"), { a: noise(:uchar, 3), b: noise(:long, 1), c: noise(:short, 1) })
    length, rest = File.binread(path("a.safetensors")).unpack("Q<a*")
    starts = JSON.parse(rest[0, length]).transform_values { 8 + length + _1["data_offsets"].first }

    assert_equal [0, 0], [starts["b"] % 8, starts["c"] % 2]
  end

  def test_bfloat16_loads_as_float_over_several_pieces
    readers(<<~PYTHON)
      bits = (np.arange(1_500_000) % 65521).astype("<u2").reshape(3, -1)
      spec = safetensors.TensorSpec(dtype="bfloat16", shape=bits.shape, data_ptr=bits.ctypes.data, data_len=bits.nbytes)
      safetensors.serialize_file({"w": spec}, "w.safetensors")
    PYTHON
    weights = load_file("w.safetensors").fetch("w")

    assert_equal [:float, [3, 500_000], 1.0], [weights.element_type, weights.shape, weights[0, 0x3F80]]
    assert_bytes Array.new(1_500_000) { (_1 % 65_521) << 16 }.pack("L<*"), weights.to_binary
  end

  def test_any_byte_but_zero_is_true
    write("mask.safetensors", safetensors({ mask: tensor("BOOL", [3], 0, 3) }, "\0\7\1"))

    assert_equal "\0\1\1", load_file("mask.safetensors")["mask"].to_binary
  end

  def test_a_header_that_cannot_be_true_is_refused
    { safetensors({ w: tensor("F32", [2**38], 0, 2**40) }, "1234") => /claims #{2**40} bytes.*holds 4/,
      safetensors({ w: tensor("F32", [2], 0, 4) }, "1234") => "damaged",
      safetensors({ v: tensor("F32", [1], 0, 4), w: tensor("F32", [1], 0, 4) }, "1234") => "damaged",
      safetensors({ w: tensor("F8_E4M3", [4], 0, 4) }, "1234") => '"w": it holds F8_E4M3',
      "version https://git-lfs.github.com/spec/v1\n" => "no .safetensors file", "" => "cut short" }
      .each do |bytes, mention|
        write("bad.safetensors", bytes)
        assert_refused "bad.safetensors", mention
      end
  end

  def test_what_the_format_cannot_hold_is_refused
    need_doubles
    assert_error(FormatError, '"z"', ":complex_double") do
      NDArray.save(path("a.safetensors"), { z: noise(:complex_double, 2) })
    end
    assert_error(FormatError, "reserved") { NDArray.save(path("a.safetensors"), { __metadata__: counting(1) }) }
  end

  private

  def tensor(dtype, shape, *data_offsets) = { dtype:, shape:, data_offsets: }
end
