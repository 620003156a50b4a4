# frozen_string_literal: true

require_relative "recorder_case"

# `clverbs record --ruby`.
class RubyMethodsTest < RecorderCase
  parallelize_me!

  def test_methods_are_named_for_their_owners_and_know_their_source
    record_methods <<~RUBY
      module Maths
        class Vector
          def self.build = new
          def <=>(other) = 0
          define_method(:é) { 1 }
          alias compare <=>
        end
      end
      vector = Maths::Vector.build
      [vector.é, vector <=> 1, vector.compare(1), Class.new { def run = nil }.new.run]
      def vector.own = nil
      vector.own
    RUBY

    assert_equal({ "Maths::Vector.build" => 1, "Maths::Vector#<=>" => 2, "Maths::Vector#é" => 1,
                   "(anonymous)#run" => 1, "(object).own" => 1 }, paths)
    build = timeline.profile[:regions].find { _1[:name] == "Maths::Vector.build" }

    assert_equal ["method", "script.rb", 3], build.values_at(:role, :file, :line)
  end

  def test_names_in_other_encodings_become_utf8
    record_methods <<~'RUBY'
      module Größe
        %w[café cafè].each { |name| define_singleton_method(name.encode("ISO-8859-1")) { nil } }
        singleton_methods.each { |name| public_send(name) }
      end
    RUBY

    assert_equal({ "Größe.café" => 1, "Größe.cafè" => 1 }, paths)
  end

  def test_recursion_has_as_many_visits_as_the_script_counts
    outcome = record_methods(<<~RUBY)
      def fib(n) = ($calls += 1) && n < 2 ? n : fib(n - 1) + fib(n - 2)
      $calls = 0
      fib(12)
      print $calls
    RUBY

    assert_equal Integer(outcome.stdout), row("Object#fib")[:visits]
    assert_equal 12, paths.size
  end

  def test_methods_and_regions_nest_through_exceptions_and_throws
    record_methods <<~RUBY
      def inner = yield
      def outer(&) = Clverbs.region(:between) { inner(&) }
      def early = outer { return }
      def after = nil
      outer { raise "boom" } rescue after
      catch(:out) { outer { throw :out } }
      outer { break }
      early
      after
    RUBY

    assert_equal [3, 1, 2], paths.values_at("Object#outer > between > Object#inner",
                                            "Object#early > Object#outer > between > Object#inner", "Object#after")
  end

  def test_a_region_ends_the_methods_that_a_stack_overflow_left
    record_methods <<~RUBY
      def endless = endless
      def after = nil
      begin
        Clverbs.region(:around) { endless }
      rescue SystemStackError
        after
      end
    RUBY

    assert_equal 1, paths["Object#after"]
  end

  def test_threads_and_fibers_keep_their_own_stacks
    record_methods <<~RUBY
      def step = Thread.pass
      def work = 20.times { step }
      def produce(out) = loop { out << 1 }
      def consume(numbers) = numbers.next
      Array.new(3) { Thread.new { work } }.each(&:join)
      numbers = Enumerator.new { |out| produce(out) }
      4.times { consume(numbers) }
    RUBY

    assert_equal({ "Object#work" => 3, "Object#work > Object#step" => 60, "Object#produce" => 1,
                   "Object#consume" => 4 }, paths)
  end

  def test_only_the_methods_inside_a_recording_are_in_it
    assert_success run_ruby("-C", scratch, "-rclverbs", "-e", <<~RUBY)
      def leaf = nil
      def measure = Clverbs.record("run", ruby: true) { 2.times { leaf } }
      [leaf, measure, leaf, Clverbs.record("later") { leaf }]
    RUBY

    assert_equal({ "Object#leaf" => 2 }, paths)
    assert_equal ["-e"], Trace::Report.new("#{scratch}/later").flat.map { _1[:name] }
  end

  private

  def record_methods(source) = record_script!(source, "--ruby", "--trace").tap { assert_trace_matches_profile }
end
