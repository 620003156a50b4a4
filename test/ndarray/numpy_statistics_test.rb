# frozen_string_literal: true

require_relative "numpy_case"

# Reductions, running totals, statistics and counting.
class NDArrayNumPyStatisticsTest < NDArrayNumPyCase
  compare("wide(a).sum((0, 2)), wide(a).sum((1, 2), keepdims=True)") do |a|
    [a.sum(0, 2), a.sum(axis: 1.., keepdims: true)]
  end
  compare("a.max((0, 2), keepdims=True)", kinds: [:bool, *ORDERED]) { |a| a.max(axis: [2, 0], keepdims: true) }
  compare("a.transpose(1, 0, 2).reshape(4, -1).argmin(1)", kinds: ORDERED, empty: false) { |a| a.argmin(0, 2) }
  compare("wide(a).prod((0, 2)), wide(a).prod()", shapes: [[3, 2, 3]]) { |a| [a.prod(0, 2), a.prod] }
  compare("ptp(a, 1).astype(a.dtype.str.replace('i', 'u')), a.min(), a.max()", kinds: ORDERED) do |a|
    [a.ptp(1), *a.minmax]
  end
  compare("a.argmax(2) + arange(0, a.size, 5).reshape(-1, 4)", kinds: ORDERED) { |a| a.max_index(axis: 2) }
  compare("a.any(1), a.all(0), a.any(), a.all(), ~a.any(2)") do |a|
    [a.any?(1), a.all?(axis: 0), a.any?, a.all?, a.none?(2)]
  end
  compare("(a != 0).sum(1), (a == 0).sum()") { |a| [a.count_true(1), a.count_false] }

  compare("wide(a).mean((0, 2))") { |a| a.mean(0, 2) }
  compare("wide(a).var((0, 2), ddof=1), wide(a).std()") { |a| [a.var(0, 2), a.stddev(ddof: 0)] }
  compare("sqrt((abs(wide(a)) ** 2).mean(1))", kinds: NUMBERS) { |a| a.rms(1) }
  compare("cov(a, b).astype(wide(a).mean().dtype)", kinds: NUMBERS, shapes: [[3, 7], [7]], empty: false) do |a, b|
    a.cov(b)
  end
  compare("median(wide(a), 1), median(wide(a), (0, 2), keepdims=True), median(a)", kinds: ORDERED, empty: false) do |a|
    [a.median(axis: 1), a.median(0, 2, keepdims: true), a.median]
  end
  compare("percentile(wide(a), [0, 37.5, 100], 2).astype(wide(a).mean().dtype)", kinds: ORDERED) do |a|
    a.percentile([0, 37.5, 100], axis: 2)
  end

  with_nans = { kinds: %i[real], nans: true, shapes: [[9, 2, 3]] }
  compare("nansum(wide(a), 1), nanprod(wide(a), 2), nanmean(wide(a), 1)", **with_nans, kinds: INEXACT) do |a|
    [a.sum(1, nan: true), a.prod(2, nan: true), a.mean(1, nan: true)]
  end
  compare("nanvar(wide(a), 2, ddof=1), wide(a).var(2)", **with_nans) { |a| [a.var(2, nan: true), a.var(2, ddof: 0)] }
  compare("nanmin(a, 1), a.min(1), nanargmax(a, 0)", **with_nans) do |a|
    [a.min(1, nan: false), a.min(1), a.argmax(0, nan: false)]
  end
  compare("nanmedian(wide(a), 1), median(wide(a), 2)", **with_nans, empty: false) do |a|
    [a.median(1, nan: false), a.median(2)]
  end
  compare("nancumsum(wide(a), 0), nancumprod(wide(a), 2)", **with_nans) do |a|
    [a.cumsum(0, nan: true), a.cumprod(2, nan: true)]
  end

  compare("wide(a).cumprod(2), wide(a).cumsum(0)") { |a| [a.cumprod(axis: 2), a.cumsum(0)] }
  compare("diff(a), diff(a, 2, 0), diff(a, 7)", kinds: NUMBERS) { |a| [a.diff, a.diff(2, axis: 0), a.diff(7)] }
  compare("sort(a, 1), a.argsort(0, 'stable')", **with_nans) { |a| [a.sort(1), a.argsort(0)] }

  vector = { shapes: [[41]] }
  compare("bincount(abs(a).astype(int), minlength=3)", **vector, kinds: [:bool, *INTEGERS]) do |a|
    a.abs.bincount(minlength: 3)
  end
  compare("bincount(a.astype(int), b / 4).astype(float)", kinds: %i[unsigned], shapes: [[41], [41]]) do |a, b|
    a.bincount(b / 4.0)
  end
  compare("[bincount(row, minlength=10) for row in a.astype(int)]",
          kinds: %i[unsigned], shapes: [[3, 9]], empty: false) do |a|
    a.bincount(minlength: 10).each_over_axis.to_a
  end
  compare("histogram(wide(a), 7)[0], histogram(a, 4, (-1, 3))[0]", kinds: ORDERED) do |a|
    [a.histogram(7).first, a.histogram(bins: 4, range: -1..3).first]
  end
  compare("histogram(a, [-2, 0, 0.5, 3.0], weights=b.astype(float))", kinds: ORDERED, shapes: [[41], [41]]) do |a, b|
    a.histogram([-2, 0, 0.5, 3], weights: b)
  end
  compare("unique(a.ravel(), True, True, True)", **vector, kinds: [:bool, *ORDERED]) do |a|
    a.unique(return_index: true, return_inverse: true, return_counts: true)
  end
  compare("unique(a)", **with_nans, &:unique)
  compare("searchsorted(sort(a), b), searchsorted(sort(a), b, 'right'), searchsorted(sort(a), 2)",
          kinds: ORDERED, nans: true, shapes: [[13], [4, 5]]) do |a, b|
    [a.sort.searchsorted(b), a.sort.searchsorted(b, side: :right), a.sort.searchsorted(2)]
  end
end
