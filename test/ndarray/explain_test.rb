# frozen_string_literal: true

require "tmpdir"
require_relative "cost_case"

# How a script learns which kernels its expressions take.
class NDArrayExplainTest < NDArrayCostCase
  SCRIPT = <<~RUBY
    require "clverbs"
    x, y = Array.new(2) { OpenCL.array([1, 4, 9], type: :float) }
    Clverbs.record(ARGV[0]) do
      roots = x.sqrt
      doubled = x * 2
      p (roots + 1).to_a
      2.times { p (x * 2).max }
      y[1..] = 5
    end
  RUBY

  def test_a_kernel_has_a_line_with_its_name_its_operations_and_its_bytes
    x, y = Array.new(2) { filled(1, 100) }

    assert_equal "mul_exp_add_float: mul, exp, add; reads 800 bytes, writes 400\n", ((x * y).exp + x).explain
  end

  def test_a_name_says_what_the_kernel_computes_and_the_type_that_it_stores
    x = upload(numbers(4, 40))
    expressions = { "argmax_long" => x.argmax(axis: 1), "abs_sum_float" => x.abs.sum(axis: 1),
                    "cumsum_float" => x.cumsum(axis: 1), "copy_float" => x.transpose.dup }

    assert_equal(expressions.keys, expressions.values.map { _1.explain[/\A\w+/] })
  end

  def test_it_launches_nothing_and_lists_as_many_kernels_as_evaluate_launches
    rows = numbers(40, 40)
    x = upload(rows)
    result = (x - x.max(axis: 0)).min(axis: 1)
    lines = nil

    assert_no_kernel { lines = [result.explain(source: true), result.explain].last.lines }
    assert_equal(%w[max_float sub_min_float], lines.map { _1[/\A\w+/] })
    assert_equal({ builds: 1, launches: 2 }, cost { result.evaluate })
    assert_values rows.map { |row| row.zip(rows.transpose).map { |value, column| value - column.max }.min }, result
  end

  def test_an_array_that_has_its_elements_takes_no_kernel
    x = filled(1, 3)

    assert_equal ["", "", ""], [x.explain, x[1..].explain, (x + 1).evaluate.explain(source: true)]
  end

  def test_the_source_follows_the_summary_and_builds
    x = filled(1, 100)
    result = x.exp + x
    summary, source = result.explain(source: true).split(/^\n/, 2)

    assert_equal result.explain, summary
    assert_equal ["exp_add_float"], context.build(source).kernels.map(&:name)
  end

  def test_a_recording_names_each_kernel_with_the_lines_that_it_computes
    Dir.mktmpdir do |folder|
      File.write("#{folder}/roots.rb", SCRIPT)
      outcome = run_ruby("#{folder}/roots.rb", "#{folder}/run")

      assert_success outcome
      assert_equal "[2.0, 3.0, 4.0]\n18.0\n18.0\n", outcome.stdout
      assert_equal({ "sqrt_add_float (roots.rb:4,6)" => 1, "mul_max_float (roots.rb:7)" => 2,
                     "fill_float (roots.rb:8)" => 1 },
                   Clverbs::Trace::Report.new("#{folder}/run").kernels.to_h { _1.values_at(:name, :visits) })
    end
  end
end
