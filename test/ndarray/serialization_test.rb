# frozen_string_literal: true

require_relative "files_case"

# Marshal and JSON.
class NDArraySerializationTest < NDArrayFilesCase
  def test_marshal_keeps_every_type_and_shape
    arrays = types.product([[], [2, 0], [3, 40]]).map { |type, shape| noise(type, *shape) }

    assert_equal(arrays.map { describe(_1) }, Marshal.load(Marshal.dump(arrays)).map { describe(_1) })
  end

  def test_a_view_comes_back_as_an_array_of_its_own
    whole = counting(2, 3)
    copy, column, again = Marshal.load(Marshal.dump([whole, whole[true, 1], whole]))
    copy.fill(0)

    assert_equal [[1, 4], [[0, 1, 2], [3, 4, 5]]], [column.to_a, whole.to_a]
    assert_same copy, again
  end

  def test_another_process_loads_a_dump_and_loads_json_only_when_asked
    outcome = run_ruby("-rclverbs", "-e", <<~RUBY, write("dump", Marshal.dump(counting(2, 2))))
      array = Marshal.load(File.binread(ARGV[0]))
      print array.as_json, defined?(JSON).inspect, array.to_json
    RUBY

    assert_equal "[[0, 1], [2, 3]]nil[[0,1],[2,3]]", outcome.stdout, outcome.to_s
  end

  def test_a_dump_of_version_0_2_loads_whole
    need_doubles
    stored = Marshal.load(File.binread("#{ROOT}/test/fixtures/arrays-v1.marshal")) # rubocop:disable Security/MarshalLoad
    expected = DTYPES.keys.to_h { [_1, [_1, [2, 3], [[0, 1, 1], [1, 0, 0]]]] }
    expected.update(scalar: [:float, [], -2.5], empty: [:float, [2, 0], [[], []]],
                    complex: [:complex_float, [1], [1 - 2i]])

    assert_equal(expected, stored.transform_values { [_1.element_type, _1.shape, _1.to_a] })
  end

  def test_a_dump_that_lacks_elements_is_refused
    assert_raises(OpenCL::ShapeError) { NDArray._load(counting(2, 2)._dump(-1)[0...-4]) }
  end

  def test_json_has_the_values_and_follows_its_options
    assert_equal '{"a":[0.5,2.0],"mask":[0,1],"one":7}',
                 JSON.generate({ a: floats([0.5, 2]), mask: array([0, 1], :bool), one: array(7) })
    assert_equal "[[[1.0,-2.0]]]", array([[Complex(1, -2)]], :complex_float).to_json
    assert_equal JSON.pretty_generate({ a: [[0, 1]] }), JSON.pretty_generate({ a: counting(1, 2) })
    assert_raises(JSON::GeneratorError) { floats([NAN]).to_json }
    assert_equal "[NaN]", floats([NAN]).to_json(allow_nan: true)
  end
end
