# frozen_string_literal: true

require_relative "files_case"

# .npy and .npz, beside NumPy.
class NDArrayNumPyFilesTest < NDArrayFilesCase
  SHAPES = [[], [0], [5], [2, 0, 3], [2, 3, 4]].freeze

  def test_numpy_reads_every_type_and_shape
    arrays = types.product(SHAPES).map { |type, shape| noise(type, *shape) }
    arrays.each_with_index { |array, index| array.save(path("#{index}.npy")) }

    assert_equal arrays.map { describe(_1) },
                 numpy("report([describe(np.load(f'{index}.npy')) for index in range(#{arrays.size})])")
  end

  def test_every_type_loads_in_both_byte_orders_and_all_versions
    expected = numpy(<<~PYTHON)
      found = {}
      for name in #{types.map { DTYPES[_1].first }}:
          for order, version in ("<", 1), (">", 1), ("<", 2), (">", 3):
              for shape in #{SHAPES}:
                  values = np.arange(int(np.prod(shape))).reshape(shape) * (37.25 + 3j if "complex" in name else 5.25)
                  a = np.array(values).astype(np.dtype(name).newbyteorder(order))
                  with open(f"{len(found)}.npy", "wb") as file:
                      np.lib.format.write_array(file, a, (version, 0))
                  found[file.name] = describe(a)
      report(found)
    PYTHON

    expected.each { |name, description| assert_equal description, describe(load_file(name)), name }
  end

  def test_fortran_order_loads_as_the_same_array
    numpy(<<~PYTHON)
      a = np.asfortranarray(np.arange(24, dtype=">i4").reshape(2, 3, 4))
      np.save("f.npy", a)
      np.save("z.npy", (a * 1j).astype(">c8", order="F"))
      np.save("h.npy", a.astype("f2", order="F"))
      np.savez("f.npz", a=a, t=np.arange(6, dtype="i4").reshape(2, 3).T)
    PYTHON

    assert_equal counting(2, 3, 4), load_file("f.npy")
    assert_equal (0...24).map { Complex(0, _1) }, load_file("z.npy").to_a.flatten
    assert_equal [*0...24], load_file("h.npy").to_a.flatten
    assert_equal({ "a" => counting(2, 3, 4), "t" => counting(2, 3).transpose }, load_file("f.npz"))
  end

  def test_views_and_pending_arrays_are_saved_in_row_major_order
    a = counting(3, 4)
    NDArray.save(path("views.npz"), { row: a[1], column: a[true, 2], flipped: a.transpose[1..2], sum: a[0] + 1 })

    assert_equal({ "row" => [4, 5, 6, 7], "column" => [2, 6, 10], "flipped" => [[1, 5, 9], [2, 6, 10]],
                   "sum" => [1, 2, 3, 4] },
                 numpy("report({name: a.tolist() for name, a in np.load('views.npz').items()})"))
  end

  def test_archives_make_the_round_trip_in_order_with_and_without_compression
    arrays = types.to_h { [_1.to_s, noise(_1, 2, 3)] }
                  .merge("größe/ä.npy" => noise(:int), "" => noise(:float, 0), "zeros" => NDArray.zeros(10_000))
    expected = arrays.map { |name, array| [name, describe(array)] }
    NDArray.save(path("plain.npz"), arrays)
    NDArray.save(path("small.npz"), arrays, compress: true)

    assert_equal [expected] * 2, numpy(<<~PYTHON)
      plain, small = dict(np.load("plain.npz")), dict(np.load("small.npz"))
      np.savez("plain_again.npz", **small)
      np.savez_compressed("small_again.npz", **plain)
      report([[[name, describe(a)] for name, a in arrays.items()] for arrays in (plain, small)])
    PYTHON
    %w[plain small plain_again small_again].each do |name|
      assert_equal(expected, load_file("#{name}.npz").map { |key, array| [key, describe(array)] })
    end
    assert_operator File.size(path("small.npz")), :<, File.size(path("plain.npz")) / 4
  end

  def test_a_zip64_archive_loads
    numpy(<<~PYTHON)
      import zipfile
      zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1
      np.savez("wide.npz", np.arange(3, dtype="i4"), np.arange(5, dtype="i4"))
    PYTHON

    assert_includes File.binread(path("wide.npz")), "PK\6\6"
    assert_equal({ "arr_0" => counting(3), "arr_1" => counting(5) }, load_file("wide.npz"))
  end

  def test_an_archive_may_have_one_array_with_no_name_or_none
    counting(3).save(path("one.npz"))
    NDArray.save(path("none.npz"), {})

    assert_equal({ "arr_0" => counting(3) }, load_file("one.npz"))
    assert_empty load_file("none.npz")
  end

  def test_any_byte_but_zero_is_true
    write("mask.npy", npy_of("|b1", "(4,)", "\0\1\2\xFF"))

    assert_equal "\0\1\1\1", load_file("mask.npy").to_binary
  end

  def test_python_2s_long_integers_are_a_shape
    write("old.npy", npy_of("<i4", "(1L, 2L)", [7, 8].pack("l<*")))

    assert_equal [[7, 8]], load_file("old.npy").to_a
  end

  def test_what_no_array_can_hold_is_refused_by_name
    numpy(<<~PYTHON)
      np.save("object.npy", np.array([{}, None]))
      np.save("record.npy", np.zeros(2, [("x", "f4")]))
      np.save("wide.npy", np.zeros(2, [(f"名{index}", "f4") for index in range(9000)]))
      np.save("text.npy", np.array(["abc"]))
      np.save("time.npy", np.zeros(2, "datetime64[ns]"))
      np.save("long.npy", np.zeros(2, np.longdouble))
      np.save("deep.npy", np.zeros([1] * 9, "f4"))
      np.savez("mixed.npz", fine=np.zeros(3, "f4"), labels=np.array([None]))
    PYTHON

    { "object.npy" => "Python objects", "record.npy" => "structured", "wide.npy" => "structured",
      "text.npy" => "strings ('<U3')", "time.npy" => "times", "long.npy" => "long doubles",
      "deep.npy" => "8 dimensions", "mixed.npz" => '"labels": it holds Python objects' }
      .each { |name, mention| assert_refused name, mention }
  end

  def test_a_header_that_cannot_be_true_is_refused
    { npy_of("<f4", "(1000000, 1000000)", "1234") => /claims 4000000000000 bytes.*holds 4/,
      npy_of("<f4", "(#{2**40}, #{2**40})") => "too many elements",
      npy_of("<f4", "(0, #{2**63})") => "too many elements",
      npy_of("<f4", "(-1,)") => "damaged", npy("{" * 5000) => "structured", npy("{'descr': '<f4'}") => "damaged",
      "\x93NUMPY\2\0\xFF\xFF\xFF\xFF#{" " * 20_000}" => "4294967295", "\x93NUMPY\4\0" => "version 4.0",
      "\x93NUMPY\1\0\x40\0{" => "cut short", "1,2,3\n" => "not a .npy", "" => "not a .npy" }.each do |bytes, mention|
      write("bad.npy", bytes)
      assert_refused "bad.npy", mention
    end
  end

  def test_a_member_that_claims_more_than_its_archive_holds_is_refused
    write("member", npy_of("|u1", "(#{2**40},)"))
    numpy(<<~PYTHON)
      import zipfile
      for name, method in ("stored", zipfile.ZIP_STORED), ("deflated", zipfile.ZIP_DEFLATED):
          with zipfile.ZipFile(f"{name}.npz", "w", method) as archive:
              archive.write("member", "huge.npy")
              archive.filelist[0].file_size += 2**40
    PYTHON

    %w[stored.npz deflated.npz].each { |name| assert_refused name, "huge", "more than the file holds" }
  end

  def test_an_archives_checksum_is_compared
    array("a" * 100_000, :uchar).save(path("a.npz"))
    write("a.npz", File.binread(path("a.npz")).tap { _1[50_000] = "b" })

    assert_error(FormatError, "a.npz", "checksum") { load_file("a.npz") }
  end
end
