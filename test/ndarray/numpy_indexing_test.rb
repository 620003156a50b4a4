# frozen_string_literal: true

require_relative "numpy_case"

# Reading and writing through positions and masks.
class NDArrayNumPyIndexingTest < NDArrayNumPyCase
  MASK = [true, false, true, true].freeze
  ON_AXIS = "array([True, False, True, True])"

  compare("a[[2, -3, 2]]") { |a| a[[2, -3, 2]] }
  compare("a[:, [[3, 0], [-1, 1]]]") { |a| a[true, [[3, 0], [-1, 1]]] }
  compare("a[..., [4, 0]]", kinds: %i[real]) { |a| a[:rest, [4, 0]] }
  compare("a[1, [3, 0], ::-2], a[None, 1:, [1], 2]", kinds: %i[signed]) do |a|
    [a[1, [3, 0], (-1..).step(-2)], a[:new, 1.., [1], 2]]
  end
  compare("a[:, [4]]", kinds: %i[real], empty: false) { |a| a[true, [4]] }
  compare("a[:, array([], int)]", kinds: %i[real]) { |a| a[true, []] }
  compare("a[:, #{ON_AXIS}]") { |a| a[true, MASK] }
  compare("a[:, b > 1]", kinds: ORDERED, shapes: [[3, 4, 5], [4, 5]]) { |a, b| a[true, b > 1] }
  compare("a[a != 0]") { |a| a[a.ne(0)] }
  compare("a[[0, 2], [[1], [-1]]], a[[0, 2], [1, 3], [4, 4]]") do |a|
    [a.at([0, 2], [[1], [-1]]), a.at([0, 2], [1, 3], [4, 4])]
  end
  compare("a.take([[59, 0], [-2, 7]]), a.take([1, 1], axis=2)") do |a|
    [a.take([[59, 0], [-2, 7]]), a.take([1, 1], axis: 2)]
  end
  compare("take_along_axis(a, a.argsort(1), 1)", kinds: ORDERED) { |a| a.take_along_axis(a.argsort(axis: 1), axis: 1) }
  compare("a.nonzero()", kinds: %i[bool real], &:nonzero)

  compare("put(a, [2, 0, 2], b)", shapes: [[3, 4, 5], [3, 1, 5]]) { |a, b| a.tap { a[[2, 0, 2]] = b } }
  compare("put(a, s[:, 1:, [4, -5, 4, 4]], b)", shapes: [[3, 4, 5], [4]]) do |a, b|
    a.tap { a[true, 1.., [4, -5, 4, 4]] = b }
  end
  compare("put(a, s[:, [1, 1]], 1)") { |a| a.tap { a[true, [1, 1]] = 1 } }
  compare("put(a, s[:, #{ON_AXIS}], 1)") { |a| a.tap { a[true, MASK] = 1 } }
  compare("put(a, s[:, #{ON_AXIS}], a[:, :3].copy())") { |a| a.tap { a[true, MASK] = a[true, ...3] } }
  compare("put(a, a > 1, -a[a > 1])", kinds: %i[signed real]) { |a| a.tap { a[a > 1] = -a[a > 1] } }
  compare("put(a, [1, 2, 0], a.copy())", kinds: %i[signed unsigned]) { |a| a.tap { a[[1, 2, 0]] = a } }
  compare("put(a, ([0, -1, 0], [3, -1, 3]), b)", shapes: [[3, 4, 5], [3, 1]], empty: false) do |a, b|
    a.put_at([0, -1, 0], [3, -1, 3], b)
  end
  compare("after(np.put, a, [7, -1, 7], b)", shapes: [[2, 5], [3]]) { |a, b| a.put([7, -1, 7], b) }
  compare("after(put_along_axis, a, a.argmax(1)[:, None], 9, 1)", kinds: ORDERED) do |a|
    a.put_along_axis(a.argmax(1, keepdims: true), 9, axis: 1)
  end

  compare("after(add.at, a, [2, 0, 2, -1], b)", shapes: [[3, 5], [4, 5]]) { |a, b| a.scatter_add([2, 0, 2, -1], b) }
  compare("after(add.at, a, s[:, [1, 1, 3]], 2)", kinds: NUMBERS) { |a| a.scatter_add([1, 1, 3], 2, axis: 1) }
  compare("after(add.at, a, [1] * 300 + [0], 3)", kinds: INTEGERS, shapes: [[2]]) do |a|
    a.scatter_add([*[1] * 300, 0], 3)
  end
end
